import random

import pytest

from crosstable.grading.scores import Sample
from crosstable.league.model import UNPLACED, Result


def judged(chance, threshold, lots):
    """Whether a bot with this chance in each game passes, and is flagged, as games are doubled up to 320."""
    shares = []
    for rounds in (10, 20, 40, 80, 160):
        shares += [sum(lots.random() < chance for _ in "ab") / 2 for _ in range(rounds - len(shares))]
        if not (sample := Sample(shares, 2 * rounds)).undecided([threshold]):
            break
    return sample.score >= threshold, bool(sample.borderline([threshold]))


@pytest.mark.parametrize(("chance", "threshold"), [(0.49, 0.5), (0.61, 0.6), (0.89, 0.9), (0.91, 0.9)])
def test_a_wrong_mark_is_seldom_left_unflagged(chance, threshold):
    lots = random.Random(1)
    verdicts = [judged(chance, threshold, lots) for _ in range(300)]
    assert verdicts.count((chance < threshold, False)) <= 0.025 * 300


def test_a_score_far_from_the_threshold_is_seldom_flagged():
    lots = random.Random(1)
    assert [judged(0.75, 0.6, lots) for _ in range(200)].count((True, False)) >= 195


def test_rounds_that_are_won_or_lost_whole_have_wilsons_interval():
    assert Sample([1, 0] * 50, 200).interval == pytest.approx((0.3753, 0.6247), abs=1e-4)


@pytest.mark.parametrize("score", [0.5, 1])
def test_a_score_that_never_varies_gets_more_games_but_no_flag(score):
    steady = Sample([score] * 160, 320)
    assert (steady.undecided([0, score]), steady.borderline([score])) == ([score], [])
    assert Sample([score], 2).borderline([score]) == [score]


def test_a_game_that_everyone_forfeits_earns_nothing():
    result = Result("key", [((UNPLACED, UNPLACED), (1, 1))], [1, 1], None, [])
    assert Sample.of([result]).score == 0.25
