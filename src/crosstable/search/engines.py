"""Chooses between the compiled searches and the plain ones. Only the former import Numba."""

from typing import Protocol

from crosstable.games.coded import ultimate
from crosstable.games.game import Game
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.search.plain_mcts import PlainTree
from crosstable.search.plain_prover import PlainProver
from crosstable.search.work import Work


class Prover(Protocol):
    def wins(self, position: Position, attacker: int, within: int | None) -> Work[bool]:
        """Whether the attacker can force a win in an unfinished game, in at most so many moves by both."""


class Tree(Protocol):
    @property
    def simulations(self) -> int: ...

    @property
    def decided(self) -> bool:
        """Whether more simulations would change nothing."""

    def grow(self, simulations: int) -> None: ...

    def best_move(self) -> Move: ...


def is_compiled(game: Game) -> bool:
    return type(game) is DeclaredGame or game is ultimate.game


def new_prover(game: Game, megabytes: float) -> Prover:
    if not is_compiled(game):
        return PlainProver(megabytes)
    from crosstable.search.compiled.prover import CompiledProver

    return CompiledProver(game, megabytes)


def new_tree(position: Position, seed: int, megabytes: float) -> Tree:
    if not is_compiled(position.game):
        return PlainTree(position, seed, megabytes)
    from crosstable.search.compiled.mcts import CompiledTree

    return CompiledTree(position, seed, megabytes)
