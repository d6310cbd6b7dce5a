"""JSON Schemas of the WebSocket protocol and of a command's lines, made from the classes that they carry."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from crosstable.games.kinds import KINDS, rules_type_of
from crosstable.protocol import messages
from crosstable.referee.events import MATCH_EVENTS

Schema = dict[str, Any]
_RULES = [rules_type_of(kind) for kind in KINDS]
_PROTOCOLS: dict[str, tuple[str, Iterable[type], Iterable[type]]] = {
    "websocket": (
        "A client's frame is one from_client; a server's frame is a list of to_client.",
        messages.FROM_CLIENT.values(),
        messages.FROM_SERVER.values(),
    ),
    "lines": (
        "A program writes one from_client on each line, and reads one to_client on each.",
        (messages.Hello, messages.Submit),
        (messages.Seated, messages.View, messages.YourTurn, messages.Refused),
    ),
}


def schema_of(protocol: str) -> Schema:
    description, from_client, to_client = _PROTOCOLS[protocol]
    groups: dict[str, list[Any]] = {
        "from_client": [*from_client],
        "to_client": [*to_client],
        "request": [*dict.fromkeys(each for rules in _RULES for each in rules.requests.values())],
        "event": [*MATCH_EVENTS.values(), *(each for rules in _RULES for each in rules.events.values())],
    }
    classes = [each for group in groups.values() for each in group]
    refs, document = TypeAdapter.json_schemas([(each, "validation", TypeAdapter(each)) for each in classes])
    definitions = document["$defs"]
    names: dict[type, str] = {}
    for each in classes:
        # Of two classes with one name, the later is told apart by its package, as in StateMoved.
        package = each.__module__.split(".")[-2].capitalize() * (each.__name__ in names.values())
        names[each] = package + each.__name__
        key = refs[each, "validation"]["$ref"].rpartition("/")[2]
        schema = definitions[names[each]] = definitions.pop(key)
        properties = schema["properties"] = {"type": {"const": each.type}, **schema["properties"]}
        schema["required"] = ["type", *schema.get("required", ())]
        if each in groups["to_client"] and "events" in properties:
            properties["events"]["items"] = _ref("event")
        if each is messages.Submit:
            properties["request"] = _ref("request")
            if protocol == "lines":
                schema["required"].remove("match")
    definitions = dict(sorted(definitions.items())) | {
        name: {"anyOf": [_ref(names[each]) for each in group]} for name, group in groups.items()
    }
    numbers = {
        "n": {"type": "integer"},
        "ms": {"type": "integer"},
        "text": {"type": "string"},
        "routine": {"type": "boolean"},
    }
    definitions["event"] |= {"properties": numbers, "required": ["n", "ms"]}
    sent = _ref("to_client") if protocol == "lines" else {"type": "array", "items": _ref("to_client")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Crosstable {protocol} protocol, version {messages.VERSION}",
        "description": description,
        "anyOf": [_ref("from_client"), sent],
        "$defs": {name: _essentials(schema) for name, schema in definitions.items()},
    }


def schema_text(protocol: str) -> str:
    """One definition a line, so that a change to a message is a change to one line."""
    schema = schema_of(protocol)
    lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in schema.pop("$defs").items())
    return json.dumps(schema)[:-1] + ', "$defs": {\n' + ",\n".join(lines) + "\n}}"


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _essentials(schema: Schema) -> Schema:
    """Without titles, which only repeat names, and docstrings, whose layout depends on Python's version."""
    kept = {key: value for key, value in schema.items() if key not in ("title", "description")}
    if "properties" in kept:
        kept["properties"] = {name: _essentials(each) for name, each in kept["properties"].items()}
    return kept
