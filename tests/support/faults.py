"""Things that go wrong: a disk that fills, stalls or fails, an old backup, variations that crash."""

import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from tests.support.commands import require

# Its trial at loading plays random games, so it crashes only once the file named `broken` exists.
FRAGILE = """
from pathlib import Path
from crosstable import Game, Position

class Fragile(Position):
    def {method}(self, *arguments):
        if Path(__file__).with_name("broken").exists() and "x" in self.cells:
            raise ZeroDivisionError
        return super().{method}(*arguments)

game = Game("fragile", Fragile, rules="Three in a line win.")
"""


def install(server, name, text):
    server.variations.mkdir(exist_ok=True)
    (server.variations / name).write_text(text, encoding="utf-8")


def sql(server, statement):
    with closing(sqlite3.connect(server.data, timeout=60, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@contextmanager
def failing_writes(server, table, when="TRUE"):
    refuse = "BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
    sql(server, f"CREATE TRIGGER failing_{table} BEFORE INSERT ON {table} WHEN {when} {refuse}")
    try:
        yield
    finally:
        sql(server, f"DROP TRIGGER failing_{table}")


@contextmanager
def stalled_writes(server):
    """Another program holds the database's lock. After five seconds a commit gives up on it."""
    with closing(sqlite3.connect(server.data, timeout=60, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(server):
    """The kernel lets the server's process write to no file."""
    require("prlimit")
    limit = ["prlimit", f"--pid={server.process.pid}"]
    subprocess.run([*limit, "--fsize=0:"], check=True)
    try:
        yield
    finally:
        subprocess.run([*limit, "--fsize=unlimited:"], check=True)


@contextmanager
def traced(server, *options):
    """Attaches strace to all the server's threads, and yields the file that it writes."""
    require("strace")
    trace = server.data.with_name("trace")
    command = ["strace", "--follow-forks", f"--attach={server.process.pid}", f"--output={trace}", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as strace:
        try:
            if "attached" not in (said := strace.stderr.readline()):
                pytest.skip(f"strace may not attach here: {said}")
            yield trace
        finally:
            strace.terminate()
            strace.communicate()


def take_backup(server):
    archive = server.data.with_name("backup.zip")
    archive.write_bytes(server.director.fetch("POST", "/backup"))
    return archive


def restore(server, archive):
    """Starts a server that is stopped."""
    for file in server.data.parent.glob(f"{server.data.name}*"):
        file.unlink()
    shutil.unpack_archive(archive, server.data.parent)
    server.start()
