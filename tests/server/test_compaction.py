"""Ridding the database's file of what was erased."""

import sqlite3
from contextlib import closing

import pytest

from crosstable.server.people.accounts import PURGE_SECONDS
from crosstable.store.compaction import compact
from tests.server.erasing import AUGUSTA, erase, left_of, students
from tests.support.faults import sql
from tests.support.servers import PASSWORD, refused


def test_students_cannot_keep_the_database_compacting(server, monkeypatch):
    rebuilt = []

    async def slowly(*arguments):
        rebuilt.append(await compact(*arguments))
        server.clock.advance(1)

    monkeypatch.setattr("crosstable.server.people.erasure.compact", slowly)
    for name in ("Zephyr", "Mistral", "Sirocco"):
        server.register(name).call("POST", "/account/erase", json={"password": PASSWORD})
    server.elapse(PURGE_SECONDS)
    assert len(rebuilt) == 1
    server.elapse(PURGE_SECONDS)
    assert (len(rebuilt), left_of(server, ["Mistral", "Sirocco"])) == (2, [])


@pytest.mark.tuning(compaction_tries=1)
def test_a_reader_that_keeps_old_pages_in_the_log_is_reported_and_waited_out(server):
    students(server)
    with closing(sqlite3.connect(server.data, isolation_level=None)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM accounts").fetchall()
        with refused("store_failed", "tried again every minute.*another program"):
            erase(server, "account", "Zephyr")
    server.elapse(PURGE_SECONDS)
    assert left_of(server, AUGUSTA) == []


@pytest.mark.tuning(compaction_tries=1)
def test_a_tournaments_bytes_go_later_if_the_file_cannot_be_compacted_at_once(server):
    server.create("A", person_seconds=31415.9)
    with closing(sqlite3.connect(server.data, isolation_level=None)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM tournaments").fetchall()
        with refused("store_failed"):
            erase(server, "tournament", "a")
    sql(server, "DELETE FROM audit_log")  # It has the settings too.
    assert left_of(server, ["31415.9"])
    server.elapse(PURGE_SECONDS)
    assert left_of(server, ["31415.9"]) == []
