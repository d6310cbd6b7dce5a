"""A choice that a game leaves to whoever sets it up."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from crosstable.errors import VariationError
from crosstable.text import listed

_TYPES = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@dataclass(frozen=True)
class Setting:
    """One setting of a game: its default, the values that it may have, and a few words for forms.

    Without `allowed`, any value of the default's type will do, and on a server only a director chooses it.
    """

    default: Any
    allowed: Collection[Any] | None = None
    meaning: str = ""

    def __post_init__(self) -> None:
        if type(self.default) not in _TYPES:
            raise VariationError(f"A setting is a number, text, True or False, not {self.default!r:.40}.")
        if self.allowed is not None and self.default not in self.allowed:
            raise VariationError(f"A setting's default, {self.default!r:.40}, is not among its values.")


def wanted(setting: Setting) -> str:
    """Its values in words, as in "from 1 to 13"."""
    allowed = setting.allowed
    if allowed is None:
        return _TYPES[type(setting.default)]
    if isinstance(allowed, range) and allowed.step == 1 and len(allowed) > 2:
        return f"from {allowed[0]:,} to {allowed[-1]:,}"
    return listed([str(each).lower() if isinstance(each, bool) else each for each in allowed], "or")


def read_setting(name: str, setting: Setting, given: Any) -> Any:
    """The value as the game takes it, also from the text that was typed. Raises VariationError."""
    kind, value = type(setting.default), given
    if isinstance(value, str) and kind is not str:
        with suppress(ValueError):
            value = json.loads(value[:40].lower())
    if (kind, type(value)) in ((float, int), (str, int)):
        value = kind(value)
    if kind is str and isinstance(value, str):
        value = next((word for word in setting.allowed or () if word.lower() == value.lower()), value)
    if type(value) is not kind or (setting.allowed is not None and value not in setting.allowed):
        raise VariationError(f"The setting `{name}` must be {wanted(setting)}, not {given!r:.40}.")
    return value
