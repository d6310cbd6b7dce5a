"""What a client without the rules needs, to draw a board game and to turn clicks into moves."""

from typing import Any

from crosstable.games.game import Game
from crosstable.games.position import MARKS


def describe_game(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "rules": game.rules,
        "size": game.board.size,
        "picks": picks_of(game),
        "pick_name": "column" if game.drops else "cell",
        "marks": list(MARKS) if has_own_marks(game) else None,
    }


def picks_of(game: Game) -> list[int]:
    """For each cell, the number by which a move names it: its own, or its column's."""
    picks = list(game.board.cells)
    if game.drops:
        for column, cells in enumerate(game.board.column_cells):
            for cell in cells:
                picks[cell] = column
    return picks


def has_own_marks(game: Game) -> bool:
    """Whether the first player is X and the second O, judging by their first moves."""
    position = game.start()
    for mark in MARKS:
        if not position.legal_moves or not isinstance(move := position.legal_moves[0], int):
            return False
        try:
            position = position.play(move)
        except Exception:  # A coded variation that crashes must still be shown.
            return False
        if mark not in position.cells:
            return False
    return True
