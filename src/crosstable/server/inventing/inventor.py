"""The console's searches for games: one at a time in the whole hall, run by the node that was asked."""

import asyncio
import logging
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any

from crosstable.errors import CrosstableError, RefusedError
from crosstable.inventing.targets import Goal
from crosstable.server.assignments.workers import WorkerOptions
from crosstable.server.inventing.process import search_for
from crosstable.server.limits.background import in_background
from crosstable.server.services import Services
from crosstable.store import inventions
from crosstable.store.database import StoreError

_POLL_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Inventor:
    """The service that runs the console's searches for games.

    Progress, finds and Stop pass through the database, so that any node can show or stop a search.
    """

    def __init__(self, services: Services, options: WorkerOptions) -> None:
        self._services, self._options = services, options
        self._database, self._node = services.database, services.postmaster.node
        self._is_searching = False
        self._task: asyncio.Task[None] | None = None

    async def latest(self) -> list[dict[str, Any]]:
        return await self._database.read(inventions.latest, self._node, self._is_searching)

    async def get(self, number: int) -> dict[str, Any]:
        return await self._database.read(inventions.get, number, self._node, self._is_searching)

    async def start(self, goal: Goal, request: dict[str, Any]) -> int:
        number, now = None, self._services.clock.wall.time_of_day()
        if not self._is_searching:
            self._is_searching = True
            try:
                number = await self._database.write(inventions.add, request, self._node, now)
            finally:
                self._is_searching = number is not None
        if number is None:
            message = "A search is running already. Wait for it, or stop it under Make a game."
            raise RefusedError("wrong_status", message)
        self._task = asyncio.create_task(self._run(number, goal, request["seconds"]))
        return number

    async def stop(self, number: int) -> None:
        await self.get(number)
        await self._database.write(inventions.change, number, status="stopping")

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self, number: int, goal: Goal, seconds: float) -> None:
        report = problem = None
        try:
            report = await self._search(number, goal, seconds)
        except CrosstableError as error:
            problem = str(error)
        except Exception as error:
            logger.exception("A search for games has failed.")
            problem = f"It met {type(error).__name__}; the server's log says more."
        try:
            await self._database.write(inventions.finish, number, report, problem)
        except StoreError as error:
            logger.error("The finds of search %d are lost: %s", number, error)
        finally:
            self._is_searching = False

    async def _search(self, number: int, goal: Goal, seconds: float) -> dict[str, Any]:
        ours, theirs = Pipe()
        following = asyncio.create_task(self._follow(number, ours))
        with ours, theirs:
            try:
                return await in_background(search_for, goal, seconds, self._options, theirs)
            finally:
                following.cancel()

    async def _follow(self, number: int, pipe: Any) -> None:
        progress = None
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            while pipe.poll():
                progress = pipe.recv()
            with suppress(StoreError):  # The search goes on while the database is away.
                if not await self._database.write(inventions.change, number, progress=progress):
                    pipe.send("stop")
