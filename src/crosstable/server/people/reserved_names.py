"""The names that nobody may take, since they could pass for a house bot's, a director's or a placeholder."""

import re

from crosstable.errors import RefusedError
from crosstable.players.kinds import all_bots
from crosstable.protocol.names import clean_name, likeness
from crosstable.store.erasure import PLACEHOLDER

_HOUSE_BOTS = {likeness(name) for bots in all_bots() for name in bots.house}
_WORDS = "admin administrator crosstable director housebot instructor moderator referee server system teacher"
_TITLES = {likeness(article + word) for word in _WORDS.split() for article in ("", "the")}


def directors_name(typed: str) -> str:
    """The name, tidied. Raises RefusedError for one that could pass for a house bot's or a placeholder."""
    name = clean_name(typed)
    if _passes_for(name, _HOUSE_BOTS):
        raise RefusedError("name_taken", f"The name {name} belongs to a house bot.")
    if _passes_for(name, {likeness(PLACEHOLDER)}):
        raise RefusedError("name_taken", f"The name {name} is kept for players who have been erased.")
    return name


def own_name(typed: str) -> str:
    """The same, and also for one that could pass for a director's."""
    name = directors_name(typed)
    if _passes_for(name, _TITLES) or likeness("director") in map(likeness, re.split(r"[\W_]", name)):
        raise RefusedError("name_taken", f"The name {name} could pass for a director's.")
    return name


def guest_name(typed: str, kind: str) -> str:
    """`crosstable connect greedy` is let in, as "greedy (guest)"."""
    name = clean_name(typed)
    return f"{name} (guest)" if kind == "bot" and _passes_for(name, _HOUSE_BOTS) else own_name(name)


def _passes_for(name: str, likenesses: set[str]) -> bool:
    """With or without a number after it."""
    return not likenesses.isdisjoint(map(likeness, (name, re.sub(r"[\d\W_]+$", "", name))))
