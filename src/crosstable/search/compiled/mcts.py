"""Monte Carlo tree search over the tables: UCT, one random playout a simulation.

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
    NO_CELL,
    ONE_CELL,
    OWN,
    PLACE,
    UNFINISHED,
    can_swap,
    cell_of,
    close_cell,
    judge_runs,
    list_moves,
    play,
)
from crosstable.search.compiled.jit import (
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
from crosstable.search.compiled.tables import tables_for
from crosstable.search.compiled.tactics import MOVE_MASK, WINS_NOW, rank, sift, wins_at
from crosstable.search.work import EXPLORATION

NODE = record_layout(
    mean=np.float32,  # Of the rewards to the player who made the move: 1 a win, 0.5 a draw.
    doubt=np.float32,  # 1 / sqrt(visits)
    visits=np.int32,
    move=np.int32,
    first_child=np.int32,
    children=np.int16,
    result=np.int8,  # Once proven.
    mover=np.int8,  # Who made the move.
)
TREE = record_layout(random=np.uint64, size=np.int64, moves_left=np.int64)
_UNTRIED = 1e6
_REDRAWS = 4
# By visits. Most nodes have few, and the logarithm was the slowest step in choosing a child.
_CURIOSITY = (EXPLORATION * np.sqrt(np.log(np.arange(1, 4097)))).astype(np.float32)


@inner
def _below(tree: Record, bound: int) -> int:
    """A random number under the bound, from the high bits of Knuth's 64-bit linear generator."""
    tree.random = tree.random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(signed((tree.random >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32)))


@inner
def _next_symbol(symbols: int, tree: Record, mover: int) -> int:
    return mover if symbols == OWN else _below(tree, 2) if symbols == EITHER else 0


@inner
def _fill(rules: Record, state: Record, cell: int, symbol: int) -> bool:
    """Whether the mark makes a line. It keeps only what `_fill_at_random` needs, and spoils the rest."""
    close_cell(rules, state, cell)
    if rules.masks_a_cell:
        marks, made = state.marks[symbol & 1], False
        for index in range(rules.masks_a_cell):  # As many for every cell, so the loop's end is predictable.
            made |= rules.masks[cell, index] & ~marks == 0
        state.marks[symbol & 1] = marks | word(1) << cell
        return made
    for index in range(rules.lines_from[cell], rules.lines_from[cell + 1]):
        lacking = state.lacking[symbol & 1, rules.lines[index]] - ONE_CELL
        if lacking < ONE_CELL:
            return True
        state.lacking[symbol & 1, rules.lines[index]] = lacking
    return False


@inner
def _fill_at_random(rules: Record, state: Record, tree: Record, mover: int, moves_left: int) -> int:
    """The playout of the simplest games."""
    for _ in range(moves_left):
        if state.open_count == 0:
            return int(rules.stuck_winner[mover])
        cell = signed(state.open_cells[unsigned(_below(tree, state.open_count))])
        if _fill(rules, state, cell, signed(_next_symbol(rules.symbols, tree, mover))):
            return int(rules.line_winner[mover])
        mover = 1 - mover
    return DRAW


@inner
def _wary_cell(rules: Record, state: Record, tree: Record, cell: int) -> int:
    """A cell that wins, or else blocks, or else probably makes no losing run.

    With a `losing_k`, uniform playouts end in a needless losing run, and so say nothing about the position.
    """
    mover, block = signed(state.to_move), signed(-1)
    for slot in range(state.open_count):
        other = signed(state.open_cells[slot])
        if wins_at(rules, state, other, mover):
            return other
        if wins_at(rules, state, other, 1 - mover):
            block = other
    if block >= 0:
        return block
    for _ in range(_REDRAWS):
        if judge_runs(rules, state, cell, mover, mover) == UNFINISHED:
            break
        cell = signed(state.open_cells[unsigned(_below(tree, state.open_count))])
    return cell


@inner
def _play_out(rules: Record, state: Record, tree: Record, moves: Array, moves_left: int) -> int:
    placing = rules.then == PLACE and not rules.nested
    for _ in range(moves_left):
        if placing and state.open_count and not can_swap(rules, state):  # Quicker than listing the moves.
            cell = signed(state.open_cells[unsigned(_below(tree, state.open_count))])
            if rules.counts_runs and rules.racing and rules.losing_k != NO_CELL:
                cell = _wary_cell(rules, state, tree, cell)
            move = cell << 1 | _next_symbol(rules.symbols, tree, signed(state.to_move))
        else:
            count = list_moves(rules, state, moves)
            if count == 0:
                return int(rules.stuck_winner[state.to_move])
            move = moves[unsigned(_below(tree, count))]
        result = play(rules, state, move)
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
        child.mean, child.doubt, child.visits, child.mover = _UNTRIED, 0, 0, state.to_move
        child.move, child.children, child.result = moves[index] & MOVE_MASK, 0, UNFINISHED
    tree.size += count


@inner
def _select(rules: Record, nodes: Array, node: Record) -> int:
    """The child to try next. Settles the node instead, if its children's results decide it."""
    first = nodes[unsigned(node.first_child)]
    if node.children == 1 and first.result >= DRAW:
        return unsigned(node.first_child)
    mover, visits = first.mover, np.float32(node.visits + 1)
    if node.visits < len(_CURIOSITY):
        curiosity = _CURIOSITY[unsigned(node.visits)]
    else:
        curiosity = np.float32(EXPLORATION) * math.sqrt(math.log(visits))
    width = 6 + int(math.sqrt(visits)) // 4 if node.children > 6 and rules.line_worth > 0 else node.children
    best, best_score = unsigned(0), np.float32(-1)
    for index in range(unsigned(node.first_child), unsigned(node.first_child + node.children)):
        child = nodes[index]
        if child.result >= DRAW:
            score = child.mean + curiosity * child.doubt
            if score > best_score:
                best, best_score = index, score
            width -= 1
            if width == 0:
                break
        elif child.result == mover:
            node.result = mover
            break
    if best == 0 and node.result == UNFINISHED:
        node.result = 1 - mover
    return int(best)


@inner
def _restore(rules: Record, state: Record, root: Record, lines: int) -> None:
    """As much as `_fill` changes."""
    state.open_count, state.marks[0], state.marks[1] = root.open_count, root.marks[0], root.marks[1]
    for cell in range(rules.cell_count):
        state.open_cells[cell], state.slot[cell] = root.open_cells[cell], root.slot[cell]
    for line in range(lines):
        state.lacking[0, line], state.lacking[1, line] = root.lacking[0, line], root.lacking[1, line]


@inner
def _refill(rules: Record, state: Record, root: Record, nodes: Array, path: Array, depth: int) -> None:
    """Make the path's moves, for `_fill_at_random` only."""
    _restore(rules, state, root, 0 if rules.masks_a_cell else rules.line_count)
    for level in range(1, depth + 1):
        move = signed(nodes[path[level]].move)
        _fill(rules, state, cell_of(move), move & 1)


@rare
def _replay(rules: Record, state: Record, root: Record, nodes: Array, path: Array, depth: int) -> None:
    _restore(rules, state, root, rules.line_count)
    state.to_move, state.ply, state.swaps = root.to_move, root.ply, root.swaps
    for cell in range(rules.cell_count):
        state.held[cell] = root.held[cell]
        state.threats[0, cell], state.threats[1, cell] = root.threats[0, cell], root.threats[1, cell]
    for level in range(1, depth + 1):
        play(rules, state, signed(nodes[path[level]].move))  # No move that survived sifting ends the game.


@kernel
def simulate(
    rules: Record,
    root: Record,
    state: Record,
    tree: Record,
    nodes: Array,
    path: Array,
    moves: Array,
    simulations: int,
) -> None:
    """The descent makes no moves, since only expanding a node or playing out from it needs the board."""
    placing = rules.then == PLACE and not rules.nested
    simplest = placing and rules.alternating and not rules.counts_runs and root.ply > rules.swap_ply
    for _ in range(simulations):
        if nodes[0].result != UNFINISHED:
            return
        node, depth = nodes[0], signed(0)
        while node.result == UNFINISHED:
            if node.children == 0:
                if simplest:
                    _refill(rules, state, root, nodes, path, depth)
                else:
                    _replay(rules, state, root, nodes, path, depth)
                # The more children it would have, the longer a node waits, which saves memory and time.
                ripe = depth == 0 or node.visits > 2 + state.open_count // 4
                if not ripe or tree.size + len(moves) > len(nodes):
                    break
                if simplest:
                    _replay(rules, state, root, nodes, path, depth)
                _expand(rules, state, tree, nodes, node, moves, tree.moves_left - depth)
                continue
            chosen = _select(rules, nodes, node)
            if node.result == UNFINISHED:
                depth += 1
                node, path[depth] = nodes[chosen], chosen
        result = signed(node.result)
        if result == UNFINISHED and simplest:
            result = _fill_at_random(rules, state, tree, root.to_move ^ depth & 1, tree.moves_left - depth)
        elif result == UNFINISHED:
            result = _play_out(rules, state, tree, moves, tree.moves_left - depth)
        for level in range(depth + 1):
            node = nodes[path[level]]
            reward = np.float32(0.5 if result == DRAW else result == node.mover)
            node.visits += 1
            share = np.float32(1) / np.float32(node.visits)
            node.mean = reward if node.visits == 1 else node.mean + (reward - node.mean) * share
            node.doubt = math.sqrt(share)


class CompiledTree:
    """A tree search over a declared game, in compiled code."""

    def __init__(self, position: Position, seed: int, megabytes: float) -> None:
        self._tables = tables = tables_for(position.game)
        self._mover = position.to_move
        self._root, self._state = tables.state(position), tables.state(position)
        self._tree = np.array([(seed, 1, position.moves_left or MAX_MOVES)], TREE)[0]
        self.nodes = np.empty(max(int(megabytes * 1e6) // NODE.itemsize, tables.most_moves + 1), NODE)
        self.nodes[0] = (0, 0, 0, 0, 0, 0, UNFINISHED, 0)
        self._path = np.zeros(MAX_MOVES + 1, np.uint32)
        self._moves = np.empty(tables.most_moves, np.int64)

    @property
    def simulations(self) -> int:
        return int(self.nodes[0]["visits"])

    @property
    def decided(self) -> bool:
        root = self.nodes[0]
        return bool(root["result"] != UNFINISHED or root["children"] == 1)

    def grow(self, simulations: int) -> None:
        rules, tree = self._tables.rules, self._tree
        simulate(rules, self._root, self._state, tree, self.nodes, self._path, self._moves, simulations)

    def best_move(self) -> Move:
        children = self.nodes[1 : 1 + self.nodes[0]["children"]]
        proof = (children["result"] == self._mover).astype(int) - (children["result"] == 1 - self._mover)
        best = np.lexsort((children["mean"], children["visits"], proof))[-1]
        return self._tables.written(int(children["move"][best]))
