"""Python's own settings, for a process that is a server."""

import gc
import sys


def tune_for_serving() -> None:
    """Call it once everything is imported."""
    # A full collection then skips the libraries, which are most of what there is in a small hall.
    gc.collect()
    gc.freeze()
    # What a move or a game leaves behind is freed by reference counts, before any collection sees it.
    gc.set_threshold(20_000, 5, 20)
    # The event loop waits this long for a thread that computes, each time that it wants Python's lock.
    sys.setswitchinterval(0.0005)
