"""Child processes on Windows, which can neither fork nor poll a pipe: each pipe gets a thread."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.players.processes.child import CHUNK, Child, Printed
from crosstable.players.processes.commands import python_running
from crosstable.players.processes.launching import Launch

_SECONDS_FOR_LAST_WORDS = 2
_MARK = b"\0"


class SpawnedChild(Child):
    """A child process on Windows.

    An answer must not overtake what was printed before it, though they come down different pipes. So it is
    held until a mark, which we then write to the child's standard error, has come through as well.
    """

    def __init__(self, launch: Launch, printed: Printed) -> None:
        super().__init__(printed)
        words = list(launch.command or python_running("inside", launch.limits.denied))
        self._errors, self._marks = os.pipe()
        try:
            self._process, self._kill_all = _start(words, launch, self._marks)
        except OSError as error:
            os.close(self._errors)
            os.close(self._marks)
            raise CrosstableError(f"Cannot run {words[0]}: {error.strerror}.") from None
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        # Bounded, so that a flood holds up the bot and does not fill the runner.
        self._heard: Queue[Callable[[], None]] = Queue(16)
        self._held: Queue[bytes] = Queue(16)
        self._reader = Thread(target=self._read_errors, daemon=True)
        self._reader.start()
        for job in (self._read_output, self._write, self._watch):
            Thread(target=job, daemon=True).start()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def _wait(self, seconds: float) -> None:
        with suppress(Empty):
            self._heard.get(timeout=seconds)()

    def _close_input(self) -> None:
        self._unsent.put(None)

    def _kill(self) -> None:
        self._kill_all()
        self._close_input()
        while self.status is None:
            self._heard.get()()

    def _write(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as pipe:
            for data in iter(self._unsent.get, None):
                pipe.write(data)
                pipe.flush()

    def _read_output(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as pipe, os.fdopen(self._marks, "wb", 0) as marks:
            while data := os.read(pipe.fileno(), CHUNK):
                self._held.put(data)
                marks.write(_MARK)

    def _read_errors(self) -> None:
        with os.fdopen(self._errors, "rb", 0) as pipe:
            while data := pipe.read(CHUNK):
                while not self._held.empty() and _MARK in data:
                    before, _, data = data.partition(_MARK)
                    self._heard.put(partial(self.printed.add, before))
                    self._heard.put(partial(self._receive, self._held.get()))
                self._heard.put(partial(self.printed.add, data))

    def _watch(self) -> None:
        status = self._process.wait()
        self._kill_all()
        self._reader.join(_SECONDS_FOR_LAST_WORDS)
        self._heard.put(partial(setattr, self, "status", status))


def _start(
    words: list[str], launch: Launch, errors: int
) -> tuple["subprocess.Popen[bytes]", Callable[[], None]]:
    """The process, and what kills it."""
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
    start: Callable[..., Any] = partial(
        subprocess.Popen, words, env=launch.environment, cwd=launch.folder, **pipes
    )
    if sys.platform == "win32":
        from crosstable.players.processes.windows_job import CREATION_FLAGS, Job

        job, process = Job(launch.megabytes), start(creationflags=CREATION_FLAGS)
        job.adopt(process)
        return process, job.kill
    process = start()
    return process, process.kill
