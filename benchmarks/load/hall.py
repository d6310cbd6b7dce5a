"""A real `crosstable serve` in another process, on loopback, with accounts for a load to use."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from argon2 import PasswordHasher

from crosstable.store import accounts
from crosstable.store.engines import opened

PASSWORD = "a benchmark's password"
_QUIET = os.environ | {"CROSSTABLE_LOG_LEVEL": "warning"}


@dataclass(frozen=True)
class Accounts:
    director: str
    tokens: list[str]
    names: list[str]


@dataclass(frozen=True)
class Program:
    process: psutil.Process

    def cpu_seconds(self) -> float:
        """With that of its children, which for a hall pair large fields."""
        return self._sum(lambda each: sum(each.cpu_times()[:4]))

    def megabytes(self) -> float:
        return self._sum(lambda each: each.memory_info().rss) / 1e6

    def _sum(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for each in [self.process, *self.process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += measure(each)
        return total


@dataclass(frozen=True)
class Server(Program):
    url: str
    start_seconds: float


def make_accounts(data: Path | str, players: int, students: int) -> Accounts:
    """Straight into the store: registering thousands would only measure the hashing of passwords."""
    hashed = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1).hash(PASSWORD)
    names = [f"Student {n}" for n in range(students)]
    with opened(data) as engine, engine.begin() as connection:
        director = accounts.issue(connection, "login", accounts.add(connection, "Teacher", "director"))
        bots = [accounts.add(connection, f"Bot {n}", "player") for n in range(players)]
        tokens = [accounts.issue(connection, "bot", bot) for bot in bots]
        for name in names:
            accounts.add(connection, name, "player", password_hash=hashed)
    return Accounts(director, tokens, names)


@dataclass(frozen=True)
class Store:
    """`options` are those of `crosstable serve`. `backends` are PostgreSQL and NATS, where they are used."""

    place: Path | str
    options: list[str]
    backends: Sequence[Program] = ()


@contextmanager
def new_store(*, shared: bool) -> Iterator[Store]:
    with ExitStack() as stack:
        # Beside this file, because the usual temporary folder may be in memory, where a sync costs nothing.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=".load-", dir=Path(__file__).parent))
        data = Path(folder, "crosstable.db")
        if not shared:
            yield Store(data, ["--data", str(data)])
            return
        sys.path.append(str(Path(__file__).parents[2]))
        from tests.support.backends import Nats, Postgres

        Path(folder).chmod(0o755)  # PostgreSQL may run as another user.
        postgres, nats = (
            stack.enter_context(Postgres(durable=True, folder=folder)),
            stack.enter_context(Nats()),
        )
        url = postgres.new_database()
        options = ["--data", str(data), "--database", url, "--nats", nats.url]
        yield Store(url, options, [Program(psutil.Process(each.process.pid)) for each in (postgres, nats)])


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
            yield Server(psutil.Process(process.pid), url, time.monotonic() - began)
        finally:
            process.terminate()
