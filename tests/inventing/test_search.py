import json
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import combinations
from random import Random

import pytest

from crosstable import CrosstableError, load_game
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.validation import parse_toml
from crosstable.inventing.batches import Batch, Stage, play_batch
from crosstable.inventing.finds import Find, Invention, summarise
from crosstable.inventing.journal import FILE, SearchRound, open_journal
from crosstable.inventing.likeness import are_unlike, distance, fingerprint, open_cells
from crosstable.inventing.page import PAGE, write_files
from crosstable.inventing.running import run
from crosstable.inventing.search import Search
from crosstable.inventing.targets import Goal, goal_like, misses, promise
from crosstable.league.workers import Workers
from tests.support.samples import games_of, measures_of

WIDE, WIDER = Definition(size=(6, 5), k=4), Definition(size=(6, 6), k=4)
DROP = Definition(size=(7, 5), k=4, gravity=True, swap=True)


@pytest.mark.parametrize(
    ("evidence", "missed"),
    [
        ({}, []),
        ({"strong": (120, 80, 0)}, ["uneven"]),
        ({"strong": (75, 75, 50)}, ["often drawn"]),
        ({"strong": (10, 10, 0)}, ["too few games"]),
        ({"length": 11}, ["too short"]),
        ({"length": 61}, ["too long"]),
        ({"steps": (0.8, 0.8, 0.64)}, ["too few clear steps"]),
        ({"late_start": 0.5}, ["yields to a simple idea"]),
    ],
)
def test_each_missed_target_is_named(evidence, missed):
    assert misses(measures_of(**evidence), Goal()) == missed


def test_each_flaw_lessens_a_games_promise():
    even = games_of(2500, 2500, 10, 10, 0)
    flawed = [
        games_of(2500, 2500, 17, 3, 0),
        games_of(2500, 2500, 5, 5, 10),
        games_of(2500, 2500, 10, 10, 0, length=8),
        games_of(156, 156, 2, 2, 0),
        even + games_of(2500, 625, 5, 5, 0),
        even + games_of(500, "mirror", 0, 4, 0),
    ]
    assert [promise(each, Goal()) < promise(even, Goal()) for each in flawed] == [True] * 6


def test_a_game_that_weak_search_soon_sees_through_has_less_promise():
    even = games_of(625, 625, 8, 8, 0)
    assert promise([each._replace(undecided=5) for each in even], Goal()) < promise(even, Goal()) / 2


def test_a_hopeless_game_is_dropped_early_unless_it_is_a_finalist():
    def played(name, stage, seed=0):
        return len(play_batch(load_game(name).definition, stage, seed, 1000).games)

    assert [played(name, Stage.WEAK) for name in ("classic", "cube")] == [4, 4]
    assert any(played("gravity", Stage.WEAK, seed) == 24 for seed in range(10))
    assert played("cube", Stage.FINAL) > 24


def test_of_equally_promising_games_the_quicker_to_measure_leads():
    search, sliding = Search(Goal(), 1), Definition(size=(6, 5), marks=4, then="slide")
    for definition in (sliding, DROP):
        search.add(Batch(definition, Stage.MEDIUM, games_of(2500, 2500, 10, 10, 0)))
    assert {definition for definition, _ in search.measure(Random(0), 1)} == {DROP}


def test_newcomers_are_all_different_and_within_the_limits():
    search = Search(Goal(min_cells=16, max_cells=25), 3)
    asked = [definition for seed in (0, 1) for definition, _ in search.explore(Random(seed), 1)]
    assert len(set(map(fingerprint, asked))) == len(asked) > 150
    assert {open_cells(each) for each in asked} <= set(range(16, 26))


def test_a_game_that_is_shipped_is_never_tried():
    shipped = {fingerprint(load_game(name).definition) for name in ("gravity", "carousel", "sidestep")}
    search = Search(Goal(like=Definition(size=(7, 6), k=5, gravity=True)), 1)
    asked = {fingerprint(each) for seed in range(3) for each, _ in search.explore(Random(seed), 1)}
    assert len(asked) > 100
    assert asked.isdisjoint(shipped)


def test_only_declared_games_can_be_varied():
    with pytest.raises(CrosstableError, match="only a declared variation"):
        goal_like(load_game("reversi"))


def test_a_lucky_finalist_gives_way_and_only_its_fresh_games_are_reported():
    search = Search(Goal(), 2)
    for definition, wins in ((WIDE, 50), (WIDER, 55), (DROP, 58)):
        search.add(Batch(definition, Stage.MEDIUM, games_of(2500, 2500, wins, 100 - wins, 0)))

    def leaders():
        return {definition for definition, _ in search.measure(Random(0), 1)}

    assert leaders() == {WIDE, DROP}
    search.add(Batch(WIDE, Stage.FINAL, games_of(10_000, 10_000, 36, 4, 0)))
    assert leaders() == {WIDER, DROP}
    [find] = summarise(search, 1).finds
    assert (find.measures.balance.mean, find.measures.balance.games, find.misses[0]) == (0.9, 40, "uneven")


def test_a_finalist_with_no_figures_comes_after_one_that_misses_several_targets():
    search = Search(Goal(), 2)
    for definition, wins in ((DROP, 1), (WIDE, 14)):
        search.add(Batch(definition, Stage.MEDIUM, games_of(2500, 2500, 10, 10, 0)))
        search.add(Batch(definition, Stage.FINAL, games_of(10_000, 10_000, wins, 0, 0)))
    assert [find.measures is None for find in summarise(search, 1).finds] == [False, True]


def test_an_unsound_definition_is_not_counted():
    search = Search(Goal(), 1)
    search.add(play_batch(Definition(k=4), Stage.SCREEN, 0, 100))
    assert summarise(search, 1).tried == []


def test_a_journal_outlives_a_damaged_line_and_refuses_another_search(tmp_path):
    played = SearchRound(1.5, [Batch(DROP, Stage.SCREEN, games_of(156, 156, 1, 1, 1))])
    for _ in range(2):
        with open_journal(tmp_path, Goal(like=WIDE)) as journal:
            journal.add(played)
            with pytest.raises(CrosstableError, match="Another search"), open_journal(tmp_path, Goal()):
                pass
        with (tmp_path / FILE).open("a") as file:
            file.write('\n[2.5,[[{"si')
    with open_journal(tmp_path, Goal(like=WIDE)) as journal:
        assert list(journal.rounds()) == [played, played]
    with pytest.raises(CrosstableError, match="different --seed;"), open_journal(tmp_path, Goal(1, WIDE)):
        pass


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("notes.txt", "Mine", "holds other files"),
        (FILE, "Mine", "is not a search's journal"),
        (FILE, '{"format": "crosstable-invention", "version": 2}', "so upgrade it"),
    ],
)
def test_a_strange_folder_is_left_alone(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    with pytest.raises(CrosstableError, match=words), open_journal(tmp_path, Goal()):
        pass
    assert (tmp_path / name).read_text() == text


class CancelledError(Exception):
    pass


@pytest.mark.slow
def test_progress_can_cancel():
    def cancel(_):
        raise CancelledError

    with ThreadPoolExecutor(1) as pool, pytest.raises(CancelledError):
        run(Search(Goal(), 1), Workers(pool, 1), 1000, cancel)


class CountingExecutor(Executor):
    """Plays each batch at once. By its clock, each takes 1,000 s."""

    now = 0

    def submit(self, function, *arguments):
        self.now += 1000
        (future := Future()).set_result(function(*arguments))
        return future


def searched(goal, folder, stop_after=None):
    """Two rounds of exploring, and then two of measuring."""
    pool, search = CountingExecutor(), Search(goal, 2)

    def progress(told):
        if stop_after and told.tried > stop_after:
            raise CancelledError

    def clock():
        return pool.now + 10**6 * any(each.final_games for each in search.candidates.values())

    with open_journal(folder, goal) as journal:
        return run(search, Workers(pool, 1), 400_000, progress, journal, clock)


@pytest.mark.slow
def test_a_search_that_is_resumed_ends_as_if_it_had_not_stopped(tmp_path):
    goal = Goal(max_cells=12, min_moves=5)
    whole = searched(goal, tmp_path / "whole")
    with pytest.raises(CancelledError):
        searched(goal, tmp_path / "parts", stop_after=1)
    assert searched(goal, tmp_path / "parts") == whole
    assert len(whole.tried) > 100
    assert len(json.loads(json.dumps(whole.to_json()))["finds"]) == 2
    assert all(
        are_unlike(*pair) for pair in combinations((Definition(**f.definition) for f in whole.finds), 2)
    )

    write_files(whole, tmp_path, "crosstable invent --like '<b>'")
    assert "<b>" not in (tmp_path / PAGE).read_text(encoding="utf-8")
    for find in whole.finds:
        position = parse_toml("find", (tmp_path / f"{find.name}.toml").read_text()).start()
        for move in find.sample_game:
            position = position.play(move)
        assert position.outcome


@pytest.mark.slow
def test_games_like_another_are_near_it_and_it_is_measured_too(tmp_path):
    classic = load_game("classic").definition
    found = searched(Goal(like=goal_like(load_game("classic")).like, max_cells=12, min_moves=5), tmp_path)
    assert "often drawn" in found.original.misses
    assert [distance(Definition(**each.definition), classic) < 4 for each in found.finds] == [True] * 2
    assert found.finds[0].measures.draws.mean < found.original.measures.draws.mean


@pytest.mark.parametrize(
    ("missed", "is_hurried"), [([], False), (["uneven"], False), (["too few games"], True)]
)
def test_more_time_is_advised_only_when_the_best_find_had_too_few_games(missed, is_hurried):
    best = Find("find", {}, "", "", None, missed, "", ())
    assert ("too little time" in Invention(Goal(), 1, [best], None, []).summary) == is_hurried
