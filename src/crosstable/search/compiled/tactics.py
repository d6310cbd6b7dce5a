"""What both searches can see without searching: which moves are forced, and which look best."""

from crosstable.search.compiled.board import (
    COUNT_SHIFT,
    NO_CELL,
    ONE_CELL,
    ORIGIN_SHIFT,
    SWAP,
    UNFINISHED,
    VACANT,
    can_swap,
    cell_of,
    ends_turn,
    judge_runs,
    play,
    take_back,
)
from crosstable.search.compiled.jit import Array, Record, inner, signed

WINS_NOW = -1
# A ranked move carries its promise above these bits.
MOVE_BITS = 20
MOVE_MASK = (1 << MOVE_BITS) - 1
_MOST_PROMISE = 1 << 40


@inner
def _result_of(rules: Record, state: Record, move: int) -> int:
    if state.threats[move & 1, cell_of(move)] == 0 and not rules.counts_runs:
        return UNFINISHED
    if move >> ORIGIN_SHIFT == 0 and not rules.nested:
        if rules.counts_runs:
            return judge_runs(rules, state, signed(cell_of(move)), signed(move & 1), signed(state.to_move))
        return int(rules.line_winner[state.to_move])
    result = play(rules, state, move)  # The line may lose a mark as it moves, or be only a small one.
    take_back(rules, state)
    return result


@inner
def wins_at(rules: Record, state: Record, cell: int, seat: int) -> bool:
    """Whether the seat's own mark would complete a line there."""
    if state.threats[seat, cell] == 0:
        return False
    return not rules.exact_k or judge_runs(rules, state, signed(cell), signed(seat), signed(seat)) == seat


@inner
def _leaves_one_to_go(rules: Record, state: Record, move: int) -> bool:
    cell = cell_of(move)
    for index in range(rules.lines_from[cell], rules.lines_from[cell + 1]):
        lacking = state.lacking[move & 1, rules.lines[index]]
        if lacking >> COUNT_SHIFT == 2 and state.held[(lacking & (ONE_CELL - 1)) - cell] == VACANT:
            return True
    return False


@inner
def sift(rules: Record, state: Record, moves: Array, count: int, moves_left: int) -> int:
    """Keep the moves that do not lose by force within two moves, as far as a glance shows.

    Returns how many are kept, or WINS_NOW. If that is not positive, `moves[0]` is the move to play.
    """
    mover, rival = state.to_move, 1 - state.to_move
    # The rival's threats bind only the last move of a turn, and a swap answers them all.
    rival_is_next = moves_left > 1 and ends_turn(rules, state) == 1 and not can_swap(rules, state)
    watching, poaching = rules.racing and rival_is_next, rules.poaching and rival_is_next
    kept, blocks, block = 0, 0, 0
    for index in range(count):
        move = moves[index]
        result = _result_of(rules, state, move)
        if result == mover:
            moves[0] = move
            return WINS_NOW
        safe = result == UNFINISHED
        if poaching:
            safe = safe and not _leaves_one_to_go(rules, state, move)
        elif watching:
            above = rules.above[cell_of(move)]
            safe = safe and (above == NO_CELL or not wins_at(rules, state, above, rival))
            if wins_at(rules, state, cell_of(move), rival):
                blocks, block = blocks + (1 if safe else 2), move
        if safe:
            moves[kept] = move
            kept += 1
    if blocks:
        if not (kept and _result_of(rules, state, block) == rival):  # Let the rival find the win.
            moves[0] = block
        return 1 if blocks == 1 else 0
    return kept


@inner
def _promise(rules: Record, state: Record, cell: int) -> int:
    """How much the cell matters to lines that one of the players can still complete."""
    mover, total = state.to_move, 0
    # Under gravity a nearly full line may be out of reach for long, so it stands out less.
    steepness = 1 if rules.gravity else 2
    for index in range(rules.lines_from[cell], rules.lines_from[cell + 1]):
        line = rules.lines[index]
        own, other, whole = state.lacking[mover, line], state.lacking[1 - mover, line], rules.whole_line[line]
        total += (other == whole) * (3 << 16 >> min(steepness * (own >> COUNT_SHIFT), 16))
        total += (own == whole) * (2 << 16 >> min(steepness * (other >> COUNT_SHIFT), 16))
    return total


@inner
def rank(rules: Record, state: Record, moves: Array, count: int) -> None:
    """Sort the moves, most promising first, keeping the order of equals. Read them with MOVE_MASK."""
    if count == 1 or rules.line_worth == 0 or state.ply < rules.swap_ply:  # A strong start gets swapped.
        return
    for index in range(count):
        promise = rules.line_worth * _promise(rules, state, cell_of(moves[index]))
        if moves[index] == SWAP:
            promise = _MOST_PROMISE
        ranked, place = promise << MOVE_BITS | moves[index], signed(index)
        while place > 0 and moves[place - 1] >> MOVE_BITS < promise:
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = ranked
