"""A score against a reference bot or a place by rating, and how far sampling error could have moved it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import hypot
from statistics import NormalDist, fmean

from crosstable.analysis.sampling import wilson_interval
from crosstable.games.outcome import shares
from crosstable.league.model import UNPLACED, Result, Round
from crosstable.league.totals import LeagueStanding

# A score is tested up to five times, so each test is stricter than the overall 95% (Bonferroni's correction).
CONFIDENCE = 0.99
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
# The variance of a coin toss.
_MOST_VARIANCE = 0.25
_FEWEST_STEADY_ROUNDS = 10


@dataclass(frozen=True)
class Sample:
    """The share of the points that a bot took in each round, which is one observation.

    It `is_exact` if every round had the very same moves, so that more of them would tell nothing.
    """

    shares: Sequence[float]
    games: int
    is_exact: bool = False

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Sample":
        """For the first player of each sitting."""
        rounds = [each for result in results for each in result.rounds]
        lines = {result.repeated for result in results}
        is_exact = len(rounds) >= _FEWEST_STEADY_ROUNDS and len(lines) == 1 and None not in lines
        return cls([_share(each) for each in rounds], sum(map(len, rounds)), is_exact)

    @property
    def score(self) -> float:
        return fmean(self.shares)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval, with the sample's size corrected for the dispersion of its rounds."""
        score, rounds = self.score, len(self.shares)
        squares = sum((each - score) ** 2 for each in self.shares)
        dispersion = (squares + _MOST_VARIANCE) / (rounds * score * (1 - score) + _MOST_VARIANCE)
        return wilson_interval(score, 0 if self.is_exact else _Z**2 * dispersion / rounds)

    def undecided(self, thresholds: Iterable[float]) -> list[float]:
        """Those that more games might put on the other side of the score."""
        if self.is_exact or not self.shares:
            return []
        low, high = self.interval
        return [each for each in thresholds if each and round(low, 9) <= each <= round(high, 9)]

    def borderline(self, thresholds: Iterable[float]) -> list[float]:
        """No number of games can prove a score such as 100%, so one that never varies is taken as it is."""
        is_steady = len(self.shares) >= _FEWEST_STEADY_ROUNDS and len(set(self.shares)) == 1
        return [each for each in self.undecided(thresholds) if not (is_steady and each == self.shares[0])]


def possible_places(own: LeagueStanding, field: Sequence[LeagueStanding]) -> tuple[int, int]:
    """The best and the worst place that sampling error allows. Identical files share one standing."""
    ahead = sum(_is_clearly_ahead(each, own) for each in field)
    return 1 + ahead, 1 + sum(each is not own and not _is_clearly_ahead(own, each) for each in field)


def _is_clearly_ahead(one: LeagueStanding, other: LeagueStanding) -> bool:
    """The errors of two ratings add in quadrature, so intervals may overlap a little."""
    return one.rating - other.rating > hypot(one.rating - one.low, other.high - other.rating)


def _share(games: Round) -> float:
    return fmean(0 if places[0] == UNPLACED else shares(places)[0] for places in games)
