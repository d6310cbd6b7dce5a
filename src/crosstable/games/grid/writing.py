"""Variation files as the editor writes them."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from crosstable.errors import VariationError
from crosstable.games.grid.definition import FORMAT, Definition, frozen
from crosstable.games.grid.validation import read_toml


def to_toml(definition: Mapping[str, Any]) -> str:
    """A form's values as a file, without those that are blank or the default. They are not validated."""
    defaults = vars(Definition())
    stated = {
        key: value
        for key, value in definition.items()
        if value not in (None, "") and frozen(value) != defaults.get(key)
    }
    try:
        return tomlkit.dumps({"format": FORMAT} | stated)
    except (TypeError, ValueError):
        raise VariationError("A value must be a number, a text, true, false or a list of those.") from None


def with_format(text: str) -> str:
    """The text as it is to be stored: with its format's version, and with plain line ends."""
    text = text.replace("\r\n", "\n")
    stated = any(key.strip().lower() == "format" for key in read_toml(text))
    return text if stated else f"format = {FORMAT}\n{text}"
