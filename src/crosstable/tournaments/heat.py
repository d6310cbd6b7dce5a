"""One heat, what it earns, and the standings that heats lead to."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.games.outcome import shares
from crosstable.games.spec import GameSpec
from crosstable.referee.record import Record
from crosstable.tournaments.events import HeatEnded
from crosstable.tournaments.run import forfeits_in

MOST_POINTS = 3


@dataclass
class Heat:
    """One game in a round of heats. Its `stand_ins` take the seats after the players', and are not ranked."""

    number: int
    players: tuple[int, ...]
    games: list[HeatEnded] = field(default_factory=list)
    variation: str = ""
    choices: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    stand_ins: int = 0
    games_due = 1
    opening = ()

    def seated(self, game: int) -> tuple[int, ...]:
        return self.players

    def spec(self, game: BaseGame) -> GameSpec:
        return game.configured(self.choices).spec_for(len(self.players) + self.stand_ins, self.seed)

    def verdict(self) -> dict[str, Any]:
        return {
            "result": [*self.places, *[None] * self.stand_ins] if self.games else None,
            "corrected": False,
        }

    def scoring_seats(self, record: Record) -> Collection[int]:
        return set(range(len(self.players))) - forfeits_in(record).keys()

    @property
    def places(self) -> Sequence[int | None]:
        """By seat. None until the end, and for one who did not finish."""
        if not self.games:
            return [None] * len(self.players)
        return self.games[0].places or places_by(self.games[0].cash)

    def place(self, player: int) -> int | None:
        return self.places[self.players.index(player)]

    def score(self, player: int) -> float | None:
        return self.games[0].cash[self.players.index(player)] if self.games else None

    def counted_score(self, player: int) -> float:
        """For the tie-break. Giving up escapes no loss, except in a log of 1.0.0, whose results stand."""
        if (own := self.score(player)) is not None:
            return own
        return min([0, *filter(None, self.games[0].cash)]) if self.games and self.games[0].places else 0

    def points(self, player: int) -> float:
        """The share of the others that they beat, a tie counting half, so heats of any size weigh alike."""
        if self.place(player) is None:
            return 0
        beaten = shares([place or len(self.players) + 1 for place in self.places])
        return round(MOST_POINTS * beaten[self.players.index(player)], 2)


def places_by(merits: Sequence[float | None]) -> tuple[int | None, ...]:
    """The highest is first, and equals share a place."""
    known = [each for each in merits if each is not None]
    return tuple(None if own is None else 1 + sum(other > own for other in known) for own in merits)


def scores_break_ties(heats: Iterable[Heat]) -> bool:
    """Not in a game that has placed a lower score above a higher one, as golf does."""
    for heat in heats:
        scored = [each for each in heat.players if heat.score(each) is not None]
        scores = [
            heat.score(p) or 0 for p in sorted(scored, key=lambda p: (heat.place(p), -(heat.score(p) or 0)))
        ]
        if scores != sorted(scores, reverse=True):
            return False
    return True


def heat_standings(players: Iterable[int], heats: Sequence[Heat], final: Heat | None) -> list[dict[str, Any]]:
    """The finalists by the final; then everyone by points, and by the scores of all their heats."""
    played: dict[int, list[Heat]] = {player: [] for player in players}
    for heat in heats:
        for player in heat.players:
            played[player].append(heat)
    finalists = {player: final.place(player) for player in final.players} if final and final.games else {}
    by_score = scores_break_ties(heats)

    def merit(row: Mapping[str, Any]) -> tuple[float, ...]:
        return (
            row["player"] in finalists,
            -(row["final_place"] or inf),
            row["points"],
            by_score * row["score"],
        )

    rows = [
        {
            "player": player,
            "points": round(sum(heat.points(player) for heat in own), 2),
            "score": round(sum(heat.counted_score(player) for heat in own), 6),
            "final_place": finalists.get(player),
        }
        for player, own in played.items()
    ]
    rows.sort(key=merit, reverse=True)
    ranks: dict[object, int] = {}
    return [row | {"rank": ranks.setdefault(merit(row), n)} for n, row in enumerate(rows, 1)]
