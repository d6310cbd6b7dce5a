"""Monte Carlo tree search over the tables: UCT, one uniformly random playout a simulation.

The tree holds only moves that survive sifting, admits them in order of promise, and backs up proven wins.
"""

import math

import numpy as np

from crosstable.games.grid.soundness import MAX_MOVES
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.search.compiled.board import (
    DRAW,
    EITHER,
    ONE_CELL,
    OWN,
    PLACE,
    UNFINISHED,
    close_cell,
    list_moves,
    play,
)
from crosstable.search.compiled.jit import Array, Record, inner, kernel, record_layout, signed, unsigned
from crosstable.search.compiled.tables import tables_for
from crosstable.search.compiled.tactics import MOVE_MASK, WINS_NOW, rank, sift
from crosstable.search.work import EXPLORATION

NODE = record_layout(
    mean=np.float32,  # Of the rewards to the player who made the move: 1 a win, 0.5 a draw.
    doubt=np.float32,  # 1 / sqrt(visits)
    visits=np.int32,
    move=np.int32,
    first_child=np.int32,
    children=np.int16,
    result=np.int16,  # Once proven.
)
TREE = record_layout(random=np.uint64, size=np.int64, moves_left=np.int64)
_UNTRIED = 1e6
# By visits. Most nodes have few, and the logarithm was the slowest step in choosing a child.
_CURIOSITY = (EXPLORATION * np.sqrt(np.log(np.arange(1, 4097)))).astype(np.float32)


@inner
def _below(tree: Record, bound: int) -> int:
    """A random number under the bound, from the high bits of Knuth's 64-bit linear generator."""
    tree.random = tree.random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(signed((tree.random >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32)))


@inner
def _fill_at_random(rules: Record, state: Record, tree: Record, moves_left: int) -> int:
    """The playout where marks stay put. It keeps only what it needs of the state, and spoils the rest."""
    mover = signed(state.to_move)
    for _ in range(moves_left):
        if state.open_count == 0:
            return int(rules.stuck_winner[mover])
        cell = state.open_cells[unsigned(_below(tree, state.open_count))]
        symbol = mover if rules.symbols == OWN else _below(tree, 2) if rules.symbols == EITHER else 0
        close_cell(rules, state, cell)
        for index in range(rules.lines_from[cell], rules.lines_from[cell + 1]):
            lacking = state.lacking[symbol & 1, rules.lines[index]] - ONE_CELL
            if lacking < ONE_CELL:
                return int(rules.line_winner[mover])
            state.lacking[symbol & 1, rules.lines[index]] = lacking
        mover = 1 - mover
    return DRAW


@inner
def _play_out(rules: Record, state: Record, tree: Record, moves: Array, moves_left: int) -> int:
    if rules.then == PLACE and not rules.nested:
        return _fill_at_random(rules, state, tree, moves_left)
    for _ in range(moves_left):
        count = list_moves(rules, state, moves)
        if count == 0:
            return int(rules.stuck_winner[state.to_move])
        result = play(rules, state, moves[_below(tree, count)])
        if result != UNFINISHED:
            return result
    return DRAW


@inner
def _expand(
    rules: Record, state: Record, tree: Record, nodes: Array, node: Record, moves: Array, moves_left: int
) -> None:
    """Give the node its children, or its result if a glance shows it. Even then it has a move to play."""
    count = list_moves(rules, state, moves) if moves_left else 0
    if count == 0:
        node.result = rules.stuck_winner[state.to_move] if moves_left else DRAW
        return
    for index in range(1, count):
        other = _below(tree, index + 1)
        moves[index], moves[other] = moves[other], moves[index]
    count = sift(rules, state, moves, count, moves_left)
    if count <= 0:
        node.result = state.to_move if count == WINS_NOW else 1 - state.to_move
        count = 1
    rank(rules, state, moves, count)
    node.first_child, node.children = tree.size, count
    for index in range(count):
        child = nodes[tree.size + index]
        child.mean, child.doubt, child.visits = _UNTRIED, 0, 0
        child.move, child.children, child.result = moves[index] & MOVE_MASK, 0, UNFINISHED
    tree.size += count


@inner
def _select(rules: Record, nodes: Array, node: Record, mover: int) -> int:
    """The child to try next. Settles the node instead, if its children's results decide it."""
    visits = np.float32(node.visits + 1)
    if node.visits < len(_CURIOSITY):
        curiosity = _CURIOSITY[unsigned(node.visits)]
    else:
        curiosity = np.float32(EXPLORATION) * math.sqrt(math.log(visits))
    width = 6 + int(math.sqrt(visits)) // 4 if rules.line_worth > 0 else node.children
    best, best_score = unsigned(0), np.float32(-1)
    for index in range(unsigned(node.first_child), unsigned(node.first_child + node.children)):
        child = nodes[index]
        if child.result == mover:
            node.result = mover
            break
        if child.result != 1 - mover:
            score = child.mean + curiosity * child.doubt
            if score > best_score:
                best, best_score = index, score
            width -= 1
            if width == 0:
                break
    if best == 0 and node.result == UNFINISHED:
        node.result = 1 - mover
    return int(best)


@inner
def _restore(rules: Record, state: Record, root: Record) -> None:
    state.to_move, state.ply, state.open_count = root.to_move, root.ply, root.open_count
    for cell in range(rules.cell_count):
        state.open_cells[cell], state.slot[cell] = root.open_cells[cell], root.slot[cell]
        state.held[cell] = root.held[cell]
        state.threats[0, cell], state.threats[1, cell] = root.threats[0, cell], root.threats[1, cell]
    for line in range(rules.line_count):
        state.lacking[0, line], state.lacking[1, line] = root.lacking[0, line], root.lacking[1, line]


@kernel
def _simulate(
    rules: Record,
    root: Record,
    state: Record,
    tree: Record,
    nodes: Array,
    path: Array,
    moves: Array,
    simulations: int,
) -> None:
    for _ in range(simulations):
        if nodes[0].result != UNFINISHED:
            return
        _restore(rules, state, root)
        node, depth = nodes[0], 0
        while node.result == UNFINISHED:
            if node.children == 0:
                # The more children it would have, the longer a node waits, which saves memory and time.
                ripe = depth == 0 or node.visits > 2 + state.open_count // 4
                if not ripe or tree.size + len(moves) > len(nodes):
                    break
                _expand(rules, state, tree, nodes, node, moves, tree.moves_left - depth)
                continue
            chosen = _select(rules, nodes, node, state.to_move)
            if node.result == UNFINISHED:
                depth += 1
                node, path[depth] = nodes[chosen], chosen
                play(rules, state, signed(node.move))  # No move that survived sifting completes a line.
        result = signed(node.result)
        if result == UNFINISHED:
            result = _play_out(rules, state, tree, moves, tree.moves_left - depth)
        for level in range(depth + 1):
            node, mover = nodes[path[level]], (root.to_move + level + 1) & 1
            reward = np.float32(0.5 if result == DRAW else result == mover)
            node.visits += 1
            share = np.float32(1) / np.float32(node.visits)
            node.mean = reward if node.visits == 1 else node.mean + (reward - node.mean) * share
            node.doubt = math.sqrt(share)


class CompiledTree:
    def __init__(self, position: Position, seed: int, megabytes: float) -> None:
        self._tables = tables = tables_for(position.game)
        self._mover = position.to_move
        self._root, self._state = tables.state(position), tables.state(position)
        self._tree = np.array([(seed, 1, position.moves_left or MAX_MOVES)], TREE)[0]
        self._nodes = np.empty(max(int(megabytes * 1e6) // NODE.itemsize, tables.most_moves + 1), NODE)
        self._nodes[0] = (0, 0, 0, 0, 0, 0, UNFINISHED)
        self._path = np.zeros(MAX_MOVES + 1, np.uint32)
        self._moves = np.empty(tables.most_moves, np.int64)

    @property
    def simulations(self) -> int:
        return int(self._nodes[0]["visits"])

    @property
    def decided(self) -> bool:
        root = self._nodes[0]
        return bool(root["result"] != UNFINISHED or root["children"] == 1)

    def grow(self, simulations: int) -> None:
        rules, tree = self._tables.rules, self._tree
        _simulate(rules, self._root, self._state, tree, self._nodes, self._path, self._moves, simulations)

    def best_move(self) -> Move:
        children = self._nodes[1 : 1 + self._nodes[0]["children"]]
        proof = (children["result"] == self._mover).astype(int) - (children["result"] == 1 - self._mover)
        best = np.lexsort((children["mean"], children["visits"], proof))[-1]
        return self._tables.written(int(children["move"][best]))
