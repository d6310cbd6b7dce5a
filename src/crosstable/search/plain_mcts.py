"""Monte Carlo tree search for coded games, through the `Position` interface alone."""

from dataclasses import dataclass, field
from math import log, sqrt
from random import Random

from crosstable.games.grid.soundness import MAX_MOVES
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.search.work import EXPLORATION, footprint


@dataclass(slots=True)
class _Node:
    position: Position
    winner: int | None = None  # Once proven.
    visits: int = 0
    first_score: float = 0.0  # Summed over the visits: 1 when seat 0 won, 0.5 for a draw.
    children: dict[Move, "_Node"] = field(default_factory=dict)

    def mean(self, seat: int) -> float:
        mean = self.first_score / self.visits if self.visits else 0.5
        return 1 - mean if seat else mean


class PlainTree:
    """A tree search over any game, in plain Python."""

    def __init__(self, position: Position, seed: int, megabytes: float) -> None:
        self._random = Random(seed).random
        self._room = megabytes * 1e6
        self._root = _Node(position)
        self._expand(self._root)

    @property
    def simulations(self) -> int:
        return self._root.visits

    @property
    def decided(self) -> bool:
        return self._root.winner is not None or len(self._root.children) == 1

    def grow(self, simulations: int) -> None:
        for _ in range(simulations):
            path = [node := self._root]
            while node.winner is None and not node.position.outcome:
                if not node.children:
                    if not node.visits or self._room <= 0:
                        break
                    self._expand(node)
                if child := self._select(node):
                    path.append(node := child)
            winner = self._play_out(node.position) if node.winner is None else node.winner
            for node in path:
                node.visits += 1
                node.first_score += 0.5 if winner is None else 1 - winner

    def best_move(self) -> Move:
        mover, children = self._root.position.to_move, self._root.children

        def merit(move: Move) -> tuple[bool, bool, int, float]:
            child = children[move]
            return child.winner == mover, child.winner is None, child.visits, child.mean(mover)

        return max(children, key=merit)

    def _expand(self, node: _Node) -> None:
        for move in sorted(node.position.legal_moves, key=lambda _: self._random()):
            after = node.position.play(move)
            child = _Node(after, after.outcome.winner if after.outcome else None)
            if child.winner == node.position.to_move:
                node.children = {move: child}
                break
            node.children[move] = child
        self._room -= sum(footprint(child.position) for child in node.children.values())

    def _select(self, node: _Node) -> _Node | None:
        """The child to try next. Settles the node instead, if its children's results decide it."""
        mover = node.position.to_move
        hopeful = [child for child in node.children.values() if child.winner != 1 - mover]
        if not hopeful or any(child.winner == mover for child in hopeful):
            node.winner = mover if hopeful else 1 - mover
            return None
        curiosity = EXPLORATION * sqrt(log(node.visits + 1))
        return max(hopeful, key=lambda c: c.mean(mover) + curiosity / sqrt(c.visits or 1e-12))

    def _play_out(self, position: Position) -> int | None:
        for _ in range(MAX_MOVES):  # A coded game might never end.
            if position.outcome:
                return position.outcome.winner
            moves = position.legal_moves
            position = position.play(moves[int(self._random() * len(moves))])
        return None
