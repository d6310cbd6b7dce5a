"""The prover for plain gravity games whose board fits in 64 bits: null-window negamax on bitboards.

A column takes one bit for each row, lowest first, and a spare one on top that keeps lines and carries from
running into the next. A threat is a vacant cell that would complete a line, whether or not it is playable.

The attacker must win within `left` moves, and the defender must prevent it. An answer says whether the
player to move succeeds.
"""

from collections.abc import Container
from functools import lru_cache, partial

import numpy as np

from crosstable.games.base import BaseGame
from crosstable.games.board import EMPTY
from crosstable.games.game import Game
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.position import MARKS, Position
from crosstable.search.compiled.jit import (
    SOURCE_STAMP,
    Array,
    Record,
    inner,
    kernel,
    lowest_bit,
    new_record,
    popcount,
    record_layout,
    signed,
    word,
)
from crosstable.search.compiled.transpositions import (
    NO,
    OPEN,
    YES,
    Transpositions,
    prefetch_bucket,
    recall,
    remember,
    spread,
)
from crosstable.search.work import Work

_BITS = 64
_PLAIN_KEYS = {"size", "k", "gravity", "max_moves", "start_x", "start_o"}
_LARGEST_SLICE = 16384

RULES = record_layout(
    k=np.int64,
    rows=np.uint64,
    board=np.uint64,
    bottom=np.uint64,
    even_room=np.uint64,  # The cells with an even number of cells above them.
    shifts=(np.uint64, (_BITS, 4)),  # By the number of steps and their direction.
    mirrored=(np.uint64, _BITS),  # By cell.
    promise=(np.int64, _BITS),
    **SOURCE_STAMP,
)
FRAME = record_layout(
    own=np.uint64,  # The marks of the player to move.
    taken=np.uint64,
    own_mirrored=np.uint64,
    taken_mirrored=np.uint64,
    own_threats=np.uint64,
    other_threats=np.uint64,
    key=np.uint64,
    has_choice=np.bool_,  # A forced move is quicker to make than to look up.
    nodes_before=np.int64,
    untried=np.int64,
    moves=(np.int64, _BITS),  # Each is a promise above the cell's complement. The best is last.
    threats_after=(np.uint64, _BITS),  # By cell.
    key_after=(np.uint64, _BITS),
)
QUESTION = record_layout(attacking=np.int64, left=np.int64, depth=np.int64, nodes=np.int64)


@inner
def _threats(rules: Record, marks: int, taken: int) -> int:
    threats = word(0)
    for direction in range(4):
        # Horner's rule for: some number of marks in a row ahead, and the rest of the line behind.
        ahead = either = ~word(0)
        for steps in range(1, rules.k):
            ahead &= marks >> rules.shifts[steps, direction]
            either = ahead | either & marks << rules.shifts[rules.k - steps, direction]
        threats |= either
    return int(threats & rules.board & ~taken)


@inner
def _has_line(rules: Record, marks: int) -> bool:
    up = across = rising = falling = marks
    for steps in range(1, rules.k):
        shifts = rules.shifts[steps]
        up &= marks >> shifts[0]
        across &= marks >> shifts[1]
        rising &= marks >> shifts[2]
        falling &= marks >> shifts[3]
    return up | across | rising | falling != 0


@inner
def _playable(rules: Record, taken: int) -> int:
    return int((taken + rules.bottom) & rules.board)


@inner
def _safe_moves(playable: int, threats: int) -> int:
    """Those after which the rival, who has these threats, cannot win at once."""
    forced = playable & threats
    return word(0) if popcount(forced) > 1 else (forced or playable) & ~(threats >> 1)


@inner
def _columns_of(rules: Record, cells: int) -> int:
    """The bottom cell of each column that holds any of the cells."""
    return int((cells + rules.board) >> rules.rows & rules.bottom)


@inner
def _follow_up(rules: Record, leader: int, follower: int, threats: int) -> int:
    """What the follower, who has these threats, gets by always dropping on top of the leader's last mark.

    Returns the most moves that it takes to win so, or _BITS if it only avoids losing, or 0 if not even that.
    These are Allis's claimeven and baseinverse. Columns with an odd number of vacant cells are paired, and a
    move in one is answered in the other. One without a partner must hold a threat that the follower reaches.
    """
    vacant = rules.board & ~(leader | follower)
    top, claimed = rules.bottom << rules.rows, vacant & rules.even_room
    odd = _playable(rules, leader | follower) & rules.even_room
    claimed ^= odd
    if popcount(odd) & 1:
        candidates = _columns_of(rules, threats & (top - odd) & ~rules.even_room)
        if not candidates:
            return 0
        foot = word(1) << lowest_bit(candidates)
        column = (foot << rules.rows) - foot
        claimed = claimed & ~column | vacant & column & ~rules.even_room
    ends = threats & claimed | top
    reached = (ends - rules.bottom) & ~ends & vacant
    if _has_line(rules, leader | reached & ~claimed):
        return 0
    if threats & claimed:
        return popcount(reached) + 2 - popcount(_columns_of(rules, threats & claimed))
    return popcount(vacant) if _has_line(rules, follower | claimed) else _BITS


@inner
def _promise(rules: Record, frame: Record, cell: int, threats: int) -> int:
    """Weights are tuned on the number of positions searched."""
    useful = threats & ~(frame.other_threats << 1)
    # The cells that fall to the mover if the board fills up.
    due = rules.even_room if popcount(rules.board ^ frame.taken) & 1 else ~rules.even_room
    spoils_own_threat = signed(frame.own_threats >> cell >> 1 & word(1))
    stacked = popcount(useful & useful >> 1)
    return int(
        rules.promise[cell]
        + 16 * (popcount(useful) + stacked)
        + 8 * popcount(useful & due)
        - 32 * spoils_own_threat
    )


@inner
def _goal(attacking: int, left: int) -> int:
    """What the mover wants, on one scale for the table: the higher, the easier."""
    return left if attacking else 2 * _BITS - left


@inner
def _expand(rules: Record, table: Array, frame: Record, attacking: int, left: int) -> int:
    """The answer if it takes no search. Otherwise OPEN, and the frame has the moves worth trying."""
    playable = _playable(rules, frame.taken)
    if left > 0 and playable & frame.own_threats:
        return YES
    moves = _safe_moves(playable, frame.other_threats)
    if not moves or left < 3:
        return YES if not attacking and (left < 2 or moves != 0) else NO
    frame.has_choice, frame.untried = popcount(moves) > 1, 0
    known = recall(table, frame.key, _goal(attacking, left)) if frame.has_choice else OPEN
    if known != OPEN:
        return known
    other, other_mirrored = frame.own ^ frame.taken, frame.own_mirrored ^ frame.taken_mirrored
    while moves:
        cell = lowest_bit(moves)
        move = word(1) << cell
        moves ^= move
        own, taken = frame.own | move, frame.taken | move
        threats = _threats(rules, own, taken)
        if not _safe_moves(_playable(rules, taken), threats):
            return YES
        if 0 < _follow_up(rules, other, own, threats) < (left if attacking else _BITS + 1):
            return YES
        # Adding the marks of one side to those of both gives each position a number of its own.
        key = spread(min(other + taken, other_mirrored + (frame.taken_mirrored | rules.mirrored[cell])))
        prefetch_bucket(table, key)
        frame.threats_after[cell], frame.key_after[cell] = threats, key
        ranked, place = _promise(rules, frame, cell, threats) * _BITS + _BITS - 1 - cell, frame.untried
        while place > 0 and frame.moves[place - 1] > ranked:
            frame.moves[place] = frame.moves[place - 1]
            place -= 1
        frame.moves[place] = ranked
        frame.untried += 1
    for index in range(frame.untried):  # Enhanced transposition cutoffs.
        if (
            recall(table, frame.key_after[~frame.moves[index] & _BITS - 1], _goal(1 - attacking, left - 1))
            == NO
        ):
            return YES
    return OPEN


@inner
def _play_next(rules: Record, frame: Record, child: Record) -> None:
    frame.untried -= 1
    cell = ~frame.moves[frame.untried] & _BITS - 1
    child.own, child.taken = frame.own ^ frame.taken, frame.taken | word(1) << cell
    child.own_mirrored = frame.own_mirrored ^ frame.taken_mirrored
    child.taken_mirrored = frame.taken_mirrored | rules.mirrored[cell]
    child.own_threats, child.other_threats = frame.other_threats & ~child.taken, frame.threats_after[cell]
    child.key = frame.key_after[cell]


@kernel
def prove(rules: Record, question: Record, frames: Array, table: Array, nodes: int) -> int:
    """Go on for `nodes` positions. Returns OPEN to be called again."""
    depth, root = question.depth, frames[0]
    if question.nodes == 0:
        root.own_threats = _threats(rules, root.own, root.taken)
        root.other_threats = _threats(rules, root.own ^ root.taken, root.taken)
        root.key = spread(min(root.own + root.taken, root.own_mirrored + root.taken_mirrored))
    for _ in range(nodes):
        frame = frames[depth]
        frame.nodes_before = question.nodes
        question.nodes += 1
        answer = _expand(rules, table, frame, question.attacking ^ depth & 1, question.left - depth)
        while answer != OPEN:
            if depth == 0:
                return answer
            depth -= 1
            frame, answer = frames[depth], YES if answer == NO else NO
            if answer == NO and frame.untried:
                break
            if frame.has_choice:
                goal = _goal(question.attacking ^ depth & 1, question.left - depth)
                remember(table, frame.key, goal, answer, question.nodes - frame.nodes_before)
        depth += 1
        _play_next(rules, frame, frames[depth])
    question.depth = depth
    return OPEN


@lru_cache(maxsize=16)
def _rules_for(game: Game) -> Record:
    rules, board = new_record(RULES), game.board
    height = board.rows + 1
    rules.k, rules.rows = min(board.k, _BITS), board.rows
    rules.bottom = bottom = sum(1 << height * column for column in range(board.columns))
    rules.board = bottom * (2**board.rows - 1)
    rules.even_room = bottom * sum(1 << row for row in range(board.rows - 1, -1, -2))
    # A shift by 64 or more is undefined, and one by 63 already leaves nothing on the board.
    rules.shifts = np.minimum(np.outer(range(_BITS), (1, height, height + 1, height - 1)), _BITS - 1)
    for cell in board.cells:
        column, row = _place(game, cell)
        rules.mirrored[column * height + row] = 1 << (board.columns - 1 - column) * height + row
        rules.promise[column * height + row] = 2 * sum(cell in line for line in board.lines) + row
    return rules


def _place(game: Game, cell: int) -> tuple[int, int]:
    """Its column, and its row counted from the bottom."""
    row, column = divmod(cell, game.board.columns)
    return column, game.board.rows - 1 - row


class GravityProver:
    """A prover of forced wins in the games that it `suits`."""

    def __init__(self, game: Game, megabytes: float) -> None:
        self._game, self._rules, self._table = game, _rules_for(game), Transpositions(megabytes)

    @staticmethod
    @lru_cache(maxsize=16)
    def suits(game: BaseGame) -> bool:
        if not (isinstance(game, DeclaredGame) and game.definition.gravity):
            return False
        columns, rows, *layers = game.definition.size
        return (
            not layers and columns * (rows + 1) <= _BITS and set(game.definition.parameters()) <= _PLAIN_KEYS
        )

    def wins(self, position: Position, attacker: int, within: int | None) -> Work[bool]:
        rules, attacking = self._rules, attacker == position.to_move
        limits = position.cells.count(EMPTY), position.moves_left, within
        left = min(limit for limit in limits if limit is not None)
        left -= (left + attacking) % 2  # The winning move is the attacker's own.
        frames = np.empty(max(left, 1), FRAME)
        root = frames[0]
        root["own"], root["own_mirrored"] = self._bitboards(position, MARKS[position.to_move])
        root["taken"], root["taken_mirrored"] = self._bitboards(position, MARKS)
        question = np.array([(attacking, left, 0, 0)], QUESTION)[0]
        answer = yield from self._table.search(partial(prove, rules, question, frames), _LARGEST_SLICE)
        return (answer == YES) == attacking

    def _bitboards(self, position: Position, marks: Container[str]) -> tuple[int, int]:
        """The cells that hold these marks, and their mirror image."""
        height, last = self._game.board.rows + 1, self._game.board.columns - 1
        places = [_place(self._game, cell) for cell, mark in enumerate(position.cells) if mark in marks]
        return (
            sum(1 << column * height + row for column, row in places),
            sum(1 << (last - column) * height + row for column, row in places),
        )
