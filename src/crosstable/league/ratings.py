"""Ratings on Elo's scale, fitted to all results at once, with profile-likelihood intervals.

The model is Bradley and Terry's, with a draw as half a win. Results vary less than it expects when many
are drawn, and more when games share an opening or a road. So each player's dispersion is estimated, as in a
quasi-likelihood model, and scales that player's interval.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import log
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import rustworkx
from numpy.typing import NDArray

from crosstable.league.model import Round

AVERAGE = 1500
CONFIDENCE = 0.95
POINTS_A_LOGIT = 400 / log(10)
# Before any game, strengths are taken to spread this widely. It keeps a perfect score's rating finite.
PRIOR_POINTS = 700
_PRIOR_PRECISION = (POINTS_A_LOGIT / PRIOR_POINTS) ** 2
# The dispersion that the model expects counts for this many rounds beside those that were played.
_PRIOR_ROUNDS = 2
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_MOST_STEPS, _LONGEST_STEP, _SMALL_STEP = 200, 1.0, 1e-4
_SMALL_RESIDUAL = 1e-4

Array = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Evidence:
    """One result of a round, and how often it occurred.

    `times` counts independent rounds. `copies` counts rounds that only repeated the same moves.
    """

    players: tuple[int, ...]
    games: Round
    times: int = 1
    copies: int = 1


class Rating(NamedTuple):
    """One player's rating, with its interval.

    `in_average` says whether the player is among those whose ratings average AVERAGE.
    """

    value: float
    low: float
    high: float
    in_average: bool


def fit_ratings(count: int, evidence: Sequence[Evidence], broken: Collection[int] = ()) -> list[Rating]:
    """A rating for each of `count` players, relative to the average of those that `_anchors` chooses."""
    pairs, best, dispersions = _fit(count, _as_arrays(evidence))
    anchors = _anchors(pairs, best, broken)
    ratings = []
    for player, dispersion in enumerate(dispersions):
        lead = (np.arange(count) == player) - anchors / anchors.sum()
        # Twice the dispersion counts as half as many games.
        worth = pairs._replace(won=pairs.won / dispersion, lost=pairs.lost / dispersion)
        centre = _newton(worth, best)
        ends = (_newton(worth, centre, way * lead, _loss(worth, centre) + _Z**2 / 2) for way in (-1, 1))
        value, low, high = (AVERAGE + POINTS_A_LOGIT * float(lead @ each) for each in (best, *ends))
        ratings.append(Rating(value, min(low, value), max(high, value), bool(anchors[player])))
    return ratings


def fit_quickly(evidence: Iterable[Evidence]) -> dict[int, Rating]:
    """The same ratings, for players with any numbers, at a cost in proportion to the evidence.

    Each interval takes the opponents' ratings as known, where `fit_ratings` fits them all again.
    """
    arrays = _as_arrays(evidence)
    numbers = np.unique(np.concatenate([each.players.ravel() for each in arrays]))
    arrays = [each._replace(players=np.searchsorted(numbers, each.players)) for each in arrays]
    pairs, best, dispersions = _fit(len(numbers), arrays)
    anchors = _anchors(pairs, best, ())
    low, high = (_interval_ends(pairs, best, dispersions, way) for way in (-1, 1))
    points = AVERAGE + POINTS_A_LOGIT * (np.stack([best, low, high]) - best[anchors].mean())
    return dict(zip(numbers.tolist(), map(Rating, *points.tolist(), anchors.tolist()), strict=True))


class _EvidenceArrays(NamedTuple):
    """The evidence with one number of games and of players, a row for each round.

    `points[row, a, b]` are those that a took from b.
    """

    players: Indices
    points: Array
    times: Array
    games_with_copies: Array


class _Pairs(NamedTuple):
    """The pairs that have met, and the points that `one` has won from and lost to the `other`."""

    players: int
    one: Indices
    other: Indices
    won: Array
    lost: Array

    def totals(self, for_one: Array, for_other: Array) -> Array:
        return _sums(self.one, for_one, self.players) + _sums(self.other, for_other, self.players)

    def leads(self, strengths: Array) -> Array:
        return strengths[self.one] - strengths[self.other]

    def losses(self, leads: Array) -> Array:
        losses: Array = (self.won + self.lost) * np.log1p(np.exp(-leads)) + self.lost * leads
        return losses

    def residuals(self, leads: Array) -> Array:
        return self.won - (self.won + self.lost) * _expected_score(leads)


def _sums(indices: Indices, values: Array, count: int = 0) -> Array:
    return np.asarray(np.bincount(indices.ravel(), values.ravel(), count), dtype=np.float64)


def _as_arrays(evidence: Iterable[Evidence]) -> list[_EvidenceArrays]:
    rows: dict[tuple[int, int], list[int]] = defaultdict(list)
    for each in evidence:
        row = rows[len(each.games), len(each.players)]
        row += (each.times, each.copies, *each.players)
        for game in each.games:
            row += game
    arrays = []
    for (games, size), flat in rows.items():
        table = np.array(flat, dtype=np.intp).reshape(-1, 2 + size + games * size)
        times, copies = table[:, :2].T.astype(float)
        players, places = table[:, 2 : 2 + size], table[:, 2 + size :].reshape(-1, games, size)
        halves = (np.sign(places[:, :, None, :] - places[:, :, :, None]) + 1).sum(axis=1)
        are_rivals = players[:, None, :] != players[:, :, None]  # One bot may fill several seats.
        arrays.append(
            _EvidenceArrays(players, halves * are_rivals * copies[:, None, None] / 2, times, games * copies)
        )
    return arrays


def _fit(count: int, arrays: Sequence[_EvidenceArrays]) -> tuple[_Pairs, Array, Array]:
    """With the strengths that fit best, and each player's dispersion."""
    parts = []
    for players, points, times, _ in arrays:
        row, one, other = np.nonzero(players[:, :, None] < players[:, None, :])
        keys = players[row, one] * count + players[row, other]
        parts.append((keys, times[row] * points[row, one, other], times[row] * points[row, other, one]))
    keys, won, lost = map(np.concatenate, zip(*parts, strict=True))
    keys, pair = np.unique(keys, return_inverse=True)
    pairs = _Pairs(count, keys // count, keys % count, _sums(pair, won), _sums(pair, lost))
    best = _newton(pairs, np.zeros(count))
    return pairs, best, _dispersions(best, arrays)


def _anchors(pairs: _Pairs, strengths: Array, broken: Collection[int]) -> NDArray[np.bool_]:
    """The largest working group that took points from each other; or else all who work; or else everyone.

    Nothing says how far away a bot that lost everything is, and in the average it would blur every rating.
    """
    working = ~np.isin(range(pairs.players), list(broken))
    if working.sum() < 2:
        return np.ones_like(working)
    took_points: rustworkx.PyDiGraph[int, None] = rustworkx.PyDiGraph()
    took_points.add_nodes_from(range(pairs.players))
    for takers, givers, points in ((pairs.one, pairs.other, pairs.won), (pairs.other, pairs.one, pairs.lost)):
        took = working[takers] & (points > 0)
        took_points.add_edges_from_no_data(zip(takers[took].tolist(), givers[took].tolist(), strict=True))
    groups = rustworkx.strongly_connected_components(took_points)
    largest = max(groups, key=lambda group: (len(group), strengths[group].sum()))
    return np.isin(range(pairs.players), largest) if len(largest) > 1 else working


def _expected_score(leads: Array) -> Array:
    score: Array = 1 / (1 + np.exp(-leads))
    return score


def _loss(pairs: _Pairs, strengths: Array) -> float:
    return float(_PRIOR_PRECISION * strengths @ strengths / 2 + pairs.losses(pairs.leads(strengths)).sum())


def _newton(pairs: _Pairs, strengths: Array, direction: Array | None = None, most_loss: float = 0) -> Array:
    """Newton's method: to the best fit, or else as far in a `direction` as `most_loss` allows."""
    for _ in range(_MOST_STEPS):
        leads = pairs.leads(strengths)
        residuals, chances = pairs.residuals(leads), _expected_score(leads)
        slope = pairs.totals(residuals, -residuals) - _PRIOR_PRECISION * strengths
        weights = (pairs.won + pairs.lost) * chances * (1 - chances)
        step = _solve(pairs, weights, slope)
        if direction is not None:
            aside = _solve(pairs, weights, direction)
            spare = most_loss - _loss(pairs, strengths) + slope @ step / 2
            step = step + aside * np.sqrt(2 * max(float(spare), 0) / (direction @ aside))
        longest = np.abs(step).max()
        strengths = strengths + step / max(1, longest / _LONGEST_STEP)
        if longest < _SMALL_STEP:
            break
    return strengths


def _solve(pairs: _Pairs, weights: Array, wanted: Array) -> Array:
    """Solves Hessian @ x = wanted by conjugate gradients, which need no matrix of all the players."""
    diagonal = pairs.totals(weights, weights) + _PRIOR_PRECISION
    answer, residual, direction = np.zeros(pairs.players), wanted, wanted / diagonal
    size = first_size = residual @ direction
    while size > first_size * _SMALL_RESIDUAL**2:
        pulls = weights * pairs.leads(direction)
        bent = pairs.totals(pulls, -pulls) + _PRIOR_PRECISION * direction
        length = size / (direction @ bent)
        answer, residual = answer + length * direction, residual - length * bent
        size, last_size = residual @ (scaled := residual / diagonal), size
        direction = scaled + size / last_size * direction
    return answer


def _interval_ends(pairs: _Pairs, best: Array, dispersions: Array, way: int) -> Array:
    """One end of every interval, by Newton's method, with each player moving while the others stay."""
    leads, moves = pairs.leads(best), np.full(pairs.players, float(way))
    least = pairs.totals(pairs.losses(leads), pairs.losses(leads))
    for _ in range(_MOST_STEPS):
        as_one, as_other = leads + moves[pairs.one], leads - moves[pairs.other]
        rise = pairs.totals(pairs.losses(as_one), pairs.losses(as_other)) - least
        rise += _PRIOR_PRECISION * moves * (best + moves / 2)
        slope = pairs.totals(-pairs.residuals(as_one), pairs.residuals(as_other))
        step = (dispersions * _Z**2 / 2 - rise) / (slope + _PRIOR_PRECISION * (best + moves))
        moves += step.clip(-_LONGEST_STEP, _LONGEST_STEP)
        if np.abs(step).max() < _SMALL_STEP:
            break
    ends: Array = best + moves
    return ends


def _dispersions(strengths: Array, arrays: Sequence[_EvidenceArrays]) -> Array:
    """The variance of each player's results, as a multiple of what the model expects."""
    sums = np.zeros((5, len(strengths)))
    for players, points, times, games_with_copies in arrays:
        games = points + points.transpose(0, 2, 1)
        chances = _expected_score(strengths[players][:, :, None] - strengths[players][:, None, :])
        even = games.sum(axis=2) / 4
        terms = (
            np.ones(players.shape),
            (points - games * chances).sum(axis=2) ** 2,
            (games * chances * (1 - chances)).sum(axis=2),
            even,
            # One place in a heat settles several comparisons, and a copy of a game tells nothing new.
            # A heat's games share a road, and are taken to be worth two until its results say otherwise.
            even * (players.shape[1] + 1) / 3 * games_with_copies[:, None] / 2,
        )
        sums += [_sums(players, times[:, None] * each, len(strengths)) for each in terms]
    rounds, squares, expected, if_even, if_related = sums
    prior_share = _PRIOR_ROUNDS / rounds
    dispersion = (squares + prior_share * if_related) / (expected * (1 - 1 / rounds) + prior_share * if_even)
    # Widened as by Student's t, to first order, since the dispersion is itself an estimate.
    widened: Array = dispersion * (1 + (_Z**2 + 1) / (4 * (rounds - 1 + 4 * _PRIOR_ROUNDS))) ** 2
    return widened
