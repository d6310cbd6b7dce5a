"""Can the attacker force a win in time? Alpha-beta with a null window, over a transposition table.

Time is counted as `reach`, in half moves: a line on move n needs 2n, and a player stuck after it 2n + 1.
That is the order in which the rules end a game, so a cap on moves is just a limit on reach, and one table
entry serves a position however many moves are left.
"""

import numpy as np

from crosstable.games.game import Game
from crosstable.games.grid.soundness import MAX_MOVES
from crosstable.games.position import Position
from crosstable.search.compiled.board import COUNT_SHIFT, DRAW, VACANT, list_moves, play, sent_to, take_back
from crosstable.search.compiled.jit import Array, Record, inner, kernel, record_layout, signed
from crosstable.search.compiled.keys import advance_keys, keying_for, table_key
from crosstable.search.compiled.tables import tables_for
from crosstable.search.compiled.tactics import MOVE_MASK, WINS_NOW, rank, sift
from crosstable.search.compiled.transpositions import NO, OPEN, YES, Transpositions, recall, remember
from crosstable.search.work import Work, slices, stall

TOO_DEEP = OPEN + 1
_LARGEST_SLICE = 8192  # Positions, on a board of up to 64 cells. On a larger one each costs more.
_CERTAIN = 1 << 16  # A potential of 1, in fixed point.

FRAME = record_layout(key=np.uint64, next=np.int64, end=np.int64, nodes_before=np.int64)
QUESTION = record_layout(attacker=np.int64, reach=np.int64, depth=np.int64, nodes=np.int64)


@inner
def _can_be_followed(rules: Record, state: Record, attacker: int) -> bool:
    """Whether the defender can stop every line by always dropping on top of the attacker's last mark.

    Every column must have an even number of vacant cells. The defender then gets every other one.
    """
    for slot in range(state.open_count):
        if not rules.odd_room[state.open_cells[slot]]:
            return False
    for line in range(rules.line_count):
        state.denied[line] = state.lacking[1 - attacker, line] != rules.whole_line[line]
    for cell in range(rules.cell_count):
        if state.held[cell] == VACANT and not rules.odd_room[cell]:
            for index in range(rules.lines_from[cell], rules.lines_from[cell + 1]):
                state.denied[rules.lines[index]] = True
    denied = 0
    for line in range(rules.line_count):
        denied += state.denied[line]
    return bool(denied == rules.line_count)


@inner
def _hopeless(rules: Record, state: Record, attacker: int, reach: int) -> bool:
    """Whether the defender can stop every line that the attacker has time for.

    Erdős and Selfridge showed that a defender on the move can, if the sum of 2 ** -(marks lacking) over
    those lines is below 1. That needs a free choice of cell, so under gravity the sum must be 0.
    """
    attacking = state.to_move == attacker
    if rules.gravity and attacking and _can_be_followed(rules, state, attacker):
        return True
    turns, potential = (reach // 2 + attacking) // 2, 0
    for line in range(rules.line_count):
        lacking = state.lacking[attacker, line] >> COUNT_SHIFT
        alive = (state.lacking[1 - attacker, line] == rules.whole_line[line]) & (lacking <= turns)
        potential += alive * (_CERTAIN >> min(lacking, 16))
    return bool(potential < (1 if rules.gravity else _CERTAIN >> attacking))


@inner
def _glance(rules: Record, state: Record, attacker: int, reach: int, moves: Array) -> tuple[int, int]:
    """The answer if it takes no search. Otherwise OPEN, and the number of moves worth trying."""
    if reach == 0:
        return NO, 0
    count = list_moves(rules, state, moves)
    if count == 0:
        return int(rules.stuck_winner[state.to_move] == attacker), 0
    if reach == 1:
        return NO, 0
    count = sift(rules, state, moves, count, reach // 2)
    if count <= 0:
        return int((count == WINS_NOW) == (state.to_move == attacker)), 0
    if rules.racing and rules.stuck_winner[0] == DRAW and _hopeless(rules, state, attacker, reach):
        return NO, 0
    return OPEN, count


@kernel
def _prove(
    rules: Record,
    keying: Record,
    table: Array,
    question: Record,
    state: Record,
    frames: Array,
    moves: Array,
    keys: Array,
    nodes: int,
) -> int:
    """Go on for about `nodes` positions. Returns OPEN to be called again. `frames[0]` is a sentinel."""
    attacker, depth = question.attacker, question.depth
    if question.nodes == 0:
        for ply in range(state.ply):
            advance_keys(keying, keys[0], keys[0], signed(state.history[ply]))
    for _ in range(nodes):
        question.nodes += 1
        reach, start = question.reach - 2 * depth, frames[depth].end
        answer, count = _glance(rules, state, attacker, reach, moves[start:])
        if answer == OPEN:
            key = table_key(
                keying, keys[depth], 4 * (sent_to(rules, state) + 1) + 2 * state.to_move + attacker
            )
            # A forced move is quicker to make than to look up, unless marks move and it can recur.
            if count > 1 or not rules.racing:
                answer = recall(table, key, reach)
            if answer == OPEN:
                if depth + 1 == len(frames):
                    return TOO_DEEP
                rank(rules, state, moves[start:], count)
                frame = frames[depth + 1]
                frame.key, frame.next, frame.end = key, start, start + count
                frame.nodes_before = question.nodes
        while answer != OPEN:
            if depth == 0:
                return answer
            take_back(rules, state)
            depth -= 1
            frame = frames[depth + 1]
            if answer != (state.to_move == attacker) and frame.next < frame.end:
                break
            if frame.end - frames[depth].end > 1 or not rules.racing:
                work = question.nodes - frame.nodes_before
                remember(table, frame.key, question.reach - 2 * depth, answer, work)
        frame = frames[depth + 1]
        move = moves[frame.next] & MOVE_MASK
        frame.next += 1
        play(rules, state, move)  # No move that survived sifting completes a line.
        advance_keys(keying, keys[depth], keys[depth + 1], move)
        depth += 1
    question.depth = depth
    return OPEN


class CompiledProver:
    def __init__(self, game: Game, megabytes: float) -> None:
        self._tables = tables_for(game)
        self._keying = keying_for(self._tables)
        usable, definition = len(self._tables.usable), self._tables.game.definition
        self._deepest = MAX_MOVES if definition.marks else usable
        self._table = Transpositions(megabytes)

    def wins(self, position: Position, attacker: int, within: int | None) -> Work[bool]:
        tables, deepest = self._tables, self._deepest
        if tables.game.definition.marks:
            # Out of the stack's reach, so that an endless game is never called drawn.
            longest = 2 * MAX_MOVES
        else:
            longest = deepest - sum(map(position.cells.count, "xo"))
        reach = 2 * (longest if within is None else min(within, longest)) + 1
        if position.moves_left is not None:
            reach = min(reach, 2 * position.moves_left)
        question = np.array([(attacker, reach, 0, 0)], QUESTION)[0]
        state, frames = tables.state(position), np.zeros(deepest + 1, FRAME)
        moves = np.empty((deepest + 1) * tables.most_moves, np.int64)
        keys = np.zeros((deepest + 1, self._keying.symmetries), np.uint64)
        table, search = self._table, (question, state, frames, moves, keys)
        for nodes in slices(_LARGEST_SLICE * 64 // max(len(tables.usable), 64)):
            while table.grow_a_little():
                yield
            answer = _prove(tables.rules, self._keying, table.entries, *search, nodes)
            if answer == TOO_DEEP:
                yield from stall()
            if answer != OPEN:
                break
            table.nodes_searched += nodes
            yield
        return answer == YES
