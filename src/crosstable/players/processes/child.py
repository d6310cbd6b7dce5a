"""A child process as the runner sees it: bytes go in, and lines and printed text come out."""

import time
from abc import ABC, abstractmethod
from collections import deque

CHUNK = 64 * 1024
MAX_LINE = 64 * 1024
# Of the beginning and of the end of what is printed during one move.
KEPT_BYTES = 2000


class Printed:
    """The beginning and the end of what a bot has printed since the last `take`."""

    def __init__(self) -> None:
        self.size = 0
        self._kept = b""

    def add(self, data: bytes) -> None:
        self.size += len(data)
        kept = self._kept + data
        self._kept = kept if self.size <= 2 * KEPT_BYTES else kept[:KEPT_BYTES] + kept[-KEPT_BYTES:]

    def take(self) -> str:
        kept, left_out = self._kept, self.size - len(self._kept)
        self._kept, self.size = b"", 0
        if left_out:
            kept = kept[:KEPT_BYTES] + f"\n[{left_out:,} bytes left out]\n".encode() + kept[KEPT_BYTES:]
        return kept.decode(errors="replace").replace("\r\n", "\n")


class Child(ABC):
    """A child process, as the runner sees it.

    No method waits longer than it is told to, whatever the child does.
    """

    def __init__(self, printed: Printed) -> None:
        self.printed = printed
        # Set once the process has ended. A negative status is the signal that ended it.
        self.status: int | None = None
        # A sentence, if it was ended for passing a limit.
        self.breach: str | None = None
        self._lines: deque[bytes] = deque()
        self._unfinished = b""

    def deadline_in(self, seconds: float) -> float:
        """For `next_line`. Where CPU time counts, this starts the count, and the deadline is far off."""
        return time.monotonic() + seconds

    def measure(self) -> float | None:
        """The CPU seconds of all its processes, where that is known. If it is beyond a limit, it is ended."""
        return None

    def time_charged(self, on_the_wall: float) -> float:
        """The seconds that count against it since `deadline_in`."""
        return on_the_wall

    def next_line(self, deadline: float) -> bytes:
        """From its standard output. Raises TimeoutError, or EOFError if the process has ended."""
        while not self._lines:
            if self.status is not None:
                raise EOFError
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            self._wait_for_line(left)
        return self._lines.popleft()

    def end(self, patience: float = 0) -> None:
        """Close its input and let it leave; then kill it, and all that it started."""
        deadline = time.monotonic() + patience
        while self.status is None and (left := deadline - time.monotonic()) > 0:
            self._close_input()
            self._wait(left)
            self._keep_unread_lines()
        self._kill()
        self._keep_unread_lines()
        self.printed.add(self._unfinished)
        self._unfinished = b""

    @abstractmethod
    def send(self, data: bytes) -> None:
        """To its standard input. What it is not ready to read is kept for later."""

    def interrupt(self) -> bool:
        """Ask a Python bot where it is stuck. False where the platform has no way to."""
        return False

    def _wait_for_line(self, seconds: float) -> None:
        self._wait(seconds)

    @abstractmethod
    def _wait(self, seconds: float) -> None:
        """Until something happens: output for `_receive` or `printed`, or a `status`."""

    @abstractmethod
    def _close_input(self) -> None:
        """Once all that was sent has gone."""

    @abstractmethod
    def _kill(self) -> None: ...

    def _receive(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        if len(self._unfinished) > MAX_LINE:
            lines.append(self._unfinished)
            self._unfinished = b""
        self._lines.extend(lines)

    def _keep_unread_lines(self) -> None:
        if self._lines:
            self.printed.add(b"\n".join(self._lines) + b"\n")
            self._lines.clear()
