import asyncio
import sqlite3
from contextlib import closing
from threading import Event

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from crosstable.errors import RefusedError
from crosstable.store import users
from crosstable.store.database import Database, StoreError
from crosstable.store.engines import open_engine
from crosstable.store.schema import metadata


@pytest.fixture
def engine(tmp_path):
    engine = open_engine(tmp_path / "hall.db")
    yield engine
    engine.dispose()


def write_together(engine, queries):
    """The answers to queries that queue up while a commit is being made, and the names then stored."""

    async def write():
        database, began, may_end = Database(engine), Event(), Event()
        slow = asyncio.create_task(database.write(lambda _: (began.set(), may_end.wait())))
        await asyncio.to_thread(began.wait)
        queued = asyncio.gather(*map(database.write, queries), return_exceptions=True)
        assert await database.read(users.find) == [], "a read waits for no commit"
        may_end.set()
        await slow
        answers, stored = await queued, await database.read(users.find)
        database.close()
        return answers, [user.name for user in stored]

    return asyncio.run(write())


def adding(name):
    return lambda connection: users.add(connection, name, "player").name


def test_the_migrations_build_the_schema(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_commits_are_synced_and_keys_are_checked(engine):
    with engine.connect() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {each}").scalar() for each in pragmas] == ["wal", 2, 1]


def test_writes_that_queue_up_share_one_commit(engine):
    commits, names = [], [f"Player {number:02}" for number in range(30)]
    event.listen(engine, "commit", commits.append)
    assert write_together(engine, map(adding, names)) == (names, names)
    assert len(commits) == 2


def test_items_for_one_query_are_written_by_one_call_and_a_bad_one_spoils_no_other(engine):
    calls = []

    def add_all(connection, names):
        calls.append(names)
        return [users.add(connection, name, "player").name for name in names]

    async def write(*names):
        writes = [database.write_in_bulk(add_all, name) for name in names]
        return await asyncio.gather(*writes, return_exceptions=True)

    database = Database(engine)
    assert (asyncio.run(write("Ada", "Bob")), calls) == (["Ada", "Bob"], [["Ada", "Bob"]])
    database.close()
    database = Database(engine)
    assert [type(each) for each in asyncio.run(write("Cy", "ada", "Di"))] == [str, RefusedError, str]
    database.close()


def test_a_failed_write_leaves_nothing_and_spoils_no_other(engine):
    def half_done(connection):
        users.add(connection, "Half", "player")
        connection.exec_driver_sql("INSERT INTO nowhere VALUES (1)")

    answers, stored = write_together(engine, [adding("Ada"), half_done, adding("ada"), adding("Bob")])
    assert [type(answer) for answer in answers] == [str, StoreError, RefusedError, str]
    assert stored == ["Ada", "Bob"]


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Buy milk. " * 50)
    with pytest.raises(StoreError, match=r"notes\.txt as the database: file is not a database"):
        open_engine(notes)
    assert notes.read_text() == "Buy milk. " * 50


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name)", "another program"),
        ("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9')", "newer"),
    ],
)
def test_a_database_that_is_not_ours_gets_no_tables(tmp_path, script, cause):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.executescript(script)
        with pytest.raises(StoreError, match=cause):
            open_engine(tmp_path / "other.db")
        assert other.execute("SELECT count(*) FROM sqlite_master").fetchone() == (1,)


def test_a_credential_serves_one_purpose_until_it_expires(engine):
    with engine.begin() as connection:
        ada = users.add(connection, "Ada", "player")
        login = users.issue(connection, "login", ada, lifetime=3600)
        assert users.holder(connection, "login", login) == ada
        assert users.holder(connection, "bot", login) is None
        assert users.holder(connection, "login", users.issue(connection, "login", ada, lifetime=-1)) is None
