"""The process that starts and ends bots on Linux and macOS, one for each runner.

It has the rules imported, so a fresh bot costs only a fork. The runner hands it three pipes and a socket,
the bot's leash, and is sent the exit status on that. When a leash closes the bot is killed with all that it
started, and when the runner goes, in whatever way, so is every bot.
"""

import ctypes
import gc
import os
import resource
import selectors
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from crosstable.players.processes import inside
from crosstable.players.processes.frames import TRUCKER, read_frame

assert sys.platform != "win32"

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0


class Warden:
    def __init__(self) -> None:
        self._runner = socket.socket(fileno=os.dup(0))
        self._leashes: dict[int, socket.socket] = {}
        self._woken, self._waker = socket.socketpair()
        self._selector = selectors.PollSelector()
        for each in (self._runner, self._woken):
            self._selector.register(each, selectors.EVENT_READ)
        self._waker.setblocking(False)
        signal.set_wakeup_fd(self._waker.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def serve(self) -> list[int]:
        """Returns only in a new bot's process, with its three pipes."""
        try:
            while True:
                key, _ = self._selector.select()[0]
                if key.fileobj is self._woken:
                    self._woken.recv(4096)
                    self._bury_the_dead()
                elif key.fileobj is not self._runner:
                    self._heed_leash(key.data)
                elif pipes := self._fork():
                    return pipes
        except BaseException:
            for pid in list(self._leashes):
                self._kill(pid)
            raise

    def _fork(self) -> list[int] | None:
        kind, fds = b"", list[int]()
        with suppress(ConnectionError):
            kind, fds, _, _ = socket.recv_fds(self._runner, 1, 4)
            self._runner.sendall(kind)
        if not kind:
            sys.exit()
        if kind == TRUCKER:
            import_module("crosstable.truckin")
            import_module("crosstable.players.trucking.attendant")
        *pipes, leash = fds
        gc.freeze()  # Or each bot's collector would copy every page.
        pid = os.fork()
        self._leashes[pid] = socket.socket(fileno=leash)
        if pid == 0:
            self._let_go()
            return pipes
        self._selector.register(self._leashes[pid], selectors.EVENT_READ, pid)
        for fd in pipes:
            os.close(fd)
        return None

    def _let_go(self) -> None:
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        for each in (self._runner, self._woken, self._waker, *self._leashes.values()):
            each.close()

    def _heed_leash(self, pid: int) -> None:
        with suppress(ConnectionError):
            if self._leashes[pid].recv(1):
                os.kill(pid, signal.SIGUSR1)
                return
        self._kill(pid)

    def _bury_the_dead(self) -> None:
        for pid in list(self._leashes):
            dead, status = os.waitpid(pid, os.WNOHANG)
            if dead:
                self._clear_up(pid, status)

    def _kill(self, pid: int) -> None:
        os.kill(pid, signal.SIGKILL)
        self._clear_up(pid, os.waitpid(pid, 0)[1])

    def _clear_up(self, pid: int, status: int) -> None:
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        with self._leashes.pop(pid) as leash:
            self._selector.unregister(leash)
            while strays := _children() - self._leashes.keys():
                for stray in strays:
                    os.kill(stray, signal.SIGKILL)
                    os.waitpid(stray, 0)
            with suppress(OSError):
                leash.sendall(b"%d" % os.waitstatus_to_exitcode(status))


def _children() -> set[int]:
    """On Linux these include a dead bot's descendants, even those that left its process group."""
    try:
        return set(map(int, Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()))
    except OSError:
        return set()


def _become_bot(pipes: list[int]) -> None:
    os.setsid()
    _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
    # So its own orphans stay with it, and are not taken for strays while it lives.
    _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for standard, fd in enumerate(pipes):
        os.dup2(fd, standard)
        os.close(fd)
    folder, command, environment, megabytes = read_frame(0)
    os.chdir(folder)
    # Not RLIMIT_AS: Node, Go and Java reserve far more addresses than they use.
    for kind, limit in ((resource.RLIMIT_DATA, megabytes * 2**20), (resource.RLIMIT_CORE, 0)):
        with suppress(ValueError, OSError):  # There is a lower limit already, or macOS refuses.
            resource.setrlimit(kind, (limit, limit))
    if command is None:
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)
        inside.main()
        return
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and a program would inherit that.
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execve(command[0], command, environment)
    except OSError as error:
        os.write(2, os.fsencode(f"Cannot run {command[0]}: {error.strerror}.\n"))
        os._exit(126)


def main() -> None:
    _become_bot(Warden().serve())
