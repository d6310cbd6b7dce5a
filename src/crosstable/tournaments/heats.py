"""A run of heats: several rounds in which three or more meet at a table, and then a final."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from math import ceil
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.games.registry import open_game
from crosstable.referee.record import Record
from crosstable.tournaments.events import Closed, Dealt, Drawn, HeatEnded, HeatGame, Left, RunEvent
from crosstable.tournaments.heat import Heat, heat_standings, places_by
from crosstable.tournaments.lots import number_by_lot, shuffled
from crosstable.tournaments.run import LEAVING, Round, Run, forfeits_in

Heats = tuple[tuple[int, ...], ...]
# Players are numbered from 1.
_STAND_IN = 0


class HeatsRun(Run[Heat]):
    """A run of heats of one game, and then a final."""

    def __init__(self, drawn: Drawn) -> None:
        heat_game = drawn.heat_game
        if heat_game is None:  # Release 1.0.0 logged no game, and had only a shipped one.
            game = open_game(drawn.settings.variations[0])
            drawn, heat_game = replace(drawn, games=(game.spec,)), HeatGame.of(game)
        super().__init__(drawn)
        self.game = heat_game

    @property
    def heats(self) -> list[Heat]:
        """All before the final."""
        return [heat for each in self.rounds[: self.drawn.rounds - 1] for heat in each.tables]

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
        return super().seats_only_the_present or not self.takes_latecomers  # The final has few places.

    def apply(self, event: RunEvent) -> None:
        match event:
            case Dealt(heats, seed):
                shared = self.drawn.games[0].name, self.settings.game_settings, seed
                tables = [
                    Heat(n, heat, [], *shared, stand_ins=max(0, self.game.fewest_seats - len(heat)))
                    for n, heat in enumerate(heats, 1)
                ]
                self.rounds.append(Round(tables))
            case HeatEnded(table):
                self.rounds[-1].tables[table - 1].games.append(event)
                self.rounds[-1].unfinished.discard(table)
            case _:
                super().apply(event)

    def points(self, player: int) -> float:
        return round(sum(heat.points(player) for heat in self._heats_of(player)), 2)

    def ranking(self) -> list[dict[str, Any]]:
        return [self.named(row) for row in heat_standings(self.entrants, self.heats, self.final)]

    def named(self, figures: dict[str, Any]) -> dict[str, Any]:
        """With the `score` under the game's own word for it too, such as cash."""
        return figures | {self.game.score_name: figures.get(self.game.score_name, figures["score"])}

    def find_tables(self) -> Heats:
        size, seed = self.settings.heat_size, (self.drawn.seed, len(self.rounds))
        if not self.takes_latecomers:
            by_lot = sorted(shuffled(self.ranking(), seed, "ties"), key=lambda row: row["rank"])
            leaders = [row["player"] for row in by_lot if row["player"] not in self.away]
            return (tuple(shuffled(leaders[:size], seed)),)
        met = Counter(
            pair for each in self.rounds for heat in each.tables for pair in permutations(heat.players, 2)
        )
        met.update((player, _STAND_IN) for heat in self.heats if heat.stand_ins for player in heat.players)
        count = heat_count(len(self.active), size, self.game.fewest_seats, self.game.most_seats)
        heats = deal(shuffled(self.active, seed), count, met, self.game.fewest_seats)
        return tuple(tuple(sorted(heat, key=self._turns_waited, reverse=True)) for heat in heats)

    def next_round(self, found: Heats, games: Mapping[str, BaseGame]) -> Dealt | Closed:
        if self.final:
            return Closed()
        if len(self.active) < 2:
            return self.end_early("")
        return Dealt(found, number_by_lot(10**9, self.drawn.seed, len(self.rounds), "road"))

    def game_ended(self, table: Heat, record: Record, absent_seats: Collection[int]) -> list[RunEvent]:
        """A game that is cancelled while its run goes on, because its code crashed, is a tie."""
        outcome = record.outcome
        assert outcome is not None
        forfeits = forfeits_in(record)
        out = dict.fromkeys(absent_seats, "no_show") | forfeits
        was_cut_short = outcome.reason in ("cancelled", *forfeits.values())
        seats = range(len(table.players))
        places = places_by([None if seat in out else -outcome.places[seat] for seat in seats])
        scores = [None if seat in out or was_cut_short else _plain(outcome.scores[seat]) for seat in seats]
        leavers = [
            Left(player, out[seat])
            for seat, player in enumerate(table.players)
            if out.get(seat) in LEAVING and player not in self.away
        ]
        return [HeatEnded(table.number, tuple(scores), places), *leavers]

    def _heats_of(self, player: int) -> list[Heat]:
        before_the_final = self.rounds[: self.drawn.rounds - 1]
        return [each.table_of[player] for each in before_the_final if player in each.table_of]

    def _turns_waited(self, player: int) -> int:
        return sum(heat.players.index(player) for heat in self._heats_of(player))


def _plain(score: float) -> float:
    return int(score) if float(score).is_integer() else score


def heat_count(players: int, size: int, fewest_seats: int, most_seats: int) -> int:
    """For heats as near to the size as the game's seats allow, and with as few empty seats as can be."""
    wanted = min(round(players / size), players // max(2, fewest_seats))
    return max(wanted, ceil(players / most_seats), 1)


def deal(
    players: Sequence[int], count: int, met: Counter[tuple[int, int]], fewest: int = 0
) -> list[list[int]]:
    """Heats of nearly one size, improved by swaps until few meet a rival or a stand-in again."""
    heats = [list(players[first::count]) for first in range(count)]

    def reunions(player: int, heat: list[int], without: int) -> int:
        with_stand_in = met[player, _STAND_IN] if len(heat) < fewest else 0
        return with_stand_in + sum(met[player, other] for other in heat if other != without)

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
