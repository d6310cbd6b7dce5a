"""What makes a find, and a game's chance of proving to be one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf, prod, sqrt
from statistics import NormalDist, fmean

from crosstable.analysis.fitness import DEEP, simple_flaw
from crosstable.analysis.ideas import IDEAS
from crosstable.analysis.measures import CLEAR, FAIR, Measures
from crosstable.analysis.playing import SampleGame, rungs
from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.grid.soundness import MAX_CELLS
from crosstable.inventing.likeness import open_cells

SIMULATIONS = 10_000
MOST_DRAWN = 0.25
ENOUGH_GAMES = 40
TOO_FEW = "too few games"
_LADDER = rungs(SIMULATIONS)
# How far a figure typically moves when the search is made four times as strong.
_SCORE_DRIFT, _DRAW_DRIFT, _LENGTH_DRIFT = 0.07, 0.06, 0.1
# Stronger search sees further, so a game that is open for fewer moves than this usually turns one-sided.
_STAYS_OPEN = NormalDist(14, 5)


@dataclass(frozen=True)
class Goal:
    """What to search for. `like` asks for games near that one."""

    seed: int = 0
    like: Definition | None = None
    min_cells: int = 9
    max_cells: int = 81
    min_moves: int = 12
    max_moves: int = 60

    def __post_init__(self) -> None:
        for noun, least, most in (
            ("cells", self.min_cells, self.max_cells),
            ("moves", self.min_moves, self.max_moves),
        ):
            if least > most:
                raise CrosstableError(f"No game has at least {least} {noun} and at most {most}.")


def goal_like(game: BaseGame) -> Goal:
    """The goal of the nearest better games. Raises CrosstableError unless the game is declared."""
    if not isinstance(game, DeclaredGame):
        raise CrosstableError(f"{game.title} is written in code; only a declared variation can be varied.")
    like = replace(game.definition, title=None, rules=None)
    return Goal(like=like, max_cells=max(Goal.max_cells, min(MAX_CELLS, 3 * open_cells(like) // 2)))


def misses(measures: Measures | None, goal: Goal) -> list[str]:
    """How the figures fall short of the targets, in a few words each."""
    if measures is None:
        return [TOO_FEW]
    tests = {
        TOO_FEW: measures.balance.games < ENOUGH_GAMES,
        "uneven": not FAIR[0] <= measures.balance.mean <= FAIR[1],
        "often drawn": measures.draws.mean >= MOST_DRAWN,
        "too short": measures.length.mean < goal.min_moves,
        "too long": measures.length.mean > goal.max_moves,
        "too few clear steps": measures.depth.mean < DEEP,
        "yields to a simple idea": simple_flaw(measures) is not None,
    }
    return [words for words, missed in tests.items() if missed]


def promise(games: Sequence[SampleGame], goal: Goal) -> float:
    """A rough chance of meeting every target at full strength, from games of any strength.

    It only ranks games for the search, and is never reported.
    """
    level: dict[int, list[SampleGame]] = defaultdict(list)
    points: dict[object, list[float]] = defaultdict(list)  # Of each step's stronger player, and of each idea.
    for each in games:
        if each.first == each.second:
            level[_LADDER[::-1].index(int(each.first))].append(each)
        else:
            player = max(each.first, each.second, key=lambda side: inf if side in IDEAS else side)
            points[player].append(each.score if player == each.first else 1 - each.score)
    if not level:
        return 0.0

    def forecast(values: dict[int, list[float]], spread: float, drift: float) -> NormalDist:
        """Each strength counts by its games, and for less the further it is below full strength."""
        weights = {below: 1 / (spread**2 / len(v) + (drift * below**1.3) ** 2) for below, v in values.items()}
        mean = fmean([fmean(each) for each in values.values()], list(weights.values()))
        return NormalDist(mean, 1 / sqrt(sum(weights.values())))

    scores = {below: [each.score for each in played] for below, played in level.items()}
    draws = {below: [float(each.winner is None) for each in played] for below, played in level.items()}
    lengths = {below: [float(each.length) for each in played] for below, played in level.items()}
    usual = fmean(lengths[min(level)])
    chances = [
        _within(forecast(scores, 0.5, _SCORE_DRIFT), *FAIR),
        _within(forecast(draws, 0.35, _DRAW_DRIFT), -inf, MOST_DRAWN - 0.03 * min(level)),
        _within(forecast(lengths, 0.3 * usual, _LENGTH_DRIFT * usual), goal.min_moves, goal.max_moves),
    ]
    if min(level):
        chances.append(_STAYS_OPEN.cdf(fmean(each.undecided for each in level[min(level)])))
    steps = [points[stronger] for _, stronger in pairwise(_LADDER[-DEEP - 1 :])]
    typical = _shrunk([point for step in steps for point in step], 0.73, 16).mean
    chances += [_within(_shrunk(step, typical, 16), CLEAR, inf) for step in steps]
    chances += [_within(_shrunk(points[idea], 0.2, 5), -inf, 0.4) for idea in IDEAS]
    return prod(chances)


def _shrunk(points: Sequence[float], prior: float, weight: int) -> NormalDist:
    """A score shrunk towards the `prior`, which counts as `weight` games."""
    games = len(points) + weight
    return NormalDist((sum(points) + prior * weight) / games, 0.42 / sqrt(games))


def _within(estimate: NormalDist, low: float, high: float) -> float:
    return estimate.cdf(high) - estimate.cdf(low)
