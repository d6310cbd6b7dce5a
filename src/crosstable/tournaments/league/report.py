"""A league's results, added up in the order of its schedule and not in that of their arrival."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations

from crosstable.games.game import Game
from crosstable.text import counted, listed
from crosstable.tournaments.league.journal import Journal, record_name
from crosstable.tournaments.league.model import Result, Round, Sitting
from crosstable.tournaments.league.ratings import AVERAGE, CONFIDENCE, Evidence, fit_ratings
from crosstable.tournaments.league.schedule import League

_MOST_NAMES = 8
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


@dataclass
class Report:
    """`crosstable` has a row and a column for each of the `standings`, with None for two who never met."""

    game: str
    title: str
    description: str
    seed: int
    games: int
    confidence: float
    standings: list[Standing]
    crosstable: list[list[Score | None]]
    not_entered: list[str]
    notes: list[str]

    @property
    def has_cash(self) -> bool:
        return self.standings[0].mean_cash is not None


class _Totals:
    def __init__(self, league: League) -> None:
        self.standings = [Standing(name=each.name) for each in league.entrants]
        self.scores = [0.0] * len(league.entrants)
        self.games = 0
        self.rounds: Counter[tuple[tuple[int, ...], Round]] = Counter()
        self.repeated: dict[tuple[int, ...], str | None] = {}
        self.movers: set[int] = set()

    def add(self, sitting: Sitting, result: Result) -> None:
        players = sitting.players
        self.games += sitting.games
        self.movers.update(player for n, player in enumerate(players) if n not in result.idle)
        self.rounds.update((players, games) for games in result.rounds)
        if self.repeated.setdefault(players, result.repeated) != result.repeated:
            self.repeated[players] = None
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

    def unplace_the_broken(self) -> set[int]:
        """Returns those with faults who never moved. Of two such, the referee blames only the first asked."""
        broken = {n for n, each in enumerate(self.standings) if each.faults and n not in self.movers}
        played, self.rounds = self.rounds, Counter()
        for (players, games), times in played.items():
            ruled = tuple(
                tuple(_UNPLACED if n in broken else place for n, place in zip(players, places, strict=True))
                for places in games
            )
            self.rounds[players, ruled] += times
        return broken

    def evidence(self) -> list[Evidence]:
        return [
            Evidence(players, games, *((1, times) if self.repeated[players] else (times, 1)))
            for (players, games), times in self.rounds.items()
        ]


def report_on(league: League, journal: Journal) -> Report:
    """Of a league that has been played to the end."""
    totals = _Totals(league)
    for sitting in league.sittings():
        result = journal.find(sitting)
        assert result is not None
        totals.add(sitting, result)
    broken = totals.unplace_the_broken()
    standings, evidence = totals.standings, totals.evidence()
    between: dict[tuple[int, int], Score] = defaultdict(Score)
    for (players, games), times in totals.rounds.items():
        for places in games:
            for (one, place), (other, other_place) in permutations(zip(players, places, strict=True), 2):
                between[one, other].add(place, other_place, times)
                standings[one].add(place, other_place, times)
    for standing, rating, score in zip(
        standings, fit_ratings(len(standings), evidence, broken), totals.scores, strict=True
    ):
        standing.rating, standing.low, standing.high = map(round, rating[:3])
        standing.in_average = rating.anchors
        standing.mean_cash = None if isinstance(league.game, Game) else round(score / standing.games)
    merits = [(-each.rating, -each.share) for each in standings]
    for standing, merit in zip(standings, merits, strict=True):
        standing.rank = 1 + sum(other < merit for other in merits)
    order = sorted(range(len(standings)), key=lambda n: (merits[n], standings[n].name))
    # No opening would vary the games of a bot that always fails.
    working = {n for n, each in enumerate(standings) if each.faulty_games < each.games} - broken
    repeating = sum(each.copies > 1 and working.issuperset(each.players) for each in evidence)
    return Report(
        league.game.name,
        league.game.title,
        _description(league, totals.games),
        league.seed,
        totals.games,
        CONFIDENCE,
        [standings[n] for n in order],
        [[between.get((one, other)) for other in order] for one in order],
        list(league.left_out),
        [
            *_notes(
                [standings[n] for n in order],
                [standings[n] for n in order if n not in totals.movers],
                repeating,
            ),
            *(
                f"Of several possible bots, {file} was entered for {_some(names)}; --entry chooses another."
                for file, names in league.guesses.items()
            ),
        ],
    )


def _description(league: League, games: int) -> str:
    field = f"{len(league.entrants)} players"
    if league.challengers:
        opponents = counted(len(league.entrants) - league.challengers, "opponent")
        field = f"{counted(league.challengers, 'challenger')} and {opponents}"
    if isinstance(league.game, Game):
        kind, length = "A round robin", f"{2 * league.rounds:,} a pair with sides swapped"
        length += f", from shared openings of {counted(league.opening_moves, 'move')}" * bool(
            league.opening_moves
        )
    else:
        kind, length = "Heats", f"on {counted(league.rounds, 'board')} with seats rotated"
    kind = "A gauntlet" if league.challengers else kind
    return f"{kind} of {field}: {games:,} games, {length}. Seed {league.seed}."


def _some(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMES else f"{len(names)} players"


def _notes(standings: list[Standing], idle: list[Standing], repeating: int) -> list[str]:
    notes = []
    if broken := [each.name for each in idle if each.faults]:
        notes.append(f"{_some(broken)} never made a move, and so took no points from anyone.")
    if untried := [each.name for each in idle if not each.faults]:
        notes.append(f"{_some(untried)} never made a move, so there was no play to rate.")
    for share, verb, way in ((1, "won", "higher"), (0, "lost", "lower")):
        if perfect := [each.name for each in standings if each.share == share and each not in idle]:
            notes.append(f"{_some(perfect)} {verb} every game, so the true rating may be any amount {way}.")
    if apart := [each.name for each in standings if not each.in_average]:
        notes.append(f"The average of {AVERAGE} leaves out {_some(apart)}, too far from the rest to measure.")
    if repeating:
        notes.append(
            f"{counted(repeating, 'pairing')} only repeated the same two games, which narrows no interval. "
            "Vary them with --opening-moves."
        )
    return notes
