"""What sample games show of a board game's balance, decisiveness and depth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from crosstable.analysis.ideas import IDEAS
from crosstable.analysis.playing import SampleGame, Strategy, ideas_opponent, rungs
from crosstable.analysis.sampling import FEWEST_GAMES, Estimate, average, difference, share

# The first player's score in a fair game, and the score of a player who clearly beats another.
FAIR = (0.42, 0.58)
CLEAR = 0.65
PROXIES = (
    "These measures are proxies, from a machine's play: they do not tell whether people will like a game."
)


@dataclass(frozen=True)
class Score(Estimate):
    """A player's share of the points in so many games. A draw is half a point."""

    games: int

    @property
    def is_clear(self) -> bool:
        """Whether the player clearly beats the other: by a wide margin, which luck does not explain."""
        return self.mean >= CLEAR and self.low > 0.5


@dataclass(frozen=True)
class Balance:
    """The first player's score when both sides have this strength."""

    simulations: int
    score: Score | None


@dataclass(frozen=True)
class LadderStep:
    """The stronger player's score on one step of the ladder, playing each side in turn."""

    weaker: int
    stronger: int
    score: Score | None
    clear: bool


@dataclass(frozen=True)
class Idea:
    """A simple idea's scores against a search of `opponent` simulations."""

    name: str
    description: str
    opponent: int
    score: Score | None
    as_first: Score | None
    as_second: Score | None


@dataclass(frozen=True)
class Measures:
    """The measures of a board game, which docs/analysis.md defines. One that lacks games is None."""

    simulations: int
    balance: Score
    balance_by_strength: list[Balance]
    drift: Estimate | None
    draws: Estimate
    length: Estimate
    decided: Estimate | None
    ladder: list[LadderStep]
    depth: Estimate
    ideas: list[Idea]


def measure(games: Sequence[SampleGame], simulations: int) -> Measures | None:
    """None if too few of the games were between players of the full strength."""
    strong = between(games, simulations, simulations)
    if (balance := _score(_points(strong, 0))) is None:
        return None
    ladder = rungs(simulations)
    by_strength = [Balance(rung, _score(_points(between(games, rung, rung), 0))) for rung in ladder[-3:]]
    weakest = by_strength[0].score if ladder[1:] else None
    decided = [each.undecided / each.length for each in strong if each.winner is not None]
    steps = [_step(games, *pair) for pair in pairwise(ladder)]
    return Measures(
        simulations,
        balance,
        by_strength,
        difference(balance, weakest) if weakest else None,
        share(len(strong) - len(decided), len(strong)),
        average([each.length for each in strong], 0.0),
        average(decided, 0.0, 1.0) if len(decided) >= FEWEST_GAMES else None,
        steps,
        _depth(steps),
        [_idea(games, name, ideas_opponent(simulations)) for name in IDEAS],
    )


def between(games: Sequence[SampleGame], first: Strategy, second: Strategy) -> list[SampleGame]:
    return [each for each in games if each.first == first and each.second == second]


def _points(games: Sequence[SampleGame], seat: int) -> list[float]:
    return [1 - each.score if seat else each.score for each in games]


def _points_by_seat(
    games: Sequence[SampleGame], player: Strategy, opponent: Strategy
) -> tuple[list[float], list[float]]:
    """Equally many in each seat, or a side's advantage would pass for the player's."""
    first, second = _points(between(games, player, opponent), 0), _points(between(games, opponent, player), 1)
    return first[: len(second)], second[: len(first)]


def _score(points: Sequence[float]) -> Score | None:
    """Draws only lessen the variance, so the interval of a share errs on the wide side."""
    if len(points) < FEWEST_GAMES:
        return None
    return Score(**vars(share(sum(points), len(points))), games=len(points))


def _step(games: Sequence[SampleGame], weaker: int, stronger: int) -> LadderStep:
    first, second = _points_by_seat(games, stronger, weaker)
    score = _score(first + second)
    return LadderStep(weaker, stronger, score, score is not None and score.is_clear)


def _depth(steps: Sequence[LadderStep]) -> Estimate:
    """The steps that are clear, those whose whole interval is, and those that may be."""
    return Estimate(
        sum(step.clear for step in steps),
        sum(step.score is not None and step.score.low >= CLEAR for step in steps),
        sum(step.score is None or step.score.high >= CLEAR for step in steps),
    )


def _idea(games: Sequence[SampleGame], name: str, opponent: int) -> Idea:
    first, second = _points_by_seat(games, name, opponent)
    return Idea(name, IDEAS[name], opponent, _score(first + second), _score(first), _score(second))
