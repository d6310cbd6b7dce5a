"""Ratings on Elo's scale, fitted to all results at once, with profile-likelihood intervals.

The model is Bradley and Terry's, with a draw as half a win. Real games scatter less than it expects when
many are drawn, and more when they share an opening or a road, so each player's scatter is measured.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import log
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import rustworkx
from numpy.typing import NDArray

from crosstable.tournaments.league.model import Round

AVERAGE = 1500
CONFIDENCE = 0.95
POINTS_A_LOGIT = 400 / log(10)
# Before any game, strengths are taken to spread this widely. It keeps a perfect score's rating finite.
PRIOR_POINTS = 700
_PRIOR_PRECISION = (POINTS_A_LOGIT / PRIOR_POINTS) ** 2
# The scatter that the model expects counts for this many rounds beside those that were played.
_PRIOR_ROUNDS = 2
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_MOST_STEPS, _LONGEST_STEP, _SMALL_STEP = 200, 1.0, 1e-4

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Evidence:
    """A round that came out this way on `times` independent occasions, each played `copies` times over."""

    players: tuple[int, ...]
    games: Round
    times: int = 1
    copies: int = 1

    def points(self) -> Array:
        """What each player took from each other on one occasion."""
        places = np.array(self.games)
        points: Array = (np.sign(places[:, None, :] - places[:, :, None]) + 1).sum(axis=0) * self.copies / 2
        np.fill_diagonal(points, 0)
        return points


class Rating(NamedTuple):
    """`in_average` says whether the player is among those whose ratings average AVERAGE."""

    value: float
    low: float
    high: float
    in_average: bool


def fit_ratings(count: int, evidence: Sequence[Evidence], broken: Collection[int] = ()) -> list[Rating]:
    """Each interval is for the player's distance from the anchors' average, which avoids the `broken`."""
    points = np.zeros((count, count))
    for each in evidence:
        points[np.ix_(each.players, each.players)] += each.times * each.points()
    best = _climb(points, np.zeros(count))
    anchors = _anchors(points, best, broken)
    ratings = []
    for player, scatter in enumerate(_scatters(best, evidence)):
        lead = np.eye(count)[player] - anchors / anchors.sum()
        worth = points / scatter  # Results that scatter twice as much tell as much as half as many.
        centre = _climb(worth, best)
        ends = (_climb(worth, centre, way * lead, _loss(worth, centre) + _Z**2 / 2) for way in (-1, 1))
        value, low, high = (AVERAGE + POINTS_A_LOGIT * float(lead @ each) for each in (best, *ends))
        ratings.append(Rating(value, min(low, value), max(high, value), bool(anchors[player])))
    return ratings


def _anchors(points: Array, strengths: Array, broken: Collection[int]) -> NDArray[np.bool_]:
    """The largest working group that took points from each other; or else all who work; or else everyone.

    Nothing says how far away a bot that lost everything is, and in the average it would blur every rating.
    """
    working = ~np.isin(range(len(points)), list(broken))
    if working.sum() < 2:
        return np.ones_like(working)
    took_points = rustworkx.PyDiGraph.from_adjacency_matrix(points * working[:, None])
    groups = rustworkx.strongly_connected_components(took_points)
    largest = max(groups, key=lambda group: (len(group), strengths[group].sum()))
    return np.isin(range(len(points)), largest) if len(largest) > 1 else working


def _chances(strengths: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
    return chances


def _loss(points: Array, strengths: Array) -> float:
    return float(_PRIOR_PRECISION * strengths @ strengths / 2 - (points * np.log(_chances(strengths))).sum())


def _climb(points: Array, strengths: Array, towards: Array | None = None, most_loss: float = 0) -> Array:
    """Newton's method: to the best fit, or else as far `towards` a direction as `most_loss` allows."""
    games = points + points.T
    for _ in range(_MOST_STEPS):
        chances = _chances(strengths)
        slope = (points - games * chances).sum(axis=1) - _PRIOR_PRECISION * strengths
        weights = games * chances * chances.T
        curvature = np.diag(weights.sum(axis=1) + _PRIOR_PRECISION) - weights
        if towards is None:
            step = np.linalg.solve(curvature, slope)
        else:
            step, aside = np.linalg.solve(curvature, np.stack([slope, towards], axis=1)).T
            spare = most_loss - _loss(points, strengths) + slope @ step / 2
            step = step + aside * np.sqrt(2 * max(spare, 0) / (towards @ aside))
        longest = np.abs(step).max()
        strengths = strengths + step / max(1, longest / _LONGEST_STEP)
        if longest < _SMALL_STEP:
            break
    return strengths


def _scatters(strengths: Array, evidence: Sequence[Evidence]) -> Array:
    """The variance of each player's results, as a multiple of what the model expects."""
    rounds, squares, expected, if_even, if_related = np.zeros((5, len(strengths)))
    for each in evidence:
        players, points = list(each.players), each.points()
        games, chances = points + points.T, _chances(strengths[players])
        rounds[players] += each.times
        squares[players] += each.times * (points - games * chances).sum(axis=1) ** 2
        expected[players] += each.times * (games * chances * chances.T).sum(axis=1)
        if_even[players] += (even := each.times * games.sum(axis=1) / 4)
        # One place in a heat settles several comparisons, and a copy of a game tells nothing new.
        # A heat's games share a road, and are taken to be worth two until its results say otherwise.
        if_related[players] += even * (len(players) + 1) / 3 * each.copies * len(each.games) / 2
    prior_share = _PRIOR_ROUNDS / rounds
    scatter = (squares + prior_share * if_related) / (expected * (1 - 1 / rounds) + prior_share * if_even)
    # Widened as by Student's t, to first order, since the scatter is itself an estimate.
    widened: Array = scatter * (1 + (_Z**2 + 1) / (4 * (rounds - 1 + 4 * _PRIOR_ROUNDS))) ** 2
    return widened
