"""Reading a person's move from the terminal, in a game that can end while they think."""

import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

_POLL_SECONDS = 0.1

# There is one keyboard: a line asked for in a game that has ended goes to the next question.
_awaited: list[SimpleQueue[str]] = []


class Keyboard:
    """A reader of lines from the terminal, which gives up once `is_too_late` returns True."""

    def __init__(self, is_too_late: Callable[[], bool]) -> None:
        self._is_too_late = is_too_late

    def read_line(self, prompt: str) -> str:
        """As `input`, but it also raises EOFError once the answer no longer matters."""
        print(prompt, end="", flush=True)
        if not _awaited:
            _awaited.append(SimpleQueue())
            Thread(target=_read_into, args=(_awaited[0],), name="keyboard", daemon=True).start()
        line = ""
        while _awaited and not self._is_too_late():
            with suppress(Empty):
                line = _awaited[0].get(timeout=_POLL_SECONDS)
                _awaited.clear()
        if not line:
            print()
            raise EOFError
        return line


def _read_into(lines: SimpleQueue[str]) -> None:
    """An empty line, with not even its end, is the end of the input."""
    # Python aborts at exit if a thread still holds the lock of the buffered stream.
    raw = getattr(getattr(sys.stdin, "buffer", None), "raw", None)
    try:
        lines.put(raw.readline().decode(errors="replace") if raw else f"{input()}\n")
    except (EOFError, OSError, RuntimeError):
        lines.put("")
