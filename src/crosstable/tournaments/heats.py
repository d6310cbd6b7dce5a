"""A run of Truckin': heats of about four on each of several roads, and then a final."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from crosstable.games.game import Game, GameSpec
from crosstable.games.registry import TRUCKIN
from crosstable.games.truckin.game import Truckin, truckin_spec
from crosstable.games.truckin.report import tallies
from crosstable.referee.record import Record
from crosstable.tournaments.events import Closed, Dealt, HeatEnded, Left, RunEvent
from crosstable.tournaments.lots import number_by_lot, shuffled
from crosstable.tournaments.run import LEAVING, Round, Run

MOST_POINTS = 3

Heats = tuple[tuple[int, ...], ...]


@dataclass
class Heat:
    number: int
    players: tuple[int, ...]
    seed: int
    choices: Mapping[str, Any]
    games: list[HeatEnded] = field(default_factory=list)
    variation = TRUCKIN
    games_due = 1
    opening = ()

    def seated(self, game: int) -> tuple[int, ...]:
        return self.players

    def spec(self, games: Mapping[str, Game]) -> GameSpec:
        return truckin_spec(Truckin(**self.choices), len(self.players), self.seed)

    def verdict(self) -> dict[str, Any]:
        return {
            "result": [self.place(player) for player in self.players] if self.games else None,
            "corrected": False,
        }

    def cash(self, player: int) -> int | None:
        """None until the end, and for one who did not finish."""
        return self.games[0].cash[self.players.index(player)] if self.games else None

    def place(self, player: int) -> int | None:
        own = self.cash(player)
        return (
            None if own is None else 1 + sum(each is not None and each > own for each in self.games[0].cash)
        )

    def points(self, player: int) -> float:
        """The share of the others that they beat, a tie counting half, so heats of any size weigh alike."""
        if (own := self.cash(player)) is None:
            return 0
        others = [self.cash(other) for other in self.players if other != player]
        beaten = sum(1 if cash is None or cash < own else (cash == own) / 2 for cash in others)
        return round(MOST_POINTS * beaten / len(others), 2)


class HeatsRun(Run[Heat]):
    @property
    def final(self) -> Heat | None:
        return self.rounds[-1].tables[0] if len(self.rounds) == self.drawn.rounds else None

    @property
    def round_name(self) -> str:
        return "The final" if self.final else f"Round {len(self.rounds)} of {self.drawn.rounds - 1}"

    @property
    def takes_latecomers(self) -> bool:
        return len(self.rounds) < self.drawn.rounds - 1

    @property
    def seats_only_the_present(self) -> bool:
        return not self.takes_latecomers

    def apply(self, event: RunEvent) -> None:
        match event:
            case Dealt(heats, seed):
                choices = self.settings.game_settings
                self.rounds.append(Round([Heat(n, heat, seed, choices) for n, heat in enumerate(heats, 1)]))
            case HeatEnded(table):
                self.rounds[-1].tables[table - 1].games.append(event)
                self.rounds[-1].unfinished.discard(table)
            case _:
                super().apply(event)

    def points(self, player: int) -> float:
        return round(sum(heat.points(player) for heat in self._heats_of(player)), 2)

    def ranking(self) -> list[dict[str, Any]]:
        """The finalists by the final; then everyone by points, and by the cash of all their heats."""
        final = self.final if self.final and self.final.games else None
        rows: list[dict[str, Any]] = []
        merits = {}
        for player in self.entrants:
            cash = sum(heat.cash(player) or 0 for heat in self._heats_of(player))
            finalist = final is not None and player in final.players
            place = final.place(player) if final and finalist else None
            merits[player] = (finalist, place is not None, -(place or 0), self.points(player), cash)
            rows.append({"player": player, "points": self.points(player), "cash": cash, "final_place": place})
        rows.sort(key=lambda row: merits[row["player"]], reverse=True)
        ranks: dict[object, int] = {}
        return [row | {"rank": ranks.setdefault(merits[row["player"]], n)} for n, row in enumerate(rows, 1)]

    def find_tables(self) -> Heats:
        size, seed = self.settings.heat_size, (self.drawn.seed, len(self.rounds))
        if not self.takes_latecomers:
            by_lot = sorted(shuffled(self.ranking(), seed, "ties"), key=lambda row: row["rank"])
            leaders = [row["player"] for row in by_lot if row["player"] not in self.away]
            return (tuple(shuffled(leaders[:size], seed)),)
        met = Counter(
            pair for each in self.rounds for heat in each.tables for pair in permutations(heat.players, 2)
        )
        heats = deal(shuffled(self.active, seed), size, met)
        return tuple(tuple(sorted(heat, key=self._turns_waited, reverse=True)) for heat in heats)

    def next_round(self, found: Heats, games: Mapping[str, Game]) -> Dealt | Closed:
        if self.final:
            return Closed()
        if len(self.active) < 2:
            return self.end_early("")
        return Dealt(found, number_by_lot(10**9, self.drawn.seed, len(self.rounds), "road"))

    def game_ended(self, table: Heat, record: Record, absent_seats: Collection[int]) -> list[RunEvent]:
        """Nobody scores in a heat that was cancelled while its run goes on."""
        assert record.outcome is not None
        removals = [
            each.removal for each in tallies((entry.event for entry in record.log), len(table.players))
        ]
        played = record.outcome.reason != "cancelled"
        cash = [
            int(score) if played and not out else None
            for score, out in zip(record.outcome.scores, removals, strict=True)
        ]
        leavers = [
            Left(player, out.reason)
            for player, out in zip(table.players, removals, strict=True)
            if out and out.reason in LEAVING and player not in self.away
        ]
        return [HeatEnded(table.number, tuple(cash)), *leavers]

    def _heats_of(self, player: int) -> list[Heat]:
        before_the_final = self.rounds[: self.drawn.rounds - 1]
        return [each.table_of[player] for each in before_the_final if player in each.table_of]

    def _turns_waited(self, player: int) -> int:
        return sum(heat.players.index(player) for heat in self._heats_of(player))


def deal(players: Sequence[int], size: int, met: Counter[tuple[int, int]]) -> list[list[int]]:
    """Heats as near to `size` as can be and never of one, improved by swaps until few players meet again."""
    count = max(1, min(len(players) // 2, round(len(players) / size)))
    heats = [list(players[first::count]) for first in range(count)]

    def reunions(player: int, heat: list[int], without: int) -> int:
        return sum(met[player, other] for other in heat if other != without)

    improving = bool(met)
    while improving:
        improving = False
        for one, other in permutations(heats, 2):
            for seat in range(len(one)):
                if not (now := reunions(a := one[seat], one, a)):
                    continue
                for place, b in enumerate(other):
                    if reunions(a, other, b) + reunions(b, one, a) < now + reunions(b, other, b):
                        one[seat], other[place], improving = b, a, True
                        break
    return heats
