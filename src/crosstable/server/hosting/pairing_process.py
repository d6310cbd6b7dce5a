"""Where a large field is paired. The matching holds Python's lock, so on a thread it would stop all play."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, suppress
from typing import Any

from crosstable.league.workers import local_executor


class PairingProcess:
    """The process that pairs large fields. Once started it stays, since starting is most of the cost."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._executor: Executor | None = None
        self._one_at_a_time = asyncio.Lock()

    async def run(self, find_tables: Callable[[], Any]) -> Any:
        async with self._one_at_a_time:
            if self._executor:
                with suppress(BrokenExecutor):  # It has been killed since the last round.
                    return await asyncio.wrap_future(self._executor.submit(find_tables))
                await self.close()
            self._executor = self._stack.enter_context(local_executor(1)).executor
            return await asyncio.wrap_future(self._executor.submit(find_tables))

    async def close(self) -> None:
        self._executor = None
        await asyncio.to_thread(self._stack.close)
