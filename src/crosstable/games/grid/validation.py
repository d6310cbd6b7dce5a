"""From a file that someone typed to a definition that can be played, or to a sentence saying why not."""

import re
import tomllib
from dataclasses import fields
from itertools import accumulate
from typing import Any

from pydantic import TypeAdapter, ValidationError

from crosstable.errors import VariationError, wrong_setting
from crosstable.games.grid.definition import FORMAT, MAX_FILE_BYTES, Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.grid.soundness import PER_TURN_HINT, SIZE_HINT, sound_game
from crosstable.text import suggestion

_KEYS = [each.name for each in fields(Definition)]
_CHOICES = ("symbols", "on_line", "on_no_move", "then", "steps", "grid")
_SWITCHES = ("wrap", "gravity", "exact", "swap")
_LIST_HINTS = {
    "size": SIZE_HINT,
    "per_turn": PER_TURN_HINT,
    "extra_lines": "Write extra_lines as a list of lists of cells' numbers, as in [[0, 2, 6, 8]].",
} | {
    key: f"Write {key} as a list of cells' numbers, as in [4] or [0, 8]."
    for key in ("blocked", "start_x", "start_o")
}
# What people write for a key that has another name here.
_MEANT = dict.fromkeys(("rows", "columns", "width", "height", "layers", "board"), "size") | {
    "name": "title",
    "description": "rules",
    "version": "format",
    "hex": "grid",
    "pie": "swap",
}
# Python cannot print a number of thousands of digits, or make a float of it.
_LARGEST = 10**9
_DEFINITION = TypeAdapter(Definition)

TOO_LARGE = f"The definition is larger than the limit of {MAX_FILE_BYTES // 1024} KiB."
MAX_NESTING = 8
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MAX_NESTING}}}")


def parse_toml(name: str, text: str) -> DeclaredGame:
    return declare(name, read_toml(text))


def read_toml(text: str) -> dict[str, Any]:
    if values := toml_values(text):
        return values
    raise VariationError("The definition is empty: write at least one key, such as size = [4, 4].")


def toml_values(text: str) -> dict[str, Any]:
    """Raises VariationError unless the text is TOML within the limits. Its keys are not judged."""
    if len(text.encode(errors="replace")) > MAX_FILE_BYTES:
        raise VariationError(TOO_LARGE)
    _check_nesting(text := as_pasted(text))
    try:
        return tomllib.loads(text)
    except ValueError as error:
        hint = 'write each line as key = value, as in wrap = true or, in straight quotes, then = "slide"'
        raise VariationError(f"This is not valid TOML: {error}; {hint}.") from None


def as_pasted(text: str) -> str:
    """Without the no-break spaces that come along from a page or a slide."""
    return text.replace("\xa0", " ")


def _check_nesting(text: str) -> None:
    """Before parsing, since tomllib's time and memory grow with the square of a dotted key's length."""
    bare = _TEXT_OR_COMMENT.sub("_", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    if _DEEP_KEY.search(bare) or max(depths, default=0) > MAX_NESTING:
        raise VariationError(f"Lists or keys are nested too deeply: the limit is {MAX_NESTING} levels.")


def declare(name: str, values: dict[str, Any]) -> DeclaredGame:
    """Raises VariationError unless the values define a game that can be won and always ends."""
    try:
        definition = _DEFINITION.validate_python(_tidied(values))
    except ValidationError as error:
        hint = _LIST_HINTS.get(str(error.errors()[0]["loc"][0]))
        raise VariationError(hint or wrong_setting(error.errors())) from None
    return sound_game(name, definition)


def well_typed(values: dict[str, Any]) -> dict[str, Any]:
    """Each key of a definition with its value, or with None if that is of the wrong type."""
    known = dict(vars(Definition()))
    for written, value in values.items():
        if (key := key_of(written)) in known:
            try:
                known[key] = getattr(_DEFINITION.validate_python(_tidied({key: value})), key)
            except (ValidationError, VariationError):
                known[key] = None
    return known


def _is_huge(value: object) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_is_huge, value))
    return isinstance(value, int) and abs(value) > _LARGEST


def key_of(written: str) -> str:
    return re.sub(r"[-\s]+", "_", written.strip().lower())


def _tidied(values: dict[str, Any]) -> dict[str, Any]:
    """Forgive letter case, the choice of `-`, `_` or a space, and a size written as "4x4"."""
    if any(map(_is_huge, values.values())):
        raise VariationError(f"A number is past the limit of {_LARGEST:,}.")
    for written, value in values.items():  # First, since a later format may have keys that this one lacks.
        if key_of(written) == "format" and isinstance(value, int) and value > FORMAT:
            raise VariationError(f"This variation has format {value} and needs a newer Crosstable.")
    tidy: dict[str, Any] = {}
    for written, value in values.items():
        key, shown = key_of(written)[:50], written[:50]
        if isinstance(value, dict):
            raise VariationError(f"Remove the heading [{shown}]: every key belongs at the top level.")
        if key not in _KEYS:
            raise VariationError(f"There is no key {shown!r}; {suggestion(_MEANT.get(key, key), _KEYS)}")
        if key in tidy:
            raise VariationError(f"The key `{key}` is given twice.")
        if isinstance(value, bool) and key not in _SWITCHES:
            raise VariationError(f"`{key}` is not a true or false setting.")
        tidy[key] = _tidy_value(key, value)
    return tidy


def _tidy_value(key: str, value: object) -> object:
    if key in _CHOICES and isinstance(value, str):
        return re.sub(r"[_\s]+", "-", value.strip().lower())
    if key == "size" and isinstance(value, str):
        return [side.strip() for side in re.split("[x\u00d7,]", value.lower())]
    return value
