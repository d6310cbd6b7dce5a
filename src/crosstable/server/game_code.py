"""Where a game's own code runs. An outsider's may be slow, so it never runs on the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

from crosstable.games.registry import ships
from crosstable.games.spec import GameSpec
from crosstable.server.limits.slow_work import giving_way

# For each game. One is started only when all the others are busy.
MOST_THREADS = 64

Answer = TypeVar("Answer")


def is_outsiders(spec: GameSpec) -> bool:
    """Whether its rules are code that did not come with Crosstable."""
    return not (spec.is_declared or ships(spec))


class GameCode:
    """The threads that run outsiders' games. Each game has its own, so that it cannot use up another's."""

    def __init__(self) -> None:
        self._pools: dict[tuple[str, int], Executor] = {}

    async def run(self, spec: GameSpec, function: Callable[..., Answer], *arguments: object) -> Answer:
        """For work that is quick in Crosstable's own games, and so is done at once for those."""
        if not is_outsiders(spec):
            return function(*arguments)
        return await self.run_long(spec, function, *arguments)

    async def run_long(self, spec: GameSpec, function: Callable[..., Answer], *arguments: object) -> Answer:
        """For work on a whole log, which takes a thread in any game."""
        pool = self.pool(spec)
        work = asyncio.get_running_loop().run_in_executor(pool, function, *arguments)
        return await (giving_way(work) if pool else work)

    def pool(self, spec: GameSpec, threads: int = MOST_THREADS) -> Executor | None:
        """None for Crosstable's own games."""
        if not is_outsiders(spec):
            return None
        if (spec.name, threads) not in self._pools:
            self._pools[spec.name, threads] = ThreadPoolExecutor(threads, spec.name)
        return self._pools[spec.name, threads]

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)
