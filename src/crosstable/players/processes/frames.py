"""Values with their length in front. They go only from the runner to a child, never back."""

import marshal
import os
from typing import Any, NamedTuple

# What the runner may ask on a bot's control socket.
INTERRUPT, MEASURE = b"?", b"m"


class Order(NamedTuple):
    """A request to the fork server for a process: whose rules to import first, and its limits. 0 is none."""

    trucker: bool
    memory_bytes: int
    processes: int = 0
    disk_bytes: int = 0


def frame(message: Any) -> bytes:
    """Of built-in types only: pickle's lookups of classes took a third of a move's time."""
    data = marshal.dumps(message)
    return len(data).to_bytes(4) + data


def read_frame(fd: int) -> Any:
    """Reads no further than its end, so that the rest can go to another program. Raises EOFError."""
    return marshal.loads(_read(fd, int.from_bytes(_read(fd, 4))))


def _read(fd: int, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        if not (more := os.read(fd, min(size - len(data), 2**16))):
            raise EOFError
        data += more
    return data
