"""How a bot's process is to be started: plainly or in the sandbox, as Python or as a command."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from crosstable.errors import CrosstableError
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.sandbox import layout
from crosstable.sandbox.files import Files, read_folder

# Numerical libraries otherwise take a thread, and its memory, for every core.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_SEARCH = "crosstable.search"
_USES_SEARCH = re.compile(rb"crosstable(\.| import .*)search")
_FOR_PYTHON = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
REPEATABLE = {"PYTHONHASHSEED": "0"}
SANDBOX_ENVIRONMENT = {**layout.environment(), **_ONE_THREAD, **_FOR_PYTHON, **REPEATABLE}


@dataclass(frozen=True)
class Launch:
    """How to start a child process.

    With no `command`, the child is this Python, ready to be told which bot to load. With no `megabytes`, its
    memory has no limit. In the sandbox its folder is a copy, made of the `files`.
    """

    command: tuple[str, ...] | None
    trucker: bool
    environment: dict[str, str]
    megabytes: int | None
    folder: str | None = None
    limits: Limits = DEFAULT_LIMITS
    files: Files = field(default_factory=dict, repr=False)

    @classmethod
    def of(
        cls,
        command: tuple[str, ...] | None,
        limits: Limits,
        folder: str | None,
        *,
        trucker: bool = False,
        seed: int = 0,
        unrestricted: bool = False,
    ) -> Self:
        """An `unrestricted` bot has this machine's memory and cores. Raises CrosstableError."""
        seeded = {"CROSSTABLE_SEED": str(seed % 2**31)} if command else {}
        if limits.sandbox:
            from crosstable.players.processes.self_test import require_sandbox

            require_sandbox(limits)
            files = read_folder(Path(folder)) if folder else {}
            if _SEARCH not in limits.denied and any(map(_USES_SEARCH.search, _python_in(files))):
                from crosstable.search import warm_up

                warm_up()  # What the bot compiled would be thrown away with it.
            command = command and _as_seen_inside(command, folder)
            environment = SANDBOX_ENVIRONMENT | seeded
            return cls(command, trucker, environment, limits.megabytes, layout.BOT_FOLDER, limits, files)
        # Ours hold a token, a password or a database's address.
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("CROSSTABLE_")
        }
        environment |= _FOR_PYTHON | seeded
        if unrestricted:
            return cls(command, trucker, environment, None, folder, limits)
        return cls(command, trucker, _ONE_THREAD | environment | REPEATABLE, limits.megabytes, folder, limits)


def _python_in(files: Files) -> list[bytes]:
    return [content for name, content in files.items() if name.endswith(".py")]


def _as_seen_inside(command: tuple[str, ...], folder: str | None) -> tuple[str, ...]:
    program = Path(command[0])
    if not (folder and program.is_relative_to(folder)) and not layout.is_shown(program):
        raise CrosstableError(
            f"The sandbox does not show {program}; install it under /usr, or put it among the bot's files."
        )
    return tuple(
        str(layout.BOT_FOLDER / Path(word).relative_to(folder))
        if folder and Path(word).is_relative_to(folder)
        else word
        for word in command
    )
