import json
from itertools import pairwise
from random import Random

import pytest

from crosstable import CrosstableError, Game, Position, load_game
from crosstable.analysis.fitness import fitness
from crosstable.analysis.measures import measure
from crosstable.analysis.playing import both_sides, rungs, sample, schedule
from crosstable.analysis.sampling import Estimate
from crosstable.analysis.verdict import analyze
from crosstable.search.solver import VALUES
from tests.search.reference import minimax


@pytest.mark.parametrize("name", ["classic", "misere", "notakto", "neighbor"])
def test_the_value_and_every_opening_agree_with_minimax(name):
    start = load_game(name).start()
    found, (winner, length) = analyze(start.game, 100, games=5), minimax(start)
    assert (found.value, found.win_in) == (VALUES[winner], length)
    assert found.openings == {str(move): VALUES[minimax(start.play(move))[0]] for move in start.legal_moves}


def test_classics_intervals_hold_the_exact_odds_and_a_seed_repeats_them():
    def classic(seed):
        return analyze(load_game("classic"), 100, seed, games=20)

    found = classic(1)
    rates = found.random_play
    for estimate, exact in [(rates.first, 737 / 1260), (rates.second, 121 / 420), (rates.draw, 8 / 63)]:
        assert estimate.low < exact < estimate.high
    assert found.strong_play.draw.mean == 1
    assert found.strong_play.length == Estimate(9, 9, 9)
    assert json.loads(json.dumps(found.to_json())) == classic(1).to_json()
    assert classic(2).random_play != rates


def test_nothing_is_guessed_when_time_runs_out():
    found = analyze(load_game("gomoku"), 0.001)
    assert (found.value, found.win_in, found.strong_play) == (None, None, None)
    assert set(found.openings.values()) == {None}
    assert "give the analysis more time" in found.fitness


def test_progress_names_each_stage_and_never_goes_back():
    told = []
    analyze(load_game("classic"), 100, 0, lambda *report: told.append(report), games=5)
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


def ladder_games(each):
    steps = [pairing for step in pairwise(rungs(2000)) for pairing in both_sides(*step)]
    return [(2000, 2000)] * 5 + steps * (each // 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "pairings", "words"),
    [
        ("classic", schedule(2000, 120), "it is shallow"),
        ("cube", schedule(2000, 12), "the first scores 100%"),
        ("gomoku", [(2000, 2000)] * 100, "both sides: between strong players the first scores"),
        ("yavalath", ladder_games(120), " deep, as"),
        (
            "gravity",
            ladder_games(50),
            "deep, as a player who searches four times as much clearly wins at 3 of 3 levels",
        ),
    ],
)
def test_games_get_their_known_reputations(name, pairings, words):
    assert words in fitness(None, None, measure(sample(load_game(name), pairings, Random(0)), 2000))
