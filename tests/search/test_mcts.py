from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosstable import CrosstableError, load_game
from crosstable.games.grid.validation import declare
from crosstable.search import best_move
from crosstable.search.engines import new_prover, new_tree
from crosstable.search.plain_mcts import PlainTree
from crosstable.search.solver import Solver
from tests.search.reference import after, done, endings, games, minimax, random_game, seeded
from tests.support.games import BOARD_GAMES


@seeded(40)
@given(games(), st.integers(0, 99))
def test_enough_simulations_keep_the_value_on_any_definition(game, seed):
    for position in endings(game, Random(seed)):
        move = best_move(position, simulations=20_000, seed=seed, megabytes=1)
        assert minimax(position.play(move))[0] == minimax(position)[0], position
    minimax.cache_clear()


@pytest.mark.parametrize("name", ["classic", "sos", "neighbor"])
def test_the_plain_search_keeps_the_value_of_endings(name):
    random = Random(1)
    for position in (p for _ in range(8) for p in random_game(load_game(name), random)[5:-1]):
        tree = PlainTree(position, 1, 1)
        tree.grow(500)
        assert minimax(position.play(tree.best_move()))[0] == minimax(position)[0], position


@cache
def first_score_at_random(position):
    if position.outcome:
        return position.outcome.scores[0]
    return sum(first_score_at_random(position.play(m)) for m in position.legal_moves) / len(
        position.legal_moves
    )


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"on_line": "mover-loses", "max_moves": 8},
        {"symbols": "either", "on_line": "first-wins", "on_no_move": "second-wins", "blocked": [0, 1]},
        {"gravity": True, "on_no_move": "stuck-loses"},
        {"size": "9x8", "blocked": [cell for cell in range(72) if cell % 9 > 2 or cell < 45]},  # No bitboard.
        {"marks": 3, "then": "slide", "max_moves": 9},
        {"per_turn": [1, 2], "swap": True},
        {"size": "5x2", "exact": True, "losing_k": 2, "symbols": "shared"},
        {"marks": 3, "then": "vanish", "max_moves": 6, "start_x": [0, 5, 7], "start_o": [4]},
    ],
)
def test_playouts_score_what_uniformly_random_games_do(values):
    start = declare("sampled", values).start()
    tree = new_tree(start, 1, 1e-6)  # With no room to grow, each first move gets nothing but playouts.
    tree.grow(200_000)
    favourite = max(tree.nodes[1 : 1 + len(start.legal_moves)], key=lambda node: node["visits"])
    expected = first_score_at_random(start.play(tree.best_move()))
    assert favourite["mean"] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_one_simulation_still_gives_a_legal_move_all_game_long(name):
    position = load_game(name).start()
    while not position.outcome:
        move = best_move(position, simulations=1, seed=1, megabytes=1)
        assert move in position.legal_moves
        position = position.play(move)


def test_the_largest_board_is_searched():
    start = declare("vast", {"size": "8x8x8", "k": 7, "wrap": True, "symbols": "either"}).start()
    assert best_move(start, simulations=200, seed=1) in start.legal_moves


def test_an_open_three_is_blocked_in_gomoku():
    position = after(load_game("gomoku"), "111 96 112 140 113")
    assert best_move(position, seed=1) in (110, 114)


def test_both_ends_of_a_four_are_blocked_in_connect6():
    position = after(load_game("connect6"), "180 0 2 181 182 40 360 183 18")
    for _ in range(2):
        position = position.play(best_move(position, seed=1))
    assert not done(Solver(new_prover(position.game, 1)).wins(position, 0, within=2))


def test_a_strong_first_move_is_swapped():
    assert best_move(declare("pie", {"size": "4x3", "swap": True}).start().play(5), seed=1) == "swap"


def test_a_seed_gives_the_same_move_on_any_thread():
    start = load_game("qubic").start()

    def search(seed):
        return best_move(start, simulations=3000, seed=seed)

    alone = [search(seed) for seed in range(24)]
    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(search, range(24))) == alone
    assert len(set(alone)) > 1


@pytest.mark.parametrize("name", ["gomoku", "numerical"])
def test_time_alone_ends_a_search(name):
    start = load_game(name).start()
    assert best_move(start, seconds=0.01) in start.legal_moves


def test_a_finished_game_or_a_bad_budget_is_refused():
    with pytest.raises(CrosstableError, match="game is over"):
        best_move(after(load_game("classic"), "0 3 1 4 2"))
    with pytest.raises(CrosstableError, match="number of simulations must be"):
        best_move(load_game("classic").start(), simulations=0)
