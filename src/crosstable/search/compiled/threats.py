"""Threat sequences: wins in which every move threatens to complete a line, so that every reply is forced.

Cells and lines are bitboards. Finding no sequence proves nothing, so a search may stop early, and a clash
of its hashes costs only a missed win.
"""

import numpy as np

from crosstable.search.compiled.jit import (
    SOURCE_STAMP,
    Array,
    Record,
    inner,
    kernel,
    popcount,
    record_layout,
    word,
)
from crosstable.search.compiled.transpositions import spread

MOST_CELLS = 64
_MOST_POSITIONS = 2048  # In one search for a sequence.
_SEEN_BITS = 13
_NONE, _ONE = word(0), word(1)

WORKSPACE = record_layout(
    **SOURCE_STAMP,
    board=np.uint64,  # Every cell.
    positions=np.int64,  # Looked at so far, by which the caller measures its slices.
    searches=np.uint64,  # Salts the hashes, so that `seen` never needs clearing.
    seen=(np.uint64, 1 << _SEEN_BITS),
    queue=(np.uint64, (_MOST_POSITIONS, 3)),
)


@inner
def _lowest(cells: int) -> int:
    return cells & (~cells + _ONE)


@inner
def _all_if_empty(cells: int) -> int:
    """A mask, since a loop without branches is vectorised."""
    return _NONE - word(cells == _NONE)


@inner
def _gaps(lines: Array, own: int, other: int) -> tuple[int, int]:
    """The empty cells of the lines in which `own` lacks one mark, and of those where it lacks up to two."""
    winning = threatening = _NONE
    for index in range(len(lines)):
        lacking = lines[index] & ~own & _all_if_empty(lines[index] & other)
        rest = lacking & (lacking - _ONE)
        winning |= lacking & _all_if_empty(rest)
        threatening |= lacking & _all_if_empty(rest & (rest - _ONE))
    return winning, threatening


@kernel
def winning_zone(lines: Array, space: Record, own: int, other: int) -> int:
    """Looks breadth first for a threat sequence by `own`, who is to move, and returns 0 if it finds none.

    Otherwise returns the relevance zone: one more mark of `other` outside it would not stop the sequence.
    """
    space.searches += _ONE
    queue, head, tail = space.queue, 0, 1
    queue[0, 0], queue[0, 1], queue[0, 2] = own, other, _NONE
    while head < tail:
        own, other, zone = queue[head, 0], queue[head, 1], queue[head, 2]
        head += 1
        space.positions += 1
        wins, moves = _gaps(lines, own, other)
        if wins:
            return word(zone | _lowest(wins))
        blocks, counter_threats = _gaps(lines, other, own)
        if blocks:
            moves &= blocks if blocks == _lowest(blocks) else _NONE
        while moves:
            move = _lowest(moves)
            moves ^= move
            replies, _ = _gaps(lines, own | move, other)
            wider: int = zone | counter_threats | move | replies
            if replies != _lowest(replies):
                return wider
            key = spread((spread(own | move) >> word(7) ^ (other | replies)) + space.searches)
            slot = key >> word(64 - _SEEN_BITS)
            if space.seen[slot] != key and tail < len(queue):
                space.seen[slot] = key
                queue[tail, 0], queue[tail, 1], queue[tail, 2] = own | move, other | replies, wider
                tail += 1
    return _NONE


@kernel
def defences(lines: Array, space: Record, attacker: int, defender: int) -> int:
    """The defender's moves after which no threat sequence was found. None of them may complete a line."""
    kept: int = space.board & ~(attacker | defender)
    zone = winning_zone(lines, space, attacker, defender)
    if not zone:
        return kept
    kept &= zone
    for cell in range(MOST_CELLS):
        move = _ONE << word(cell)
        zone = winning_zone(lines, space, attacker, defender | move) if kept & move else _NONE
        if zone:  # An extra mark never harms the defender, so what beats two marks beats either alone.
            kept &= zone & ~move
    return kept


@kernel
def quiet_moves(lines: Array, space: Record, own: int, other: int) -> int:
    """The blocks that `own` is forced to make, or else its moves that threaten nothing yet."""
    blocks, _ = _gaps(lines, other, own)
    _, threats = _gaps(lines, own, other)
    return blocks if blocks else space.board & ~(own | other | threats)


@kernel
def lead(lines: Array, space: Record, own: int, other: int) -> int:
    """The worth of the lines that `own` can complete, less that of `other`'s. Each mark doubles a line's."""
    total = 0
    for line in lines:
        total += (line & other == _NONE) * (16 >> min(popcount(line & ~own), 5))
        total -= (line & own == _NONE) * (16 >> min(popcount(line & ~other), 5))
    return total
