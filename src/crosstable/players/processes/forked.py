"""Child processes on Linux and macOS. The fork server forks them, and the runner needs no threads."""

import json
import os
import select
import signal
import socket
import sys
import time
from contextlib import suppress
from math import inf
from pathlib import Path

assert sys.platform != "win32"

# ruff: noqa: E402 - These are empty to a type checker on Windows.
from crosstable.errors import MachineError
from crosstable.players.processes.child import CHUNK, Child, Printed
from crosstable.players.processes.frames import INTERRUPT, MEASURE, frame
from crosstable.players.processes.launching import Launch
from crosstable.players.processes.server_channels import fork_servers
from crosstable.sandbox.cpu_budget import CpuBudget
from crosstable.sandbox.files import Executable

# Only a process stuck in the kernel takes this long to die.
_SECONDS_TO_DIE = 10
_MOST_CHUNKS_IN_A_PIPE = 16
# A bot that is waited for is measured this often, and an answer counts only with a measure as fresh as this.
_SECONDS_BETWEEN_MEASURES = 0.05
_SERVER_GONE = b'{"status": %d, "gone": true}\n' % -signal.SIGKILL
_BREACHES = {
    "memory": "It ran out of memory; the limit is {0.megabytes:,} MB.",
    "processes": "It had too many processes and threads; the limit is {0.processes:,}.",
    "disk": "It wrote too much to disk; the limit is {0.disk_megabytes:,} MB.",
    "output": "It printed too much; the limit on output is {0.output_megabytes:,} MB a move.",
}


class ForkedChild(Child):
    """A child process that the fork server started."""

    def __init__(self, launch: Launch, printed: Printed) -> None:
        super().__init__(printed)
        (their_input, input_fd), (output, their_output), (errors, their_errors) = (
            os.pipe() for _ in range(3)
        )
        self._input = os.fdopen(input_fd, "wb", 0)
        self._outputs = {output: self._receive, errors: printed.add}
        self._files = [self._input, *(os.fdopen(fd, "rb", 0) for fd in self._outputs)]
        self._control, their_control = socket.socketpair()
        self._limits = limits = launch.limits
        theirs = [their_input, their_output, their_errors, their_control.detach()]
        try:
            for fd in (their_output, their_errors) if limits.sandbox else ():
                os.fchmod(fd, 0o622)  # Or a bot that is another user could not open /dev/stderr.
            self._release = fork_servers.start_bot(launch, theirs)
        except BaseException:
            self._close_files()
            raise
        finally:
            for fd in theirs:
                os.close(fd)
        self._poll = select.poll()
        for fd in (output, errors, self._control.fileno()):
            self._poll.register(fd, select.POLLIN)
        for fd in (input_fd, output, errors):
            os.set_blocking(fd, False)
        self._unsent, self._reports = bytearray(), b""
        self._lost_its_sandbox = False
        self._output_left = self._most_output = limits.output_megabytes * 2**20 if limits.sandbox else inf
        self._counts_cpu = sys.platform == "linux" and (limits.cpu_time or limits.sandbox)
        self._budget: CpuBudget | None = None
        self._cpu_seconds = self._cpu_seconds_before = 0.0
        self._measured_at = time.monotonic()
        files = [(name, bytes(data), isinstance(data, Executable)) for name, data in launch.files.items()]
        home = (launch.folder or str(Path.cwd()), launch.command, launch.environment)
        self.send(frame((*home, limits.denied, files if limits.sandbox else None)))

    def send(self, data: bytes) -> None:
        if self._unsent:
            self._unsent += data
        elif self.status is None and (sent := self._write(data)) < len(data):
            self._unsent += data[sent:]
            self._poll.register(self._input, select.POLLOUT)

    def deadline_in(self, seconds: float) -> float:
        self._output_left, now = self._most_output, time.monotonic()
        if not self._counts_cpu:
            return now + seconds
        if now - self._measured_at > min(_SECONDS_BETWEEN_MEASURES, seconds / 20):
            self.measure()
            now = self._measured_at
        self._cpu_seconds_before = self._cpu_seconds
        # Measuring would double the cost of a quick move. The bot is let off the time since the last one.
        self._budget = CpuBudget(seconds, self._cpu_seconds + now - self._measured_at, now)
        return self._budget.deadline

    def next_line(self, deadline: float) -> bytes:
        try:
            line = super().next_line(deadline)
        except EOFError:
            if self._lost_its_sandbox:
                raise MachineError(
                    "A sandbox was ended from outside, perhaps for lack of memory, so nobody is scored. "
                    "Run the same command again."
                ) from None
            raise
        self._check_now_and_then()
        if self.breach:
            raise EOFError
        return line

    def measure(self) -> float | None:
        if self.status is None:
            with suppress(OSError):
                self._control.sendall(MEASURE)
            self._hear_report()
        self._measured_at = time.monotonic()
        return self._cpu_seconds if sys.platform == "linux" else None

    def interrupt(self) -> bool:
        with suppress(OSError):
            self._control.sendall(INTERRUPT)
        return True

    def time_charged(self, on_the_wall: float) -> float:
        if not self._counts_cpu or on_the_wall < _SECONDS_BETWEEN_MEASURES:
            return on_the_wall
        self.measure()
        return min(on_the_wall, self._cpu_seconds - self._cpu_seconds_before)

    def _check_now_and_then(self) -> None:
        """Raises TimeoutError once, when its CPU time has run out."""
        if self.status is not None:
            return
        if self._output_left < 0:
            self.breach = _BREACHES["output"].format(self._limits)
            self._kill()
        elif time.monotonic() - self._measured_at >= _SECONDS_BETWEEN_MEASURES:
            self.measure()
            if (
                self._budget
                and not self.breach
                and self._budget.is_spent(self._cpu_seconds, self._measured_at)
            ):
                self._budget = None
                raise TimeoutError

    def _wait_for_line(self, seconds: float) -> None:
        self._wait(min(seconds, _SECONDS_BETWEEN_MEASURES) if self._budget else seconds)
        if not self._lines:
            self._check_now_and_then()

    def _wait(self, seconds: float) -> None:
        for fd, _ in self._poll.poll(1000 * seconds):
            if fd in self._outputs:
                self._read(fd)
            elif fd == self._control.fileno():
                self._hear_report()
                return
            else:
                self._send_the_rest()

    def _close_input(self) -> None:
        if not self._unsent:
            self._input.close()

    def _kill(self) -> None:
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_WR)
        deadline = time.monotonic() + _SECONDS_TO_DIE
        while self.status is None and (left := deadline - time.monotonic()) > 0:
            self._wait(left)

    def _write(self, data: bytes | bytearray) -> int:
        """How much is done with."""
        try:
            return self._input.write(data) or 0
        except BrokenPipeError:
            return len(data)

    def _send_the_rest(self) -> None:
        del self._unsent[: self._write(self._unsent)]
        if not self._unsent:
            self._poll.unregister(self._input)

    def _read(self, fd: int) -> bool:
        try:
            data = os.read(fd, CHUNK)
        except BlockingIOError:
            return False
        if data:
            self._output_left -= len(data)
            self._outputs[fd](data)
        else:
            self._poll.unregister(fd)
            del self._outputs[fd]
        return bool(data)

    def _hear_report(self) -> None:
        """One line: a measure, or how the bot ended. With the fork server's own end, the bot has gone too."""
        while b"\n" not in self._reports:
            data = b""
            with suppress(ConnectionError):
                data = self._control.recv(CHUNK)
            self._reports += data or _SERVER_GONE
        line, _, self._reports = self._reports.partition(b"\n")
        report = json.loads(line)
        if "status" not in report:
            self._cpu_seconds = max(self._cpu_seconds, report["cpu_seconds"])
            return
        self.status = report["status"]
        # Outside the sandbox, the bot may have killed the fork server itself.
        self._lost_its_sandbox = self._limits.sandbox and "gone" in report
        if report.get("breach"):
            self.breach = _BREACHES[report["breach"]].format(self._limits)
        for fd in list(self._outputs):
            for _ in range(_MOST_CHUNKS_IN_A_PIPE):
                if not self._read(fd):
                    break
        self._close_files()
        self._release()

    def _close_files(self) -> None:
        for file in self._files:
            file.close()
        self._control.close()
