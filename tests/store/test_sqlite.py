"""What only SQLite needs."""

import sqlite3
from contextlib import closing

import pytest

from crosstable.store.database import StoreError
from crosstable.store.engines import open_engine


@pytest.fixture
def engine(tmp_path):
    engine = open_engine(tmp_path / "hall.db")
    yield engine
    engine.dispose()


def test_commits_are_synced_and_keys_are_checked(engine):
    with engine.connect() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {each}").scalar() for each in pragmas] == ["wal", 2, 1]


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
