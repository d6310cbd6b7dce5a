"""A ladder's results and ratings. It is a league of the current versions, and forgets what it can spare."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, permutations
from math import log2
from statistics import fmean
from typing import NamedTuple, TypeVar

from crosstable.league.model import Result, Round
from crosstable.league.ratings import Evidence, Rating, fit_quickly

# The versions in a sitting, in its order. One may fill several seats.
Lineup = tuple[int, ...]
# A version keeps the records of this many sittings, and of its last against each reference bot.
RECORDED_SITTINGS = 6
# After so many rounds with the very same moves, the players are taken to have no others.
_STEADY_ROUNDS = 3

Key = TypeVar("Key")


class Field(NamedTuple):
    """Who is on the ladder now: each active version's account, and the reference bots' versions."""

    students: Mapping[int, int]
    references: Sequence[int]

    @property
    def versions(self) -> list[int]:
        return [*self.students, *self.references]


class Pairing(NamedTuple):
    """A sitting to be played. A placement gives a new version its first rating."""

    lineup: Lineup
    rounds: int
    is_placement: bool = False


@dataclass(frozen=True)
class Rated:
    """A version's rating. Each point of its `history` is a time, and the rating, low and high then."""

    rating: float
    low: float
    high: float
    games: int
    history: Sequence[Sequence[float]] = ()

    @property
    def shown(self) -> list[int]:
        return [round(self.rating), round(self.low), round(self.high)]

    def with_history_point(self, now: float) -> "Rated":
        """Points come ever further apart, so three weeks take about 35, and ten years 50."""

        def period(time: float) -> int:
            return int(2 * log2(1 + max(time - self.history[0][0], 0) / 10))

        if self.history and period(now) <= period(self.history[-1][0]):
            return self
        return replace(self, history=[*self.history, [now, *self.shown]])


class _Played(NamedTuple):
    rounds: Sequence[Round]
    void_rounds: int
    repeated: str | None


class Ladder:
    """The results that are kept, by their jobs' ids, and the ratings of those who played in them.

    `owners` has the account of each student's version, and `games` every game that it has ever played.
    `fitted` has the latest fit, on the ladder's scale. `met` counts the sittings that two have shared.
    """

    def __init__(self, ratings: dict[int, Rated], forgotten_games: Mapping[int, int]) -> None:
        self.field = Field({}, [])
        self.ratings, self.games = ratings, Counter(forgotten_games)
        self.owners: dict[int, int] = {}
        self.fitted: dict[int, Rating] = {}
        self.queued: dict[str, Pairing] = {}
        self.sittings: Counter[int] = Counter()
        self.met: Counter[tuple[int, ...]] = Counter()
        self.seconds_a_game: dict[int, float] = {}
        self._played: dict[Lineup, dict[int, _Played]] = defaultdict(dict)
        self._evidence: dict[Lineup, list[Evidence]] = {}
        self._recorded: dict[int, Lineup] = {}

    def set_field(self, field: Field) -> None:
        self.field = field
        self.owners |= field.students

    def add(self, job: int, lineup: Lineup, result: Result, *, has_records: bool = True) -> None:
        self._played[lineup][job] = _Played(result.rounds, len(result.void), result.repeated)
        games = len(lineup) * len(result.rounds)
        self.games.update(dict.fromkeys(lineup, games))
        self.sittings.update(set(lineup))
        self.met.update(permutations(set(lineup), 2))
        for version, times in zip(lineup, result.times, strict=False):
            self.seconds_a_game[version] = times.total / max(games, 1)
        if has_records:
            self._recorded[job] = lineup
        rounds = Counter(each for played in self._played[lineup].values() for each in played.rounds)
        repeats = self._repeats(lineup)
        self._evidence[lineup] = [Evidence(lineup, each, 1 if repeats else n) for each, n in rounds.items()]

    def rounds(self, lineup: Lineup) -> int:
        return sum(len(each.rounds) + each.void_rounds for each in self._played.get(lineup, {}).values())

    def is_exhausted(self, lineup: Lineup) -> bool:
        """Whether another round would only be the same games again."""
        return self._repeats(lineup) and self.rounds(lineup) >= _STEADY_ROUNDS

    def refit(self, now: float) -> dict[int, Rated]:
        """Returns the ratings that have changed. A replaced version's changes only by a game of its own."""
        evidence = list(chain.from_iterable(self._evidence.values()))
        self.fitted = self._rescaled(fit_quickly(evidence)) if evidence else {}
        if all((old := self.ratings.get(each)) and old.games == self.games[each] for each in self.fitted):
            return {}  # Only games move ratings: no restart does, and no hand-in.
        current, changed = set(self.field.versions), {}
        for version, (rating, low, high, _) in self.fitted.items():
            old = self.ratings.get(version)
            new = Rated(rating, low, high, self.games[version], old.history if old else ())
            if not old or old.games != new.games or (version in current and old.shown != new.shown):
                self.ratings[version] = changed[version] = new.with_history_point(now)
        return changed

    def forget(self) -> tuple[list[int], list[int]]:
        """Returns the jobs whose results are no longer needed, and those whose records are not.

        Of a student's replaced versions the one with most sittings stays, to tie new ratings to old ones.
        """
        kept = {*self.field.versions, *chain.from_iterable(each.lineup for each in self.queued.values())}
        accounts = set(self.field.students.values())
        replaced = [each for each in self.sittings if each not in kept and self.owners.get(each) in accounts]
        replaced.sort(key=lambda each: (self.sittings[each], each))
        kept.update({self.owners[each]: each for each in replaced}.values())
        forgotten: list[int] = []
        for lineup in [each for each in self._played if not kept.issuperset(each)]:
            forgotten += (jobs := self._played.pop(lineup))
            del self._evidence[lineup]
            _subtract(self.sittings, set(lineup), len(jobs))
            _subtract(self.met, [*permutations(set(lineup), 2)], len(jobs))
        for job in forgotten:
            self._recorded.pop(job, None)
        return forgotten, self._forget_records()

    def _forget_records(self) -> list[int]:
        references, spare = set(self.field.references), []
        later: Counter[int] = Counter()
        scored = set()
        for job in sorted(self._recorded, reverse=True):
            lineup = self._recorded[job]
            students = set(lineup) - references
            if len(set(lineup[1:])) == 1 and lineup[1] in references and lineup not in scored:
                scored.add(lineup)
            elif any(later[each] < RECORDED_SITTINGS for each in students):
                later.update(students)
            else:
                spare.append(job)
                del self._recorded[job]
        return spare

    def _repeats(self, lineup: Lineup) -> bool:
        lines = {each.repeated for each in self._played.get(lineup, {}).values()}
        return len(lines) == 1 and None not in lines

    def _rescaled(self, fitted: dict[int, Rating]) -> dict[int, Rating]:
        """Shifted so that those who had a rating keep it on average, with the surer ones counting more.

        So the scale holds still while the class improves, which one that is centred on the class would not.
        """
        known = [(old, new) for version, new in fitted.items() if (old := self.ratings.get(version))]
        weights = [1 / ((old.high - old.low) ** 2 + (new.high - new.low) ** 2) for old, new in known]
        shift = fmean([old.rating - new.value for old, new in known], weights) if known else 0
        return {
            version: Rating(value + shift, low + shift, high + shift, in_average)
            for version, (value, low, high, in_average) in fitted.items()
        }


def _subtract(counts: Counter[Key], keys: Collection[Key], amount: int) -> None:
    for key in keys:
        counts[key] -= amount
        if not counts[key]:
            del counts[key]
