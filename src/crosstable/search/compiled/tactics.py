"""What both searches can see without searching: which moves are forced, and which look best."""

from crosstable.search.compiled.board import (
    COUNT_SHIFT,
    NO_CELL,
    ONE_CELL,
    ORIGIN_SHIFT,
    UNFINISHED,
    VACANT,
    cell_of,
    play,
    take_back,
)
from crosstable.search.compiled.jit import Array, Record, inner, signed

WINS_NOW = -1
# A ranked move carries its promise above these bits.
MOVE_BITS = 20
MOVE_MASK = (1 << MOVE_BITS) - 1


@inner
def _result_of(rules: Record, state: Record, move: int) -> int:
    if state.threats[move & 1, cell_of(move)] == 0:
        return UNFINISHED
    if move >> ORIGIN_SHIFT == 0 and not rules.nested:
        return int(rules.line_winner[state.to_move])
    result = play(rules, state, move)  # The line may lose a mark as it moves, or be only a small one.
    take_back(rules, state)
    return result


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
    watching = rules.racing and moves_left > 1
    kept, blocks, block = 0, 0, 0
    for index in range(count):
        move = moves[index]
        result = _result_of(rules, state, move)
        if result == mover:
            moves[0] = move
            return WINS_NOW
        safe = result == UNFINISHED
        if rules.poaching and moves_left > 1:
            safe = not _leaves_one_to_go(rules, state, move)
        elif watching:
            above = rules.above[cell_of(move)]
            safe = above == NO_CELL or state.threats[rival, above] == 0
            if state.threats[rival, cell_of(move)]:
                blocks, block = blocks + (1 if safe else 2), move
        if safe:
            moves[kept] = move
            kept += 1
    if blocks:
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
    if count == 1 or rules.line_worth == 0:
        return
    for index in range(count):
        promise = rules.line_worth * _promise(rules, state, cell_of(moves[index]))
        ranked, place = promise << MOVE_BITS | moves[index], signed(index)
        while place > 0 and moves[place - 1] >> MOVE_BITS < promise:
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = ranked
