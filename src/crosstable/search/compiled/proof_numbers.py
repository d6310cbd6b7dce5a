"""Proves long wins in games like Qubic: proof-number search over quiet moves, then threat sequences.

Allis proved Qubic in much this way. It tries only some of the attacker's moves, so it can prove a win but
never that there is none. Alpha-beta therefore runs beside it.
"""

from dataclasses import dataclass
from math import inf
from operator import attrgetter

import numpy as np

from crosstable.games.base import BaseGame
from crosstable.games.board import EMPTY
from crosstable.games.game import Game
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.position import MARKS, Position
from crosstable.search.compiled.jit import new_record, word
from crosstable.search.compiled.keys import board_symmetries
from crosstable.search.compiled.prover import CompiledProver
from crosstable.search.compiled.symmetry import scramble
from crosstable.search.compiled.tables import tables_for
from crosstable.search.compiled.threats import (
    MOST_CELLS,
    WORKSPACE,
    defences,
    lead,
    quiet_moves,
    winning_zone,
)
from crosstable.search.work import Work, give_up_after, race, stall

_PLAIN_KEYS = {"size", "k", "grid", "wrap", "blocked", "extra_lines", "start_x", "start_o"}
_FEWEST_CELLS = 40  # On smaller boards alpha-beta alone is quicker, and its keys are exact.
_MOST_SYMMETRIES = 192
_NODE_BYTES = 300
_SLICE = 15_000  # Positions of threat sequences.
_NODE_WORK = 50  # Making a node takes as long as so many of those.

# These guide the search, and no proof depends on them. They were tuned on Qubic.
_COST_OF_A_MOVE = 1.5  # Favours short proofs.
_WORTH_OF_A_LEAD = 1.1  # Each point of `lead` divides an estimate by this.
_LARGEST_LEAD = 200  # So that an estimate is never rounded to 0.
_LEAD_OF_THE_MOVE = 8
_PERSISTENCE = 4  # A move is pursued until it looks this many times as costly as the next best.
_FAVOURITES_SHARES = 3  # Of the time, for the side that is ahead. Alpha-beta has one.
_UNDERDOGS_SLICES = 200

_cost = attrgetter("cost")


@dataclass(slots=True)
class _Node:
    """A position, with an estimate of the work to prove it: 0 once proven, and infinite once given up."""

    attacker: int
    defender: int
    moves: int
    cost: float
    children: "list[_Node] | None" = None


class ThreatProver:
    """A prover for games in which players take turns to put one mark anywhere, and a line wins."""

    @staticmethod
    def suits(game: BaseGame) -> bool:
        return (
            isinstance(game, DeclaredGame)
            and set(game.definition.parameters()) <= _PLAIN_KEYS
            and _FEWEST_CELLS <= game.board.empty.count(EMPTY) <= MOST_CELLS
        )

    def __init__(self, game: Game, megabytes: float) -> None:
        tables = tables_for(game)
        self._alpha_beta = CompiledProver(game, megabytes / 2)
        self._most_nodes = megabytes / 2 * 1e6 / _NODE_BYTES
        self._nodes: dict[int, _Node] = {}
        self._cells = sorted(tables.usable)
        bits = {cell: 1 << bit for bit, cell in enumerate(self._cells)}
        self._lines = np.array([sum(map(bits.__getitem__, line)) for line in tables.lines], np.uint64)
        self._space = new_record(WORKSPACE)
        self._space.board = sum(bits.values())
        # A position's key is the least, over the symmetries, of the sum of its marks' weights.
        images = np.transpose(board_symmetries(tables, _MOST_SYMMETRIES))[self._cells]
        self._attacker_weights, self._defender_weights = scramble(2 * images), scramble(2 * images + 1)

    def wins(self, position: Position, attacker: int, within: int | None) -> Work[bool]:
        exact = self._alpha_beta.wins(position, attacker, within)
        if within is not None or position.moves_left is not None:  # Threat sequences count no moves.
            return exact
        if len(self._nodes) > self._most_nodes:
            self._nodes.clear()
        proofs = [self.prove_win(position, attacker), _negated(self.prove_win(position, 1 - attacker))]
        ahead = lead(self._lines, self._space, *map(word, self._bitboards(position, attacker)))
        ahead += _LEAD_OF_THE_MOVE if position.to_move == attacker else -_LEAD_OF_THE_MOVE
        favourite, underdog = proofs if ahead > 0 else proofs[::-1]
        return race(exact, *[favourite] * _FAVOURITES_SHARES, _briefly(underdog))

    def prove_win(self, position: Position, seat: int) -> Work[bool]:
        """Returns True once it has proven that the seat wins. If it cannot, it never ends."""
        attacker, defender = self._bitboards(position, seat)
        attacking = position.to_move == seat
        if attacking and winning_zone(self._lines, self._space, word(attacker), word(defender)):
            return True
        root = self._new_node(attacker, defender, attacking)
        yield from self._search(root, attacking, inf)
        if root.cost:
            yield from stall()
        return True

    def _bitboards(self, position: Position, seat: int) -> list[int]:
        """The seat's marks, and the other's."""
        return [
            sum(1 << bit for bit, cell in enumerate(self._cells) if position.cells[cell] == mark)
            for mark in (MARKS[seat], MARKS[1 - seat])
        ]

    def _search(self, node: _Node, attacking: bool, limit: float) -> Work[None]:
        """Works on the node until it is proven, or given up, or its cost passes the limit."""
        if node.children is None and 0 < node.cost < inf:
            node.children = yield from self._children(node, attacking)
        while (children := node.children) is not None:
            children.sort(key=_cost)
            if attacking:
                best, second, *_ = (*map(_cost, children[:2]), inf, inf)
                node.cost = best * _COST_OF_A_MOVE
            else:
                node.cost = sum(map(_cost, children))
            if node.cost in (0, inf) or node.cost > limit:
                return
            # The defender's hardest move comes first, since it is the likeliest to refute the attack.
            child = children[0 if attacking else -1]
            if attacking:
                child_limit = min(limit / _COST_OF_A_MOVE, second * _PERSISTENCE)
            else:
                child_limit = limit - node.cost + child.cost
            yield from self._search(child, not attacking, max(child_limit, child.cost))  # Despite rounding.

    def _children(self, node: _Node, attacking: bool) -> Work[list[_Node]]:
        if len(self._nodes) > self._most_nodes:
            yield from stall()
        moves = _bits(node.moves)
        keys = self._attacker_weights[_bits(node.attacker)].sum(0) + word(attacking)
        keys += self._defender_weights[_bits(node.defender)].sum(0)
        keys = keys + (self._attacker_weights if attacking else self._defender_weights)[moves]
        children = {}
        for move, key in zip(moves, keys.min(1).tolist(), strict=True):
            if key not in self._nodes:
                placed = (1 << move, 0) if attacking else (0, 1 << move)
                marks = node.attacker | placed[0], node.defender | placed[1]
                self._nodes[key] = self._new_node(*marks, not attacking)
            children[key] = child = self._nodes[key]
            self._space.positions += _NODE_WORK
            if self._space.positions > _SLICE:
                self._space.positions = 0
                yield
            if attacking and child.cost == 0:
                break
        return list(children.values())

    def _new_node(self, attacker: int, defender: int, attacking: bool) -> _Node:
        board, marks = (self._lines, self._space), (word(attacker), word(defender))
        if attacking:
            moves, cost = quiet_moves(*board, *marks), 1
        elif attacker | defender == self._space.board or winning_zone(*board, *marks[::-1]):
            return _Node(attacker, defender, 0, inf)
        else:
            moves = defences(*board, *marks)
            cost = moves.bit_count()
        ahead = lead(*board, *marks) + _LEAD_OF_THE_MOVE * attacking
        ahead = max(-_LARGEST_LEAD, min(ahead, _LARGEST_LEAD))
        return _Node(attacker, defender, moves, cost / _WORTH_OF_A_LEAD**ahead)


def _negated(work: Work[bool]) -> Work[bool]:
    return not (yield from work)


def _briefly(work: Work[bool]) -> Work[bool]:
    """A hopeless attack would otherwise fill the memory that the other side's proof needs."""
    answer = yield from race(work, give_up_after(_UNDERDOGS_SLICES))
    if answer is None:
        yield from stall()
    return bool(answer)


def _bits(bitboard: int) -> list[int]:
    return [bit for bit in range(bitboard.bit_length()) if bitboard >> bit & 1]
