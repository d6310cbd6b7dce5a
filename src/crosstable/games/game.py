"""A board game: its name, its board and where it starts."""

from abc import ABCMeta
from collections.abc import Collection, Mapping
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, Literal

from crosstable.errors import VariationError
from crosstable.games.board import Board
from crosstable.games.board_game import BoardGame
from crosstable.games.position import Position
from crosstable.games.spec import GameSpec
from crosstable.games.state.game import StateGame
from crosstable.games.state.state import State


class Game(BoardGame, metaclass=ABCMeta):
    """A game: its name, the `Position` or `State` subclass that holds its rules, and those rules in words.

    Raise `version` whenever the rules change, so that old records are never judged by new rules. `settings`
    maps names to defaults or to `Setting`s. `size`, `k`, `drops` and `pieces` are a board's: with
    `pieces="discs"`, x is drawn as a black disc and o as a white one. A `State` may have any number
    of `seats`, or a range of them. `score_name` is what its scores are called, such as chips.
    """

    _has_own_marks: bool | None = None

    def __init__(
        self,
        name: str,
        position: type[Position] | type[State] = Position,
        *,
        rules: str,
        title: str | None = None,
        size: tuple[int, ...] = (3, 3),
        k: int = 3,
        max_moves: int | None = None,
        drops: bool = False,
        pieces: Literal["marks", "discs"] = "marks",
        version: int = 1,
        seats: int | Collection[int] = 2,
        settings: Mapping[str, Any] | None = None,
        score_name: str = "score",
    ) -> None:
        super().__init__(name, rules=rules, title=title, version=version, seats=seats, settings=settings)
        if not (isinstance(position, type) and issubclass(position, Position)):
            raise VariationError(f"Game takes a subclass of Position or State, not {position!r:.40}.")
        if self.seats != range(2, 3):
            raise VariationError("A Position is for two seats; write a game for others as a State.")
        if pieces not in ("marks", "discs"):
            raise VariationError(f'pieces is "marks" or "discs", not {pieces!r:.40}.')
        self.board = Board(tuple(size), k)
        self.max_moves = max_moves
        self.drops, self.pieces = drops, pieces
        self._position, self.score_name = position, score_name

    if not TYPE_CHECKING:

        @wraps(__init__)
        def __new__(cls, *given, **named):  # noqa: ANN002, ANN003, ANN204
            rules = given[1] if given[1:] else named.get("position")
            if cls is Game and isinstance(rules, type) and issubclass(rules, State):
                return StateGame(*given, **named)
            return super().__new__(cls)

    def start(self) -> Position:
        return self._start

    @cached_property
    def spec(self) -> GameSpec:
        definition = {"settings": dict(self.settings)} if self.settings else None
        return GameSpec(self.name, self.version, self.board.size, definition)

    @cached_property
    def _start(self) -> Position:
        cells = getattr(self._position, "cells", None) or self.board.empty
        if not isinstance(cells, str) or len(cells) != len(self.board.cells):
            wanted = f"a string with one character for each of the board's {len(self.board.cells)} cells"
            raise VariationError(f"The default of cells must be {wanted}; is `size` right?")
        return self._position(self, cells, moves_left=self.max_moves)._settle(None)


# To its author, whatever `Game(...)` returns is a Game.
Game.register(StateGame)
