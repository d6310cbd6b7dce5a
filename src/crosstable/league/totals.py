"""A league's results, added up in the order of its schedule and not in that of their arrival."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from math import isclose

from crosstable.games.outcome import shares
from crosstable.league.journal import Journal, record_name
from crosstable.league.model import UNPLACED, Result, Round, Sitting
from crosstable.league.ratings import Evidence
from crosstable.league.schedule import League


@dataclass
class Results:
    """A player's wins, draws and losses.

    In a heat, each other player of each game is won against, drawn with or lost to.
    """

    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2

    @property
    def total(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def share(self) -> float:
        return self.points / self.total

    def add(self, place: int, other: int, times: int) -> None:
        if place > other or place == UNPLACED:
            self.lost += times
        elif place == other:
            self.drawn += times
        else:
            self.won += times


@dataclass
class FaultLine:
    """One kind of fault of one player, counted over a league.

    `detail` and `record` are those of the first such game.
    """

    reason: str
    games: int
    detail: str
    record: str


@dataclass
class LeagueStanding(Results):
    """One player's line in a league's report."""

    name: str = ""
    rank: int = 0
    rating: int = 0
    low: int = 0
    high: int = 0
    in_average: bool = True
    games: int = 0
    mean_cash: int | None = None
    mean_score: float | None = None
    faults: list[FaultLine] = field(default_factory=list)

    @property
    def faulty_games(self) -> int:
        return sum(each.games for each in self.faults)


class Totals:
    """The sums of a league that has been played to the end. Players are indices of its entrants."""

    def __init__(self, league: League, journal: Journal) -> None:
        self.standings = [LeagueStanding(name=each.name) for each in league.entrants]
        self.scores = [0.0] * len(league.entrants)
        self.between: dict[tuple[int, int], Results] = defaultdict(Results)
        self.games = self.void_games = 0
        self.first_void: str | None = None
        # Whether the scores say more than the places do, and whether any dice came from the folder's secret.
        self.has_scores, self.has_secret_chance = league.game.heats_only, False
        self.idle = set(range(len(league.entrants)))
        self._rounds: Counter[tuple[tuple[int, ...], Round]] = Counter()
        self._repeated: dict[tuple[int, ...], str | None] = {}
        for sitting in journal.sittings(league):
            result = journal.find(sitting)
            assert result is not None
            self._add(sitting, result, sitting.names([league.entrants[n] for n in sitting.players]))
        self.broken = {n for n in self.idle if self.standings[n].faults}
        self._unplace_the_broken()
        self._compare_places()

    def evidence(self) -> list[Evidence]:
        return [
            Evidence(players, games, *((1, times) if self._repeated[players] else (times, 1)))
            for (players, games), times in self._rounds.items()
        ]

    def _add(self, sitting: Sitting, result: Result, names: Sequence[str]) -> None:
        players = sitting.players
        games = len(players) * len(result.rounds)
        self.games += games
        self.void_games += sitting.games - games
        self.first_void = self.first_void or next(iter(result.void), None)
        self.has_secret_chance |= bool(result.secret_chance)
        points = [shares(places) for each in result.rounds for places in each]
        self.has_scores |= not all(map(isclose, map(sum, zip(*points, strict=True)), result.scores))
        self.idle.difference_update(player for n, player in enumerate(players) if n not in result.idle)
        self._rounds.update((players, each) for each in result.rounds)
        if self._repeated.setdefault(players, result.repeated) != result.repeated:
            self._repeated[players] = None
        for player, score in zip(players, result.scores, strict=True):
            self.standings[player].games += games
            self.scores[player] += score
        for player, forfeited in zip(players, result.forfeit_points, strict=False):
            self.scores[player] -= forfeited
        for faults in result.faults:
            standing = self.standings[players[faults.player]]
            if known := [each for each in standing.faults if each.reason == faults.reason]:
                known[0].games += faults.games
            else:
                record = record_name(names[faults.player], faults, result.key)
                standing.faults.append(FaultLine(faults.reason, faults.games, faults.detail, record))

    def _unplace_the_broken(self) -> None:
        """A bot that never moved loses every game. Where two meet, the referee blames only the first."""
        played, self._rounds = self._rounds, Counter()
        for (players, games), times in played.items():
            ruled = tuple(
                tuple(
                    UNPLACED if n in self.broken else place for n, place in zip(players, places, strict=True)
                )
                for places in games
            )
            self._rounds[players, ruled] += times

    def _compare_places(self) -> None:
        for (players, games), times in self._rounds.items():
            for places in games:
                for (one, place), (other, other_place) in permutations(zip(players, places, strict=True), 2):
                    self.between[one, other].add(place, other_place, times)
                    self.standings[one].add(place, other_place, times)
