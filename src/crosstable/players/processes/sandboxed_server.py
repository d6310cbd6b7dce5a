"""The fork server as the first process of a sandbox, where it runs one bot after another.

Starting Python for each bot would cost more than a quick bot's games. Between two bots every process is
killed and the scratch space is emptied, and if any trace is left the sandbox is not used again.
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

assert sys.platform == "linux"

# ruff: noqa: E402 - These are empty to a type checker on Windows.
from crosstable.players.processes.fork_server import Bot, ForkServer, become_bot, prctl
from crosstable.sandbox.files import remove_tree
from crosstable.sandbox.layout import SCRATCH
from crosstable.sandbox.usage import Usage, disk_used

_PR_SET_DUMPABLE = 4


class SandboxedServer(ForkServer):
    """A fork server that has a sandbox's processes and scratch space to itself and one bot."""

    def __init__(self) -> None:
        if os.getpid() != 1:  # Anywhere else, clearing up would kill all that the user runs.
            sys.exit("This runs only as the first process of a sandbox.")
        super().__init__()
        # A bot has the same user. It cannot signal a first process that has no handler, nor look into this.
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, signal.SIG_DFL)
        prctl(_PR_SET_DUMPABLE, 0)
        self._mounted, self._empty = set(os.listdir(SCRATCH)), _state_of_scratch()  # noqa: PTH208

    def _reset_after_fork(self) -> None:
        super()._reset_after_fork()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        prctl(_PR_SET_DUMPABLE, 1)

    def _processes_of(self, bot: Bot) -> list[int]:
        return [int(name) for name in os.listdir("/proc") if name.isdigit() and name != "1"]  # noqa: PTH208

    def _breach(self, bot: Bot, usage: Usage) -> str | None:
        if usage.tasks > bot.order.processes:
            return "processes"
        if disk_used(SCRATCH) - self._empty[0] > bot.order.disk_bytes:
            return "disk"
        return super()._breach(bot, usage)

    def _clear_up_after(self, pid: int) -> None:
        with suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)
        with suppress(ChildProcessError):
            while True:
                os.wait()
        with suppress(OSError):
            for name in set(os.listdir(SCRATCH)) - self._mounted:  # noqa: PTH208
                remove_tree(Path(SCRATCH, name))
            if _state_of_scratch() == self._empty:
                return
        self._must_exit = True


def _state_of_scratch() -> tuple[int, int, list[str]]:
    return disk_used(SCRATCH), Path(SCRATCH).stat().st_mode, os.listxattr(SCRATCH)


def main() -> None:
    become_bot(*SandboxedServer().serve())
