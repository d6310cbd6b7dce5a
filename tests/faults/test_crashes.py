"""kill -9: under load, between rounds and in mid-migration."""

import os
import signal
import subprocess
import sys

import pytest

from tests.faults.crashing import Crashes
from tests.faults.games import UNHURRIED, enter_bots
from tests.support.bots import Lowest
from tests.support.faults import failing_writes, sql
from tests.support.servers import PATIENCE, LocalServer, eventually
from tests.support.sockets import begin


@pytest.fixture(scope="module")
def crashes(shared_server):
    played = Crashes(shared_server, players=8, seed=1)
    for _ in range(2):
        played.crash()
    played.finish()
    return played


def test_kills_under_load_lose_no_acknowledged_move_and_repeat_none(crashes):
    figures = crashes.audit()
    assert figures["games"] == figures["runs"] * 3 * 4 * 2
    assert figures["moves_acknowledged"] >= 5 * figures["games"]


@pytest.mark.parametrize(
    ("table", "damage", "complaint"),
    [
        (
            "match_events",
            "UPDATE match_events SET body = json_replace(body, '$.move', '0')",
            "lost an acknowledged move",
        ),
        (
            "run_events",
            "UPDATE run_events SET body = json_replace(body, '$.winner', NULL)",
            "standings differ",
        ),
    ],
    ids=["moves", "results"],
)
def test_the_audit_notices_damage(crashes, table, damage, complaint):
    server = crashes.server
    sql(server, f"CREATE TABLE kept AS SELECT * FROM {table}")
    sql(server, damage)
    try:
        with pytest.raises(AssertionError, match=complaint):
            crashes.audit()
    finally:
        sql(server, f"REPLACE INTO {table} SELECT * FROM kept")
        sql(server, "DROP TABLE kept")


def test_the_audit_notices_a_move_that_was_saved_more_often_than_it_was_sent(crashes, monkeypatch):
    monkeypatch.delitem(crashes.sent, max(crashes.sent))
    with pytest.raises(AssertionError, match="a move twice"):
        crashes.audit()


def test_a_crash_between_rounds_pairs_the_next_one_once(process):
    def rounds():
        return [each["games"] for each in process.results("break")["rounds"]]

    def players(games):
        return [(game["first"], game["second"]) for game in games]

    process.create("Break", preset="club", games_per_round=1, rounds=2, break_seconds=3600, **UNHURRIED)
    visits = enter_bots(process, "break", [Lowest(f"Rester {number}") for number in range(4)])
    begin(process, "break")
    eventually(lambda: all(game["result"] for game in rounds()[0]))
    (first_round,) = rounds()

    process.stop()
    process.start()
    assert rounds() == [first_round]
    eventually(lambda: all(entry["online"] for entry in process.show("break")["entries"]))
    process.order("pause", "break")
    process.director.call("PATCH", "/tournaments/break", json={"settings": {"break_seconds": 0}})
    with failing_writes(process, "matches"):  # The round is paired, and none of its games can begin.
        process.order("resume", "break")
        _, paired = rounds()
        process.stop()
    process.start()

    assert [len(visit.result(PATIENCE)) for visit in visits] == [2] * 4
    assert (rounds()[0], players(rounds()[1])) == (first_round, players(paired))
    assert [each["points"] for each in process.results("break")["standings"]] == [2, 1, 1, 0]


# Alembic notes a migration's number when the rest of it is done.
DIES_AS_A_MIGRATION_ENDS = """
import os, signal
from sqlalchemy import Engine, event
from crosstable.cli import main

@event.listens_for(Engine, "before_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.startswith("INSERT INTO alembic_version"):
        os.kill(os.getpid(), signal.SIGKILL)

main()
"""


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals")
def test_a_crash_in_mid_migration_leaves_none_of_it(tmp_path):
    server = LocalServer(tmp_path)
    command = [sys.executable, "-c", DIES_AS_A_MIGRATION_ENDS, "serve", "--data", server.data, "--port", "0"]
    assert subprocess.run(command, timeout=PATIENCE).returncode == -signal.SIGKILL
    assert server.data.exists()
    assert sql(server, "SELECT name FROM sqlite_master") == []
    with server:
        assert server.create()["status"] == "open"
