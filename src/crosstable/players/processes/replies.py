"""Reading the lines that a bot's process writes. Nothing in them is trusted."""

import json
import re
from typing import Any

# No encoding can write half a surrogate pair, and a NUL ends a string in databases and C.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def parse(line: bytes) -> Any:
    """JSON in which the text of every field can be stored and printed. Raises ValueError."""
    try:
        # Only an escape can spell what cannot be stored.
        return (_careful if b"\\u" in line else _plain).decode(line.decode(errors="replace"))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def _with_storable_text(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: storable(value) if type(value) is str else value for name, value in fields.items()}


_plain, _careful = json.JSONDecoder(), json.JSONDecoder(object_hook=_with_storable_text)
