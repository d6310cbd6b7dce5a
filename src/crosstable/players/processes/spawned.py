"""Child processes on Windows, which can neither fork nor poll a pipe: each pipe gets a thread."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BufferedReader
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.players.processes.child import CHUNK, Child, Launch, Printed
from crosstable.players.processes.commands import python_running

_SECONDS_FOR_LAST_WORDS = 2


class SpawnedChild(Child):
    def __init__(self, launch: Launch, printed: Printed) -> None:
        super().__init__(printed)
        words = list(launch.command or python_running("inside"))
        try:
            self._process, self._kill_all = _start(words, launch)
        except OSError as error:
            raise CrosstableError(f"Cannot run {words[0]}: {error.strerror}.") from None
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        # Bounded, so that a flood holds up the bot and does not fill the runner.
        self._heard: Queue[Callable[[], None]] = Queue(16)
        self._readers = [
            Thread(target=self._read, args=(self._process.stdout, self._receive), daemon=True),
            Thread(target=self._read, args=(self._process.stderr, printed.add), daemon=True),
        ]
        for thread in (
            *self._readers,
            *(Thread(target=job, daemon=True) for job in (self._write, self._watch)),
        ):
            thread.start()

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

    def _read(self, pipe: BufferedReader, take: Callable[[bytes], None]) -> None:
        with pipe:
            while data := pipe.read1(CHUNK):
                self._heard.put(partial(take, data))

    def _watch(self) -> None:
        status = self._process.wait()
        self._kill_all()
        for reader in self._readers:
            reader.join(_SECONDS_FOR_LAST_WORDS)
        self._heard.put(partial(setattr, self, "status", status))


def _start(words: list[str], launch: Launch) -> tuple["subprocess.Popen[bytes]", Callable[[], None]]:
    """The process, and what kills it."""
    pipe = subprocess.PIPE
    start: Callable[..., Any] = partial(
        subprocess.Popen,
        words,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        env=launch.environment,
        cwd=launch.folder,
    )
    if sys.platform == "win32":
        from crosstable.players.processes.windows_job import CREATION_FLAGS, Job

        job, process = Job(launch.megabytes), start(creationflags=CREATION_FLAGS)
        job.adopt(process)
        return process, job.kill
    process = start()
    return process, process.kill
