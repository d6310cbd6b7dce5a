"""How moves are written: `4` places or drops, `4:X` adds a key, `3>4` slides."""

import operator
import re

Move = int | str

_WRITTEN = re.compile(r"\s*([0-9]{1,6})\s*(?:>\s*([0-9]{1,6})|:\s*([0-9A-Za-z]))?\s*")


def read_move(move: object) -> Move | None:
    """The move as `legal_moves` would list it, or None if this is not a move at all."""
    if not isinstance(move, str):
        try:
            return None if isinstance(move, bool) else operator.index(move)  # type: ignore[arg-type]
        except TypeError:
            return None
    written = _WRITTEN.fullmatch(move)
    if written is None:
        return None
    cell, target, key = written.groups()
    if target:
        return f"{int(cell)}>{int(target)}"
    return f"{int(cell)}:{key.upper()}" if key else int(cell)


def split_move(move: Move) -> tuple[int, int | None, str | None]:
    """A move's first number, a slide's target and a keyed move's symbol (in lower case, as on the board)."""
    if isinstance(move, int):
        return move, None, None
    if ">" in move:
        origin, target = move.split(">")
        return int(origin), int(target), None
    cell, _, key = move.partition(":")
    return int(cell), None, key.lower() or None
