"""The process that leads a search for the console. It has workers of its own, and so needs no sandbox."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.inventing.finds import summarise
from crosstable.inventing.running import FINDS, Progress, run
from crosstable.inventing.search import Search
from crosstable.inventing.targets import Goal
from crosstable.league.workers import Workers, open_workers
from crosstable.server.assignments.workers import SPARE_FOR_CHECKS, WorkerOptions

# On top of this process's own, so that the search gives way to assignments too.
_NICENESS = 3
_SECONDS_TO_PREPARE = 600

logger = logging.getLogger(__name__)


class _StopError(Exception):
    pass


def search_for(goal: Goal, seconds: float, options: WorkerOptions, pipe: Any) -> dict[str, Any]:
    """Sends progress down the pipe. Any message in return stops the search, which reports what it has."""
    search, give_up, done = Search(goal, FINDS), time.monotonic() + seconds + _SECONDS_TO_PREPARE, 0.0

    def tell(progress: Progress) -> None:
        nonlocal done
        done = progress.done
        pipe.send(progress._asdict())
        if pipe.poll():
            raise _StopError
        if time.monotonic() > give_up:
            raise CrosstableError("The workers were not ready in time.")

    with suppress(_StopError), _workers(options) as workers:
        return run(search, workers, seconds, tell).to_json()
    return summarise(search, done * seconds).to_json()


@contextmanager
def _workers(options: WorkerOptions) -> Iterator[Workers]:
    with open_workers(options.count, options.scheduler, logger.warning, _NICENESS) as workers:
        size = max(1, workers.size - SPARE_FOR_CHECKS)
        # A cluster is shared with the assignments, whereas local workers are the search's own.
        yield Workers(_Limited(workers.executor, size), size) if options.scheduler else workers


class _Limited(ThreadPoolExecutor):
    """An executor that passes only `size` calls at once to another, so that checks do not wait for long."""

    def __init__(self, executor: Executor, size: int) -> None:
        super().__init__(size)
        self._executor = executor

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        return super().submit(lambda: self._executor.submit(function, *arguments, **keywords).result())
