"""Entries and requests as JSON objects: the same on the wire, in the database and in records."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from crosstable.errors import CrosstableError, first_problem
from crosstable.games.rules import Event, Request
from crosstable.referee.events import MATCH_EVENTS, Entry
from crosstable.text import suggestion

Typed = TypeVar("Typed")
_adapter: Any = cache(TypeAdapter)


def encode_entry(entry: Entry) -> dict[str, Any]:
    """Nested dataclasses are left for pydantic's JSON writer."""
    return {"n": entry.n, "ms": entry.ms, "type": entry.event.type, **vars(entry.event)}


def encode_request(request: Request) -> dict[str, Any]:
    return {"type": request.type, **vars(request)}


def decode_entry(data: Mapping[str, Any], game_events: Mapping[str, type[Event]]) -> Entry:
    n, ms = data.get("n"), data.get("ms", 0)
    if type(n) is not int or type(ms) is not int or not 0 <= ms < 2**48:
        raise CrosstableError("Each event needs whole numbers n and ms.")
    return Entry(n, ms, decode(data, {**MATCH_EVENTS, **game_events}))


def decode(data: Mapping[str, Any], types: Mapping[str, type[Typed]]) -> Typed:
    """The dataclass that the object's `type` names. Unknown fields are ignored, so that formats can grow."""
    name = str(data.get("type"))
    if name not in types:
        raise CrosstableError(f"There is no type {name[:40]!r}; {suggestion(name[:40], types)}")
    try:
        decoded: Typed = _adapter(types[name]).validator.validate_python(data)
    except ValidationError as error:
        raise CrosstableError(f"In {name}, {first_problem(error.errors())}.") from None
    return decoded
