"""The state of one run of a tournament, built from its log alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self

from crosstable.tournaments.events import (
    Arrived,
    Begun,
    Closed,
    Corrected,
    Drawn,
    Entrant,
    GameEnded,
    Held,
    Left,
    Paired,
    RunEvent,
    TableDraw,
)
from crosstable.tournaments.results import HALF_POINTS, MARKS, Pairing, Result, RoundResults
from crosstable.tournaments.standings import Standing, standings

Status = Literal["drawn", "running", "paused", "finished", "cancelled"]
GONE = ("disconnected", "no_show")
LEAVING = (*GONE, "exited", "kicked")


@dataclass
class RoundTable:
    """Two players' meeting in one round: one game, or two with the sides swapped."""

    number: int
    draw: TableDraw
    games_due: int
    games: list[GameEnded] = field(default_factory=list)
    correction: Result | None = None
    leaving_loses_round: bool = True

    def seated(self, game: int) -> tuple[int, int]:
        """The players of game 1 or 2, first mover first."""
        return (self.draw.first, self.draw.second) if game % 2 else (self.draw.second, self.draw.first)

    @property
    def pairing(self) -> Pairing:
        first, second = self.seated(1)
        result = self.correction or self._result()
        points = (self._game_points(first), self._game_points(second))
        if result and (self.correction or self._given_up()):
            # The games do not tell the whole story, so the result stands in for them.
            one, other = (HALF_POINTS[mark] * self.games_due for mark in MARKS[result])
            points = (one, other)
        return Pairing(first, second, result, points)

    def _game_points(self, player: int) -> int:
        return sum(1 if game.winner is None else 2 * (game.winner == player) for game in self.games)

    def _given_up(self) -> bool:
        """Whether somebody left, and has nothing to keep from an earlier game."""
        if not self.games or self.games[-1].reason not in LEAVING:
            return False
        return self.leaving_loses_round or not all(map(self._game_points, self.seated(1)))

    def _result(self) -> Result | None:
        first, second = self.seated(1)
        if self._given_up():
            last = self.games[-1]
            leaver = second if last.winner == first else first
            if last.winner in last.absent:
                return "double_forfeit"
            if any(leaver in game.movers for game in self.games):
                return "second_wins" if leaver == first else "first_wins"
            return "second_wins_by_forfeit" if leaver == first else "first_wins_by_forfeit"
        if len(self.games) < self.games_due:
            return None
        lead = self._game_points(first) - self._game_points(second)
        return "draw" if lead == 0 else "first_wins" if lead > 0 else "second_wins"


@dataclass
class Round:
    tables: list[RoundTable]
    bye: int | None

    def __post_init__(self) -> None:
        self.table_of = {player: table for table in self.tables for player in table.seated(1)}
        self.unfinished = {table.number for table in self.tables}


class Run:
    def __init__(self, drawn: Drawn) -> None:
        self.drawn = drawn
        self.settings = drawn.settings
        self.status: Status = "drawn"
        self.note = ""
        self.entrants: dict[int, Entrant] = dict(enumerate(drawn.entrants, start=1))
        self.numbers = {entrant.identity: player for player, entrant in self.entrants.items()}
        self.away: dict[int, str] = {}
        self.rounds: list[Round] = []

    @classmethod
    def from_log(cls, log: Iterable[RunEvent]) -> Self:
        for event in log:
            if isinstance(event, Drawn):
                run = cls(event)
            else:
                run.apply(event)
        return run

    @property
    def under_way(self) -> bool:
        return self.status in ("running", "paused")

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def active(self) -> list[int]:
        return [player for player in self.entrants if player not in self.away]

    def apply(self, event: RunEvent) -> None:
        match event:
            case Paired(tables, bye):
                due, whole = self.settings.games_per_round, self.settings.when_gone == "forfeit_round"
                seated = [RoundTable(n, t, due, leaving_loses_round=whole) for n, t in enumerate(tables, 1)]
                self.rounds.append(Round(seated, bye))
            case Begun():
                self.status = "running"
            case GameEnded():
                table = self.rounds[-1].tables[event.table - 1]
                table.games.append(event)
                if table.pairing.result:
                    self.rounds[-1].unfinished.discard(table.number)
            case Left(player, reason):
                self.away[player] = reason
            case Arrived(entrant):
                player = self.numbers.setdefault(entrant.identity, len(self.entrants) + 1)
                self.entrants[player] = entrant
                self.away.pop(player, None)
            case Corrected():
                self.rounds[event.round - 1].tables[event.table - 1].correction = event.result
            case Held(paused):
                self.status = "paused" if paused else "running"
            case Closed(cancelled, note):
                self.status, self.note = "cancelled" if cancelled else "finished", note

    def results(self) -> list[RoundResults]:
        return [
            RoundResults(
                [table.pairing for table in each.tables],
                {each.bye: "pairing_bye"} if each.bye else {},
                self.settings.games_per_round,
            )
            for each in self.rounds
        ]

    def standings(self) -> list[Standing]:
        return standings(list(self.entrants), self.results())

    def points(self, player: int) -> float:
        half_points = 0
        for each in self.rounds:
            if each.bye == player:
                half_points += HALF_POINTS["pairing_bye"]
            elif player in each.table_of and (pairing := each.table_of[player].pairing).result:
                half_points += HALF_POINTS[MARKS[pairing.result][pairing.second == player]]
        return half_points / 2
