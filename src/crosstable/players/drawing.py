"""The picture of a `State` game as text, for a terminal."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

Part = Mapping[str, Any]
_SHAPES = {"cards": "[{}]", "dice": "({})"}


def draw_view(view: Mapping[str, Any], names: Sequence[str]) -> str:
    """Its picture and its scores. Whatever stands for a legal move shows what to type for it."""
    legal = set(view["legal_moves"])
    lines = [text for part in view["picture"] if (text := _draw(part, names, legal))]
    if scores := view["scores"]:
        lines.append(
            "Scores: " + ", ".join(f"{name} {score:.10g}" for name, score in zip(names, scores, strict=False))
        )
    return "\n".join(lines)


def move_called(typed: str, view: Mapping[str, Any]) -> str | None:
    """The one legal move whose card or button has these words on it."""
    moves = {
        item["move"]
        for part in view["picture"]
        for item in part["items"]
        if item.get("move") in view["legal_moves"] and str(item["face"]).casefold() == typed.casefold()
    }
    return moves.pop() if len(moves) == 1 else None


def _draw(part: Part, names: Sequence[str], legal: Collection[str]) -> str:
    kind, items = part["part"], part["items"]
    if kind == "board":
        body = _grid([_cell(item, legal) for item in items], part["columns"])
    elif kind == "counters":
        body = ", ".join(f"{_caption(item, names)} {_face(item)}".strip() for item in items)
    elif kind == "buttons":
        body = "\n".join(f"{item['move']}: {_face(item)}" for item in items if item.get("move") in legal)
    else:
        body = " ".join(_piece(_SHAPES.get(kind, "{}"), item, legal) for item in items)
    caption = _caption(part, names)
    if not (body and caption):
        return body
    return f"{caption}:\n{body}" if "\n" in body else f"{caption}: {body}"


def _caption(part: Part, names: Sequence[str]) -> str:
    owner, label = dict(enumerate(names)).get(part.get("seat", -1)), part.get("label", "")
    return f"{owner} ({label})" if owner and label else str(owner or label)


def _face(item: Part) -> str:
    return "?" if item["face"] is None else str(item["face"])


def _piece(shape: str, item: Part, legal: Collection[str]) -> str:
    move = item.get("move")
    return shape.format(_face(item)) + (f"={move}" if move in legal and move != item["face"] else "")


def _cell(item: Part, legal: Collection[str]) -> str:
    if item["face"] == "." and item.get("move") in legal:
        return str(item["move"])
    return str(item["face"].upper()) if item["face"] in ("x", "o") else _piece("{}", item, legal)


def _grid(cells: list[str], columns: int) -> str:
    width, columns = max(map(len, cells), default=0), max(columns, 1)
    rows = (cells[first : first + columns] for first in range(0, len(cells), columns))
    return "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)
