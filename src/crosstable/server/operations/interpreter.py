"""Python's own settings, for a process that is a server."""

import gc
import sys
from functools import partial

_FEWEST_NEW_OBJECTS = 20_000


def tune_for_serving() -> None:
    """Call it once everything is imported."""
    # A full collection then skips the libraries, which are most of what there is in a small hall.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_FEWEST_NEW_OBJECTS)
    gc.callbacks.append(partial(_collect_in_proportion, sys.getallocatedblocks()))
    # The event loop waits this long for a thread that computes, each time that it wants Python's lock.
    sys.setswitchinterval(0.0005)


def _collect_in_proportion(blocks_at_start: int, phase: str, _: object) -> None:
    """Puts off the next collection until the hall's memory has grown by about half.

    A collection stops all play, for longer in a fuller hall, and finds little: reference counts free what
    moves and games leave behind.
    """
    if phase == "stop":
        gc.set_threshold(max(_FEWEST_NEW_OBJECTS, (sys.getallocatedblocks() - blocks_at_start) // 2))
