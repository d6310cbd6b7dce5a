"""Values with their length in front. They go only from the runner to a child, never back."""

import marshal
import os
from typing import Any

# The byte that asks the warden for a process says whether to import Truckin's rules first.
TRUCKER, OTHER = b"t", b"p"


def frame(message: Any) -> bytes:
    """Of built-in types only: pickle's lookups of classes took a third of a move's time."""
    data = marshal.dumps(message)
    return len(data).to_bytes(4) + data


def read_frame(fd: int) -> Any:
    """Reads no further than its end, so that the rest can go to another program. Raises EOFError."""
    return marshal.loads(_read(fd, int.from_bytes(_read(fd, 4))))


def _read(fd: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := os.read(fd, size - len(data))):
            raise EOFError
        data += more
    return data
