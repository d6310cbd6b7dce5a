"""Things that go wrong: a database that stalls or fails, and coded variations that crash."""

import sqlite3
from contextlib import closing, contextmanager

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
def failing_writes(server, table):
    refuse = "BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
    sql(server, f"CREATE TRIGGER failing BEFORE INSERT ON {table} {refuse}")
    try:
        yield
    finally:
        sql(server, "DROP TRIGGER failing")
