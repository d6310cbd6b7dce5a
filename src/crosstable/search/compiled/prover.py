"""Can the attacker force a win in time? Alpha-beta with a null window, over a transposition table.

Time is counted as `reach`, in half moves: a line on move n needs 2n, and a player stuck after it 2n + 1.
That is the order in which the rules end a game, so a cap on moves is just a limit on reach, and one table
entry serves a position however many moves are left.
"""

from functools import partial

import numpy as np

from crosstable.games.game import Game
from crosstable.games.grid.soundness import MAX_MOVES
from crosstable.games.position import Position
from crosstable.search.compiled.board import COUNT_SHIFT, SWAP, list_moves, play, sent_to, take_back
from crosstable.search.compiled.jit import Array, Record, inner, kernel, record_layout
from crosstable.search.compiled.keys import advance_keys, compute_keys, keying_for, table_key
from crosstable.search.compiled.tables import tables_for
from crosstable.search.compiled.tactics import MOVE_MASK, WINS_NOW, rank, sift
from crosstable.search.compiled.transpositions import NO, OPEN, YES, Transpositions, recall, remember
from crosstable.search.work import Work, stall

TOO_DEEP = OPEN + 1
_LARGEST_SLICE = 8192  # Positions, on a board of up to 64 cells. On a larger one each costs more.
_CERTAIN = 1 << 16  # A potential of 1, in fixed point.

FRAME = record_layout(key=np.uint64, next=np.int64, end=np.int64, nodes_before=np.int64)
QUESTION = record_layout(attacker=np.int64, reach=np.int64, depth=np.int64, nodes=np.int64)


@inner
def _hopeless(rules: Record, state: Record, attacker: int, reach: int) -> bool:
    """Whether the defender can stop every line that the attacker has time for.

    Erdős and Selfridge showed that a defender on the move can, if the sum of 2 ** -(marks lacking) over
    those lines is below 1. That needs a free choice of cell and one move a turn, or else the sum must be 0.
    """
    attacking = state.to_move == attacker
    turns, potential = (reach // 2 + attacking) // 2 if rules.alternating else reach // 2, 0
    for line in range(rules.line_count):
        lacking = state.lacking[attacker, line] >> COUNT_SHIFT
        alive = (state.lacking[1 - attacker, line] == rules.whole_line[line]) & (lacking <= turns)
        potential += alive * (_CERTAIN >> min(lacking, 16))
    return bool(potential < (_CERTAIN >> attacking if rules.alternating and not rules.gravity else 1))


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
    if rules.won_by_own_lines and state.ply > rules.swap_ply and _hopeless(rules, state, attacker, reach):
        return NO, 0
    return OPEN, count


@kernel
def prove(
    rules: Record,
    keying: Record,
    question: Record,
    state: Record,
    frames: Array,
    moves: Array,
    keys: Array,
    table: Array,
    nodes: int,
) -> int:
    """Go on for about `nodes` positions. Returns OPEN to be called again. `frames[0]` is a sentinel."""
    attacker, depth = question.attacker, question.depth
    if question.nodes == 0:
        compute_keys(keying, state, keys[0])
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
        play(rules, state, move)  # No move that survived sifting ends the game.
        if move == SWAP:
            compute_keys(keying, state, keys[depth + 1])
        else:
            advance_keys(keying, keys[depth], keys[depth + 1], move)
        depth += 1
    question.depth = depth
    return OPEN


class CompiledProver:
    """A prover of forced wins in a declared game, in compiled code."""

    def __init__(self, game: Game, megabytes: float) -> None:
        self._tables = tables_for(game)
        self._keying = keying_for(self._tables)
        usable, definition = len(self._tables.usable), self._tables.game.definition
        self._deepest = MAX_MOVES if definition.marks else usable + definition.swap
        self.table = Transpositions(megabytes)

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
        go_on = partial(prove, tables.rules, self._keying, question, state, frames, moves, keys)
        answer = yield from self.table.search(go_on, _LARGEST_SLICE * 64 // max(len(tables.usable), 64))
        if answer == TOO_DEEP:
            yield from stall()
        return answer == YES
