from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosstable.tournaments import pairing
from crosstable.tournaments.pairing import Candidate, pair
from crosstable.tournaments.results import Line, score_sheets
from tests.tournaments.judge import best_cost, cost_of
from tests.tournaments.notation import document, read_results


def sheets_of(*rounds, among):
    sheets = score_sheets(*read_results(document(*rounds)))
    return {player: sheets[player] for player in among}


def paired(sheets, limit_sides=True, seed="seed", rematches=False):
    candidates = [Candidate(*each) for each in sheets.items()]
    return pair(candidates, seed, limit_sides=limit_sides, allow_rematches=rematches)


def meetings(draw):
    return sorted(sorted(each) for each in draw.pairs)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.integers(2, 10), st.integers(0, 12), st.booleans(), st.integers(0, 2**32))
def test_no_pairing_is_better_after_any_history(count, rounds, limit_sides, seed):
    random, history = Random(seed), ["1Z"]
    for _ in range(rounds):
        order = random.sample(range(1, 13), 12)
        games = [f"{a}{random.choice('<>==+-')}{b}" for a, b in zip(order[:5], order[5:10], strict=True)]
        history.append(" ".join([*games, f"{order[10]}U"]))
    sheets = sheets_of(" ".join(f"{n}Z" for n in range(1, 13)), *history, among=range(1, count + 1))
    draw, best = paired(sheets, limit_sides, rematches=True), best_cost(sheets, limit_sides)
    assert cost_of(draw.pairs, draw.bye, sheets, limit_sides) == best
    assert paired(sheets, limit_sides) == (None if best[0] else draw)


def test_winners_meet_winners_and_change_sides():
    assert paired(sheets_of("1>2 3<4", among=[1, 2, 3, 4])).pairs == [(4, 1), (2, 3)]


def test_a_forfeit_win_bars_the_bye():
    sheets = sheets_of("1+4 2>5 3>6", "1<7 2>8 3=9", among=[1, 2, 3])
    assert paired(sheets).bye == 3


@pytest.mark.parametrize("missed", ["3Z", "4+3"])
def test_the_bye_goes_first_to_those_who_have_missed_no_round(missed):
    assert paired(sheets_of(f"1>5 2=6 {missed}", "1>7 2>8 3<9", among=[1, 2, 3])).bye == 2


def test_at_a_dead_end_the_limits_on_sides_go_first():
    sheets = sheets_of("1=3 2=4", "1=5 2=6", among=[1, 2])
    assert meetings(paired(sheets)) == [[1, 2]]


def test_then_the_bar_on_a_bye_after_a_forfeit_win():
    assert paired(sheets_of("1+2 3>4", "1+3", among=[1, 2, 3])).bye == 1


def test_the_limits_on_sides_hold_again_once_the_bar_is_lifted():
    sheets = sheets_of("1+4 2+5 3+6", "1>7 2>8 9>3", "1>5 2>6 4>3", among=[1, 2, 3])
    assert paired(sheets).bye in (1, 2)


@pytest.mark.parametrize(
    ("rounds", "among"),
    [
        (["1>2"], [1]),
        (["1>2"], [1, 2]),
        (["1+2"], [1, 2]),
        (["1>2 3>4", "1>3 2>4", "1>4 2>3"], [1, 2, 3, 4]),
        (["1>2 3>4", "1>3 2>4", "1U"], [1, 2, 3]),
    ],
    ids=["alone", "rematch", "rematch of a forfeit", "all have met", "second bye"],
)
def test_no_pairing_is_an_answer(rounds, among):
    assert paired(sheets_of(*rounds, among=among)) is None


def test_a_dead_end_costs_only_the_rematches_that_it_must():
    sheets = sheets_of("1=2 3=4 5=6", "1=4 2=5 3=6", "1=6 2=3 4=5", among=range(1, 7))
    assert paired(sheets) is None
    met = [(one + other) % 2 for one, other in paired(sheets, rematches=True).pairs]
    assert sorted(met) == [0, 0, 1]


def test_a_second_bye_is_allowed_once_everyone_has_had_one():
    assert paired(sheets_of("1U 2>4 3>5", "2U 1<4 3>6", "3U 1<5 2>6", among=[1, 2, 3])).bye == 1


def test_three_in_a_row_is_avoided_even_by_someone_who_is_behind_on_that_side():
    behind = [Line("draw", 10 + n, side) for n, side in enumerate([1, 1, 1, 0, 0])]
    assert paired({1: behind, 2: [Line("draw", 20, 0)]}).pairs == [(2, 1)]


def test_the_window_widens_until_everyone_is_paired():
    count = 2 * pairing.WINDOW + 8
    sheets = {player: [Line("draw", 0, player % 2)] for player in range(2, count)}
    sheets[1] = [Line("win", other, other % 2) for other in range(2, count)]
    for player in range(2, count):
        sheets[player].append(Line("loss", 1, 1 - player % 2))
    sheets[count] = []
    assert meetings(paired(sheets))[0] == [1, count]


def test_round_1_depends_on_the_seed_alone():
    fresh = {player: [] for player in range(1, 17)}
    assert paired(fresh, seed="a") == paired(fresh, seed="a")
    assert len({str(meetings(paired(fresh, seed=str(seed)))) for seed in range(10)}) == 10
