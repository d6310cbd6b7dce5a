import json
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from crosstable import Outcome, Record, load_game
from crosstable.games.turns import Forfeited
from crosstable.referee.events import Ended, Entry, Seat, Started, cancellation
from crosstable.tournaments.decisions import draw, roll_call
from crosstable.tournaments.events import Closed, Dealt, HeatEnded, HeatGame, Left
from crosstable.tournaments.heat import Heat
from crosstable.tournaments.heats import HeatsRun
from crosstable.tournaments.heats_export import export_heats, heats_rows
from crosstable.tournaments.settings import Settings
from tests.cli.in_process import crosstable
from tests.tournaments.host import entrants


def new_run(count, seed=1, game="truckin", seats=None, **settings):
    field, settings = entrants(count), Settings(preset="heats", variations=[game], **settings)
    drawn = draw(settings, [load_game(game)], field, [each.identity for each in field], seed, "2026-10-05")
    return HeatsRun(replace(drawn, heat_game=HeatGame(*seats)) if seats else drawn)


def play_round(run, cash=lambda player: 1000 - player):
    run.apply(event := run.next_round(run.find_tables(), {}))
    for heat in run.rounds[-1].tables if isinstance(event, Dealt) else ():
        run.apply(HeatEnded(heat.number, tuple(map(cash, heat.players))))
    return event


def end_heat(run, players, ending, out=(), absent=()):
    """Deals one heat, whose match ends so after the forfeits in `out`."""
    run.apply(Dealt((players,), 0))
    (heat,) = run.rounds[-1].tables
    started = Started(run.drawn.games[0], tuple(map(Seat, "abcdef"[: len(ending.outcome.places)])))
    events = [started, *(Forfeited(seat, reason) for seat, reason in out), ending]
    record = Record([Entry(n, 0, event) for n, event in enumerate(events, 1)])
    for event in run.game_ended(heat, record, absent):
        run.apply(event)
    return heat


def sheet(heat):
    return [(heat.place(player), heat.points(player), heat.score(player)) for player in heat.players]


@pytest.mark.parametrize(
    ("cash", "points", "places"),
    [
        ((5, 9, 7, -2), [1, 3, 2, 0], [3, 1, 2, 4]),
        ((9, 9, 1, 1), [2.5, 2.5, 0.5, 0.5], [1, 1, 3, 3]),
        ((None, -5, None, 0), [0, 2, 0, 3], [None, 2, None, 1]),
        ((1, 2, 3), [0, 1.5, 3], [3, 2, 1]),
    ],
)
def test_a_heat_that_was_logged_without_places_is_placed_by_its_cash(cash, points, places):
    heat = Heat(1, tuple(range(len(cash))), [HeatEnded(1, cash)])
    assert ([heat.points(p) for p in heat.players], [heat.place(p) for p in heat.players]) == (points, places)


def test_points_come_from_places_and_scores_that_run_the_other_way_break_no_tie():
    run = new_run(3, game="pig")
    golf = end_heat(run, (1, 2, 3), Ended(Outcome(0, "strokes", places=(1, 2, 3), scores=(70, 72.5, 90))))
    assert sheet(golf) == [(1, 3, 70), (2, 1.5, 72.5), (3, 0, 90)]
    end_heat(run, (3, 2, 1), Ended(Outcome(0, "strokes", places=(1, 2, 3), scores=(60, 61, 62))))
    assert [(row["rank"], row["points"]) for row in run.ranking()] == [(1, 3)] * 3


def test_whoever_forfeits_or_never_came_has_no_place_and_only_a_leaver_misses_the_next_round():
    run = new_run(5, game="pig")
    ending = Ended(Outcome(4, "score", places=(4, 4, 3, 2, 1), scores=(50, 40, 3, 5, 20)))
    heat = end_heat(run, (1, 2, 3, 4, 5), ending, out=[(0, "timeout"), (1, "kicked")], absent=[4])
    assert sheet(heat) == [(None, 0, None), (None, 0, None), (2, 2.25, 3), (1, 3, 5), (None, 0, None)]
    assert run.away == {2: "kicked", 5: "no_show"}


def test_resigning_escapes_no_loss_of_chips():
    run = new_run(3, game="kuhn")
    end_heat(
        run, (1, 2, 3), Ended(Outcome(0, "pot", places=(1, 2, 3), scores=(3, -2, -1))), out=[(2, "resigned")]
    )
    assert [row["chips"] for row in run.ranking()] == [3, -2, -2]


def test_a_stand_in_takes_no_place_from_a_player():
    run = new_run(2, seats=(3, 3), game="pig", heat_size=3)
    heat = end_heat(run, (2, 1), Ended(Outcome.from_scores([4, 9, 20])))
    assert (sheet(heat), heat.verdict()["result"]) == ([(2, 0, 4), (1, 3, 9)], [2, 1, None])
    assert [row["player"] for row in run.ranking()] == [1, 2]


@pytest.mark.parametrize("seed", range(5))
def test_stand_ins_go_round_the_field(seed):
    run = new_run(19, seed, "pig", (3, 3), heat_size=3)
    for _ in range(3):
        play_round(run)
    had = [player for heat in run.heats if heat.stand_ins for player in heat.players]
    assert len(had) == len(set(had)) == 12


def test_a_heat_whose_game_crashed_is_a_tie_among_those_still_in_it():
    heat = end_heat(new_run(3, game="pig"), (1, 2, 3), cancellation(3), out=[(1, "resigned")])
    assert sheet(heat) == [(1, 2.25, None), (None, 0, None), (1, 2.25, None)]


@pytest.mark.parametrize(("fewest", "most"), [(3, 3), (2, 4), (4, 6), (5, 5)])
def test_any_field_is_seated_within_the_games_seats_with_the_fewest_stand_ins(fewest, most):
    for size in range(fewest, most + 1):
        for count in range(2, 41):
            run = new_run(count, count, "pig", (fewest, most), heat_size=size, rounds=2)
            needed = min(max(0, heats * fewest - count) for heats in range(1, 41) if heats * most >= count)
            for _ in range(2):
                play_round(run)
                heats = run.rounds[-1].tables
                assert sorted(p for heat in heats for p in heat.players if heat.place(p)) == [*run.entrants]
                assert all(fewest <= len(heat.players) + heat.stand_ins <= most for heat in heats)
                assert min(len(heat.players) for heat in heats) >= 2
                assert sum(heat.stand_ins for heat in heats) == needed
            assert sum(map(run.points, run.entrants)) == pytest.approx(2 * 1.5 * count)
            play_round(run)
            assert len(run.final.players) == min(size, count)
            assert len(run.final.players) + run.final.stand_ins == max(fewest, min(size, count))


@pytest.mark.parametrize(
    ("game", "name", "written"),
    [("truckin", "cash", "-$1,200.5"), ("kuhn", "chips", "-1,200.5"), ("pig", "score", "-1,200.5")],
)
def test_scores_are_named_and_written_as_the_game_says(game, name, written):
    run = new_run(3, game=game)
    play_round(run, lambda player: player * 10)
    document = export_heats("cup", "Cup", 1, run)
    headings, *rows = heats_rows(document, [])
    assert headings[-3:] == [name.capitalize(), "Round 1 place", f"Round 1 {name}"]
    assert (rows[0][-3:], document["standings"][0][name]) == ([10, 3, 10], 30)
    assert (run.game.written(-1200.5), run.game.written(0)[-1:]) == (written, "0")


def test_standings_are_worked_out_again_from_an_export(tmp_path):
    run = new_run(7, game="kuhn", heat_size=3, rounds=2)
    for _ in range(3):
        play_round(run, lambda player: None if player == 7 else player % 3)
    document = export_heats("cup", "Cup", 1, run)
    (file := tmp_path / "cup.json").write_text(json.dumps(document | {"standings": []}))
    again = json.loads(crosstable(tmp_path, "standings", str(file), "--json").stdout)
    figures = ("player", "rank", "points", "score", "final_place")
    assert [[row[key] for key in figures] for row in again] == [
        [row[key] for key in figures] for row in run.ranking()
    ]
    assert "Chips" in crosstable(tmp_path, "standings", str(file), "--player", "Player 7").stdout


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


def test_a_leader_who_is_offline_gives_way_and_a_tie_for_the_final_goes_by_lot():
    finalists = set()
    for seed in range(10):
        run = new_run(4, seed, rounds=1, heat_size=2)
        play_round(run, lambda player: 100)
        for event in roll_call(run, entrants(4)[1:]):
            run.apply(event)
        finalists.update(*play_round(run).heats)
    assert finalists == {2, 3, 4}
