"""The parts of a picture, as plain data. One script draws them on every page."""

from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import Any

from crosstable.games.moves import Move

Part = dict[str, Any]
Moves = Iterable[Move | None] | None


def board(cells: Iterable[object], columns: int, label: str = "", *, moves: Moves = None) -> Part:
    """A grid, row by row. "." is an empty cell and None a hidden one; "x" and "o" are drawn as marks.

    `moves` has the move that a click makes on each cell. Pages offer it only while it is legal.
    """
    return _part("board", label, None, _items(cells, moves)) | {"columns": columns}


def cards(faces: Iterable[object], label: str = "", *, seat: int | None = None, moves: Moves = None) -> Part:
    """A row of cards, such as 7 or "Q♥". None lies face down. `seat` is whose they are."""
    return _part("cards", label, seat, _items(faces, moves))


def dice(faces: Iterable[object], label: str = "", *, seat: int | None = None, moves: Moves = None) -> Part:
    """A row of dice, with pips from 1 to 6. None is hidden."""
    return _part("dice", label, seat, _items(faces, moves))


def counters(values: Iterable[object] | Mapping[str, object], label: str = "") -> Part:
    """Numbers in large type: one for each seat, or those of a dict under their names."""
    if isinstance(values, Mapping):
        items = [_item(value) | {"label": str(name)} for name, value in values.items()]
    else:
        items = [_item(value) | {"seat": seat} for seat, value in enumerate(values)]
    return _part("counters", label, None, items)


def text(words: object, label: str = "", *, seat: int | None = None) -> Part:
    """Words. Several lines are set in a fixed width, so that a drawing in characters keeps its shape."""
    return _part("text", label, seat, [_item(words)])


def buttons(labels: Mapping[Any, object], label: str = "") -> Part:
    """A button for each move, with its words. A legal move that no part carries gets one by itself."""
    return _part("buttons", label, None, _items(labels.values(), labels))


def fields_picture(values: Mapping[str, Any]) -> list[Part]:
    """For a game that has no picture of its own, or whose code is not here."""
    return [
        text(_words(value), name.replace("_", " ")) for name, value in values.items() if name != "to_move"
    ]


def _words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(f"({_words(each)})" if isinstance(each, list) else _words(each) for each in value)
    return "?" if value is None else str(value)


def _part(kind: str, label: str, seat: int | None, items: list[dict[str, Any]]) -> Part:
    return {"part": kind, "label": str(label), "seat": seat, "items": items}


def _items(faces: Iterable[object], moves: Moves) -> list[dict[str, Any]]:
    return [_item(*pair) for pair in zip(faces, repeat(None) if moves is None else moves, strict=False)]


def _item(face: object, move: Move | None = None) -> dict[str, Any]:
    return {"face": None if face is None else str(face)} | ({} if move is None else {"move": str(move)})
