"""A position as SVG, for notebooks. It paints its own background, to be legible in any theme."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from crosstable.games.board import BLOCKED, EMPTY, Board, Line
from crosstable.games.board_game import BoardGame
from crosstable.games.moves import split_move
from crosstable.games.outcome import Outcome
from crosstable.text import printable

_CELL, _MARGIN, _CAPTION, _LEAST_WIDTH = 40, 8, 24, 136
# From the corner of a cell's square, which it overlaps above and below; and the distance between rows.
_HEXAGON, _HEX_ROW = "m20 -3l20 11v24l-20 11l-20 -11v-24z", 35
_PAGE, _CARD, _LINE, _INK, _SOFT = "#f6f3ec", "#fffefb", "#d9d2c2", "#1c2230", "#59606e"
_LAST, _DECIDING = "#d8ecf2", "#ffe08a"
_COLOURS = {"x": "#c23a17", "o": "#0b6a8c"}
_DISCS = {"x": _INK, "o": "#ffffff"}
_SEATS = ("First player", "Second player")


def to_svg(game: BoardGame, view: dict[str, Any], to_move: int, outcome: Outcome | None) -> str:
    """Layers lie side by side. An empty cell where a move may begin shows its number."""
    board, captions = game.board, _captions(view["scores"], to_move, outcome)
    corners = [_corner(board, cell) for cell in board.cells if cell not in board.off_board]
    right, bottom = (max(axis) + _CELL + _MARGIN for axis in zip(*corners, strict=True))
    width, height = max(right, _LEAST_WIDTH), bottom + _CAPTION * len(captions)
    parts = [
        f"<title>{escape(printable(game.title))}</title>",
        f'<rect width="{width}" height="{height}" rx="6" fill="{_PAGE}"/>',
        *_cells(game, view, outcome.line if outcome else ()),
        *_regions(board, view["regions"]),
        *(_text(width / 2, bottom + _CAPTION * n + 8, line, 11, _INK) for n, line in enumerate(captions)),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _captions(scores: Sequence[int], to_move: int, outcome: Outcome | None) -> list[str]:
    if outcome is None:
        state = f"{_SEATS[to_move]} to move"
    else:
        state = "Draw" if outcome.winner is None else f"{_SEATS[outcome.winner]} wins"
    return [state, *([" : ".join(map(str, scores))] if scores else [])]


def _cells(game: BoardGame, view: dict[str, Any], line: Line) -> Iterator[str]:
    board = game.board
    numbered = [column[0] for column in board.column_cells] if game.drops else board.cells
    picks = {cell: pick for pick, cell in enumerate(numbered)}
    playable = {split_move(move)[0] for move in view["legal_moves"]}
    for cell, symbol in enumerate(view["state"]):
        if cell in board.off_board:
            continue
        x, y = _corner(board, cell)
        fill = _DECIDING if cell in line else _LAST if cell == view["last_cell"] else _CARD
        fill = _SOFT if symbol == BLOCKED else fill
        if board.grid == "hex":
            shape = f'path d="M{x} {y}{_HEXAGON}"'
        else:
            shape = f'rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}"'
        yield f'<{shape} fill="{fill}" stroke="{_LINE}"/>'
        centre = (x + _CELL / 2, y + _CELL / 2)
        opacity = 0.4 if cell in view["faded"] else 1
        if game.pieces == "discs" and symbol in _DISCS:
            paint = f'fill="{_DISCS[symbol]}" stroke="{_INK}" opacity="{opacity:g}"'
            yield f'<circle cx="{centre[0]:g}" cy="{centre[1]:g}" r="15" {paint}/>'
        elif symbol not in (EMPTY, BLOCKED):
            yield _text(*centre, symbol.upper(), 24, _COLOURS.get(symbol, _INK), opacity)
        elif picks.get(cell) in playable:
            yield _text(*centre, str(picks[cell]), 10, _SOFT)


def _regions(board: Board, regions: list[dict[str, Any]]) -> Iterator[str]:
    for region in regions:
        corners = [_corner(board, cell) for cell in region["cells"]]
        (x, y), (right, bottom) = min(corners), max(corners)
        width, height = right - x + _CELL, bottom - y + _CELL
        yield f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="{_INK}"/>'
        if mark := region["mark"]:
            colour = _COLOURS.get(mark, _INK)
            yield _text(x + width / 2, y + height / 2, mark.upper(), min(width, height), colour, 0.5)


def _corner(board: Board, cell: int) -> tuple[int, int]:
    layer, within = divmod(cell, board.rows * board.columns)
    row, column = divmod(within, board.columns)
    if board.grid == "hex":
        return _MARGIN + (2 * column + row - board.rows // 2) * _CELL // 2, _MARGIN + row * _HEX_ROW
    return _MARGIN + layer * (board.columns * _CELL + 2 * _MARGIN) + column * _CELL, _MARGIN + row * _CELL


def _text(x: float, y: float, words: str, size: int, colour: str, opacity: float = 1) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" dy="0.35em" font-size="{size}" fill="{colour}" opacity="{opacity:g}">'
        f"{escape(printable(words))}</text>"
    )
