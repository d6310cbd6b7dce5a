"""A Swiss run: two players to a table, paired by their scores."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.games.spec import GameSpec
from crosstable.games.turns import MoveRequest
from crosstable.referee.record import Record
from crosstable.text import counted
from crosstable.tournaments.events import Closed, Corrected, GameEnded, Left, Paired, RunEvent, TableDraw
from crosstable.tournaments.pairing import Candidate, Draw, pair
from crosstable.tournaments.results import HALF_POINTS, MARKS, Pairing, Result, RoundResults, score_sheets
from crosstable.tournaments.run import GONE, LEAVING, Round, Run, forfeits_in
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
    is_rematch: bool = False
    stand_ins = 0

    def __post_init__(self) -> None:
        self.pairing = self._work_out_pairing()

    @property
    def variation(self) -> str:
        return self.draw.variation

    @property
    def opening(self) -> list[MoveRequest]:
        return [MoveRequest(move) for move in self.draw.opening]

    def spec(self, game: BaseGame) -> GameSpec:
        return game.spec

    def scoring_seats(self, record: Record) -> Collection[int]:
        outcome = record.outcome
        assert outcome is not None
        if outcome.reason in (*GONE, "abandoned"):
            return []
        return [seat for seat, place in enumerate(outcome.places) if place == 1]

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
        games = (game for game in self.games if not game.both_lost)
        return sum(1 if game.winner is None else 2 * (game.winner == player) for game in games)

    def _given_up(self) -> bool:
        """Whether somebody left, and has nothing to keep from an earlier game."""
        last = self.games[-1] if self.games else None
        if not last or not (last.reason in LEAVING or (last.both_lost and last.absent)):
            return False
        return self.leaving_loses_round or not all(map(self._game_points, self.seated(1)))

    def _result(self) -> Result | None:
        first, second = self.seated(1)
        if self._given_up():
            last = self.games[-1]
            leaver = second if last.winner == first else first
            if last.winner in (None, *last.absent):
                return "double_forfeit"
            if any(leaver in game.movers for game in self.games):
                return "second_wins" if leaver == first else "first_wins"
            return "second_wins_by_forfeit" if leaver == first else "first_wins_by_forfeit"
        if len(self.games) < self.games_due:
            return None
        if all(game.both_lost for game in self.games):
            return "double_forfeit"
        lead = self._game_points(first) - self._game_points(second)
        return "draw" if lead == 0 else "first_wins" if lead > 0 else "second_wins"


class SwissRun(Run[RoundTable]):
    """A run of a Swiss tournament."""

    @property
    def round_note(self) -> str:
        if rematches := sum(table.is_rematch for table in self.rounds[-1].tables):
            return f"It has a rematch at {counted(rematches, 'table')}, as no other pairing was left."
        return ""

    def apply(self, event: RunEvent) -> None:
        match event:
            case Paired(tables, bye):
                due, whole = self.settings.games_per_round, self.settings.when_gone == "forfeit_round"
                seated = [
                    RoundTable(n, draw, due, leaving_loses_round=whole, is_rematch=self._have_met(draw))
                    for n, draw in enumerate(tables, 1)
                ]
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
                {each.earned_bye: "pairing_bye"} if each.earned_bye else {},
                self.settings.games_per_round,
                self.bye_half_points(each),
            )
            for each in self.rounds
        ]

    def bye_half_points(self, each: Round[RoundTable]) -> int | None:
        """A bye waits for the round's first result, or a round that is called off would pay it alone."""
        return int(2 * self.settings.bye_points) if each.has_results else None

    def standings(self) -> list[Standing]:
        return standings(list(self.entrants), self.results())

    def points(self, player: int) -> float:
        half_points = 0
        for each in self.rounds:
            if each.earned_bye == player:
                half_points += self.bye_half_points(each) or 0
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
            allow_rematches=self.settings.dead_end == "rematch",
        )

    def next_round(self, found: Draw | None, games: Mapping[str, BaseGame]) -> Paired | Closed:
        if len(self.rounds) >= self.drawn.rounds:
            return Closed()
        if found is None:
            return self.end_early("no pairing is left without a rematch or an unfair bye")
        return Paired(assign_variations(self, found.pairs, games), found.bye)

    def game_ended(self, table: RoundTable, record: Record, absent_seats: Collection[int]) -> list[RunEvent]:
        """A game that is cancelled while its run goes on, because its variation crashed, is a draw."""
        seated, outcome = table.seated(len(table.games) + 1), record.outcome
        assert outcome is not None
        moves = [vars(event) for _, _, event in record.log if event.type in ("moved", "sealed")]
        absent = tuple(seated[seat] for seat in absent_seats)
        winner, reason = None if outcome.winner is None else seated[outcome.winner], outcome.reason
        if absent and reason not in LEAVING:  # Whatever the other did alone at the table.
            winner, reason = seated[1 - seated.index(absent[0])], "no_show"
        movers = tuple(sorted({seated[move["seat"]] for move in moves[record.started.opening :]}))
        leavers = {}
        if reason in LEAVING:
            leavers = dict.fromkeys(absent, "no_show") | {each: reason for each in seated if each != winner}
        elif reason == "abandoned":
            leavers = {seated[seat]: why for seat, why in forfeits_in(record).items() if why in LEAVING}
            absent = seated if len(leavers) == 2 else ()
        ended = GameEnded(table.number, winner, reason, tuple(record.moves), movers, absent)
        return [ended, *(Left(player, why) for player, why in leavers.items() if player not in self.away)]

    def _have_met(self, draw: TableDraw) -> bool:
        tables = (each.table_of.get(draw.first) for each in self.rounds)
        return any(table and draw.second in table.seated(1) for table in tables)
