"""Assignments through kill -9, lost workers, erasure, backups, several nodes and Dask."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from crosstable.client.api import Api
from crosstable.server.assignments.runner import RETRY_SECONDS
from tests.assignments.handing import LAST, UNIT, checked, create, hand_in, states
from tests.cluster.nodes import Cluster, Node
from tests.cluster.test_transfer import transfer
from tests.support.assignments import FIRST
from tests.support.faults import failing_writes, restore, take_backup
from tests.support.processes import descendants, is_gone
from tests.support.sandbox import require_sandbox
from tests.support.servers import ServerProcess, eventually

pytestmark = pytest.mark.slow

RUBRIC = 'format = 1\n[runs]\nmarks = 10\n[[against]]\nbot = "random"\nmarks = { "1%" = 5 }\n'
QUICK = {"references": ["random"], "rubric": RUBRIC, "games": 20}
SLOW = "import time\ntime.sleep(1)\n" + FIRST


def work(server):
    return server.director.call("GET", f"{UNIT}/jobs")


def marks(server):
    eventually(lambda: server.director.call("GET", UNIT)["status"] == "graded")
    book = server.director.call("GET", f"{UNIT}/grades")
    return {each["nickname"]: each["mark"] for each in book["students"]}


def games_of(server, name):
    standings = server.director.call("GET", UNIT)["standings"]
    return next((each["games"] for each in standings if each["name"] == name), 0)


def kill_and_start(server):
    def with_a_sandbox():
        family = descendants(server.process.pid)
        return any(each.info["name"] == "bwrap" for each in family) and [each.pid for each in family]

    left = eventually(with_a_sandbox)
    server.stop()
    eventually(lambda: all(map(is_gone, left)))
    server.start()


def test_kill_9_during_a_check_and_during_grading_loses_nothing_and_leaves_no_process(tmp_path):
    require_sandbox()
    with ServerProcess(tmp_path) as server:
        create(server, **QUICK)
        students = [server.register(name) for name in ("Ada", "Bo")]
        handed_in = [hand_in(each, f"{SLOW}# {n}") for n, each in enumerate(students)]
        kill_and_start(server)
        assert [checked(*pair)["status"] for pair in zip(students, handed_in, strict=True)] == [
            "accepted"
        ] * 2

        with failing_writes(server, "job_records"):  # So grading cannot be over before the kill.
            server.director.call("POST", f"{UNIT}/close")
            eventually(lambda: any(each["purpose"] == "grading" for each in work(server)["running"]))
            kill_and_start(server)
        assert marks(server) == {"Ada": 15, "Bo": 15}
        assert "20 games" in server.director.fetch("GET", f"{UNIT}/feedback", params={"name": "Ada"}).decode()


def test_a_killed_worker_is_not_the_bots_fault(server):
    require_sandbox()
    create(server, **QUICK)
    ada, before = server.account("Ada"), descendants()
    version = hand_in(ada, SLOW)

    def workers():
        new = [each for each in descendants() if each not in before and each.info["ppid"] == os.getpid()]
        return [each for each in new if each.info["nice"] > os.nice(0)]

    eventually(workers)[0].kill()
    assert "killed or lost" in eventually(lambda: work(server)["errors"])[0]
    assert states(ada) == ["checking"]
    server.advance(RETRY_SECONDS + 1)
    assert checked(ada, version)["status"] == "accepted"


def test_without_a_sandbox_nothing_runs_until_the_host_trusts_the_submissions(tmp_path):
    (programs := tmp_path / "no-programs").mkdir()
    ran = tmp_path / "ran"
    with ServerProcess(tmp_path, env=os.environ | {"PATH": str(programs)}, log=tmp_path / "log") as server:
        create(server, **QUICK)
        assert "--trust-submissions" in work(server)["problem"]
        ada = server.register("Ada")
        version = hand_in(ada, f"open({str(ran)!r}, 'w').close()\n{FIRST}")
        eventually(lambda: "Nothing that is handed in can run" in server.log)
        assert (states(ada), work(server)["waiting"]["check"], ran.exists()) == (["checking"], 1, False)

        server.stop()
        server.options = ("--trust-submissions",)
        server.start()
        assert checked(ada, version)["status"] == "accepted"
        assert (work(server)["problem"], work(server)["sandbox"], ran.exists()) == (None, False, True)


def test_a_backup_and_postgresql_keep_an_assignment_and_erasure_leaves_nothing(
    server, tmp_path, postgres, nats
):
    require_sandbox()
    create(server, **QUICK)
    server.director.call("POST", f"{UNIT}/resume")
    ada, zephyr = server.account("Ada"), server.account("Zephyr")
    kept = checked(ada, hand_in(ada, LAST))["id"]
    checked(zephyr, hand_in(zephyr, {"quokka.py": FIRST + "# wombat"}))
    checked(zephyr, hand_in(zephyr, "raise ValueError('numbat')"))
    eventually(lambda: server.advance(1) or games_of(server, "Zephyr"))
    server.director.call("POST", f"{UNIT}/close")
    assert marks(server) == {"Ada": 15, "Zephyr": 15}

    def words_left():
        stored = b"".join(each.read_bytes() for each in tmp_path.glob("crosstable.db*") if each.is_file())
        return [each for each in (b"Zephyr", b"quokka", b"wombat", b"numbat") if each in stored]

    assert len(words_left()) == 4
    preview = server.director.call("POST", "/erase/preview", json={"what": "account", "name": "Zephyr"})
    assert "2 versions handed in for assignments, with games and marks." in preview["goes"]
    server.director.call("POST", "/erase", json={"what": "account", "name": "Zephyr"})
    assert (words_left(), marks(server)) == ([], {"Ada": 15})

    paths = [f"{UNIT}{each}" for each in ("", "/grades.csv", "/students", f"/versions/{kept}/files.zip")]
    before, archive = (
        [server.director.fetch("GET", each, params={"name": "Ada"}) for each in paths],
        take_backup(server),
    )
    server.stop()
    restore(server, archive)
    assert [server.director.fetch("GET", each, params={"name": "Ada"}) for each in paths] == before

    server.stop()
    transfer(server, database := postgres.new_database())
    node = Node(tmp_path / "node", database, nats.url)
    node.start()
    try:
        node.director = Api(node.url, server.director.token)
        assert [node.director.fetch("GET", each, params={"name": "Ada"}) for each in paths] == before
        assert checked(node.director, hand_in(node.director, FIRST, name="Ada"))["number"] == 2
    finally:
        node.stop()


def test_nodes_share_the_queue_and_take_over_from_one_that_dies(tmp_path, postgres, nats):
    require_sandbox()
    with Cluster(tmp_path, postgres.new_database(), nats.url, size=2) as cluster:
        create(first := cluster.nodes[0], **QUICK)
        cluster.sql(
            "CREATE TABLE claims (job int, node text);"
            "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS "
            "'BEGIN INSERT INTO claims VALUES (NEW.id, NEW.node); RETURN NEW; END';"
            "CREATE TRIGGER noting AFTER UPDATE ON jobs FOR EACH ROW "
            "WHEN (NEW.node IS NOT NULL AND NOT NEW.finished) EXECUTE FUNCTION note();"
        )
        students = [cluster.nodes[n % 2].register(f"Student {n}") for n in range(6)]
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda n: checked(students[n], hand_in(students[n], f"{SLOW}# {n}")), range(6)))
        assert cluster.sql("SELECT count(*), count(DISTINCT job), count(DISTINCT node) FROM claims") == [
            (6, 6, 2)
        ]

        owner = eventually(lambda: cluster.owner("assignment/unit"))
        first.director.call("POST", f"{UNIT}/close")
        eventually(lambda: cluster.sql("SELECT 1 FROM jobs WHERE node = %s AND NOT finished", owner.id))
        owner.stop()
        assert list(marks(cluster.running[0]).values()) == [15] * 6


def test_with_a_scheduler_the_jobs_run_on_its_workers(tmp_path, dask):
    require_sandbox()
    contact, programs = tmp_path / "scheduler.json", tmp_path / "no-programs"
    dask("scheduler", "--port", "0", "--scheduler-file", contact)
    dask("worker", "--scheduler-file", contact, "--no-nanny", "--nthreads", "2", "--local-directory", ".")
    address = eventually(lambda: contact.exists() and re.search(r"tcp://[\d.:]+", contact.read_text()))[0]
    programs.mkdir()  # So the server itself has no sandbox.
    with ServerProcess(tmp_path, "--scheduler", address, env=os.environ | {"PATH": str(programs)}) as server:
        create(server, **QUICK)
        ada = server.register("Ada")
        assert checked(ada, hand_in(ada))["status"] == "accepted"
        server.director.call("POST", f"{UNIT}/close")
        assert marks(server) == {"Ada": 15}
        assert (work(server)["problem"], work(server)["on_cluster"]) == (None, True)
