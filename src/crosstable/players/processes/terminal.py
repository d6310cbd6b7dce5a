"""The runner's terminal, lent to a bot's process that runs in the foreground, as under `connect`.

A Python bot's standard streams travel over its pipes. So they reach whatever `sys.stdout` is here, such as a
notebook, and the runner knows when the bot is waiting for a person.
"""

import codecs
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf

from crosstable.players.keyboard import Keyboard
from crosstable.players.processes.child import Child, Printed
from crosstable.players.processes.frames import frame
from crosstable.players.processes.replies import parse
from crosstable.referee.output import label
from crosstable.text import to_standard_error

POLL_SECONDS = 0.1
_WANTS_INPUT = b'{"stream": "stdin"}'
# The least that a call gets, however late it begins; and what it gets after each line that a person types.
_GRACE_SECONDS, _SECONDS_AFTER_TYPING = 1, 60


class Terminal:
    """The terminal of one bot in the foreground.

    Such a bot has no time limit of its own. `deadline` says by when it must answer, and may change meanwhile.
    """

    def __init__(self) -> None:
        self.deadline: Callable[[], float] = lambda: inf
        self._hung_up_at = inf
        self._keyboard = Keyboard(lambda: self._hung_up_at < inf)

    def hang_up(self) -> None:
        """From any thread: soon end every wait for the bot."""
        self._hung_up_at = min(self._hung_up_at, time.monotonic() + 3 * POLL_SECONDS)

    def begin_call(self, *, unlimited: bool) -> None:
        self._spared_until = inf if unlimited else time.monotonic() + _GRACE_SECONDS

    def next_line(self, child: Child) -> bytes:
        """As `Child.next_line`, while it serves the bot's streams."""
        while time.monotonic() < min(max(self.deadline(), self._spared_until), self._hung_up_at):
            with suppress(TimeoutError):
                if not self._serve(child, line := child.next_line(time.monotonic() + POLL_SECONDS)):
                    return line
        raise TimeoutError

    def show_pending(self, child: Child) -> None:
        """What a bot's threads have printed while nobody was waiting for it."""
        soon = time.monotonic() + POLL_SECONDS / 10
        with suppress(TimeoutError, EOFError):
            while True:
                self._serve(child, child.next_line(soon))

    def _serve(self, child: Child, line: bytes) -> bool:
        if line != _WANTS_INPUT:
            return _show(line)
        child.send(frame(self._read_line()))
        self._spared_until = max(self._spared_until, time.monotonic() + _SECONDS_AFTER_TYPING)
        return True

    def _read_line(self) -> str:
        with suppress(EOFError):
            return self._keyboard.read_line("")
        return ""


class Echo(Printed):
    """What a process prints, passed on to standard error at once. A program's lines follow its `name`."""

    def __init__(self, name: Callable[[], str] | None) -> None:
        super().__init__()
        self._name, self._decoder = name, codecs.getincrementaldecoder("utf-8")("replace")

    def add(self, data: bytes) -> None:
        if not self._name:  # What a Python bot prints as it exits is left among its unread replies.
            data = b"".join(line for line in data.splitlines(keepends=True) if not _show(line))
        text = self._decoder.decode(data)
        if text and self._name:
            to_standard_error(label(self._name(), text, ""))
        elif text:
            _write("stderr", text)


def _show(line: bytes) -> bool:
    """Whether the line carried something that a Python bot printed."""
    with suppress(ValueError):
        match parse(line) if line.startswith(b'{"stream"') else None:
            case {"stream": "stdout" | "stderr" as name, "text": str(text)}:
                _write(name, text)
                return True
    return False


def _write(name: str, text: str) -> None:
    stream = getattr(sys, name)
    encoding = getattr(stream, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), end="", file=stream, flush=True)
