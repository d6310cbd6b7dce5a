"""The names that students play under. Everyone sees them, so they give away neither real name nor ID."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import count, product

from crosstable.class_lists.reading import ClassListRow
from crosstable.errors import RefusedError
from crosstable.protocol.names import likeness
from crosstable.server.people.reserved_names import own_name
from crosstable.tournaments.lots import shuffled

# Shorter runs of Latin letters turn up inside other words by chance.
_TELLING_LETTERS = 3

_COLOURS = (
    "Amber Azure Bronze Cobalt Copper Coral Crimson Golden Hazel Indigo Jade Lilac Olive Ruby Silver Teal"
)
_ANIMALS = (
    "Badger Bison Crane Dolphin Falcon Finch Fox Gecko Heron Ibis Jaguar Kestrel Koala Lynx Marten Orca "
    "Otter Owl Panda Puffin Raven Robin Seal Swift Tiger Wolf Wren Zebra"
)


def made_up_names(secret: str) -> Iterator[str]:
    """Without the secret, their order says nothing of the order of the class list."""
    names = shuffled([" ".join(words) for words in product(_COLOURS.split(), _ANIMALS.split())], secret)
    for number in count(1):
        yield from (name if number == 1 else f"{name} {number}" for name in names)


def name_for(row: ClassListRow, taken: Container[str], made_up: Iterator[str]) -> tuple[str, str | None]:
    """A new student's name, and why it is not the nickname, if they gave one. `taken` has likenesses."""
    reason = None
    if row.nickname:
        try:
            return _safe_nickname(row, taken), None
        except RefusedError as refusal:
            reason = f"{row.real_name} gets a made-up name. {refusal}"
    return next(name for name in made_up if likeness(name) not in taken), reason


def words_of(text: str) -> list[str]:
    """Its runs of letters and of digits, whatever their case, accents and leading zeros."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", plain)]


def _safe_nickname(row: ClassListRow, taken: Container[str]) -> str:
    nickname = own_name(row.nickname or "")
    if "@" in nickname:
        raise RefusedError("bad_name", f"The nickname {nickname} looks like an email address.")
    if _gives_away(nickname, row):
        raise RefusedError("bad_name", f"The nickname {nickname} shows part of the real name or the ID.")
    if likeness(nickname) in taken:
        raise RefusedError("name_taken", f"The nickname {nickname} is taken.")
    return nickname


def _gives_away(nickname: str, row: ClassListRow) -> bool:
    shown, name = words_of(nickname), words_of(row.real_name)
    private = [*name, *words_of(row.student_id or "")]
    telling = [word for word in private if len(word) >= _TELLING_LETTERS or not word.isascii()]
    return (
        any(word in shown for word in private if len(word) > 1 or word.isdigit())
        or any(word in "".join(shown) for word in telling)
        or any("".join(shown) in "".join(order) for order in (name, name[::-1]))
    )
