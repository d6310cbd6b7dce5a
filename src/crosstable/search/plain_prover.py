"""The prover for coded games. It knows only the `Position` interface, so it is also the reference."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from crosstable.games.grid.soundness import MAX_MOVES
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.search.work import Work, footprint, stall

_MOVES_A_SLICE = 100


class PlainProver:
    """A prover of forced wins in any game, in plain Python."""

    def __init__(self, megabytes: float) -> None:
        self._capacity = self._room = 0.75 * megabytes * 1e6
        # Depth n of the stack may hold 1/n of this, which adds up to less than the remaining quarter.
        self._stack_share = megabytes * 1e6 / 32
        # By position and attacker: the most moves known to be too few, and the fewest known to be enough.
        self._bounds: dict[tuple[Position, int], tuple[float, float | None]] = {}
        # Moves that often settled a position are tried first.
        self._settled: Counter[tuple[int, Move]] = Counter()

    def wins(self, position: Position, attacker: int, within: int | None) -> Work[bool]:
        stack: list[tuple[Position, Iterator[tuple[Move, Position]]]] = []
        line: list[Move] = []
        limit, effort = inf if within is None else within, 0
        while True:
            answer = self._recall(position, attacker, limit - len(stack))
            if answer is None:
                if len(stack) > MAX_MOVES:
                    yield from stall()
                stack.append((position, self._children(position, len(stack) + 1)))
                line.append(-1)
                effort += len(position.legal_moves)
            while True:
                if not stack:
                    return bool(answer)
                parent, children = stack[-1]
                if answer == (parent.to_move == attacker):
                    self._settled[parent.to_move, line[-1]] += 1
                elif child := next(children, None):
                    line[-1], position = child
                    break
                stack.pop()
                line.pop()
                self._remember(parent, attacker, limit - len(stack), bool(answer))
            if effort >= _MOVES_A_SLICE:
                effort = 0
                yield

    def _children(self, position: Position, depth: int) -> Iterator[tuple[Move, Position]]:
        """Only a move that wins at once, if there is one. Children that do not fit are played again later."""
        mover, children = position.to_move, []
        moves = sorted(position.legal_moves, key=lambda move: -self._settled[mover, move])
        they_fit = len(moves) * footprint(position) <= self._stack_share / depth
        for move in moves:
            child = position.play(move)
            if child.outcome and child.outcome.winner == mover:
                return iter([(move, child)])
            if they_fit:
                children.append((move, child))
        return iter(children) if they_fit else ((move, position.play(move)) for move in moves)

    def _recall(self, position: Position, attacker: int, within: float) -> bool | None:
        if position.outcome:
            return position.outcome.winner == attacker
        too_few, enough = self._bounds.get((position, attacker), (0, None))
        if enough is not None and within >= enough:
            return True
        return False if within <= too_few else None

    def _remember(self, position: Position, attacker: int, within: float, wins: bool) -> None:
        if self._room <= 0:
            self._bounds.clear()
            self._room = self._capacity
        known = self._bounds.get((position, attacker))
        if known is None:
            self._room -= footprint(position)
        too_few, enough = known or (0, None)
        self._bounds[position, attacker] = (too_few, within) if wins else (within, enough)
