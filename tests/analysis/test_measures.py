from random import Random

import pytest

from crosstable import load_game
from crosstable.analysis.fitness import fitness
from crosstable.analysis.ideas import mirrored, safest
from crosstable.analysis.measures import measure
from crosstable.analysis.playing import SampleGame, rungs, sample, schedule
from crosstable.analysis.sampling import Estimate, average, difference, share
from crosstable.games.grid.validation import declare
from tests.support.samples import games_of, measures_of


def test_intervals_match_the_textbook():
    assert share(0, 20) == Estimate(0, 0, 0.1611)
    assert share(50, 100) == Estimate(0.5, 0.4038, 0.5962)
    assert average([1, 2, 3, 4, 5]).high == pytest.approx(3 + 2.776 * 0.7071, abs=0.04)
    # Newcombe (1998), table II.
    found = difference(share(56, 70), share(48, 80))
    assert (found.low, found.high) == pytest.approx((0.0524, 0.3339), abs=2e-4)


def test_each_rung_has_four_times_the_search_of_the_last():
    assert rungs(10_000) == [39, 156, 625, 2500, 10_000]
    assert rungs(2000) == [31, 125, 500, 2000]
    assert rungs(1) == [1]


def test_a_sides_advantage_does_not_pass_for_strength():
    games = games_of(2000, 2000, 9, 0, 0) + games_of(2000, 500, 90, 0, 0) + games_of(500, 2000, 10, 0, 0)
    top = measure(games, 2000).ladder[-1]
    assert (top.score.mean, top.score.games, top.clear) == (0.5, 20, False)


def test_depth_counts_the_steps_that_are_clear_sure_and_possible():
    assert measures_of(steps=(0.9, 0.66, 0.62)).depth == Estimate(2, 1, 3)
    assert measures_of(steps=(0.5, 0.5, 0.5)).depth == Estimate(0, 0, 0)
    assert measure(games_of(2000, 2000, 5, 5, 0), 2000).depth == Estimate(0, 0, 3)


def test_only_won_games_say_how_late_the_game_is_decided():
    games = [SampleGame(50, 50, winner, 20, late, ()) for winner, late in [(0, 10), (1, 14), (None, 20)] * 5]
    assert measure(games, 50).decided.mean == 0.6


def test_a_forced_win_is_decided_early():
    [played] = sample(load_game("cube"), [(2000, 2000)], Random(0))
    assert played.winner == 0
    assert played.undecided < played.length - 2


def test_any_beginning_of_the_schedule_has_games_for_every_measure():
    pairings = schedule(2000, 200)
    assert set(pairings[: len(pairings) // 50]) == set(pairings)
    assert pairings.count((2000, 2000)) == 200


@pytest.mark.parametrize(
    ("name", "moves", "best"),
    [
        ("classic", [0, 4, 8, 6, 2, 1], 5),  # It wins, though it could block.
        ("classic", [8, 0, 7], 6),  # It blocks.
        ("misere", [0, 4, 1, 8], 3),  # It makes no line.
    ],
)
def test_a_safe_move_is_no_plain_blunder(name, moves, best):
    position = load_game(name).start()
    for move in moves:
        position = position.play(move)
    assert safest(position, position.legal_moves) == best


@pytest.mark.parametrize(
    ("name", "moves", "image"), [("classic", [], 4), ("gravity", [1], 5), ("wild", ["0:O"], "8:O")]
)
def test_mirroring_takes_the_opposite_cell_or_else_the_centre(name, moves, image):
    position = (game := load_game(name)).start()
    for move in moves:
        position = position.play(move)
    ordered = mirrored(game, position, moves)
    assert (ordered[0], sorted(ordered)) == (image, sorted(position.legal_moves))


def test_a_game_that_mirroring_wins_is_found_out():
    game = declare("even", {"size": [6, 6], "symbols": "shared", "on_line": "mover-loses"})
    pairings = [(200, 200), ("mirror", 200), (200, "mirror")] * 15
    sentence = fitness(None, None, measure(sample(game, pairings, Random(0)), 200))
    assert sentence.startswith("Poor for a tournament: by mirroring, the second player scores")


@pytest.mark.parametrize(
    ("value", "win_in", "evidence", "words"),
    [
        ("first", 7, {}, "Poor for a tournament: the first player can force a win in 7 moves"),
        ("draw", None, {"strong": (10, 0, 190)}, "beginners: strong players draw 95% (91-97) of games"),
        (None, None, {"strong": (96, 32, 72)}, "both sides: between strong players the first scores 66%"),
        (None, None, {"strong": (40, 150, 10)}, "the second scores 78% (71-83), and more as play gets"),
        ("first", 41, {}, "both sides: the first player can force a win"),
        (None, None, {}, "Good for a tournament: between strong players the first scores 52% (46-59)"),
        (None, None, {"strong": (6, 2, 0)}, "Perhaps fit for a tournament, though 8 games do not show it"),
        (None, None, {"strong": (50, 50, 100)}, "Perhaps fit"),
        (None, None, {"steps": (0.5, 0.5, 0.5)}, "are drawn; it is shallow"),
        (None, None, {"steps": (0.62, 0.62, 0.62)}, "Perhaps fit"),
        (None, None, {"steps": (0.7, 0.7, 0.7)}, "it looks deep"),
        (None, None, {"steps": (0.6, 0.8, 0.6)}, "1 of 3 levels of play, and scores 67% over its best 3"),
        (
            None,
            None,
            {"steps": (0.5, 0.9, 0.9)},
            "are drawn; a player who searches four times as much clearly wins at 2 of 3",
        ),
        (None, None, {"steps": (0.9, 0.9, 0.6)}, "2 of 3 levels of play, and scores 80%"),
        (None, None, {"steps": (0.9, 0.62, 0.5)}, "1 of 3 levels of play, and more games could make that 2"),
        (None, None, {"steps": (0.9, 0.9, 0.9)}, "it is deep"),
        (None, None, {"late_start": 0.5}, "coin toss, as playing the first half at random scores 50%"),
        (None, None, {"strong": (200, 0, 0), "late_start": 0.5}, "the first scores 100%"),
        ("draw", None, {"length": 9}, "beginners: best play draws"),
        ("draw", None, {"length": 20}, "Good for a tournament"),
    ],
)
def test_the_sentence_says_no_more_than_the_evidence(value, win_in, evidence, words):
    assert words in fitness(value, win_in, measures_of(**evidence))
