"""The house bots that search. They import the search on first use, as a bot's process may not need it."""

import time
from functools import cache
from math import inf
from typing import TYPE_CHECKING, Any

from crosstable.games.moves import Move
from crosstable.players.quiet import QuietPlayer
from crosstable.players.warming_up import warm_up_for

if TYPE_CHECKING:
    from crosstable.search.solver import Solver

_LEAST_SECONDS = 0.05
# A stand-in's tree search gets only this share of its time, since importing Numba has taken some already.
_PLAIN_SHARE = 0.5
_MEGABYTES = 16


class SearchingPlayer(QuietPlayer):
    """The base class of the house bots that search."""

    _crosstable_searches = True
    search_seconds = 0.9

    def tell_start_game(self, other_name: str, mark: str) -> None:
        warm_up_for(self, self.game)

    def search(self, simulations: int | None, seconds: float) -> Move:
        from crosstable.search import best_move
        from crosstable.search.engines import grown
        from crosstable.search.plain_mcts import PlainTree

        seed = int(self.random.random() * 2**53)
        if not warm_up_for(self, self.game):
            deadline = time.monotonic() + _PLAIN_SHARE * seconds
            return grown(PlainTree(self.position, seed, _MEGABYTES), simulations or inf, deadline)
        return best_move(
            self.position, simulations=simulations, seconds=seconds, seed=seed, megabytes=_MEGABYTES
        )


class MctsPlayer(SearchingPlayer):
    """A strong opponent at any game, which tries hundreds or thousands of random games a move."""

    name = "mcts"
    simulations: int | None = 10_000
    # No `State` game is compiled, and many are long.
    state_simulations: float = 500

    def ask_move(self, state: str | dict[str, Any], legal_moves: tuple[Move, ...]) -> Move:
        if isinstance(state, str):
            return self.search(self.simulations, self.search_seconds)
        try:
            return self._search_samples(state["seat"], legal_moves)
        except Exception as error:  # No sample was found, or the game's code failed: no fault of this bot's.
            _warn_once(f"{self.name} plays at random where its search fails: {error}")
            return self.pick(legal_moves)

    def _search_samples(self, seat: int, legal_moves: tuple[Move, ...]) -> Move:
        from crosstable.search.engines import grown
        from crosstable.search.information_sets import InformationSetTree

        deadline, seed = time.monotonic() + self.search_seconds, int(self.random.random() * 2**53)
        tree = InformationSetTree(self.sample, seat, legal_moves, seed, _MEGABYTES)
        return grown(tree, self.state_simulations, deadline)


class EasyMctsPlayer(MctsPlayer):
    """An opponent you can beat, which tries only a few dozen random games a move."""

    name = "mcts-easy"
    simulations = 20
    state_simulations = 50


class HardMctsPlayer(MctsPlayer):
    """The strongest opponent on a large board, which searches for most of a second a move."""

    name = "mcts-hard"
    simulations = None
    state_simulations = inf


class PerfectPlayer(SearchingPlayer):
    """Never errs where it can solve the game within a second; elsewhere it says so and searches."""

    name = "perfect"
    solving_seconds = 0.6
    # Whether every move so far in this game was proven to keep the position's value.
    exact = True
    _solver: "Solver | None" = None
    _is_plain = False

    def tell_start_game(self, other_name: str, mark: str) -> None:
        self.exact = True
        self._choose_solver()

    def _choose_solver(self) -> None:
        from crosstable.search.engines import new_prover
        from crosstable.search.solver import Solver

        self._is_plain = not warm_up_for(self, self.game)
        self._solver = Solver(new_prover(self.game, _MEGABYTES, plain=self._is_plain))

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        if self._is_plain and warm_up_for(self, self.game):
            self._choose_solver()
        assert self._solver is not None
        started = time.monotonic()
        shuffled = sorted(legal_moves, key=lambda _: self.random.random())
        solution = self._solver.solve(self.position, self.solving_seconds, shuffled)
        # Every move keeps the value of a lost position, so without the longest defence a search does better.
        lost = solution.value == ("second", "first")[self.position.to_move]
        if solution.move is not None and not (lost and solution.win_in is None):
            return solution.move
        if not lost:
            self.exact = False
            _warn_once(
                f"perfect cannot solve {self.game.name!r} in time, so it searches until it can, "
                "and may make mistakes."
            )
        return self.search(None, max(started + self.search_seconds - time.monotonic(), _LEAST_SECONDS))

    def stop(self) -> None:
        self._solver = None


@cache
def _warn_once(message: str) -> None:
    import logging

    logging.getLogger(__name__).warning("%s", message)
