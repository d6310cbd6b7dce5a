"""Pickles with their length in front. They go only from the runner to a child, never back."""

import os
import pickle
from typing import Any


def frame(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(4) + data


def read_frame(fd: int) -> Any:
    """Reads no further than its end, so that the rest can go to another program. Raises EOFError."""
    return pickle.loads(_read(fd, int.from_bytes(_read(fd, 4))))


def _read(fd: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := os.read(fd, size - len(data))):
            raise EOFError
        data += more
    return data
