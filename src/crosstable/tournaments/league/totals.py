"""A league's results, added up in the order of its schedule and not in that of their arrival."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import permutations

from crosstable.tournaments.league.journal import Journal, record_name
from crosstable.tournaments.league.model import Result, Round, Sitting
from crosstable.tournaments.league.ratings import Evidence
from crosstable.tournaments.league.schedule import League

# The place of a broken bot: behind everyone, and a loss even beside another such.
_UNPLACED = 1000


@dataclass
class Score:
    """In a heat, each other trucker of each game is won against, drawn with or lost to."""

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
        if place > other or place == _UNPLACED:
            self.lost += times
        elif place == other:
            self.drawn += times
        else:
            self.won += times


@dataclass
class FaultLine:
    """`detail` and `record` are those of the first such game."""

    reason: str
    games: int
    detail: str
    record: str


@dataclass
class Standing(Score):
    name: str = ""
    rank: int = 0
    rating: int = 0
    low: int = 0
    high: int = 0
    in_average: bool = True
    games: int = 0
    mean_cash: int | None = None
    faults: list[FaultLine] = field(default_factory=list)

    @property
    def faulty_games(self) -> int:
        return sum(each.games for each in self.faults)


class Totals:
    """Of a league that has been played to the end. Players are indices of its entrants.

    The `idle` never made a move, and those of them who have faults are `broken`.
    """

    def __init__(self, league: League, journal: Journal) -> None:
        self.standings = [Standing(name=each.name) for each in league.entrants]
        self.scores = [0.0] * len(league.entrants)
        self.between: dict[tuple[int, int], Score] = defaultdict(Score)
        self.games = 0
        self.idle = set(range(len(league.entrants)))
        self._rounds: Counter[tuple[tuple[int, ...], Round]] = Counter()
        self._repeated: dict[tuple[int, ...], str | None] = {}
        for sitting in league.sittings():
            result = journal.find(sitting)
            assert result is not None
            self._add(sitting, result)
        self.broken = {n for n in self.idle if self.standings[n].faults}
        self._unplace_the_broken()
        self._compare_places()

    def evidence(self) -> list[Evidence]:
        return [
            Evidence(players, games, *((1, times) if self._repeated[players] else (times, 1)))
            for (players, games), times in self._rounds.items()
        ]

    def _add(self, sitting: Sitting, result: Result) -> None:
        players = sitting.players
        self.games += sitting.games
        self.idle.difference_update(player for n, player in enumerate(players) if n not in result.idle)
        self._rounds.update((players, games) for games in result.rounds)
        if self._repeated.setdefault(players, result.repeated) != result.repeated:
            self._repeated[players] = None
        for player, score in zip(players, result.scores, strict=True):
            self.standings[player].games += sitting.games
            self.scores[player] += score
        for faults in result.faults:
            standing = self.standings[players[faults.player]]
            if known := [each for each in standing.faults if each.reason == faults.reason]:
                known[0].games += faults.games
            else:
                record = record_name(standing.name, faults, result.key)
                standing.faults.append(FaultLine(faults.reason, faults.games, faults.detail, record))

    def _unplace_the_broken(self) -> None:
        """Of two such, the referee blames only the first that it asks."""
        played, self._rounds = self._rounds, Counter()
        for (players, games), times in played.items():
            ruled = tuple(
                tuple(
                    _UNPLACED if n in self.broken else place for n, place in zip(players, places, strict=True)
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
