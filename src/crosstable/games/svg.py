"""A position as SVG, for notebooks. It paints its own background, to be legible in any theme."""

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from crosstable.games.board import BLOCKED, EMPTY, Board
from crosstable.games.description import picks_of
from crosstable.games.moves import split_move
from crosstable.text import printable

if TYPE_CHECKING:
    from crosstable.games.position import Position

_CELL, _MARGIN, _CAPTION, _LEAST_WIDTH = 40, 8, 24, 136
_PAGE, _CARD, _LINE, _INK, _SOFT = "#f6f3ec", "#fffefb", "#d9d2c2", "#1c2230", "#59606e"
_LAST, _DECIDING = "#d8ecf2", "#ffe08a"
_COLOURS = {"x": "#c23a17", "o": "#0b6a8c"}
_SEATS = ("First player", "Second player")


def to_svg(position: "Position") -> str:
    """Layers lie side by side. An empty cell where a move may begin shows its number."""
    board, captions = position.game.board, _captions(position)
    right, bottom = (each + _CELL + _MARGIN for each in _corner(board, board.cells[-1]))
    width, height = max(right, _LEAST_WIDTH), bottom + _CAPTION * len(captions)
    parts = [
        f"<title>{escape(printable(position.game.title))}</title>",
        f'<rect width="{width}" height="{height}" rx="6" fill="{_PAGE}"/>',
        *_cells(position),
        *_regions(position),
        *(_text(width / 2, bottom + _CAPTION * n + 8, line, 11, _INK) for n, line in enumerate(captions)),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _captions(position: "Position") -> list[str]:
    if position.outcome is None:
        state = f"{_SEATS[position.to_move]} to move"
    else:
        state = "Draw" if position.outcome.winner is None else f"{_SEATS[position.outcome.winner]} wins"
    return [state, *([" : ".join(map(str, position.scores()))] if position.scores() else [])]


def _cells(position: "Position") -> Iterator[str]:
    board, picks = position.game.board, picks_of(position.game)
    playable = {split_move(move)[0] for move in position.legal_moves}
    line, faded = position.outcome.line if position.outcome else (), set(position.faded_cells())
    for cell, symbol in enumerate(position.cells):
        x, y = _corner(board, cell)
        fill = _DECIDING if cell in line else _LAST if cell == position.last_cell else _CARD
        fill = _SOFT if symbol == BLOCKED else fill
        yield f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="{fill}" stroke="{_LINE}"/>'
        centre = (x + _CELL / 2, y + _CELL / 2)
        if symbol not in (EMPTY, BLOCKED):
            yield _text(*centre, symbol.upper(), 24, _COLOURS.get(symbol, _INK), 0.4 if cell in faded else 1)
        elif picks[cell] in playable and not (position.game.drops and cell // board.columns % board.rows):
            yield _text(*centre, str(picks[cell]), 10, _SOFT)


def _regions(position: "Position") -> Iterator[str]:
    for region in position.regions():
        corners = [_corner(position.game.board, cell) for cell in region.cells]
        (x, y), (right, bottom) = min(corners), max(corners)
        width, height = right - x + _CELL, bottom - y + _CELL
        yield f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="{_INK}"/>'
        if mark := region.mark:
            colour = _COLOURS.get(mark, _INK)
            yield _text(x + width / 2, y + height / 2, mark.upper(), min(width, height), colour, 0.5)


def _corner(board: Board, cell: int) -> tuple[int, int]:
    layer, within = divmod(cell, board.rows * board.columns)
    row, column = divmod(within, board.columns)
    return _MARGIN + layer * (board.columns * _CELL + 2 * _MARGIN) + column * _CELL, _MARGIN + row * _CELL


def _text(x: float, y: float, words: str, size: int, colour: str, opacity: float = 1) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" dy="0.35em" font-size="{size}" fill="{colour}" opacity="{opacity:g}">'
        f"{escape(printable(words))}</text>"
    )
