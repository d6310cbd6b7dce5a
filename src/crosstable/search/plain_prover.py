"""The prover for coded games. It knows only the `Position` interface, so it is also the reference."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from crosstable.games.grid.soundness import MAX_MOVES
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.search.work import Work, stall

_MOVES_A_SLICE = 100
_BYTES_AN_ENTRY = 900


class PlainProver:
    def __init__(self, megabytes: float) -> None:
        self._capacity = megabytes * 1e6 / _BYTES_AN_ENTRY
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
                stack.append((position, self._children(position)))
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

    def _children(self, position: Position) -> Iterator[tuple[Move, Position]]:
        mover, children = position.to_move, []
        for move in sorted(position.legal_moves, key=lambda move: -self._settled[mover, move]):
            child = position.play(move)
            if child.outcome and child.outcome.winner == mover:
                return iter([(move, child)])
            children.append((move, child))
        return iter(children)

    def _recall(self, position: Position, attacker: int, within: float) -> bool | None:
        if position.outcome:
            return position.outcome.winner == attacker
        too_few, enough = self._bounds.get((position, attacker), (0, None))
        if enough is not None and within >= enough:
            return True
        return False if within <= too_few else None

    def _remember(self, position: Position, attacker: int, within: float, wins: bool) -> None:
        if len(self._bounds) >= self._capacity:
            self._bounds.clear()
        too_few, enough = self._bounds.get((position, attacker), (0, None))
        self._bounds[position, attacker] = (too_few, within) if wins else (within, enough)
