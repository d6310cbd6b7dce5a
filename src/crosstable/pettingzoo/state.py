"""The environment of a `State` game, whose observations are made from a seat's view alone."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstable.games.base import BaseGame
from crosstable.games.moves import Move, as_listed
from crosstable.games.playout import Playout
from crosstable.pettingzoo.base import SAMPLED_POSITIONS, GameEnv

_UNKNOWN = "anything else"
# Numbered moves that random games did not show get actions too, within so wide a range.
_WIDEST_RANGE = 10_000


class StateEnv(GameEnv):
    """The environment of a `State` game."""

    def __init__(self, game: BaseGame, render_mode: str | None, moves: Iterable[Move] | None) -> None:
        found, self._scales = _vocabulary(game)
        self.planes = (*sorted(self._scales), _UNKNOWN)
        self._columns = {name: column for column, name in enumerate(self.planes)}
        listed = found if moves is None else dict.fromkeys(as_listed(str(move)) for move in moves)
        super().__init__(game, render_mode, [*listed], (-1, 1, (len(self.planes),)))
        self._random = Random()

    @property
    def position(self) -> Any:
        """The whole state, secrets included."""
        return self._playout.rules.position(self._playout.state)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The seed decides chance in this game, and in later ones that are given none."""
        if seed is not None:
            self._random.seed(int(seed))
        self._playout = Playout(self.game, len(self.possible_agents), self._random.getrandbits(53))
        self._seat_agents()
        self._go_on(self._playout.mover or 0, self._playout.outcome)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        view, planes = self._playout.view(seat), np.zeros(len(self.planes), np.float32)
        for name, value in _features(seat, view):
            if name not in self._scales:
                planes[-1] = 1
            else:
                scale = self._scales[name]
                planes[self._columns[name]] = 1 if value is None else value / (abs(value) + scale)
        legal_moves = view["legal_moves"] if seat == self._playout.mover else ()
        return {"observation": planes, "action_mask": self._mask(map(as_listed, legal_moves))}

    def _play(self, move: Move) -> None:
        self._playout.play(move)
        self._go_on(self._playout.mover or 0, self._playout.outcome)

    def _draw(self) -> str:
        return "\n".join(f"{name}: {value}" for name, value in self._playout.view(None)["state"].items())


def _features(seat: int, view: dict[str, Any]) -> Iterator[tuple[str, float | None]]:
    """Named numbers, and with None, named facts that hold."""
    yield f"seat is {seat}", None
    for name, value in view["state"].items():
        if name == "to_move":
            movers = value if isinstance(value, list) else [value]
            yield from ((f"to_move is {mover}", None) for mover in movers)
        else:
            yield from _flattened(name, value)


def _flattened(name: str, value: Any) -> Iterator[tuple[str, float | None]]:
    if isinstance(value, list):
        for index, each in enumerate(value):
            yield from _flattened(f"{name}[{index}]", each)
    elif isinstance(value, str):
        yield from ((f"{name}[{index}] is {letter}", None) for index, letter in enumerate(value))
    elif value is None:
        yield f"{name} is None", None
    else:
        yield from ((name, value), (f"{name} is a number", None))


def _vocabulary(game: BaseGame) -> tuple[list[Move], dict[str, float]]:
    """The moves of seeded random games, and their views' features, each with its greatest size or 1."""
    moves, scales, seats, random = set[Move](), dict[str, float](), game.seats[0], Random(0)

    def views() -> Iterator[tuple[int, dict[str, Any]]]:
        for seed in count():
            playout = Playout(game, seats, seed)
            for view in playout.at_random(random):
                yield playout.mover or 0, view
                yield (other := random.randrange(seats)), playout.view(other)
            yield from ((seat, playout.view(seat)) for seat in range(seats))

    for seat, view in islice(views(), SAMPLED_POSITIONS):
        moves.update(map(as_listed, view["legal_moves"]))
        for name, value in _features(seat, view):
            scales[name] = max(scales.get(name, 1), abs(value or 0))
    numbers: Iterable[int] = sorted(move for move in moves if isinstance(move, int))
    if numbers and max(numbers) - min(numbers) < _WIDEST_RANGE:
        numbers = range(min(numbers), max(numbers) + 1)
    return [*numbers, *sorted(move for move in moves if isinstance(move, str))], scales


KIND = StateEnv
