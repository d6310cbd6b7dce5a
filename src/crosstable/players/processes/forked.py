"""Child processes on Linux and macOS. The warden forks them, and the runner needs no threads."""

import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from crosstable.errors import CrosstableError
from crosstable.players.processes.child import CHUNK, Child, Launch, Printed
from crosstable.players.processes.commands import python_running
from crosstable.players.processes.frames import OTHER, TRUCKER, frame

assert sys.platform != "win32"

# Only a process stuck in the kernel takes this long to die.
_SECONDS_TO_DIE = 10
_MOST_CHUNKS_IN_A_PIPE = 16


class _WardenLine:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._process: subprocess.Popen[bytes] | None = None
        os.register_at_fork(after_in_child=self._forget)

    def hand_over(self, launch: Launch, fds: list[int]) -> None:
        kind = TRUCKER if launch.trucker and launch.command is None else OTHER
        with self._lock:
            for _ in range(2):  # Someone may have killed the warden since its last use.
                line, self._socket = self._socket or self._start(launch), None
                with suppress(ConnectionError):
                    socket.send_fds(line, [kind], fds)
                    if line.recv(1):
                        self._socket = line
                        return
                line.close()
        raise CrosstableError("Cannot start a process for a bot.")

    def _start(self, launch: Launch) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                python_running("warden"),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=launch.environment,
                start_new_session=True,  # Out of reach of whatever kills the runner's group.
            )
        return ours

    def _forget(self) -> None:
        """A fork of the runner gets a warden of its own, and must not keep this one alive."""
        if self._socket:
            self._socket.close()
        self._lock, self._socket = threading.Lock(), None


_warden = _WardenLine()


class ForkedChild(Child):
    def __init__(self, launch: Launch, printed: Printed) -> None:
        super().__init__(printed)
        (their_input, input_fd), (output, their_output), (errors, their_errors) = (
            os.pipe() for _ in range(3)
        )
        self._input = os.fdopen(input_fd, "wb", 0)
        self._outputs = {output: self._receive, errors: printed.add}
        self._files = [self._input, *(os.fdopen(fd, "rb", 0) for fd in self._outputs)]
        self._leash, their_leash = socket.socketpair()
        theirs = [their_input, their_output, their_errors, their_leash.detach()]
        try:
            _warden.hand_over(launch, theirs)
        finally:
            for fd in theirs:
                os.close(fd)
        self._poll = select.poll()
        for fd in (output, errors, self._leash.fileno()):
            self._poll.register(fd, select.POLLIN)
        for fd in (input_fd, output, errors):
            os.set_blocking(fd, False)
        self._unsent = b""
        folder = launch.folder or str(Path.cwd())
        self.send(frame((folder, launch.command, launch.environment, launch.megabytes)))

    def send(self, data: bytes) -> None:
        if self._unsent:
            self._unsent += data
        elif self.status is None and (unsent := self._write(data)):
            self._unsent = unsent
            self._poll.register(self._input, select.POLLOUT)

    def interrupt(self) -> bool:
        with suppress(OSError):
            self._leash.sendall(b"?")
        return True

    def _wait(self, seconds: float) -> None:
        for fd, _ in self._poll.poll(1000 * seconds):
            if fd in self._outputs:
                self._read(fd)
            elif fd == self._leash.fileno():
                self._hear_status()
                return
            else:
                self._send_the_rest()

    def _close_input(self) -> None:
        if not self._unsent:
            self._input.close()

    def _kill(self) -> None:
        with suppress(OSError):
            self._leash.shutdown(socket.SHUT_WR)
        deadline = time.monotonic() + _SECONDS_TO_DIE
        while self.status is None and (left := deadline - time.monotonic()) > 0:
            self._wait(left)

    def _write(self, data: bytes) -> bytes:
        """What did not fit."""
        try:
            return data[self._input.write(data) or 0 :]
        except BrokenPipeError:
            return b""

    def _send_the_rest(self) -> None:
        self._unsent = self._write(self._unsent)
        if not self._unsent:
            self._poll.unregister(self._input)

    def _read(self, fd: int) -> bool:
        try:
            data = os.read(fd, CHUNK)
        except BlockingIOError:
            return False
        if data:
            self._outputs[fd](data)
        else:
            self._poll.unregister(fd)
            del self._outputs[fd]
        return bool(data)

    def _hear_status(self) -> None:
        status = b""
        with suppress(ConnectionError):
            status = self._leash.recv(16)
        self.status = int(status or -signal.SIGKILL)
        for fd in list(self._outputs):
            for _ in range(_MOST_CHUNKS_IN_A_PIPE):
                if not self._read(fd):
                    break
        for file in self._files:
            file.close()
        self._leash.close()
