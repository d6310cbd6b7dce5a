"""The house bots that search. They import the search on first use, as a bot's process may not need it."""

import sys
import time
from functools import cache
from typing import TYPE_CHECKING

from crosstable.games.game import Game
from crosstable.games.moves import Move
from crosstable.players.quiet import QuietPlayer

if TYPE_CHECKING:
    from crosstable.search.solver import Solver

MOVE_SECONDS = 0.9
SOLVING_SECONDS = 0.6
_LEAST_SECONDS = 0.05
_MEGABYTES = 16


def warm_up_for(player: object, game: Game | None = None) -> None:
    """Compile now if the player may search. Call this before any clock starts; the first call can be slow.

    A bot of someone's own is taken to search if this process has imported `crosstable.search`.
    """
    if isinstance(player, SearchingPlayer) or "crosstable.search" in sys.modules:
        from crosstable.search import warm_up

        warm_up(game)


class SearchingPlayer(QuietPlayer):
    def tell_start_game(self, other_name: str, mark: str) -> None:
        warm_up_for(self, self.game)

    def search(self, simulations: int | None, seconds: float) -> Move:
        from crosstable.search import best_move

        seed = int(self.random.random() * 2**53)
        return best_move(
            self.position, simulations=simulations, seconds=seconds, seed=seed, megabytes=_MEGABYTES
        )


class MctsPlayer(SearchingPlayer):
    """A strong opponent at any game, which tries 10,000 random games a move."""

    name = "mcts"
    simulations: int | None = 10_000

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        return self.search(self.simulations, MOVE_SECONDS)


class EasyMctsPlayer(MctsPlayer):
    """An opponent you can beat, which tries only 20 random games a move."""

    name = "mcts-easy"
    simulations = 20


class HardMctsPlayer(MctsPlayer):
    """The strongest opponent on a large board, which searches for most of a second a move."""

    name = "mcts-hard"
    simulations = None


class PerfectPlayer(SearchingPlayer):
    """Never errs where it can solve the game within a second; elsewhere it says so and searches."""

    name = "perfect"
    # Whether every move so far in this game was proven to keep the position's value.
    exact = True
    _solver: "Solver | None" = None

    def tell_start_game(self, other_name: str, mark: str) -> None:
        from crosstable.search.engines import new_prover
        from crosstable.search.solver import Solver

        super().tell_start_game(other_name, mark)
        self.exact, self._solver = True, Solver(new_prover(self.game, _MEGABYTES))

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        assert self._solver is not None
        started = time.monotonic()
        shuffled = sorted(legal_moves, key=lambda _: self.random.random())
        solution = self._solver.solve(self.position, SOLVING_SECONDS, shuffled)
        # Every move keeps the value of a lost position, so without the longest defence a search does better.
        lost = solution.value == ("second", "first")[self.position.to_move]
        if solution.move is not None and not (lost and solution.win_in is None):
            return solution.move
        if not lost:
            self.exact = False
            _say_once_that_it_searches(self.game.name)
        return self.search(None, max(started + MOVE_SECONDS - time.monotonic(), _LEAST_SECONDS))

    def stop(self) -> None:
        self._solver = None


@cache
def _say_once_that_it_searches(game_name: str) -> None:
    import logging

    message = "perfect cannot solve %r in time, so it searches until it can, and may make mistakes."
    logging.getLogger(__name__).warning(message, game_name)
