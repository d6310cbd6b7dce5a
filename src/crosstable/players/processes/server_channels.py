"""The runner's connections to its fork servers: one plain server, and one in each sandbox."""

import atexit
import json
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from tempfile import TemporaryFile
from typing import NamedTuple

assert sys.platform != "win32"

# ruff: noqa: E402 - These are empty to a type checker on Windows.
from crosstable.errors import MachineError
from crosstable.players.processes.commands import python_running
from crosstable.players.processes.frames import Order
from crosstable.players.processes.launching import REPEATABLE, SANDBOX_ENVIRONMENT, Launch
from crosstable.sandbox.usage import BYTES_FOR_A_NAME

_MEGABYTE = 2**20
# Scratch spaces come in steps of this, so that bots of about one size can use one sandbox in turn.
_SCRATCH_STEP = 16 * _MEGABYTE
_MOST_IDLE_SANDBOXES = 16


class _Shape(NamedTuple):
    """What cannot be changed once a sandbox is made."""

    scratch_bytes: int
    denied: tuple[str, ...]


class _Channel(NamedTuple):
    """A fork server, and the socket to it. It leaves when that closes."""

    process: "subprocess.Popen[bytes]"
    line: socket.socket
    shape: _Shape | None = None

    def hand_over(self, order: Order, fds: list[int]) -> bool:
        with suppress(ConnectionError):
            socket.send_fds(self.line, [json.dumps(order).encode()], fds)
            return bool(self.line.recv(1))
        return False

    def close(self) -> str:
        """Returns what a sandbox has printed."""
        self.line.close()
        return (self.process.communicate()[1] or b"").decode(errors="replace")


class ForkServers:
    """The fork servers of this process."""

    def __init__(self) -> None:
        self._lines: set[socket.socket] = set()
        self._reset()
        os.register_at_fork(after_in_child=self._reset)
        atexit.register(self.close_idle_sandboxes)

    def _reset(self) -> None:
        """A fork of the runner gets fork servers of its own, and must not keep these alive."""
        while self._lines:
            self._lines.pop().close()
        self._lock = threading.Lock()
        self._plain: _Channel | None = None
        self._idle: list[_Channel] = []
        # A sandbox dies with the thread that started it, so that thread must last.
        self._starter = ThreadPoolExecutor(1)

    def start_bot(self, launch: Launch, fds: list[int]) -> Callable[[], None]:
        """Returns what to call once the bot has ended. Raises MachineError."""
        memory = (launch.megabytes or 0) * _MEGABYTE
        order = Order(launch.trucker and launch.command is None, memory)
        if launch.limits.sandbox:
            return self._start_in_sandbox(launch, order, fds)
        with self._lock:
            for _ in range(2):  # Someone may have killed the fork server since its last use.
                channel, self._plain = self._plain or self._open_plain(launch), None
                if channel.hand_over(order, fds):
                    self._plain = channel
                    return lambda: None
                self._close(channel)
        raise MachineError("Cannot start a process for a bot.")

    def close_idle_sandboxes(self) -> None:
        with self._lock:
            while self._idle:
                self._close(self._idle.pop())

    def _start_in_sandbox(self, launch: Launch, order: Order, fds: list[int]) -> Callable[[], None]:
        from crosstable.sandbox.bubblewrap import explain_failure

        limits = launch.limits
        own = sum(len(data) + (2 + name.count("/")) * BYTES_FOR_A_NAME for name, data in launch.files.items())
        disk = own + limits.disk_megabytes * _MEGABYTE
        order = order._replace(processes=limits.processes, disk_bytes=disk)
        # There is a little more room than is allowed, so that a bot that fills it is seen beyond its limit.
        shape = _Shape(((disk + _MEGABYTE) // _SCRATCH_STEP + 1) * _SCRATCH_STEP, limits.denied)
        while True:
            idle = self._take_idle(shape)
            channel = idle or self._starter.submit(self._open_sandbox, shape).result()
            if channel.hand_over(order, fds):
                return partial(self._keep_idle, channel)
            complaint = self._close(channel)
            if not idle:
                raise explain_failure(complaint)

    def _take_idle(self, shape: _Shape) -> _Channel | None:
        with self._lock:
            channel = next((each for each in reversed(self._idle) if each.shape == shape), None)
            if channel:
                self._idle.remove(channel)
            return channel

    def _keep_idle(self, channel: _Channel) -> None:
        with self._lock:
            self._idle.append(channel)
            if len(self._idle) > _MOST_IDLE_SANDBOXES:
                self._close(self._idle.pop(0))

    def _open_plain(self, launch: Launch) -> _Channel:
        return self._open(python_running("fork_server"), launch.environment | REPEATABLE)

    def _open_sandbox(self, shape: _Shape) -> _Channel:
        from crosstable.sandbox.bubblewrap import sandbox_command
        from crosstable.sandbox.seccomp import write_filter

        with TemporaryFile() as file:
            write_filter(file)
            words = sandbox_command(*shape, SANDBOX_ENVIRONMENT, file.fileno())
            return self._open([*words, *python_running("sandboxed_server")], {}, shape, file.fileno())

    def _open(
        self, words: list[str], environment: dict[str, str], shape: _Shape | None = None, *fds: int
    ) -> _Channel:
        ours, theirs = socket.socketpair()
        self._lines.add(ours)
        with theirs:
            process = subprocess.Popen(
                words,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE if shape else None,
                pass_fds=fds,
                env=environment,
                start_new_session=True,  # Out of reach of whatever kills the runner's group.
            )
        return _Channel(process, ours, shape)

    def _close(self, channel: _Channel) -> str:
        self._lines.discard(channel.line)
        return channel.close()


fork_servers = ForkServers()
