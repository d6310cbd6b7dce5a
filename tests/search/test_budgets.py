"""Time and memory budgets, judged by a fake clock and by counting bytes."""

import tracemalloc
from itertools import islice
from math import inf

import pytest

from crosstable import Game, load_game
from crosstable.search import warm_up
from crosstable.search.engines import grown, new_prover, new_tree

WIDE = Game("wide", rules="Six in a row.", size=(10, 10), k=6)
SCRATCH_MEGABYTES = 0.3  # What a search needs whatever its budget.


def peak_megabytes(job):
    warm_up()
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("seconds_a_simulation", [1e-5, 1e-3, 0.02])
def test_a_search_stops_on_time_however_slow_its_simulations(seconds_a_simulation):
    warm_up()
    tree = new_tree(load_game("gravity").start(), 1, 1)

    def clock():
        return tree.simulations * seconds_a_simulation

    grown(tree, inf, 0.5, clock)
    assert 0.5 <= clock() <= 0.503 + seconds_a_simulation


@pytest.mark.parametrize(("game", "slices"), [(WIDE, 40), ("numerical", 100), ("gravity", 60)])
def test_a_prover_stays_within_its_memory(game, slices):
    start = load_game(game).start()
    new_prover(start.game, 1)  # Builds the game's own tables, which all its searches share.

    def prove():
        assert len(list(islice(new_prover(start.game, 1).wins(start, 1, None), slices))) == slices

    assert 0.05 < peak_megabytes(prove) < 1 + SCRATCH_MEGABYTES


@pytest.mark.parametrize(("game", "simulations"), [("numerical", 600), ("gravity", 200_000)])
def test_a_full_tree_stays_within_its_memory_and_goes_on_simulating(game, simulations):
    start = load_game(game).start()
    new_tree(start, 1, 1)

    def grow():
        tree = new_tree(start, 1, 1)
        tree.grow(simulations)
        assert tree.simulations == simulations

    assert 0.5 < peak_megabytes(grow) < 1 + SCRATCH_MEGABYTES
