"""Compiling the search before a bot's clock starts, or in the background where nobody should wait."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from crosstable.games.base import BaseGame

_waits = ContextVar("waits_for_the_compiler", default=True)


@contextmanager
def not_waiting_for_the_compiler() -> Iterator[None]:
    """On this thread, house bots use the plain search until the compiled one is ready.

    They are then weaker and do not repeat themselves, so this is not for games with a seed or for marks.
    """
    token = _waits.set(False)
    try:
        yield
    finally:
        _waits.reset(token)


def warm_up_for(player: object, game: BaseGame | None = None) -> bool:
    """Compile now if the player may search. Call this before any clock starts; the first call can be slow.

    A bot of someone's own is taken to search if this process has imported `crosstable.search`.

    Returns False if the plain search is to stand in for now.
    """
    if getattr(player, "_crosstable_searches", False) or (
        "crosstable.search" in sys.modules and not type(player).__module__.startswith("crosstable.")
    ):
        from crosstable.search import warm_up
        from crosstable.search.engines import is_ready

        if game and not _waits.get():
            return is_ready(game)
        warm_up(game)
    return True
