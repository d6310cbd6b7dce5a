from collections import Counter
from itertools import combinations

import pytest
from pydantic import ValidationError

from crosstable.tournaments.decisions import draw, roll_call
from crosstable.tournaments.events import Closed, Dealt, HeatEnded, Left
from crosstable.tournaments.heats import Heat, HeatsRun
from crosstable.tournaments.settings import Settings
from tests.tournaments.host import entrants


def new_run(count, seed=1, **settings):
    field = entrants(count)
    present = [each.identity for each in field]
    return HeatsRun(draw(Settings(preset="truckin", **settings), [], field, present, seed, "2026-10-05"))


def play_round(run, cash=lambda player: 1000 - player):
    run.apply(event := run.next_round(run.find_tables(), {}))
    for heat in run.rounds[-1].tables if isinstance(event, Dealt) else ():
        run.apply(HeatEnded(heat.number, tuple(map(cash, heat.players))))
    return event


@pytest.mark.parametrize(
    ("cash", "points", "places"),
    [
        ((5, 9, 7, -2), [1, 3, 2, 0], [3, 1, 2, 4]),
        ((9, 9, 1, 1), [2.5, 2.5, 0.5, 0.5], [1, 1, 3, 3]),
        ((None, -5, None, 0), [0, 2, 0, 3], [None, 2, None, 1]),
        ((1, 2, 3), [0, 1.5, 3], [3, 2, 1]),
    ],
)
def test_a_heats_points(cash, points, places):
    heat = Heat(1, tuple(range(len(cash))), 0, {}, [HeatEnded(1, cash)])
    assert ([heat.points(p) for p in heat.players], [heat.place(p) for p in heat.players]) == (points, places)


@pytest.mark.parametrize("size", [2, 4, 5])
def test_everyone_is_dealt_into_one_heat_of_about_the_size(size):
    for count in range(2, 40):
        run = new_run(count, heat_size=size)
        for _ in range(3):
            heats = play_round(run).heats
            assert sorted(player for heat in heats for player in heat) == list(range(1, count + 1))
            sizes = [len(heat) for heat in heats]
            assert 2 <= min(sizes) >= max(sizes) - 1
            assert max(sizes) <= 1.5 * size


@pytest.mark.parametrize("seed", range(5))
def test_twenty_teams_meet_nobody_twice_on_three_different_roads(seed):
    run = new_run(20, seed)
    boards = [play_round(run) for _ in range(3)]
    meetings = Counter(
        frozenset(pair) for each in boards for heat in each.heats for pair in combinations(heat, 2)
    )
    assert (set(meetings.values()), len({each.seed for each in boards})) == ({1}, 3)


def test_the_leaders_who_are_present_play_a_final_that_decides_the_first_places():
    run = new_run(6, rounds=1, heat_size=3)
    run.apply(Dealt(((1, 2, 3), (4, 5, 6)), 0))
    run.apply(HeatEnded(1, (30, 20, 10)))
    run.apply(HeatEnded(2, (90, 80, 70)))
    assert [row["player"] for row in run.ranking()] == [4, 1, 5, 2, 6, 3]
    run.apply(Left(1, "disconnected"))
    (finalists,) = play_round(run, {4: None, 5: 1, 2: 2}.get).heats
    assert set(finalists) == {4, 5, 2}
    ranking = [(row["rank"], row["player"], row["points"]) for row in run.ranking()]
    assert ranking == [(1, 2, 1.5), (2, 5, 1.5), (3, 4, 3), (4, 1, 3), (5, 6, 0), (6, 3, 0)]
    assert play_round(run) == Closed()


def test_a_run_ends_early_when_one_is_left():
    run = new_run(2)
    play_round(run)
    run.apply(Left(1, "exited"))
    assert "fewer than two players" in play_round(run).note


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"variations": ["truckin"]}, "need the preset truckin"),
        ({"preset": "truckin", "variations": ["classic"]}, "do not apply"),
        ({"preset": "truckin", "game_settings": {"durtion": 9}}, "duration"),
        ({"preset": "truckin", "game_settings": {"seats": 9}}, "heat_size"),
    ],
)
def test_wrong_settings_are_named(settings, words):
    with pytest.raises(ValidationError, match=words):
        Settings(**settings)


def test_a_leader_who_is_offline_gives_way_and_a_tie_for_the_final_goes_by_lot():
    finalists = set()
    for seed in range(10):
        run = new_run(4, seed, rounds=1, heat_size=2)
        play_round(run, lambda player: 100)
        for event in roll_call(run, entrants(4)[1:]):
            run.apply(event)
        finalists.update(*play_round(run).heats)
    assert finalists == {2, 3, 4}
