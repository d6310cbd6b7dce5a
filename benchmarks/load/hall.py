"""A real `crosstable serve` in another process, on loopback, with accounts for a load to use."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from argon2 import PasswordHasher

from crosstable.store import users
from crosstable.store.engines import open_engine

PASSWORD = "a benchmark's password"
_QUIET = os.environ | {"CROSSTABLE_LOG_LEVEL": "warning"}


@dataclass(frozen=True)
class Accounts:
    director: str
    tokens: list[str]
    names: list[str]


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process
    start_seconds: float

    def cpu_seconds(self) -> float:
        """With that of its children, which pair large fields."""
        return sum(sum(each.cpu_times()[:4]) for each in self._family())

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in self._family()) / 1e6

    def _family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


def make_accounts(data: Path, players: int, students: int) -> Accounts:
    """Straight into the store: registering thousands would only measure the hashing of passwords."""
    hashed = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1).hash(PASSWORD)
    engine, names = open_engine(data), [f"Student {n}" for n in range(students)]
    with engine.begin() as connection:
        director = users.issue(connection, "login", users.add(connection, "Teacher", "director"))
        bots = [users.add(connection, f"Bot {n}", "player") for n in range(players)]
        tokens = [users.issue(connection, "bot", bot) for bot in bots]
        for name in names:
            users.add(connection, name, "player", password_hash=hashed)
    engine.dispose()
    return Accounts(director, tokens, names)


@contextmanager
def serving(options: Sequence[str]) -> Iterator[Server]:
    command, began = [sys.executable, "-m", "crosstable", "serve", "--port", "0", *options], time.monotonic()
    with subprocess.Popen(command, env=_QUIET, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            printed = ""
            while "Ready." not in printed:
                if not (line := process.stdout.readline()):
                    raise SystemExit(f"The server stopped after printing: {printed}")
                printed += line
            url = re.search(r"Crosstable is at (\S+)", printed)[1]
            yield Server(url, psutil.Process(process.pid), time.monotonic() - began)
        finally:
            process.terminate()
