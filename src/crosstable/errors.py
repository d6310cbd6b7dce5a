"""Errors whose message is one plain sentence, fit to show to a user.

A sentence names a setting by its key between backticks, as in `k` or `then = "slide"`. A form puts its own
labels in their place (web/static/labels.js).
"""

from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any

# By the type of pydantic's complaint, whose context fills the braces.
_DEMANDS = {
    "missing": "is required",
    "extra_forbidden": "is not a known key",
    "greater_than_equal": "must be at least {ge:,.10g}",
    "less_than_equal": "must be at most {le:,.10g}",
    "multiple_of": "must be a multiple of {multiple_of:g}",
    "too_short": "must have at least {min_length} chosen",
    "too_long": "can have at most {max_length} chosen",
    "string_too_long": "can have at most {max_length} characters",
    "literal_error": "must be {expected}",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "must be a list"),
    "string_type": "must be text",
}


class CrosstableError(Exception):
    """The base of every error that Crosstable raises on purpose."""


class IllegalMoveError(CrosstableError, ValueError):
    """A move that cannot be read, or that the rules forbid."""


class VariationError(CrosstableError, ValueError):
    """A variation that is unknown or wrongly defined."""


class RefusedError(CrosstableError):
    """A request that was turned down and changed nothing. `reason` is a stable code for programs."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@contextmanager
def refusing(reason: str) -> "Iterator[None]":
    """Raises any CrosstableError from the block as a RefusedError with this reason."""
    try:
        yield
    except CrosstableError as error:
        raise RefusedError(reason, str(error)) from None


def first_problem(problems: "Iterable[Mapping[str, Any]]") -> str:
    """Pydantic's first complaint, as a phrase that names the field."""
    problem = next(iter(problems))
    message = str(problem["msg"]).removeprefix("Value error, ").rstrip(".")
    field = ".".join(str(part) for part in problem["loc"])
    return f"{field}: {message[0].lower()}{message[1:]}" if field else message


def wrong_setting(problems: "Iterable[Mapping[str, Any]]") -> str:
    """Pydantic's first complaint about what a person filled in, as a sentence without Python's terms."""
    problem = next(iter(problems))
    key = ".".join(part[:50] for part in problem["loc"] if isinstance(part, str))
    if key and (demand := _DEMANDS.get(problem["type"])):
        return f"`{key}` {demand.format_map(problem.get('ctx', {}))}."
    phrase = first_problem([{**problem, "loc": ()}])
    return f"`{key}` is not valid. {phrase}." if key else f"{phrase[0].upper()}{phrase[1:]}."


class MachineError(CrosstableError):
    """A failure of this machine to run a bot, for which the bot is neither blamed nor scored."""
