"""The standard streams of a Python bot in the foreground. The other end is `terminal`."""

import codecs
import io
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

# So that a piece fits in one line, even with every character escaped.
_PIECE = 4096


class _Stream(io.RawIOBase):
    """One of the three streams, whose data goes to or comes from the runner."""

    def __init__(
        self, fd: int, is_tty: bool, send: Callable[[dict[str, Any]], None], receive: Callable[[], str]
    ) -> None:
        self._fd, self._is_tty, self._send, self._receive = fd, is_tty, send, receive
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._pid, self._thread, self._unread = os.getpid(), threading.get_ident(), b""

    def fileno(self) -> int:
        return self._fd

    def isatty(self) -> bool:
        return self._is_tty

    def readable(self) -> bool:
        return self._fd == 0

    def writable(self) -> bool:
        return self._fd != 0

    def write(self, data: Any) -> int:
        data = bytes(data)
        if os.getpid() != self._pid:  # A fork's lines would mingle with the answers.
            return os.write(2, data)
        for start in range(0, len(data), _PIECE):
            text = self._decoder.decode(data[start : start + _PIECE])
            self._send({"stream": "stdout" if self._fd == 1 else "stderr", "text": text})
        return len(data)

    def readinto(self, buffer: Any) -> int:
        """Any other thread finds it empty, since the runner's next call comes down the same pipe."""
        if not self._unread and (os.getpid(), threading.get_ident()) == (self._pid, self._thread):
            self._send({"stream": "stdin"})
            self._unread = self._receive().encode(errors="replace")
        taken, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)


def use_runners_streams(
    ttys: tuple[bool, ...], send: Callable[[dict[str, Any]], None], receive: Callable[[], str]
) -> None:
    """`ttys` says which of the runner's three streams are terminals."""
    stdin, *outputs = (_Stream(fd, is_tty, send, receive) for fd, is_tty in enumerate(ttys))
    sys.stdin = io.TextIOWrapper(io.BufferedReader(stdin), "utf-8")
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(each, "utf-8", "backslashreplace", newline="", write_through=True)  # type: ignore[type-var]
        for each in outputs
    )
