"""What a position and its picture need to know of their game."""

from typing import Any

from crosstable.games.base import BaseGame
from crosstable.games.board import Board


class BoardGame(BaseGame):
    """A game on a board, apart from its rules. `Game` adds those."""

    kind = "board"
    has_openings = True
    board: Board
    # Whether moves name columns.
    drops: bool
    pieces: str

    def start(self) -> Any:
        raise NotImplementedError
