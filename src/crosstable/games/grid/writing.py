"""Variation files as they are written from a definition's values, and stored."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from crosstable.errors import VariationError
from crosstable.games.grid.definition import FORMAT, MAX_FILE_BYTES, Definition, frozen
from crosstable.games.grid.validation import TOO_LARGE, read_toml


def to_toml(definition: Mapping[str, Any]) -> str:
    """A definition's values as a file, without those that are blank or the default. It validates nothing."""
    defaults = vars(Definition())
    stated = {
        key: value
        for key, value in definition.items()
        if value not in (None, "") and frozen(value) != defaults.get(key)
    }
    if len(str(stated)) > 2 * MAX_FILE_BYTES:  # Only to spare the work: `read_toml` has the exact limit.
        raise VariationError(TOO_LARGE)
    if not all(map(_is_plain, stated.values())):
        raise VariationError("A value must be a number, a text, true, false or a list of those.")
    # A key at a time, since tomlkit's time grows with the square of a table's length.
    return "".join(tomlkit.dumps({key: value}) for key, value in ({"format": FORMAT} | stated).items())


def _is_plain(value: object) -> bool:
    return (
        all(map(_is_plain, value))
        if isinstance(value, list | tuple)
        else isinstance(value, int | float | str)
    )


def with_format(text: str) -> str:
    """The text as it is to be stored: with its format's version, and with plain line ends."""
    text = text.replace("\r\n", "\n")
    stated = any(key.strip().lower() == "format" for key in read_toml(text))
    return text if stated else f"format = {FORMAT}\n{text}"
