import json
from itertools import cycle

import pytest

from crosstable import CrosstableError, Game, Position, load_game
from crosstable.analysis import verdict
from crosstable.analysis.fitness import fitness
from crosstable.analysis.sampling import Estimate, Rates, average, sample, share
from crosstable.analysis.verdict import analyze
from crosstable.search.solver import VALUES
from tests.search.reference import minimax


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(verdict, "STRONG_GAMES", 10)
    monkeypatch.setattr(verdict, "RANDOM_GAMES", 1000)


@pytest.mark.parametrize("name", ["classic", "misere", "notakto", "neighbor"])
def test_the_value_and_every_opening_agree_with_minimax(name):
    start = load_game(name).start()
    found, (winner, length) = analyze(start.game, 100), minimax(start)
    assert (found.value, found.win_in) == (VALUES[winner], length)
    assert found.openings == {str(move): VALUES[minimax(start.play(move))[0]] for move in start.legal_moves}


def test_classics_intervals_hold_the_exact_odds_and_a_seed_repeats_them():
    found = analyze(load_game("classic"), 100, 1)
    rates = found.random_play
    for estimate, exact in [(rates.first, 737 / 1260), (rates.second, 121 / 420), (rates.draw, 8 / 63)]:
        assert estimate.low < exact < estimate.high
    assert found.strong_play.draw.mean == 1
    assert found.strong_play.length == Estimate(9, 9, 9)
    assert json.loads(json.dumps(found.to_json())) == analyze(load_game("classic"), 100, 1).to_json()
    assert analyze(load_game("classic"), 100, 2).random_play != rates


def test_nothing_is_guessed_when_time_runs_out():
    found = analyze(load_game("gomoku"), 0.001)
    assert (found.value, found.win_in, found.strong_play) == (None, None, None)
    assert set(found.openings.values()) == {None}
    assert "give the analysis more time" in found.fitness


def test_progress_names_each_stage_and_never_goes_back():
    told = []
    analyze(load_game("classic"), 100, 0, lambda *report: told.append(report))
    stages, shares = zip(*told, strict=True)
    assert list(dict.fromkeys(stages))[1:] == [
        "Playing at random",
        "Playing strongly",
        "Solving",
        "Valuing the openings",
    ]
    assert list(shares) == sorted(shares)


def test_an_endless_game_is_reported():
    class Idle(Position):
        def after(self, move):
            return self

    with pytest.raises(CrosstableError, match="not over after 10,000 moves: set max_moves"):
        analyze(Game("idle", Idle, rules="Nothing happens."), 100)


def test_a_sample_counts_what_was_played():
    moves = cycle([0, 3, 1, 4, 2, 0, 3, 1, 4, 8, 5, 0, 3, 1, 4, 2])
    rates = sample(load_game("classic"), lambda _: next(moves), 6, float("1e12"))
    assert (rates.games, rates.first.mean, rates.second.mean, rates.length.mean) == (
        6,
        0.6667,
        0.3333,
        5.3333,
    )


def test_intervals_match_the_textbook():
    assert share(0, 20) == Estimate(0, 0, 0.1611)
    assert share(50, 100) == Estimate(0.5, 0.4038, 0.5962)
    assert average([1, 2, 3, 4, 5]).high == pytest.approx(3 + 2.776 * 0.7071, abs=0.04)


@pytest.mark.parametrize(
    ("value", "win_in", "results", "words"),
    [
        ("first", 7, (200, 0, 0), "Poor for a tournament: the first player can force a win in 7 moves"),
        ("draw", None, (10, 0, 190), "beginners: strong players draw 95% of games"),
        (None, None, (40, 150, 10), "both sides: the second player wins 75% of games"),
        ("first", 41, (90, 90, 20), "both sides: the first player can force a win"),
        (None, None, (90, 80, 30), "Good for a tournament"),
        (None, None, (6, 2, 0), "8 games between strong players showed no clear flaw, but are too few"),
    ],
)
def test_the_sentence_says_no_more_than_the_evidence(value, win_in, results, words):
    games = sum(results)
    strong = Rates(games, *(share(count, games) for count in results), Estimate(20, 19, 21))
    assert words in fitness(value, win_in, strong)


@pytest.mark.parametrize(
    ("length", "words"), [(9, "beginners: best play draws"), (20, "Good for a tournament")]
)
def test_a_proven_draw_is_a_flaw_only_in_a_game_short_enough_to_learn(length, words):
    strong = Rates(200, *(share(count, 200) for count in (60, 60, 80)), Estimate(length, length, length))
    assert words in fitness("draw", None, strong)
