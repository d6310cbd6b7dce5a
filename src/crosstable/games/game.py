"""A board game: its name, its board and where it starts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from crosstable.games.board import Board
from crosstable.games.position import Position


@dataclass(frozen=True)
class GameSpec:
    """What a log says of its game: a declared variation's definition, a coded one's name and version.

    A game without a board has no `size`, and its `definition` is whatever its rules start from.
    """

    name: str
    version: int = 1
    size: tuple[int, ...] = ()
    definition: dict[str, Any] | None = None


class Game:
    """A variation of tic-tac-toe.

    `position` is the `Position` subclass that holds its rules, and `rules` explains them to people.
    Raise `version` whenever the rules change, so that old records are never judged by new rules.
    """

    def __init__(
        self,
        name: str,
        position: type[Position] = Position,
        *,
        rules: str,
        title: str | None = None,
        size: tuple[int, ...] = (3, 3),
        k: int = 3,
        max_moves: int | None = None,
        drops: bool = False,
        version: int = 1,
    ) -> None:
        self.name = name
        self.title = title or name.replace("-", " ").replace("_", " ").capitalize()
        self.rules = rules
        self.board = Board(tuple(size), k)
        self.max_moves = max_moves
        self.drops = drops
        self.version = version
        self.key = f"{name}@{version}"
        self._position = position

    def start(self) -> Position:
        return self._start

    @cached_property
    def spec(self) -> GameSpec:
        """What a record says of this game."""
        return GameSpec(self.name, self.version, self.board.size)

    @cached_property
    def _start(self) -> Position:
        return self._position(self, self.board.empty, moves_left=self.max_moves)._settle(None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"
