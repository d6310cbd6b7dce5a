"""Keys for the transposition table: one for each symmetry, of which the least stands for the position.

A key is a sum of weights, one for each mark. On boards of up to 39 cells the weights are powers of three,
so that different positions never share a key. On larger ones, and where marks vanish, it is a 64-bit hash.
"""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from crosstable.games.board import Line
from crosstable.games.grid.soundness import MAX_CELLS
from crosstable.search.compiled.board import MAX_SYMMETRIES, ORIGIN_SHIFT, PASS, PLACEMENT_MASK
from crosstable.search.compiled.jit import Array, Record, inner, new_record, rare, record_layout, signed
from crosstable.search.compiled.symmetry import scramble, symmetries
from crosstable.search.compiled.tables import Tables
from crosstable.search.compiled.transpositions import SPREAD, spread

_MOST_EXACT_CELLS = 39

KEYING = record_layout(
    symmetries=np.int64,
    # Where marks vanish their ages matter, so each move multiplies the key by `ageing`.
    ageing=np.uint64,
    oldest=np.uint64,
    weights=(np.uint64, (2 * MAX_CELLS, MAX_SYMMETRIES)),  # By placement.
)


@inner
def advance_keys(keying: Record, before: Array, after: Array, move: int) -> None:
    placed = move & PLACEMENT_MASK
    if move >> ORIGIN_SHIFT or keying.ageing != 1:
        left = max((move >> ORIGIN_SHIFT) - 1, 0) << 1 | move & 1
        age = keying.oldest if move >> ORIGIN_SHIFT else np.uint64(0)
        for n in range(keying.symmetries):
            after[n] = before[n] * keying.ageing + keying.weights[placed, n] - keying.weights[left, n] * age
    else:
        for n in range(keying.symmetries):
            after[n] = before[n] + keying.weights[placed, n]


@rare
def compute_keys(keying: Record, state: Record, keys: Array) -> None:
    """From the whole history, which must hold only placements and passes, and perhaps a swap at its end."""
    for n in range(keying.symmetries):
        keys[n] = 0
    for ply in range(state.ply - state.swaps):
        if state.history[ply] != PASS:
            advance_keys(keying, keys, keys, signed(state.history[ply] | state.swaps))
        else:
            for n in range(keying.symmetries):
                keys[n] *= keying.ageing


@inner
def table_key(keying: Record, keys: Array, circumstances: int) -> np.uint64:
    """`circumstances` numbers what else tells positions apart: under 4, unless the key is a hash."""
    least = keys[0]
    for n in range(1, keying.symmetries):
        least = min(least, keys[n])
    return spread(least + np.uint64(circumstances))


def board_symmetries(tables: Tables, limit: int = MAX_SYMMETRIES) -> list[list[int]]:
    definition, board = tables.game.definition, tables.game.board
    cells = board.cells
    families: list[list[Line]] = [
        tables.lines,
        [(cell, target) for cell, targets in enumerate(tables.steps) for target in targets],
        [pair for stack in tables.stacks for pair in pairwise(stack)],
        [stack[:1] for stack in tables.stacks],
    ]
    if definition.exact:
        families += [
            tables.reachable(board.with_runs_of(board.k + 1).lines),
            tables.reachable(board.extra_lines),
        ]
    if tables.game.losing_runs:
        families.append(tables.reachable(tables.game.losing_runs.lines))
    # Each in a family of its own, or swapping cells that stay empty would count as a symmetry.
    families += [[(cell,)] for cell in cells if cell not in tables.usable]
    return symmetries(len(cells), families, limit)


@lru_cache(maxsize=16)
def keying_for(tables: Tables) -> Record:
    definition, cell_count = tables.game.definition, len(tables.game.board.cells)
    keying = new_record(KEYING)
    keying.ageing = keying.oldest = 1
    weights = scramble(np.arange(2 * cell_count)).reshape(cell_count, 2)
    if definition.then == "vanish":
        keying.ageing, keying.oldest = SPREAD, pow(SPREAD, 2 * (definition.marks or 0), 2**64)
    elif cell_count <= _MOST_EXACT_CELLS:  # The factor of 4 leaves room for the mover and the attacker.
        weights = np.array([[4 * 3**cell, 8 * 3**cell] for cell in range(cell_count)], np.uint64)
    # Where either player may place either symbol, exchanging X and O changes nothing.
    colourings = [weights, weights[:, ::-1]] if definition.symbols == "either" else [weights]
    # Ultimate's lines do not show where a move sends the opponent, so it keeps only the identity.
    images = board_symmetries(tables, 1 if tables.rules.nested else MAX_SYMMETRIES // len(colourings))
    columns = [colouring[image].ravel() for image in images for colouring in colourings]
    keying.symmetries = len(columns)
    keying.weights[: 2 * cell_count, : len(columns)] = np.transpose(columns)
    return keying
