"""What a client without the rules needs, to draw a board game and to turn clicks into moves."""

from typing import Any

from crosstable.games.game import Game
from crosstable.games.position import MARKS


def describe_board(game: Game) -> dict[str, Any]:
    unusual: dict[str, str] = {"pieces": game.pieces} if game.pieces != "marks" else {}
    unusual |= {"grid": game.board.grid} if game.board.grid != "square" else {}
    return {
        "name": game.name,
        "title": game.title,
        "rules": game.rules,
        "size": game.board.size,
        "picks": picks_of(game),
        "pick_name": "column" if game.drops else "cell",
        "marks": list(MARKS) if has_own_marks(game) else None,
    } | unusual


def picks_of(game: Game) -> list[int]:
    """For each cell, the number by which a move names it: its own, or its column's."""
    picks = list(game.board.cells)
    if game.drops:
        for column, cells in enumerate(game.board.column_cells):
            for cell in cells:
                picks[cell] = column
    return picks


def has_own_marks(game: Game) -> bool:
    """Whether the first player is X and the second O, judging by their first moves.

    The answer stays with the game, so that once it has been tried, describing it runs none of its code.
    """
    if game._has_own_marks is None:
        game._has_own_marks = _begins_with_own_marks(game)
    return game._has_own_marks


def _begins_with_own_marks(game: Game) -> bool:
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
