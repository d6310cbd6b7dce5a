"""Workers on this machine."""

import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import wait
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

from crosstable.errors import CrosstableError
from crosstable.tournaments.league.model import Entrant, Played, Sitting, Terms
from crosstable.tournaments.league.sitting import play_sitting

_MOST_ON_WINDOWS = 61


class Crew(NamedTuple):
    """`room` is how many sittings to have under way, so that no worker waits for the next."""

    submit: Callable[[Sitting], Future[Played]]
    room: int


def all_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def local_crew(terms: Terms, entrants: Sequence[Entrant], count: int, scratch: Path) -> Iterator[Crew]:
    """The workers and their bots end with the block, or with this process however it dies."""
    scratch = scratch.resolve()
    scratch.mkdir(exist_ok=True)
    context = get_context("spawn")
    theirs, leash = context.Pipe(duplex=False)
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    pool = ProcessPoolExecutor(count, context, _begin, (theirs,))

    def submit(sitting: Sitting) -> Future[Played]:
        return pool.submit(play_sitting, terms, sitting, [entrants[n] for n in sitting.players], scratch)

    try:
        yield Crew(submit, 2 * count + 2)
        pool.shutdown()
    except BrokenProcessPool:
        raise CrosstableError("A worker process was killed; run the same command again to resume.") from None
    finally:
        leash.close()
        pool.shutdown(cancel_futures=True)
        theirs.close()
        shutil.rmtree(scratch, ignore_errors=True)


def _begin(leash: Any) -> None:
    def leave_with_the_runner() -> None:
        wait([leash])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # What a coded variation prints must not spoil the runner's JSON.
    Thread(target=leave_with_the_runner, daemon=True).start()
