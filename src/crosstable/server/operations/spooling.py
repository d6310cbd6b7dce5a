"""Standard output and error that never block, so that Ctrl-S or a full pipe cannot stop play."""

import io
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from threading import Condition, Thread
from typing import Any, BinaryIO, TextIO

from crosstable.text import counted

MAX_WAITING_BYTES = 2**20
_SECONDS_TO_FINISH = 2


@contextmanager
def spooled_output() -> Iterator[None]:
    """Covers the log, warnings, and whatever a coded variation prints."""
    if not all(isinstance(each, io.TextIOWrapper) for each in (sys.stdout, sys.stderr)):
        yield  # The caller keeps the output in memory.
        return
    spool = _Spool(sys.stderr)
    with redirect_stdout(spool.wrap(sys.stdout)), redirect_stderr(spool.wrap(sys.stderr)):
        try:
            yield
        finally:
            sys.stdout.flush()
            sys.stderr.flush()
            spool.wait_until_written(_SECONDS_TO_FINISH)


class _Spool:
    """A bounded queue of output, and the thread that writes it. The streams share it, to stay in order.

    Once it is full it drops all output until it is empty, and then writes how many lines that was.
    """

    def __init__(self, log: TextIO) -> None:
        self._log = _reopened(log)
        self._waiting: deque[tuple[BinaryIO, bytes]] = deque()
        self._waiting_bytes = self._dropped_lines = 0
        self._changed = Condition()
        Thread(target=self._write_for_ever, name="output", daemon=True).start()

    def wrap(self, stream: TextIO) -> TextIO:
        stream.flush()
        writer = io.BufferedWriter(_SpoolWriter(self, _reopened(stream)))
        return io.TextIOWrapper(writer, stream.encoding, stream.errors, line_buffering=True)

    def put(self, file: BinaryIO, data: bytes) -> None:
        with self._changed:
            if self._dropped_lines or self._waiting_bytes >= MAX_WAITING_BYTES:
                self._dropped_lines += data.count(b"\n")
            else:
                self._waiting.append((file, data))
                self._waiting_bytes += len(data)
                self._changed.notify_all()

    def wait_until_written(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting, seconds)

    def _write_for_ever(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                file, data = self._waiting[0]
            with suppress(OSError):  # The terminal has been closed, or the disk is full.
                file.write(data)
                file.flush()
            with self._changed:
                self._waiting.popleft()
                self._waiting_bytes -= len(data)
                if self._dropped_lines and not self._waiting:
                    dropped, self._dropped_lines = counted(self._dropped_lines, "line"), 0
                    self.put(self._log, f"Dropped {dropped} while the output was blocked.\n".encode())
                self._changed.notify_all()


class _SpoolWriter(io.RawIOBase):
    """A file whose writes go to another by way of the spool."""

    def __init__(self, spool: _Spool, file: BinaryIO) -> None:
        self._spool, self._file = spool, file

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._file.fileno()

    def isatty(self) -> bool:
        return self._file.isatty()

    def write(self, data: Any) -> int:
        self._spool.put(self._file, bytes(data))
        return len(data)


def _reopened(stream: TextIO) -> BinaryIO:
    """With a lock of its own: Python cannot exit while a thread holds that of sys.stderr."""
    return open(stream.fileno(), "wb", closefd=False)
