from itertools import accumulate

import pytest

from crosstable import IllegalMoveError, load_game, play
from crosstable.analysis.review import LostOpening, Mistake, review
from crosstable.search.solver import VALUES
from tests.search.reference import minimax

CLASSIC = load_game("classic")


def test_answering_a_corner_with_an_edge_loses():
    assert review(CLASSIC, [0, 1, 4, 8, 6, 3, 2], 60) == Mistake(1, 1, "1", "4", "draw")


def test_nobody_is_blamed_for_a_move_that_was_drawn_by_lot():
    assert review(CLASSIC, [0, 1, 4, 8, 6, 3, 2], 60, opening=2) == LostOpening(2, 1)
    assert review(CLASSIC, [0, 1, 4, 8, 6, 3, 2], 60, opening=1) == Mistake(1, 1, "1", "4", "draw")
    # The winner lets the opening's advantage slip, and is given the game again.
    assert review(CLASSIC, [0, 1, 2, 3, 4, 5, 8], 60, opening=2) == Mistake(3, 1, "3", "4", "draw")


@pytest.mark.parametrize("name", ["classic", "misere", "notakto", "neighbor", "sos"])
def test_the_mistake_is_the_last_move_from_a_position_that_was_not_lost(name):
    game = load_game(name)
    for seed in range(12):
        record = play(game, ["random", "random"], seed=seed)
        positions = list(accumulate(record.moves, lambda p, move: p.play(move), initial=game.start()))
        winner, mistake = record.outcome.winner, review(game, record.moves, 60)
        if winner is None or all(minimax(position)[0] == winner for position in reversed(positions)):
            assert mistake is None
            continue
        before = positions[mistake.index]
        assert {minimax(position)[0] for position in positions[mistake.index + 1 :]} == {winner}
        assert minimax(before.play(mistake.better))[0] == minimax(before)[0] != winner
        assert (mistake.seat, mistake.value) == (1 - winner, VALUES[minimax(before)[0]])


def test_a_late_mistake_is_found_in_a_game_too_large_to_solve():
    moves = [111, 0, 112, 1, 113, 2, 114, 3, 200, 4]
    assert review(load_game("gomoku"), moves, 60) == Mistake(8, 0, "200", "110", "first")


def test_there_is_no_verdict_without_a_proof_or_a_loss_on_the_board():
    assert review(load_game("gomoku"), [111, 0, 112, 14, 113, 210, 114, 224, 115], 0.1) is None
    assert review(CLASSIC, [0, 1], 60) is None
    with pytest.raises(IllegalMoveError):
        review(CLASSIC, [0, 0], 60)


def test_a_small_games_losing_move_does_not_depend_on_the_machines_speed():
    assert review(CLASSIC, [0, 1, 4, 8, 6, 3, 2], 1e-9) == Mistake(1, 1, "1", "4", "draw")
