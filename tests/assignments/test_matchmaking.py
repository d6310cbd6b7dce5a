"""A ladder's choice of games, its ratings and what it forgets, with results drawn by lot."""

from collections import Counter
from statistics import fmean

import pytest

from crosstable.assignments.ladder import RECORDED_SITTINGS, Rated
from crosstable.assignments.matchmaking import MOST_SITTINGS, REFERENCE_ROUNDS, SETTLED_WIDTH
from crosstable.league.model import Result
from tests.assignments.simulation import Simulation, a_class


@pytest.mark.parametrize("size", [2, 4])
def test_a_new_version_first_meets_each_reference_bot_and_then_its_equals_until_the_ladder_rests(size):
    simulation = a_class(1, 10, 200, size=size)
    simulation.run()
    assert simulation.misordered() < 0.15

    new, ladder = simulation.hand_in(0, 1650), simulation.ladder
    against = [(new, *[reference] * (size - 1)) for reference in (1, 2)]
    assert simulation.plan() == [(lineup, 1, True) for lineup in against]
    simulation.run()
    assert min(map(ladder.rounds, against)) >= REFERENCE_ROUNDS
    assert ladder.ratings[new].high - ladder.ratings[new].low <= SETTLED_WIDTH
    by_distance = sorted(set(ladder.field.students) - {new}, key=lambda n: abs(simulation.truths[n] - 1650))
    meetings = [ladder.met[new, each] for each in by_distance]
    assert sum(meetings[:3]) > 1.5 * sum(meetings[-3:])


def test_nobody_plays_before_the_first_hand_in_and_one_student_is_enough():
    simulation = Simulation(1, (1000, 1500))
    assert simulation.plan() == []
    version = simulation.hand_in(0, 1600)
    simulation.run()
    assert sorted(simulation.ladder.ratings, key=lambda n: simulation.ladder.ratings[n].rating) == [
        1,
        2,
        version,
    ]


def test_bots_that_repeat_their_games_meet_once_and_narrow_nothing_by_it():
    simulation = a_class(1, 6, 100, repeating=True)
    simulation.run()
    between_students = Counter(lineup for lineup, _ in simulation.results.values() if min(lineup) > 2)
    assert set(between_students.values()) == {1}
    assert all(each.high - each.low > 3 * SETTLED_WIDTH for each in simulation.ladder.ratings.values())


def test_a_game_whose_own_code_always_fails_is_given_up():
    simulation, played = a_class(1, 2, 100), 0
    while pairings := simulation.plan():
        for lineup, rounds, _ in pairings:
            simulation.ladder.add(
                played := played + 1, lineup, Result("", [], [], None, [], void=["!"] * rounds)
            )
        simulation.refit()
        assert played <= 4 * MOST_SITTINGS
    assert simulation.ladder.ratings == {}


def test_a_late_result_counts_for_the_version_that_played_it():
    simulation = a_class(1, 3, 100)
    ladder, pairing = simulation.ladder, simulation.plan()[0]
    ladder.queued["under way"], old = pairing, pairing.lineup[0]
    new = simulation.hand_in(ladder.field.students[old], 1500)
    simulation.refit()
    simulation.play(pairing.lineup, pairing.rounds)
    ladder.queued.clear()
    simulation.refit()
    assert ladder.ratings[old].games == 2
    assert new not in ladder.ratings


@pytest.mark.slow
def test_the_scale_holds_still_and_little_is_kept_while_the_class_improves():
    simulation, students, kept = a_class(1, 8, 150), range(8), []
    simulation.run()
    before = fmean(simulation.errors().values())
    for week in range(1, 7):
        for student in students:
            simulation.hand_in(student, simulation.random.normal(1500 + 80 * week, 150))
        simulation.run()
        kept.append(len(simulation.results))
    assert fmean(simulation.errors().values()) == pytest.approx(before, abs=80)
    assert kept[-1] < 1.25 * kept[0]
    assert len(simulation.records) <= 2 * len(students) * (RECORDED_SITTINGS + 2) + 1


def test_three_weeks_of_changes_leave_a_short_history():
    rated = Rated(1500, 1400, 1600, 2)
    for second in range(0, 21 * 86_400, 30):
        rated = rated.with_history_point(second)
    times = [time for time, *_ in rated.history]
    assert 25 < len(times) < 40
    assert times[:2] == [0, 30]
    assert times[-1] > 14 * 86_400
