"""Entries and requests as JSON objects: the same on the wire, in the database and in records."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, cast

from crosstable.errors import CrosstableError, first_problem
from crosstable.games.rules import Event, Request
from crosstable.referee.events import MATCH_EVENTS, Entry, Started
from crosstable.text import suggestion

Typed = TypeVar("Typed")
_KEYS_SINCE_1_0_0 = ("grid", "exact", "losing_k", "per_turn", "swap", "start_x", "start_o")


@cache
def _validator(of: type) -> Any:
    from pydantic import TypeAdapter  # Only decoding needs it, and a browser does not have it.

    return TypeAdapter(of).validator


def encode_entry(entry: Entry) -> dict[str, Any]:
    """Nested dataclasses are left for pydantic's JSON writer."""
    return {"n": entry.n, "ms": entry.ms, "type": entry.event.type, **vars(entry.event)}


def for_any_client(data: dict[str, Any]) -> dict[str, Any]:
    """An encoded entry as a server sends it. `with_definition` undoes this.

    Clients of 1.0.0 resign over a definition with a key that they lack, but play by views if there is none.
    """
    spec = data["game"] if data["type"] == Started.type else None
    if spec is None or not spec.is_declared or spec.definition.keys().isdisjoint(_KEYS_SINCE_1_0_0):
        return data
    return data | {"game": vars(spec) | {"definition": None, "newer_definition": spec.definition}}


def with_definition(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Undoes `for_any_client`."""
    if isinstance(game := data.get("game"), dict) and "newer_definition" in game:
        return {**data, "game": game | {"definition": game["newer_definition"]}}
    return data


def encode_request(request: Request) -> dict[str, Any]:
    return {"type": request.type, **vars(request)}


def decode_entry(data: Mapping[str, Any], game_events: Mapping[str, type[Event]]) -> Entry:
    n, ms = data.get("n"), data.get("ms", 0)
    if type(n) is not int or type(ms) is not int or not 0 <= ms < 2**48:
        raise CrosstableError("Each event needs whole numbers n and ms.")
    return Entry(n, ms, decode(with_definition(data), {**MATCH_EVENTS, **game_events}))


def decode(data: Mapping[str, Any], types: Mapping[str, type[Typed]]) -> Typed:
    """The dataclass that the object's `type` names. Unknown fields are ignored, so that formats can grow."""
    name = str(data.get("type"))
    if name not in types:
        raise CrosstableError(f"There is no type {name[:40]!r}; {suggestion(name[:40], types)}")
    validator = _validator(cast(type, types[name]))
    try:
        decoded: Typed = validator.validate_python(data)
    except ValueError as error:  # Pydantic's, whose import here would take longer than the validation.
        raise CrosstableError(f"In {name}, {first_problem(cast(Any, error).errors())}.") from None
    return decoded
