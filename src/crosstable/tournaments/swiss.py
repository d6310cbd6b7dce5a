"""A Swiss run: two players to a table, paired by their scores."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from crosstable.games.board_rules import Moved, MoveRequest
from crosstable.games.game import Game, GameSpec
from crosstable.referee.record import Record
from crosstable.tournaments.events import Closed, Corrected, GameEnded, Left, Paired, RunEvent, TableDraw
from crosstable.tournaments.pairing import Candidate, Draw, pair
from crosstable.tournaments.results import HALF_POINTS, MARKS, Pairing, Result, RoundResults, score_sheets
from crosstable.tournaments.run import GONE, LEAVING, Round, Run
from crosstable.tournaments.standings import Standing, standings
from crosstable.tournaments.variations import assign_variations


@dataclass
class RoundTable:
    """Two players' meeting in one round: one game, or two with the sides swapped."""

    number: int
    draw: TableDraw
    games_due: int
    games: list[GameEnded] = field(default_factory=list)
    correction: Result | None = None
    leaving_loses_round: bool = True

    def __post_init__(self) -> None:
        self.pairing = self._work_out_pairing()

    @property
    def variation(self) -> str:
        return self.draw.variation

    @property
    def opening(self) -> list[MoveRequest]:
        return [MoveRequest(move) for move in self.draw.opening]

    def spec(self, games: Mapping[str, Game]) -> GameSpec:
        return games[self.variation].spec

    def verdict(self) -> dict[str, Any]:
        return {"result": self.pairing.result, "corrected": self.correction is not None}

    def seated(self, game: int) -> tuple[int, int]:
        """The players of game 1 or 2, first mover first."""
        return (self.draw.first, self.draw.second) if game % 2 else (self.draw.second, self.draw.first)

    def add_game(self, ended: GameEnded) -> None:
        self.games.append(ended)
        self.pairing = self._work_out_pairing()

    def correct(self, result: Result) -> None:
        self.correction = result
        self.pairing = self._work_out_pairing()

    def _work_out_pairing(self) -> Pairing:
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


class SwissRun(Run[RoundTable]):
    def apply(self, event: RunEvent) -> None:
        match event:
            case Paired(tables, bye):
                due, whole = self.settings.games_per_round, self.settings.when_gone == "forfeit_round"
                seated = [RoundTable(n, t, due, leaving_loses_round=whole) for n, t in enumerate(tables, 1)]
                self.rounds.append(Round(seated, bye))
            case GameEnded():
                table = self.rounds[-1].tables[event.table - 1]
                table.add_game(event)
                if table.pairing.result:
                    self.rounds[-1].unfinished.discard(table.number)
            case Corrected():
                self.rounds[event.round - 1].tables[event.table - 1].correct(event.result)
            case _:
                super().apply(event)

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

    def ranking(self) -> list[dict[str, Any]]:
        return [standing.figures() for standing in self.standings()]

    def find_tables(self) -> Draw | None:
        sheets = score_sheets(self.active, self.results())
        candidates = [Candidate(player, sheet) for player, sheet in sheets.items()]
        return pair(
            candidates,
            f"{self.drawn.seed} {len(self.rounds)}",
            limit_sides=self.settings.games_per_round == 1,
        )

    def next_round(self, found: Draw | None, games: Mapping[str, Game]) -> Paired | Closed:
        if len(self.rounds) >= self.drawn.rounds:
            return Closed()
        if found is None:
            return self.end_early("no pairing is left without a rematch or an unfair bye")
        return Paired(assign_variations(self, found.pairs, games), found.bye)

    def game_ended(self, table: RoundTable, record: Record, absent_seats: Collection[int]) -> list[RunEvent]:
        """A game that is cancelled while its run goes on, because its variation crashed, is a draw."""
        seated, outcome = table.seated(len(table.games) + 1), record.outcome
        assert outcome is not None
        own_moves = [entry.event for entry in record.log if isinstance(entry.event, Moved)][
            record.started.opening :
        ]
        ended = GameEnded(
            table.number,
            winner=None if outcome.winner is None else seated[outcome.winner],
            reason=outcome.reason,
            moves=tuple(record.moves),
            movers=tuple(sorted({seated[move.seat] for move in own_moves})),
            # Someone removed at the very start leaves the opponent no time to show up.
            absent=tuple(
                seated[seat] for seat in absent_seats if outcome.reason in GONE or seated[seat] in self.away
            ),
        )
        if outcome.reason not in LEAVING:
            return [ended]
        leavers = dict.fromkeys(ended.absent, "no_show")
        leavers.update({player: outcome.reason for player in seated if player != ended.winner})
        return [
            ended,
            *(Left(player, reason) for player, reason in leavers.items() if player not in self.away),
        ]
