"""The process that starts, measures and ends bots on Linux and macOS, one for each runner.

It has the rules imported, so a fresh bot costs only a fork. The runner hands it three pipes and a control
socket for each bot, and is sent reports on that socket. When it closes the bot is killed with all that it
started, and when the runner goes, in whatever way, so is every bot.
"""

import ctypes
import gc
import json
import os
import resource
import selectors
import signal
import socket
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

assert sys.platform != "win32"

# ruff: noqa: E402 - These are empty to a type checker on Windows.
from crosstable.players.kinds import bots_started_as
from crosstable.players.processes import inside
from crosstable.players.processes.frames import MEASURE, Order, read_frame
from crosstable.sandbox.files import Executable, unpack
from crosstable.sandbox.imports import deny
from crosstable.sandbox.usage import Usage, children_of, family_of, usage_of

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_SECONDS_BETWEEN_MEASURES = 0.05
_STARTING_A_PROGRAM = frozenset(("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn"))
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0


def prctl(option: int, value: int) -> None:
    _prctl(option, int(value), 0, 0, 0)


class Bot(NamedTuple):
    """A running bot, as the fork server knows it."""

    pid: int
    control: socket.socket
    order: Order


class ForkServer:
    """The process that forks bots' processes for one runner, holds them to their limits, and ends them."""

    _must_exit = False

    def __init__(self) -> None:
        self._runner = socket.socket(fileno=os.dup(0))
        self._bots: dict[int, Bot] = {}
        self._next_measure = 0.0
        self._woken, self._waker = socket.socketpair()
        self._selector = selectors.PollSelector()
        for each in (self._runner, self._woken):
            self._selector.register(each, selectors.EVENT_READ)
        self._waker.setblocking(False)
        signal.set_wakeup_fd(self._waker.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        prctl(_PR_SET_CHILD_SUBREAPER, 1)

    def serve(self) -> tuple[list[int], Order]:
        """Returns only in a new bot's process, with its three pipes."""
        try:
            while not self._must_exit:
                ready = self._selector.select(self._next_measure - time.monotonic() if self._bots else None)
                sources = {key.fileobj for key, _ in ready}
                if self._woken in sources:
                    self._woken.recv(4096)
                    self._reap_ended()
                for bot in [each for each in self._bots.values() if each.control in sources]:
                    self._serve_control(bot)
                if self._runner in sources and not self._must_exit and (born := self._fork()):
                    return born
                if time.monotonic() >= self._next_measure:
                    self._measure_all()
            sys.exit()
        except BaseException:
            for bot in list(self._bots.values()):
                self._end(bot)
            raise

    def _fork(self) -> tuple[list[int], Order] | None:
        message, fds = b"", list[int]()
        with suppress(ConnectionError):
            message, fds, _, _ = socket.recv_fds(self._runner, 1024, 4)
        if not message:
            sys.exit()
        order = Order(*json.loads(message))
        import_module(bots_started_as(order.trucker).library)
        *pipes, control = fds
        gc.freeze()  # Or each bot's collector would copy every page.
        if not self._bots:
            self._next_measure = time.monotonic() + _SECONDS_BETWEEN_MEASURES
        pid = os.fork()
        self._bots[pid] = bot = Bot(pid, socket.socket(fileno=control), order)
        if pid == 0:
            self._reset_after_fork()
            return pipes, order
        self._runner.sendall(b"!")
        self._selector.register(bot.control, selectors.EVENT_READ)
        for fd in pipes:
            os.close(fd)
        return None

    def _reset_after_fork(self) -> None:
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        for each in (self._runner, self._woken, self._waker, *(bot.control for bot in self._bots.values())):
            each.close()

    def _serve_control(self, bot: Bot) -> None:
        asked = b""
        with suppress(ConnectionError):
            asked = bot.control.recv(1)
        if not asked:
            self._end(bot)
        elif asked != MEASURE:
            os.kill(bot.pid, signal.SIGUSR1)
        elif usage := self._measure(bot):
            _report(bot, cpu_seconds=usage.cpu_seconds)

    def _measure_all(self) -> None:
        for bot in list(self._bots.values()):
            if bot.order.memory_bytes:
                self._measure(bot)
        self._next_measure = time.monotonic() + _SECONDS_BETWEEN_MEASURES

    def _measure(self, bot: Bot) -> Usage | None:
        """None if it has passed a limit, for which it is ended."""
        usage = self._usage_of(bot)
        if breach := self._breach(bot, usage):
            self._end(bot, breach)
            return None
        return usage

    def _usage_of(self, bot: Bot) -> Usage:
        return usage_of(self._processes_of(bot), bot.order.memory_bytes or sys.maxsize)

    def _processes_of(self, bot: Bot) -> list[int]:
        return family_of(bot.pid)

    def _breach(self, bot: Bot, usage: Usage) -> str | None:
        return "memory" if usage.memory > (bot.order.memory_bytes or sys.maxsize) else None

    def _reap_ended(self) -> None:
        for bot in list(self._bots.values()):
            dead, status = os.waitpid(bot.pid, os.WNOHANG)
            if dead:  # It may have died of being refused a process or room on the disk.
                usage = status and self._usage_of(bot)
                breach = self._breach(bot, usage._replace(tasks=usage.tasks + 1)) if usage else None
                self._report_end(bot, status, breach)

    def _end(self, bot: Bot, breach: str | None = None) -> None:
        os.kill(bot.pid, signal.SIGKILL)
        self._report_end(bot, os.waitpid(bot.pid, 0)[1], breach)

    def _report_end(self, bot: Bot, status: int, breach: str | None) -> None:
        with self._bots.pop(bot.pid).control as control:
            self._selector.unregister(control)
            self._clear_up_after(bot.pid)
            _report(bot, status=os.waitstatus_to_exitcode(status), breach=breach)

    def _clear_up_after(self, pid: int) -> None:
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        # On Linux a dead bot's descendants become ours, even those that left its process group.
        while strays := {*children_of(os.getpid())} - self._bots.keys():
            for stray in strays:
                os.kill(stray, signal.SIGKILL)
                os.waitpid(stray, 0)


def _report(bot: Bot, **news: object) -> None:
    with suppress(OSError):
        bot.control.sendall(f"{json.dumps(news)}\n".encode())


def become_bot(pipes: list[int], order: Order) -> None:
    os.setsid()
    prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # So its own orphans stay with it, and are not taken for strays while it lives.
    prctl(_PR_SET_CHILD_SUBREAPER, 1)
    for standard, fd in enumerate(pipes):
        os.dup2(fd, standard)
        os.close(fd)
    command, environment, denied = _enter_folder()
    _limit(resource.RLIMIT_CORE, 0)
    if order.processes:
        # One is the fork server. One more lets a bot be seen beyond its limit, and so be told why it lost.
        _limit(resource.RLIMIT_NPROC, order.processes + 2)
        _limit(resource.RLIMIT_NOFILE, 256)  # Each pipe or socket holds memory of the kernel's.
    if command is None:
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)
        if order.memory_bytes:
            _raise_memory_error_beyond(order.memory_bytes)
        deny(denied)
        inside.main()
        return
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and a program would inherit that.
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execve(command[0], command, environment)
    except OSError as error:
        os.write(2, os.fsencode(f"Cannot run {command[0]}: {error.strerror}.\n"))
        os._exit(126)


def _enter_folder() -> tuple[tuple[str, ...] | None, dict[str, str], tuple[str, ...]]:
    """A sandboxed bot's files come down its own pipe, so the next bot inherits nothing of them."""
    folder, command, environment, denied, files = read_frame(0)
    if files is not None:
        unpack({name: Executable(data) if runs else data for name, data, runs in files}, Path(folder))
    os.chdir(folder)
    return command, environment, denied


def _limit(kind: int, most: int) -> None:
    with suppress(ValueError, OSError):  # There is a lower limit already.
        resource.setrlimit(kind, (most, most))


def _raise_memory_error_beyond(most: int) -> None:
    """So that the bot's author gets a traceback. Not for programs: a JVM reserves far more than it uses."""
    before = resource.getrlimit(resource.RLIMIT_DATA)

    def lift_for_programs(event: str, _: object) -> None:
        if event in _STARTING_A_PROGRAM:
            resource.setrlimit(resource.RLIMIT_DATA, before)

    with suppress(ValueError, OSError):  # There is a lower limit already, or macOS refuses.
        resource.setrlimit(resource.RLIMIT_DATA, (most, before[1]))
        sys.addaudithook(lift_for_programs)


def main() -> None:
    become_bot(*ForkServer().serve())
