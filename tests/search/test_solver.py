from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosstable import CrosstableError, Game, Position, load_game
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.grid.validation import declare
from crosstable.search import Solution, solve
from crosstable.search.compiled.gravity import GravityProver
from crosstable.search.compiled.prover import CompiledProver
from crosstable.search.engines import new_prover
from crosstable.search.plain_prover import PlainProver
from crosstable.search.solver import VALUES, Solver
from tests.games.figures import FIGURES, UNSHIPPED
from tests.search.reference import after, done, endings, games, minimax, random_game, seeded

SOLVABLE = [
    "classic",
    "misere",
    "wild",
    "notakto",
    "four-by-four",
    "torus",
    "cube",
    "slide",
    "three-mens-morris",
    "vanishing",
]


def assert_solved(solver, position):
    winner, length = minimax(position)
    solution = solver.solve(position, 60)
    assert (solution.value, solution.win_in) == (VALUES[winner], length), position
    assert minimax(position.play(solution.move)) == (winner, length and length - 1), position


@pytest.mark.parametrize("name", [*SOLVABLE, "annihilate", "neighbor", "sos"])
def test_shipped_games_have_their_known_values(name):
    solution = solve(load_game(name).start(), seconds=60)
    assert (solution.value, solution.win_in) == (FIGURES[name]["value"], FIGURES[name].get("win_in"))


@pytest.mark.parametrize("name", [name for name in UNSHIPPED if "value" in UNSHIPPED[name]])
def test_games_with_swaps_turns_starts_and_hexagons_have_their_known_values(name):
    assert solve(declare(name, UNSHIPPED[name]["parameters"]).start()).value == UNSHIPPED[name]["value"]


@pytest.mark.parametrize("size", ["4x4", "5x4", "5x5", "7x4", "6x4"])
def test_small_gravity_boards_have_the_values_that_tromp_published(size):
    game = declare("small", {"size": size, "k": 4, "gravity": True})
    solution, win_in = solve(game.start(), seconds=60), 24 if size == "6x4" else None
    assert (solution.value, solution.win_in) == ("second" if win_in else "draw", win_in)


@pytest.mark.parametrize(
    ("values", "vacant"),
    [
        ({"size": "7x6", "k": 4}, 20),
        ({"size": "8x7", "k": 5}, 18),  # All 64 bits.
        ({"size": "7x5", "k": 4, "max_moves": 29}, 20),
        ({"size": "5x4", "k": 4, "start_x": [15]}, 16),
        ({"size": "5x5", "k": 3}, 25),
        ({"size": "3x7", "k": 3, "start_o": [18, 20]}, 21),
        ({"size": "2x3", "k": 2}, 6),
        ({"size": "12x1", "k": 3}, 12),
        ({"size": "3x19", "k": 11}, 18),
    ],
)
def test_bitboards_agree_with_the_general_prover(values, vacant):
    game, random = declare("dropped", values | {"gravity": True}), Random(1)
    assert GravityProver.suits(game)
    special, general = Solver(GravityProver(game, 0.1)), Solver(CompiledProver(game, 8))
    for _ in range(6):
        position = game.start()
        while not position.outcome:
            if position.cells.count(".") <= vacant:
                one, other = special.solve(position, 60), general.solve(position, 60)
                assert (one.value, one.win_in) == (other.value, other.win_in), position
            children = [position.play(move) for move in position.legal_moves]
            position = random.choice([child for child in children if not child.outcome] or children)


@seeded(50)
@given(games(), st.integers(0, 99), st.sampled_from([1e-6, 1]))
def test_both_provers_agree_with_minimax_on_any_definition_and_with_any_memory(game, seed, megabytes):
    solvers = Solver(new_prover(game, megabytes)), Solver(PlainProver(max(megabytes, 0.05)))
    for position in endings(game, Random(seed)):
        for solver in solvers:
            assert_solved(solver, position)
    minimax.cache_clear()


@pytest.mark.slow
@seeded(300)
@given(games(), st.integers(0, 99))
def test_the_compiled_provers_shortcuts_are_sound_under_many_more_mixtures_of_keys(game, seed):
    solver = Solver(new_prover(game, 1))
    for position in endings(game, Random(seed)):
        assert_solved(solver, position)
    minimax.cache_clear()


@pytest.mark.parametrize(
    "values",
    [
        {"size": "4x3", "gravity": True, "swap": True, "per_turn": [2, 1]},
        {"size": "3x4", "gravity": True, "per_turn": [1, 2]},
        {"size": "4x2", "k": 2, "swap": True},
        {"size": "7x1", "exact": True, "symbols": "shared"},
        {"size": "5x2", "exact": True, "extra_lines": [[1, 2, 3]], "start_x": [0, 4]},
        {"size": "4x2", "k": 4, "losing_k": 3, "wrap": True},
        {"gravity": True, "blocked": [3], "start_x": [6]},
        {"marks": 3, "then": "vanish", "max_moves": 6, "start_o": [0, 5, 7]},
        {"marks": 3, "then": "slide", "max_moves": 6, "start_x": [0, 5, 7]},
    ],
)
def test_where_keys_meet_the_prover_agrees_with_minimax_all_game_long(values):
    game, random = declare("met", values), Random(1)
    solver = Solver(new_prover(game, 1))
    for position in (position for _ in range(5) for position in random_game(game, random)[:-1]):
        assert_solved(solver, position)
    minimax.cache_clear()


@pytest.mark.parametrize(
    ("values", "vacant"),
    [
        ({"size": "7x6", "k": 4, "gravity": True}, 16),
        ({"size": "4x5", "k": 4, "gravity": True, "blocked": [13]}, 12),
        ({"size": "7x6", "k": 5}, 9),
        ({"size": "7x6", "k": 4, "gravity": True, "exact": True}, 16),
        ({"size": "5x6", "k": 4, "gravity": True, "per_turn": [1, 2]}, 12),
        ({"size": "5x5", "k": 4, "losing_k": 3}, 9),
    ],
)
def test_pruning_and_hashed_keys_hold_on_larger_boards(values, vacant):
    game, random = declare("larger", values), Random(1)
    compiled, plain, compared = Solver(new_prover(game, 1)), Solver(PlainProver(50)), 0
    while compared < 20:
        for position in random_game(game, random)[:-1]:
            if position.cells.count(".") in (vacant, vacant - 3):
                assert done(compiled.winner(position)) == done(plain.winner(position)), position
                compared += 1


def test_compiled_ultimate_agrees_with_minimax():
    game, random = load_game("ultimate"), Random(1)
    solver = Solver(new_prover(game, 1))
    late = [position for _ in range(40) for position in random_game(game, random)[:-1]]
    late = [position for position in late if len(position.replace(confined_to=None).moves()) <= 7]
    assert {minimax(position)[0] for position in late} == {0, 1, None}
    for position in late:
        assert_solved(solver, position)


@pytest.mark.parametrize(("cap", "value"), [(8, "draw"), (9, "second")])
def test_the_cap_comes_before_being_stuck(cap, value):
    values = {"size": "8x1", "k": 4, "on_no_move": "stuck-loses", "on_line": "first-wins", "max_moves": cap}
    expected = VALUES[minimax(start := declare("capped", values).start())[0]]
    assert solve(start).value == expected == value


def test_a_short_win_is_found_on_a_board_too_large_to_search_to_the_end():
    solution = solve(after(load_game("gomoku"), "111 0 112 14 113 210"), seconds=60)
    assert (solution.value, solution.win_in) == ("first", 3)
    assert solution.move in (110, 114)


def test_a_finished_game_has_its_result_and_no_move():
    assert solve(after(load_game("classic"), "0 3 1 4 2")) == Solution("first", 0, None)


@pytest.mark.parametrize("name", ["gomoku", "ultimate", "numerical"])
def test_nothing_is_claimed_when_time_runs_out(name):
    assert solve(load_game(name).start(), seconds=0.01) == Solution(None, None, None)


def test_a_game_that_can_go_on_for_ever_is_not_called_a_draw():
    class Idle(Position):
        def moves(self):
            return [0]

        def after(self, move):
            return self.replace(to_move=1 - self.to_move)

    shuffling = DeclaredGame("shuffling", Definition(size=(4, 1), k=2, marks=1, then="vanish"))
    for game in (Game("idle", Idle, rules="Nothing happens."), shuffling):
        assert solve(game.start(), seconds=0.2).value is None


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf"), "5", None])
def test_a_bad_budget_is_named(seconds):
    with pytest.raises(CrosstableError, match="number of seconds must be"):
        solve(load_game("classic").start(), seconds=seconds)


def test_a_game_is_not_a_position():
    with pytest.raises(CrosstableError, match=r"needs a Position, such as game.start\(\)"):
        solve(load_game("classic"))
