"""Where this server runs assignments' jobs: in processes below its own priority, or on a Dask cluster."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from crosstable.errors import CrosstableError, MachineError
from crosstable.league.workers import Workers, all_cores, open_workers
from crosstable.players.processes.self_test import require_sandbox
from crosstable.sandbox.files import remove_tree

# Not the lowest priority, at which any other program on the machine would all but stop the games.
NICENESS = 7
# Beyond one for each core, so that no check waits for a slow game. Bots are judged by their CPU time.
SPARE_FOR_CHECKS = 1
IDLE_SECONDS = 600
_WITHOUT_A_SANDBOX = (
    "Or start the server with --scheduler, to play on Linux machines that have one, "
    "or with --trust-submissions, if every student may do whatever your account can."
)

Answer = TypeVar("Answer")
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class WorkerOptions:
    """The options of `serve` that say where jobs run.

    `count` is how many games are played at once on this machine; None means one for each core.
    """

    count: int | None = None
    scheduler: str | None = None
    trust_submissions: bool = False


class WorkerSupply:
    """The pool that runs jobs. It starts when needed, stops when idle, and restarts after a failure."""

    def __init__(self, options: WorkerOptions, scratch: Path) -> None:
        self.options, self.sandbox = options, not options.trust_submissions
        self.scratch = scratch.resolve()
        self.running: Workers | None = None
        self._stack, self._changing = ExitStack(), asyncio.Lock()
        self._calls = 0
        self._idling: asyncio.Task[None] | None = None
        remove_tree(self.scratch)

    async def require_local_sandbox(self) -> None:
        """Raises CrosstableError, with the remedy, if what is handed in may not run on this machine."""
        if self.sandbox:
            try:
                await asyncio.to_thread(require_sandbox)
            except CrosstableError as error:
                raise CrosstableError(f"{str(error).rstrip('.')}. {_WITHOUT_A_SANDBOX}") from None

    async def start(self) -> Workers:
        """Raises CrosstableError."""
        async with self._changing:
            if self.running is None:
                if not self.options.scheduler:
                    await self.require_local_sandbox()
                count = (self.options.count or all_cores()) + SPARE_FOR_CHECKS
                starting = open_workers(count, self.options.scheduler, logger.warning, NICENESS)
                self.running = await asyncio.to_thread(self._stack.enter_context, starting)
            return self.running

    async def run(self, function: Callable[..., Answer], *arguments: object) -> Answer:
        """On a worker, with the scratch folder as a last argument, which is None on a cluster.

        Raises MachineError if the worker is lost, and then the next call starts new ones.
        """
        workers, scheduler = await self.start(), self.options.scheduler
        self._calls += 1
        if self._idling:
            self._idling.cancel()
        try:
            return await asyncio.wrap_future(
                workers.executor.submit(function, *arguments, None if scheduler else self.scratch)
            )
        except CrosstableError:
            raise
        except (Exception, asyncio.CancelledError) as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            if not (scheduler or isinstance(error, BrokenExecutor | asyncio.CancelledError)):
                logger.exception("A worker failed.")
                raise MachineError("A worker failed; the server's log says more.") from None
            if workers is self.running and (self._calls == 1 or not scheduler):
                await self.stop()
            raise MachineError(f"A worker was killed or lost ({type(error).__name__}).") from None
        finally:
            self._calls -= 1
            if not self._calls:
                self._idling = asyncio.create_task(self._stop_when_idle())

    async def _stop_when_idle(self) -> None:
        await asyncio.sleep(IDLE_SECONDS)
        await asyncio.shield(self.stop())

    async def close(self) -> None:
        await self.stop()
        if self._idling:
            self._idling.cancel()
        remove_tree(self.scratch)

    async def stop(self) -> None:
        async with self._changing:
            self.running = None
            with suppress(CrosstableError):
                await asyncio.to_thread(self._stack.close)
