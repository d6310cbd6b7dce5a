"""The rules of every declared variation as kernels: list the moves, make one, take it back.

A move is `(origin + 1) << 10 | cell << 1 | symbol`. Its origin is the cell that a sliding or vanishing
mark leaves, or -1. Symbol 0 is X and 1 is O. With gravity, the cell is the one where the mark lands.
SWAP and PASS have origins past any board.

Ultimate is carried by the same tables, with `nested` set: its large board is nine more cells, each filled
when a line is made in its small board.
"""

import numpy as np

from crosstable.games.grid.soundness import MAX_CELLS, MAX_EXTRA_LINES, MAX_MOVES, MAX_SIDE
from crosstable.search.compiled.jit import (
    SOURCE_STAMP,
    Array,
    Record,
    inner,
    kernel,
    rare,
    record_layout,
    signed,
    unsigned,
    word,
)

MAX_DIRECTIONS = 13
MAX_STRAIGHT_LINES = MAX_DIRECTIONS * MAX_CELLS
MAX_LINES = MAX_STRAIGHT_LINES + MAX_EXTRA_LINES
MAX_SYMMETRIES = 96
WORD_BITS = 64
MAX_MASKS = 16
MAX_PLIES = 2 * MAX_CELLS + MAX_MOVES + 2

# Results, after seats 0 and 1.
DRAW, UNFINISHED = 2, 3
# What a cell holds, after symbols 0 and 1.
VACANT = 2
NO_CELL = MAX_CELLS
LARGE_BOARD = 81  # Its first cell.
OWN, EITHER, SHARED = 0, 1, 2
PLACE, SLIDE, VANISH = 0, 1, 2

ORIGIN_SHIFT = 10
PLACEMENT_MASK = (1 << ORIGIN_SHIFT) - 1
# Stands in the history for a mark that a player with a limited number has yet to place.
PASS = 1022 << ORIGIN_SHIFT
SWAP = 1023 << ORIGIN_SHIFT
# What a symbol lacks of a line is one number: the count of those cells, above the sum of their numbers.
# When the count is 1, the sum names the cell that completes the line.
COUNT_SHIFT = 18
ONE_CELL = 1 << COUNT_SHIFT

RULES = record_layout(
    cell_count=np.int64,
    line_count=np.int64,
    symbols=np.int64,
    then=np.int64,
    marks_on_board=np.int64,  # Of both players, when `then` applies to both.
    gravity=np.bool_,
    racing=np.bool_,  # Each player wants a line of their own marks, and marks stay put.
    won_by_own_lines=np.bool_,  # Racing, with no other way to win.
    poaching=np.bool_,  # Either player can finish any line, wherever it is, and wins by it.
    nested=np.bool_,
    alternating=np.bool_,  # Every turn is one move.
    counts_runs=np.bool_,  # The length of a run matters: there is an `exact_k` or a `losing_k`.
    exact_k=np.int64,  # Or 0.
    losing_k=np.int64,  # Or more than any run.
    swap_ply=np.int64,  # Or -1.
    ends_turn=(np.uint8, MAX_PLIES),  # By the number of marks on the board before the move.
    directions=np.int64,
    neighbours=(np.uint16, (MAX_DIRECTIONS, 2, MAX_CELLS)),  # Forwards and backwards, or NO_CELL.
    longest_run=(np.int64, MAX_DIRECTIONS),  # Where lines wrap, a run can close into a ring.
    is_extra=(np.uint8, MAX_LINES),
    small_boards=(np.uint16, (9, 9)),
    board_of=(np.uint16, LARGE_BOARD),
    spot_of=(np.uint16, LARGE_BOARD),
    line_worth=np.int64,  # 1 if a line of one's own marks is good, -1 if it is bad, else 0.
    line_winner=(np.int64, 2),  # By mover.
    stuck_winner=(np.int64, 2),  # By the seat that cannot move.
    above=(np.uint16, MAX_CELLS),  # The cell that opens when this one fills, under gravity.
    steps_from=(np.uint32, MAX_CELLS + 1),
    steps=(np.uint16, 26 * MAX_CELLS),
    whole_line=(np.int32, MAX_LINES),
    lines_from=(np.uint32, MAX_CELLS + 1),
    lines=(np.uint16, MAX_STRAIGHT_LINES * MAX_SIDE + MAX_EXTRA_LINES * MAX_CELLS),
    # For playouts on a small board: each line through a cell, as a bitboard of its other cells.
    masks_a_cell=np.int64,  # Or 0.
    masks=(np.uint64, (WORD_BITS, MAX_MASKS)),
    **SOURCE_STAMP,
)

STATE = record_layout(
    to_move=np.uint8,
    ply=np.int64,
    swaps=np.int64,  # In the history: 0 or 1.
    open_count=np.int64,
    open_cells=(np.uint16, MAX_CELLS),  # Where a mark can land now, in no order.
    slot=(np.uint16, MAX_CELLS),  # Of each cell in open_cells.
    held=(np.uint8, MAX_CELLS + 1),  # NO_CELL is always vacant.
    threats=(np.int16, (2, MAX_CELLS)),  # Lines that the symbol would complete at the cell.
    marks=(np.uint64, 2),  # Bitboards by symbol, which only `set_up` and playouts keep.
    history=(np.int32, MAX_PLIES),
    lacking=(np.int32, (2, MAX_LINES)),
)


@inner
def cell_of(move: int) -> int:
    return (move & PLACEMENT_MASK) >> 1


@inner
def close_cell(rules: Record, state: Record, cell: int) -> None:
    successor = rules.above[cell]
    if successor == NO_CELL:
        state.open_count -= 1
        successor = state.open_cells[unsigned(state.open_count)]
    slot = state.slot[cell]
    state.open_cells[slot] = successor
    state.slot[successor] = slot


@inner
def _put(rules: Record, state: Record, cell: int, symbol: int) -> None:
    state.held[cell] = symbol
    close_cell(rules, state, cell)
    for index in range(rules.lines_from[cell], rules.lines_from[cell + 1]):
        line = rules.lines[index]
        lacking = state.lacking[symbol, line] - ONE_CELL - cell
        state.lacking[symbol, line] = lacking
        if lacking >> COUNT_SHIFT == 1:
            state.threats[symbol, lacking & (ONE_CELL - 1)] += 1


@inner
def _lift(rules: Record, state: Record, cell: int, symbol: int) -> None:
    state.held[cell] = VACANT
    if rules.above[cell] == NO_CELL:
        state.slot[cell] = state.open_count
        state.open_count += 1
    else:
        state.slot[cell] = state.slot[rules.above[cell]]
    state.open_cells[state.slot[cell]] = cell
    for index in range(rules.lines_from[cell], rules.lines_from[cell + 1]):
        line = rules.lines[index]
        lacking = state.lacking[symbol, line]
        state.lacking[symbol, line] = lacking + ONE_CELL + cell
        if lacking >> COUNT_SHIFT == 1:
            state.threats[symbol, lacking & (ONE_CELL - 1)] -= 1


@rare
def _recolour(rules: Record, state: Record, symbol: int) -> None:
    """Give every mark the symbol, for a swap or its undoing. Under gravity the last must leave first."""
    for ply in range(rules.swap_ply - 1, -1, -1):
        _lift(rules, state, cell_of(state.history[ply]), 1 - symbol)
    for ply in range(rules.swap_ply):
        _put(rules, state, cell_of(state.history[ply]), symbol)
    state.swaps, state.to_move = symbol, 1 - symbol


@rare
def judge_runs(rules: Record, state: Record, cell: int, symbol: int, mover: int) -> int:
    """The result of putting the symbol in the vacant cell, where the length of a run matters."""
    result = UNFINISHED
    if state.threats[symbol, cell]:
        for index in range(rules.lines_from[cell], rules.lines_from[cell + 1]):
            line = rules.lines[index]
            if state.lacking[symbol, line] >> COUNT_SHIFT == 1 and (
                rules.is_extra[line] or not rules.exact_k
            ):
                return signed(rules.line_winner[mover])
    for direction in range(rules.directions):
        length = 1
        for way in range(2):
            along = rules.neighbours[direction, way, cell]
            while state.held[along] == symbol:
                along = rules.neighbours[direction, way, along]
                length += 1
        if length == rules.exact_k:
            return signed(rules.line_winner[mover])
        if min(length, rules.longest_run[direction]) >= rules.losing_k:
            result = 1 - mover
    return result


@inner
def ends_turn(rules: Record, state: Record) -> int:
    """1 if the next mark is the last of its turn, else 0."""
    return int(rules.ends_turn[unsigned(state.ply - state.swaps)])


@inner
def can_swap(rules: Record, state: Record) -> bool:
    return bool(state.ply == rules.swap_ply and state.to_move == 1)


@inner
def play(rules: Record, state: Record, move: int) -> int:
    """Make the move. Returns the winner if it completes a line or a losing run, and otherwise UNFINISHED."""
    cell, symbol, mover, ply = cell_of(move), move & 1, signed(state.to_move), unsigned(state.ply)
    state.to_move = mover ^ ends_turn(rules, state)
    state.history[ply] = move
    state.ply += 1
    if move >> ORIGIN_SHIFT:
        if move >= PASS:
            if move == SWAP:
                _recolour(rules, state, signed(1))
            return UNFINISHED
        _lift(rules, state, (move >> ORIGIN_SHIFT) - 1, symbol)
    result = UNFINISHED
    if rules.counts_runs:
        result = judge_runs(rules, state, signed(cell), signed(symbol), mover)
    elif state.threats[symbol, cell]:
        result = signed(rules.line_winner[mover])
        if rules.nested:
            large = LARGE_BOARD + rules.board_of[cell]
            result = result if state.threats[symbol, large] else UNFINISHED
            if state.held[large] == VACANT:  # Setting up a position can complete a second line in a board.
                _put(rules, state, large, symbol)
    _put(rules, state, cell, symbol)
    return result


@inner
def take_back(rules: Record, state: Record) -> None:
    state.ply -= 1
    move = state.history[unsigned(state.ply)]
    if move == SWAP:
        _recolour(rules, state, signed(0))
        return
    state.to_move ^= ends_turn(rules, state)
    if rules.nested and state.held[LARGE_BOARD + rules.board_of[cell_of(move)]] != VACANT:
        _lift(rules, state, LARGE_BOARD + rules.board_of[cell_of(move)], move & 1)
    _lift(rules, state, cell_of(move), move & 1)
    if move >> ORIGIN_SHIFT:
        _put(rules, state, (move >> ORIGIN_SHIFT) - 1, move & 1)


@inner
def sent_to(rules: Record, state: Record) -> int:
    """The small board that the last move points to. In other games, and before the first move, -1."""
    return signed(rules.spot_of[cell_of(state.history[state.ply - 1])]) if rules.nested and state.ply else -1


@inner
def _list_in_boards(rules: Record, state: Record, moves: Array, first: int, last: int) -> int:
    count, symbol = 0, state.to_move
    for board in range(first, last + 1):
        if state.held[LARGE_BOARD + board] == VACANT:
            for spot in range(9):
                cell = rules.small_boards[board, spot]
                moves[count] = cell << 1 | symbol
                count += state.held[cell] == VACANT
    return count


@inner
def list_moves(rules: Record, state: Record, moves: Array) -> int:
    """Write the legal moves at the start of `moves`, and return how many there are."""
    if rules.nested:
        board = sent_to(rules, state)
        count = _list_in_boards(rules, state, moves, board, board) if board >= 0 else 0
        return count or _list_in_boards(rules, state, moves, signed(0), signed(8))
    symbol = signed(state.to_move) if rules.symbols == OWN else signed(0)
    oldest = state.history[unsigned(state.ply - rules.marks_on_board)]
    moving = PLACE if oldest == PASS else rules.then
    count = 0
    if moving == SLIDE:
        for origin in range(rules.cell_count):
            if state.held[origin] == symbol:
                for index in range(rules.steps_from[origin], rules.steps_from[origin + 1]):
                    if state.held[rules.steps[index]] == VACANT:
                        moves[count] = (origin + 1) << ORIGIN_SHIFT | rules.steps[index] << 1 | symbol
                        count += 1
        return count
    if moving == VANISH:
        symbol |= (cell_of(oldest) + 1) << ORIGIN_SHIFT
    either = rules.symbols == EITHER
    for slot in range(state.open_count):
        moves[count] = state.open_cells[slot] << 1 | symbol
        count += 1
        if either:
            moves[count] = moves[count - 1] | 1
            count += 1
    if can_swap(rules, state):
        moves[count] = SWAP
        count += 1
    return count


@kernel
def set_up(rules: Record, state: Record, placements: Array, to_move: int) -> None:
    for move in placements:
        play(rules, state, signed(move))
    state.to_move = to_move
    for cell in range(rules.cell_count if rules.masks_a_cell else 0):
        if state.held[cell] != VACANT:
            state.marks[state.held[cell]] |= word(1) << cell
