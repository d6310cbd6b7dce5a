from itertools import combinations
from math import isfinite

import pytest

from crosstable.league.ratings import Evidence, fit_ratings
from tests.league.simulation import DRAW, LOSS, WIN, coverage, heats


def met(one, other, won=0, split=0, lost=0):
    """In pairs of games."""
    rounds = {(WIN, WIN): won, (WIN, LOSS): split, (LOSS, LOSS): lost}
    return [Evidence((one, other), games, times) for games, times in rounds.items() if times]


def width(rating):
    return rating.high - rating.low


def test_three_points_in_four_are_worth_191():
    better, worse = fit_ratings(2, met(0, 1, won=500, split=500))
    assert better.value - worse.value == pytest.approx(191, abs=1)
    assert better.value + worse.value == pytest.approx(3000)


def test_a_score_counts_for_more_against_a_stronger_opponent():
    ratings = fit_ratings(4, [*met(0, 1, won=40, lost=10), *met(2, 0, split=50), *met(3, 1, split=50)])
    assert ratings[2].value > ratings[3].value + 200


def test_a_perfect_score_has_a_finite_rating_that_is_surer_on_one_side():
    winner, loser = fit_ratings(2, met(0, 1, won=5))
    assert all(map(isfinite, (*winner, *loser)))
    assert loser.high < 1500 < winner.low
    assert winner.high - winner.value > winner.value - winner.low
    assert fit_ratings(2, met(0, 1, won=50))[0].low > winner.low


def test_broken_bots_leave_the_others_ratings_as_they_were():
    working = [each for pair in combinations(range(3), 2) for each in met(*pair, won=6, split=8, lost=2)]
    beaten = [each for one in range(3) for other in (3, 4) for each in met(one, other, won=16)]
    ratings = fit_ratings(5, [*working, *beaten, *met(3, 4, split=16)])
    assert [each.in_average for each in ratings] == [True, True, True, False, False]
    for before, after in zip(fit_ratings(3, working), ratings, strict=False):
        assert after[:3] == pytest.approx(before[:3], abs=12)


def test_broken_bots_do_not_set_the_average_by_being_many():
    beaten = [each for one in (0, 1) for other in (2, 3, 4) for each in met(one, other, won=5)]
    level = [Evidence(pair, (DRAW, DRAW), 5) for pair in combinations((2, 3, 4), 2)]
    for lost in (0, 1):
        ratings = fit_ratings(5, [*met(0, 1, won=4, lost=lost), *beaten, *level], broken={2, 3, 4})
        assert [each.in_average for each in ratings] == [True, True, False, False, False]
        assert ratings[0].value + ratings[1].value == pytest.approx(3000)


def test_nothing_but_draws_leaves_an_interval():
    one, other = fit_ratings(2, [Evidence((0, 1), (DRAW, DRAW), 5)])
    assert one.low < one.value == other.value == 1500 < one.high


def test_copies_of_a_game_narrow_nothing():
    once, copied, independent = (
        fit_ratings(2, [Evidence((0, 1), (WIN, DRAW), **how)])[0]
        for how in ({}, {"copies": 50}, {"times": 50})
    )
    assert width(copied) == pytest.approx(width(once), rel=0.05)
    assert width(independent) < width(once) / 5


@pytest.mark.parametrize(
    "world",
    [{}, {"draws": 0.9, "games": 30}, {"repeating": True}, {"world": heats, "boards": 10}],
    ids=["plain", "drawish", "repeating", "heats"],
)
def test_intervals_hold_the_truth_about_95_times_in_100(world):
    held, _ = coverage(30, 8, 150, **world)
    assert 0.91 <= held <= 0.985
