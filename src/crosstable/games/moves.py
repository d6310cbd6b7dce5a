"""How moves are written: `4` places or drops, `4:X` adds a key, `3>4` slides, and `pass` is a word."""

import operator
import re
from collections.abc import Sequence

from crosstable.errors import IllegalMoveError

Move = int | str
NO_CELL = -1
SWAP = "swap"

_WRITTEN = re.compile(r"\s*([0-9]{1,6})\s*(?:>\s*([0-9]{1,6})|:\s*([0-9A-Za-z]))?\s*")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")


def is_word(move: object) -> bool:
    """Whether it has the form of a board game's move that names no cell, such as `pass`."""
    return isinstance(move, str) and _WORD.fullmatch(move) is not None


def read_move(move: object) -> Move | None:
    """A move that names a cell, as `legal_moves` would list it, or None. `choose_move` reads words too."""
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
    """A move's first number, a slide's target and a keyed move's symbol (in lower case, as on the board).

    A word's number is NO_CELL.
    """
    if isinstance(move, int):
        return move, None, None
    if move[:1].isalpha():
        return NO_CELL, None, None
    if ">" in move:
        origin, target = move.split(">")
        return int(origin), int(target), None
    cell, _, key = move.partition(":")
    return int(cell), None, key.lower() or None


def as_listed(written: str) -> Move:
    """A legal move's written form, as `legal_moves` lists it."""
    return int(written) if written.removeprefix("-").isdecimal() else written


def choose_move(move: object, legal_moves: Sequence[Move]) -> Move:
    """The legal move that is meant, in any letter case. Raises IllegalMoveError, saying what is wrong."""
    if not legal_moves:
        raise IllegalMoveError("The game is over.")
    readable = read_move(move)
    written = move.strip() if isinstance(move, str) else None
    for exact in (written, readable):
        if exact is not None and exact in legal_moves:
            return exact
    for legal in legal_moves if written else ():
        if str(legal).casefold() == str(written).casefold():
            return legal
    shown = ", ".join(map(str, legal_moves[:20])) + (", ..." if legal_moves[20:] else "")
    problem = f"{move!r:.40} is not a move" if readable is None else f"{readable} is not legal here"
    raise IllegalMoveError(f"{problem}; the legal moves are {shown}.")
