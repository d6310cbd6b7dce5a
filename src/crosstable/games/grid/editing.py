"""Applies the editor's form and board to a variation's text, changing only the keys concerned."""

import re
from collections import Counter
from contextlib import suppress
from math import prod
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Comment, Trivia

from crosstable.errors import VariationError
from crosstable.games.board import Board, is_hexagon
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.soundness import MAX_CELLS, MAX_EXTRA_LINES, MAX_SIDE, check_size, require
from crosstable.games.grid.validation import as_pasted, key_of, toml_values, well_typed
from crosstable.text import listed

SIDES = ("columns", "rows", "layers")
_USUAL_SIDES = (3, 3, 1)
_TURNS = ("first_turn", "later_turns")
# The key that a click on a cell changes, and what its cells are called.
_CLICKS = {"cell": "blocked", "cell_x": "start_x", "cell_o": "start_o"}
_CELL_LISTS = {"blocked": "blocked cell", "start_x": "starting X", "start_o": "starting O"}
_MOST_NAMED = 8

Value = bool | int | float | str | None


def form_of(text: str) -> dict[str, Any]:
    """What the form and the board show, even of a game that is refused. Raises VariationError for bad TOML.

    `size` is None if no board can be drawn.
    """
    values = well_typed(toml_values(text))
    form = values | dict(zip(SIDES, _sides(values["size"]) or (None,) * 3, strict=True)) | {"size": None}
    form |= dict(zip(_TURNS, _turns(values["per_turn"]) or (None, None), strict=True))
    with suppress(VariationError):
        check_size(values["size"] or ())
        if None not in map(values.get, _CELL_LISTS) and (
            values["grid"] != "hex" or is_hexagon(values["size"])
        ):
            form["size"] = values["size"]
    return form


def edited(text: str, field: str, value: Value) -> tuple[str, list[str]]:
    """The new text, and a sentence for each thing that had to change too. Raises VariationError for bad TOML.

    `field` is a key, one of the SIDES, a number of `per_turn`, or a click on the cell numbered `value`.
    """
    file = _TomlText(text)
    if field in SIDES:
        file.resize(SIDES.index(field), value)
    elif field in _TURNS:
        file.set_turn(_TURNS.index(field), value)
    elif field in _CLICKS:
        file.toggle(_CLICKS[field], value)
    elif (field, value) == ("grid", "hex"):
        file.make_hex()
    elif value in (None, ""):
        file.remove(field)
    else:
        file.set(field, value)
    toml_values(text := file.document.as_string())  # A long value may have taken it past the limit.
    return text, file.notes


class _TomlText:
    """A variation's TOML, with its comments and its own spelling of keys."""

    def __init__(self, text: str) -> None:
        self.notes: list[str] = []
        toml_values(text)  # For its limits and its wording.
        try:
            self.document = tomlkit.parse(as_pasted(text if text[-1:] in "\n" else f"{text}\n"))
        except TOMLKitError as error:
            raise VariationError(f"The form cannot change this TOML: {error}.") from None

    def set(self, key: str, value: object) -> None:
        if (written := self._written(key)) in self.document or value != vars(Definition()).get(key):
            self.document[written] = list(value) if isinstance(value, tuple) else value

    def remove(self, key: str) -> None:
        body, written = self.document.body, self._written(key)
        for index, (name, item) in enumerate(body):
            if name is not None and name.key == written:
                del self.document[written]
                if comment := getattr(item, "trivia", Trivia()).comment:
                    body[index] = (None, Comment(Trivia(comment=comment)))
                return

    def set_turn(self, which: int, marks: Value) -> None:
        turns = _turns(self._value("per_turn")) or [1, 1]
        turns[which] = int(marks) if isinstance(marks, int | float) else 1
        self.set("per_turn", tuple(turns))

    def toggle(self, key: str, cell: Value) -> None:
        """Puts the cell in that list and in no other, or takes it out."""
        lists = {each: self._value(each) for each in _CELL_LISTS}
        if None in lists.values() or type(cell) is not int:
            return
        for each, cells in lists.items():
            if cell in cells:
                self._drop(each, [cells.index(cell)])
        if not lists[key]:
            self.set(key, [cell])
        elif cell not in lists[key]:
            self._list(key).append(cell)

    def make_hex(self) -> None:
        self.set("grid", "hex")
        side = max(_sides(self._value("size")) or _USUAL_SIDES) | 1
        self._set_sides([side, side, 1])

    def resize(self, axis: int, length: Value) -> None:
        new = list(_sides(self._value("size")) or _USUAL_SIDES)
        new[axis] = int(length) if isinstance(length, int | float) else _USUAL_SIDES[axis]
        if self._value("grid") == "hex" and axis < 2:
            new[1 - axis] = new[axis]
        self._set_sides(new)

    def _set_sides(self, new: list[int]) -> None:
        old, size = _sides(self._value("size")), tuple(new[:2] if new[2] == 1 else new)
        self.set("size", size)
        if old and self._value("size"):  # A side may be past the limit of any number.
            is_hex = self._value("grid") == "hex" and is_hexagon(size) and 0 < size[0] <= MAX_SIDE
            self._move_cells(old, new, Board(size, grid="hex") if is_hex else None)

    def _move_cells(self, old: list[int], new: list[int], hexagon: Board | None) -> None:
        """Cells keep their places on the board, so their numbers may change."""
        lists = {key: cells for key in _CELL_LISTS if (cells := self._value(key))}
        lines = self._value("extra_lines") or ()
        require(  # tomlkit's time to drop items grows with the square of their number.
            sum(map(len, lists.values())) <= MAX_CELLS and len(lines) <= MAX_EXTRA_LINES,
            f"The limits are {MAX_CELLS} `blocked` or starting cells and {MAX_EXTRA_LINES} `extra_lines`.",
        )
        moved = {
            cell: _moved(cell, old, new, hexagon) for cells in (*lists.values(), *lines) for cell in cells
        }
        if all(cell == now for cell, now in moved.items()):
            return
        arrays = [*map(self._list, lists), *(self._list("extra_lines") if lines else ())]
        for array, cells in zip(arrays, (*lists.values(), *lines), strict=True):
            for index, cell in enumerate(cells):
                if moved[cell] not in (None, cell):
                    array[index] = moved[cell]
        if any(now not in (None, cell) for cell, now in moved.items()):
            kinds = ["Blocked cells", *["starting marks"] * bool(lists.keys() - {"blocked"}), "extra lines"]
            self.notes.append(f"{listed(kinds)} keep their places, under their new numbers.")
        for key, cells in lists.items():
            if gone := [index for index, cell in enumerate(cells) if moved[cell] is None]:
                self._drop(key, gone)
                self._note_dropped(_CELL_LISTS[key], [cells[index] for index in gone])
        if gone := [index for index, line in enumerate(lines) if any(moved[cell] is None for cell in line)]:
            self._drop("extra_lines", gone)
            self._note_dropped("extra line", [list(lines[index]) for index in gone])

    def _drop(self, key: str, indexes: list[int]) -> None:
        """Comments that went with the items are put at the end of the text."""
        array = self._list(key)
        before = _comments(array.as_string())
        for index in reversed(indexes):
            del array[index]
        for comment in (before - _comments(array.as_string())).elements():
            self.document.add(Comment(Trivia(comment=comment)))

    def _note_dropped(self, noun: str, items: list[Any]) -> None:
        more = [f"{len(items) - _MOST_NAMED} more"] * (len(items) > _MOST_NAMED)
        plural = "s" * (len(items) > 1)
        self.notes.append(f"Dropped, as off the board: {noun}{plural} {listed(items[:_MOST_NAMED] + more)}.")

    def _written(self, key: str) -> str:
        return next((written for written in self.document if key_of(written) == key), key)

    def _list(self, key: str) -> Any:
        return self.document.get(self._written(key))

    def _value(self, key: str) -> Any:
        written = self._written(key)
        return well_typed({key: self.document.item(written).unwrap()} if written in self.document else {})[
            key
        ]


def _comments(array: str) -> Counter[str]:
    return Counter(comment.rstrip() for comment in re.findall("#[^\r\n]*", array))


def _sides(size: tuple[int, ...] | None) -> list[int] | None:
    return [*size, 1][:3] if size and len(size) in (2, 3) else None


def _turns(per_turn: tuple[int, ...] | None) -> list[int] | None:
    return list(per_turn) if per_turn and len(per_turn) == 2 else None


def _moved(cell: int, old: list[int], new: list[int], hexagon: Board | None) -> int | None:
    """Its number on the new board, or None if it is off it. A number that named no cell stays as it is."""
    if min(old) < 1 or not 0 <= cell < prod(old):
        return cell
    layer, rest = divmod(cell, old[0] * old[1])
    row, column = divmod(rest, old[0])
    if hexagon:  # It grows from its centre.
        row, column = row + (new[1] - old[1]) // 2, column + (new[0] - old[0]) // 2
    now = (layer * new[1] + row) * new[0] + column
    fits = 0 <= column < new[0] and 0 <= row < new[1] and layer < new[2]
    return now if fits and not (hexagon and now in hexagon.off_board) else None
