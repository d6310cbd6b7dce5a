"""Worker processes on this machine, and the choice between those and a Dask cluster."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from multiprocessing import get_context
from multiprocessing.connection import wait
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

from crosstable.errors import CrosstableError
from crosstable.league.model import LeagueEntrant, Played, Sitting, Terms
from crosstable.league.sitting import play_sitting
from crosstable.players.languages.recognition import is_built, recipe_for
from crosstable.players.languages.toolchains import check_programs
from crosstable.sandbox.files import remove_tree

_MOST_ON_WINDOWS = 61


class WorkersLostError(CrosstableError):
    """A failure of the workers themselves. The same work may succeed on new ones."""


class Workers(NamedTuple):
    """An executor for any function, and how many calls it runs at once."""

    executor: Executor
    size: int


class WorkerPool(NamedTuple):
    """The workers that play a league's sittings, on this machine or on a cluster.

    `room` is how many sittings to have under way, so that no worker waits for the next.
    """

    submit: Callable[[Sitting], Future[Played]]
    room: int


def all_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def open_workers(
    count: int | None, scheduler: str | None, tell: Callable[[str], None], niceness: int = 0
) -> AbstractContextManager[Workers]:
    """The scheduler's workers if there is one, or else `count` local processes: by default one a core."""
    if scheduler:
        from crosstable.league.cluster import cluster_executor  # It needs an extra.

        return cluster_executor(scheduler, tell)
    return local_executor(count or all_cores(), niceness)


@contextmanager
def local_executor(count: int, niceness: int = 0) -> Iterator[Workers]:
    """The workers and their bots end with the block, or with this process however it dies."""
    context = get_context("spawn")
    child_end, parent_end = context.Pipe(duplex=False)
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    pool = ProcessPoolExecutor(count, context, _start_worker, (child_end, niceness))
    try:
        yield Workers(pool, count)
    except BrokenProcessPool:
        raise WorkersLostError("A worker process was killed.") from None
    finally:
        parent_end.close()
        pool.shutdown(cancel_futures=True)
        child_end.close()


@contextmanager
def local_pool(
    terms: Terms, entrants: Sequence[LeagueEntrant], count: int, scratch: Path
) -> Iterator[WorkerPool]:
    for each in (each for each in entrants if each.files and not each.portable and is_built(each.typed)):
        recipe = recipe_for(each.typed, each.files, terms.limits.megabytes)
        check_programs(each.name, recipe, terms.limits.sandbox)  # Better now than hours into the league.
    scratch = scratch.resolve()
    scratch.mkdir(exist_ok=True)

    def submit(sitting: Sitting) -> Future[Played]:
        players = [entrants[n] for n in sitting.players]
        return workers.executor.submit(play_sitting, terms, sitting, players, scratch)

    try:
        with local_executor(count) as workers:
            yield WorkerPool(submit, 2 * workers.size + 2)
            workers.executor.shutdown()
    finally:
        remove_tree(scratch)


def _start_worker(parent_pipe: Any, niceness: int) -> None:
    def exit_with_parent() -> None:
        wait([parent_pipe])
        os._exit(1)

    if sys.platform != "win32":
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # What a coded variation prints must not spoil the runner's JSON.
    Thread(target=exit_with_parent, daemon=True).start()
