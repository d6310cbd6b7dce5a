"""Errors whose message is one plain sentence, fit to show to a user."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any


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


def first_problem(problems: "Iterable[Mapping[str, Any]]") -> str:
    """Pydantic's first complaint, as a phrase that names the field."""
    problem = next(iter(problems))
    message = str(problem["msg"]).removeprefix("Value error, ").rstrip(".")
    field = ".".join(str(part) for part in problem["loc"])
    return f"{field}: {message[0].lower()}{message[1:]}" if field else message
