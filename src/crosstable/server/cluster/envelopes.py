"""Letters as lines of JSON. Only the classes listed here can arrive, so nothing that arrives is run.

Nodes are upgraded one at a time, so a class that is released keeps its name and its fields.
"""

from dataclasses import is_dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from crosstable.protocol import messages
from crosstable.server import letters
from crosstable.server.hosting import commands
from crosstable.server.letters import NOBODY, Letter, Visitor

CLASSES = {
    name: each
    for module in (messages, letters, commands)
    for name, each in vars(module).items()
    if isinstance(each, type) and is_dataclass(each) and each.__module__ == module.__name__
}
_adapter: Any = cache(TypeAdapter)


def encode_line(verb: str, name: str, letter: Letter | None = None) -> bytes:
    """JSON as it is written here holds no tab and no line break."""
    if letter is None:
        return to_json((verb, name))
    message, sender = letter.message, None if letter.sender is NOBODY else vars(letter.sender)
    head = to_json((verb, name, type(message).__name__, sender, letter.reply_to))
    return b"\t".join(
        (head, letter.text.encode() if isinstance(message, messages.Message) else to_json(message))
    )


def decode_line(line: bytes) -> tuple[str, str, Letter | None]:
    head, _, body = line.partition(b"\t")
    verb, name, *about = from_json(head)
    if not about:
        return verb, name, None
    kind, sender, reply_to = about
    message = _adapter(CLASSES[kind]).validator.validate_python(from_json(body))
    return verb, name, Letter(message, Visitor(**sender) if sender else NOBODY, reply_to, body.decode())


def reply_to(line: bytes) -> str:
    """Who waits for an answer to it, if anyone, even if it is of a class that only a newer node knows."""
    head = from_json(line.partition(b"\t")[0])
    return head[4] if head[4:] else ""
