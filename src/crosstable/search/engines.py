"""Chooses between the compiled searches and the plain ones. Only the former import Numba."""

import sys
import time
from collections.abc import Callable
from typing import Protocol

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.coded import ultimate
from crosstable.games.game import Game
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.games.state.state import CHANCE, State, legal_moves_of, settled
from crosstable.search.information_sets import InformationSetTree
from crosstable.search.plain_mcts import PlainTree
from crosstable.search.plain_prover import PlainProver
from crosstable.search.work import Work, timed_slices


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


def is_compiled(game: BaseGame) -> bool:
    """Never in a browser, which has no Numba."""
    return sys.platform != "emscripten" and (type(game) is DeclaredGame or game is ultimate.game)


def is_ready(game: BaseGame) -> bool:
    """Whether its search can begin without compiling. If not, that goes on in the background."""
    if not is_compiled(game):
        return True
    from crosstable.search.compiled.loading import kernels

    return kernels.load_without_waiting(game)


def new_prover(game: Game, megabytes: float, *, plain: bool = False) -> Prover:
    if plain or not is_compiled(game):
        return PlainProver(megabytes)
    from crosstable.search.compiled.loading import prover_for

    return prover_for(game)(game, megabytes)


def new_tree(position: Position | State, seed: int, megabytes: float, seat: int | None = None) -> Tree:
    """Raises CrosstableError unless the seat, by default the next to move, has a move to make."""
    movers = position.to_move if isinstance(position.to_move, tuple) else (position.to_move,)
    if movers == (CHANCE,):
        raise CrosstableError("Chance is to move, so there is no move to find.")
    if seat is not None and seat not in movers:
        raise CrosstableError(f"Seat {seat!r:.20} is not to move.")
    if isinstance(position, State):
        seat, unsealed = position.mover if seat is None else seat, settled(position.replace(sealed=()))
        return InformationSetTree(lambda: unsealed, seat, legal_moves_of(unsealed, seat), seed, megabytes)
    if not is_compiled(position.game):
        return PlainTree(position, seed, megabytes)
    from crosstable.search.compiled.mcts import CompiledTree

    return CompiledTree(position, seed, megabytes)


def grown(
    tree: Tree, simulations: float, deadline: float, clock: Callable[[], float] = time.monotonic
) -> Move:
    """The tree's best move after so many simulations, or at the deadline."""
    for size in timed_slices(deadline, clock):
        tree.grow(max(1, int(min(size, simulations - tree.simulations))))
        if tree.simulations >= simulations or tree.decided:
            break
    return tree.best_move()
