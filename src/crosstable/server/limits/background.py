"""Long work in Python, which on a thread would take the interpreter's lock from live games."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from typing import TypeVar

from crosstable.errors import MachineError
from crosstable.league.workers import local_executor
from crosstable.server.assignments.workers import NICENESS

Answer = TypeVar("Answer")


async def in_background(function: Callable[..., Answer], *arguments: object) -> Answer:
    """In a new process below the server's priority, which ends if this is cancelled."""
    stack = ExitStack()
    try:
        process = stack.enter_context(local_executor(1, NICENESS)).executor
        return await asyncio.wrap_future(process.submit(function, *arguments))
    except BrokenExecutor:
        raise MachineError("A worker process was killed, perhaps for lack of memory.") from None
    finally:
        await asyncio.to_thread(stack.close)
