"""The tables, the symmetries and Numba's cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import crosstable
from crosstable.games.grid.validation import declare
from crosstable.search import warm_up
from crosstable.search.compiled.board import RULES
from crosstable.search.compiled.keys import board_symmetries
from crosstable.search.compiled.tables import tables_for
from crosstable.search.compiled.transpositions import Transpositions
from crosstable.search.engines import new_prover
from tests.search.reference import done

SEARCH_AND_COUNT_COMPILATIONS = """
from crosstable import LocalMatch, Player, load_game
from crosstable.search import best_move, solve
from crosstable.search.compiled import board, gravity, mcts, prover

def count():
    kernels = board.set_up, mcts.simulate, prover.prove, gravity.prove
    print([(len(kernel.signatures), len(kernel.stats.cache_misses)) for kernel in kernels])

class Own(Player):
    def say(self, *words): pass

LocalMatch("gravity", [Own(), "random"], move_time=1)
count()
for name in ("wild", "slide", "vanishing", "gravity", "ultimate"):
    start = load_game(name).start()
    solve(start, seconds=0.01), best_move(start, simulations=50)
count()
print(solve(load_game("cube").start()))
"""


def python(code, **environment):
    return subprocess.check_output([sys.executable, "-c", code], text=True, env=os.environ | environment)


@pytest.mark.parametrize(
    ("values", "count"),
    [
        ({}, 8),
        ({"size": "4x4", "k": 4}, 32),
        ({"wrap": True}, 432),
        ({"wrap": True, "marks": 3, "then": "slide", "max_moves": 20}, 8),
        ({"size": "3x3x3"}, 48),
        ({"size": "4x4x4", "k": 4}, 192),
        ({"size": "7x6", "k": 4, "gravity": True}, 2),
        ({"size": "15x15", "k": 5}, 8),
        ({"blocked": [0]}, 2),
        ({"size": "9x9", "grid": "hex", "k": 4, "losing_k": 3}, 12),
        ({"size": "4x4", "k": 4, "losing_k": 3}, 8),
        ({"extra_lines": [[0, 1, 5]]}, 1),
    ],
)
def test_symmetries_are_found_from_the_lines(values, count):
    found = board_symmetries(tables_for(declare("shape", values)), 1000)
    assert len(found) == len(set(map(tuple, found))) == count


def test_a_table_grows_within_its_budget_and_forgets_nothing():
    game = declare("misere", {"size": "4x4", "k": 4, "on_line": "mover-loses"})
    prover = new_prover(game, 2)
    assert not done(prover.wins(game.start(), 0, None))
    assert len(prover.table.entries) > len(Transpositions(2).entries)
    prover.table.nodes_searched = 10**9
    known = set(prover.table.entries["key"].tolist())
    while prover.table.grow_a_little():
        pass
    assert set(prover.table.entries["key"].tolist()) == known
    assert 1.5e6 < prover.table.entries.nbytes < 2e6
    assert list(prover.wins(game.start(), 0, None)) == []  # Answered without a pause, so from the table.


def test_a_second_process_finds_every_kernel_cached_and_loads_those_of_its_game_before_a_clock_starts():
    warm_up()
    assert python(SEARCH_AND_COUNT_COMPILATIONS).splitlines() == [
        "[(1, 0), (1, 0), (0, 0), (1, 0)]",
        "[(1, 0), (1, 0), (1, 0), (1, 0)]",
        "Solution(value='first', win_in=7, move=13)",
    ]


def test_the_kernels_are_readied_for_just_the_house_bots_that_search():
    code = """
import sys
from crosstable import LocalMatch
for player in ("random", "mcts"):
    LocalMatch("classic", ["random", player], move_time=1)
    mcts = sys.modules.get("crosstable.search.compiled.mcts")
    print(bool(mcts and mcts.simulate.signatures), "numba" in sys.modules)
"""
    warm_up()
    assert python(code) == "False False\nTrue True\n"


def test_editing_a_function_that_kernels_call_changes_their_signatures(tmp_path):
    copy = tmp_path / "crosstable"
    shutil.copytree(
        Path(crosstable.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__", "server")
    )
    with (copy / "search/compiled/tactics.py").open("a") as file:
        file.write("# Edited\n")
    code = "from crosstable.search.compiled.board import RULES; print(RULES.names)"
    assert python(code, PYTHONPATH=str(tmp_path)).strip() != str(RULES.names)


def test_numba_is_imported_only_for_a_compiled_game():
    code = """
import sys, crosstable, crosstable.cli, crosstable.players.house, crosstable.analysis.verdict
crosstable.play("neighbor", ["perfect", "mcts-easy"], opening=[4, 0, 1])
print([name for name in ("numba", "numpy") if name in sys.modules])
"""
    assert python(code) == "[]\n"
