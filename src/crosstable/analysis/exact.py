"""The exact chance of winning a small `State` game for two, by value iteration over all its states."""

from array import array
from dataclasses import fields
from operator import attrgetter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from crosstable.games.state.game import StateGame
from crosstable.games.state.state import CHANCE, State
from crosstable.search.work import Work

# Measured on pig, while the arrays and the table of states are both alive.
_BYTES_A_STATE, _BYTES_A_MOVE = 240, 12
_SETTLED = 1e-12
_MOVES_A_SLICE = 200
# The first two states of the graph stand for all the endings.
_NOT_WON, _WON = 0, 1
_ENDED, _CHANCE = -2, -1


class InexactError(Exception):
    """A game's lack of an exact answer. The message gives the reason, as the end of a sentence."""


class _MoveCountError(Exception):
    """The rules have read `moves_made`."""


class _AnyCount:
    """A stand-in for `moves_made`, which equal states may differ in. It tells if the rules read it."""

    def __init__(self, limit: object) -> None:
        self._limit = limit

    def __add__(self, other: object) -> Self:
        return self

    def __eq__(self, other: object) -> bool:
        if other is not self._limit:
            raise _MoveCountError
        return False

    def __bool__(self) -> bool:
        raise _MoveCountError


class StateGraph:
    """All the states of a game, numbered, with the moves between them."""

    def __init__(self, game: StateGame, megabytes: float) -> None:
        self._game, self._megabytes = game, megabytes
        self.states = 0

    def first_win_chance(self) -> Work[float]:
        """The best chance of winning that seat 0 can make sure of. Raises InexactError."""
        if self._game.hides:
            raise InexactError("the game has secrets")
        if self._game.seats[0] > 2:
            raise InexactError("among three or more players, best play has no one meaning")
        try:
            yield from self._explore(count_moves=False)
        except (_MoveCountError, TypeError):  # A TypeError of the game's own is raised again below.
            yield from self._explore(count_moves=True)
        return (yield from self._iterate())

    def _explore(self, count_moves: bool) -> Work[None]:
        start: Any = self._game.start()
        if not count_moves:
            start = start.replace(moves_made=_AnyCount(self._game.max_moves))
        names = [each.name for each in fields(start) if each.compare and each.name not in ("game", "seats")]
        key_of = attrgetter(*names, *["moves_made"] * count_moves)  # Far smaller than the state.
        numbers: dict[object, int] = {}
        waiting: list[State] = []
        # For each state: who moves, and where its moves begin. For each move: its target and probability.
        self._movers, self._firsts = array("b", [_ENDED] * 2), array("q", [0, 1])
        self._targets, self._weights = array("i", [_NOT_WON, _WON]), array("d", [1, 1])

        def number_of(state: State) -> int:
            if state.outcome:
                return _WON if state.outcome.winner == 0 else _NOT_WON
            if isinstance(state.to_move, tuple):
                raise InexactError("players move at once")
            if (number := numbers.setdefault(key_of(state), new := len(numbers) + 2)) == new:
                waiting.append(state)
            return number

        self._start, pause = number_of(start), 0
        while waiting:
            layer, waiting = waiting, []
            for state in layer:
                self._movers.append(_CHANCE if state.to_move == CHANCE else state.to_move)
                self._firsts.append(len(self._targets))
                self._targets.extend(number_of(state.play(move)) for move in state.legal_moves)
                self._weights.extend(state.probabilities.values() or [1] * len(state.legal_moves))
                if (moves := len(self._targets)) > pause:
                    self.states, pause = len(numbers), moves + _MOVES_A_SLICE
                    if self.states * _BYTES_A_STATE + moves * _BYTES_A_MOVE > self._megabytes * 1e6:
                        raise InexactError(
                            f"its first {self.states:,} states fill the memory; --memory allows more"
                        )
                    yield
        self.states = len(numbers)

    def _iterate(self) -> Work[float]:
        """Sweep n gives the chance of a win within n moves, so the game's move limit is heeded too."""
        first, second, chance = (self._moves_of(mover) for mover in (0, 1, _CHANCE))
        values = np.zeros(len(self._movers))
        values[_WON] = 1
        for _ in range(self._game.max_moves or 0):
            before = values.copy()
            for best, (states, firsts, targets, _) in ((np.maximum, first), (np.minimum, second)):
                values[states] = best.reduceat(before[targets], firsts)
            states, firsts, targets, weights = chance
            while len(states):  # Chance may move several times in a row.
                drawn, values[states] = values[states], np.add.reduceat(values[targets] * weights, firsts)
                yield
                if not self._draws_in_a_row or np.abs(values[states] - drawn).max() < _SETTLED:
                    break
            if np.abs(values - before).max() < _SETTLED:
                break
            yield
        return float(values[self._start])

    def _moves_of(self, mover: int) -> tuple[NDArray[Any], ...]:
        """The mover's states, where each one's moves begin, and those moves' targets and probabilities."""
        movers = np.asarray(self._movers)
        counts = np.diff(self._firsts, append=len(self._targets))
        own = movers == mover
        moves = np.repeat(own, counts)
        targets = np.asarray(self._targets)[moves]
        if mover == _CHANCE:
            self._draws_in_a_row = own[targets].any()
        return (
            np.flatnonzero(own),
            np.cumsum(counts[own]) - counts[own],
            targets,
            np.asarray(self._weights)[moves],
        )
