"""From a file that someone typed to a definition that can be played, or to a sentence saying why not."""

import re
import tomllib
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter, ValidationError

from crosstable.errors import VariationError, first_problem
from crosstable.games.grid.definition import FORMAT, MAX_FILE_BYTES, Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.grid.soundness import SIZE_HINT, sound_game
from crosstable.text import suggestion

_KEYS = [each.name for each in fields(Definition)]
_CHOICES = ("symbols", "on_line", "on_no_move", "then", "steps")
_LIST_HINTS = {
    "size": SIZE_HINT,
    "blocked": "Write blocked as a list of cells' numbers, as in [4] or [0, 8].",
    "extra_lines": "Write extra_lines as a list of lists of cells' numbers, as in [[0, 2, 6, 8]].",
}
# What people write for a key that has another name here.
_MEANT = dict.fromkeys(("rows", "columns", "width", "height", "layers", "board"), "size") | {
    "name": "title",
    "description": "rules",
    "version": "format",
}
# Python cannot print a number of thousands of digits, or make a float of it.
_LARGEST = 10**9
_DEFINITION = TypeAdapter(Definition)


def parse_toml(name: str, text: str) -> DeclaredGame:
    return declare(name, read_toml(text))


def read_toml(text: str) -> dict[str, Any]:
    if len(text.encode(errors="replace")) > MAX_FILE_BYTES:
        raise VariationError(f"The definition is larger than the limit of {MAX_FILE_BYTES // 1024} KiB.")
    try:
        values = tomllib.loads(text.replace("\xa0", " "))  # As pasted from a page or a slide.
    except ValueError as error:
        hint = 'write each line as key = value, as in wrap = true or, in straight quotes, then = "slide"'
        raise VariationError(f"This is not valid TOML: {error}; {hint}.") from None
    except RecursionError:
        raise VariationError("The lists are nested too deeply.") from None
    if not values:
        raise VariationError("The definition is empty: write at least one key, such as size = [4, 4].")
    return values


def declare(name: str, values: dict[str, Any]) -> DeclaredGame:
    """Raises VariationError unless the values define a game that can be won and always ends."""
    try:
        definition = _DEFINITION.validate_python(_tidied(values))
    except ValidationError as error:
        hint = _LIST_HINTS.get(str(error.errors()[0]["loc"][0]))
        raise VariationError(hint or f"Wrong value for {first_problem(error.errors())}.") from None
    return sound_game(name, definition)


def _is_huge(value: object) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_is_huge, value))
    return isinstance(value, int) and abs(value) > _LARGEST


def _key(written: str) -> str:
    return re.sub(r"[-\s]+", "_", written.strip().lower())


def _tidied(values: dict[str, Any]) -> dict[str, Any]:
    """Forgive letter case, the choice of `-`, `_` or a space, and a size written as "4x4"."""
    if any(map(_is_huge, values.values())):
        raise VariationError(f"A number is past the limit of {_LARGEST:,}.")
    for written, value in values.items():  # First, since a later format may have keys that this one lacks.
        if _key(written) == "format" and isinstance(value, int) and value > FORMAT:
            raise VariationError(f"This variation has format {value} and needs a newer Crosstable.")
    tidy: dict[str, Any] = {}
    for written, value in values.items():
        key = _key(written)
        if isinstance(value, dict):
            raise VariationError(f"Remove the heading [{written}]: every key belongs at the top level.")
        if key not in _KEYS:
            raise VariationError(f"There is no key {written!r}; {suggestion(_MEANT.get(key, key), _KEYS)}")
        if key in tidy:
            raise VariationError(f"The key {key} is given twice.")
        if isinstance(value, bool) and key not in ("wrap", "gravity"):
            raise VariationError(f"Wrong value for {key}: it is not a true or false setting.")
        if key in _CHOICES and isinstance(value, str):
            value = re.sub(r"[_\s]+", "-", value.strip().lower())
        if key == "size" and isinstance(value, str):
            value = re.split(r"\s*[x\u00d7,]\s*", value.strip().lower())
        tidy[key] = value
    return tidy
