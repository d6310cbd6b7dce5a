"""A board game: its name, its board and where it starts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.board import Board
from crosstable.games.position import MARKS, Position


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

    # True promises that the cells, the mover and the moves left are the whole of a position.
    has_few_positions = False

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

    def spec_for(self, players: int, seed: int) -> GameSpec:
        """Raises CrosstableError for the wrong number of players. No board depends on the seed."""
        if players != 2:
            raise CrosstableError(f"A game of {self.name} takes two players.")
        return self.spec

    @cached_property
    def spec(self) -> GameSpec:
        return GameSpec(self.name, self.version, self.board.size)

    @cached_property
    def _start(self) -> Position:
        return self._position(self, self.board.empty, moves_left=self.max_moves)._settle(None)

    @cached_property
    def _has_own_marks(self) -> bool:
        """Whether the first player is X and the second O, judging by their first moves."""
        position = self.start()
        for mark in MARKS:
            if not position.legal_moves or not isinstance(move := position.legal_moves[0], int):
                return False
            if mark not in (position := position.play(move)).cells:
                return False
        return True

    def describe(self) -> dict[str, Any]:
        """What a client without the rules needs to draw the game and to turn clicks into moves."""
        picks = list(self.board.cells)
        if self.drops:
            for column, cells in enumerate(self.board.column_cells):
                for cell in cells:
                    picks[cell] = column
        return {
            "name": self.name,
            "title": self.title,
            "rules": self.rules,
            "size": self.board.size,
            "picks": picks,
            "pick_name": "column" if self.drops else "cell",
            "marks": list(MARKS) if self._has_own_marks else None,
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"
