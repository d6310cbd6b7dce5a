"""A director's searches for games, and the processes that they and an analysis run in."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from crosstable.errors import RefusedError
from crosstable.search import warm_up
from crosstable.server.assignments.workers import NICENESS, WorkerOptions
from crosstable.store.inventions import KEPT
from tests.inventing.searches import store_a_search
from tests.support.ports import free_port
from tests.support.processes import descendants, is_gone
from tests.support.servers import eventually, refused


@pytest.fixture
def compiled():
    """Or a worker would compile, at a low priority."""
    warm_up()


def start(server, **wish):
    return server.director.call("POST", "/inventions", json={"seconds": 3600, "max_cells": 12} | wish)["id"]


def shown(server, number=1):
    return server.director.call("GET", f"/inventions/{number}")


def until_it_has_tried_some(server):
    eventually(lambda: (search := shown(server))["problem"] or (search["progress"] or {}).get("tried"))


def ended(server, number=1):
    eventually(lambda: shown(server, number)["status"] not in ("running", "stopping"))
    return shown(server, number)


@pytest.fixture
def workers():
    """Lists the Python processes below this one's priority that have started during the test."""
    earlier = descendants()

    def workers():
        new = [each for each in descendants() if each not in earlier]
        return [
            each for each in new if each.info["name"].startswith("python") and each.info["nice"] > os.nice(0)
        ]

    return workers


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        ({"seconds": 3601}, "at most 3,600"),
        ({"max_moves": 5}, "at least 12"),
        ({"like": "gravty = true"}, "did you mean"),
    ],
)
def test_a_mistake_is_named_and_starts_nothing(server, wish, words):
    with pytest.raises(RefusedError, match=words):
        start(server, **wish)
    with refused("not_found"):
        shown(server)


@pytest.mark.slow
def test_one_search_runs_below_the_assignments_until_it_or_its_server_is_stopped(server, compiled, workers):
    server.options["workers"] = WorkerOptions(count=1)
    server.restart()
    start(server, like="size = [4, 3]")
    with refused("wrong_status", "running already"):
        start(server)
    until_it_has_tried_some(server)
    leader, worker = sorted(each.info["nice"] - os.nice(0) for each in workers())
    assert NICENESS == leader < worker
    for _ in range(2):
        server.director.call("POST", "/inventions/1/stop")
    search = ended(server)
    assert search["status"] == "stopped"
    assert search["report"]["tried"] > 0
    assert search["report"]["original"]["definition"]["size"] == [4, 3]
    assert workers() == []
    log = server.director.call("GET", "/audit")[:3]
    assert [(each["action"], each["subject"]) for each in log] == [("stop search", "1")] * 2 + [
        ("start search", "1")
    ]

    start(server)
    eventually(lambda: len(workers()) == 2)
    running = workers()
    server.restart()
    eventually(lambda: all(is_gone(each.pid) for each in running))
    assert (shown(server), shown(server, 2)["status"]) == (search, "interrupted")
    third = start(server, seconds=1)
    assert [ended(server, n)["status"] for n in (2, third)] == ["interrupted", "finished"]


@pytest.mark.slow
def test_a_killed_worker_fails_the_search_and_old_searches_are_dropped(server, workers):
    server.options["workers"] = WorkerOptions(count=1)
    server.restart()
    for _ in range(KEPT):
        store_a_search(server)
    number = start(server)
    [worker] = eventually(lambda: [each for each in workers() if each.info["nice"] > os.nice(0) + NICENESS])
    worker.kill()
    search = ended(server, number)
    assert (search["status"], search["problem"]) == ("failed", "A worker process was killed.")
    assert shown(server, 2)["status"] == "finished"
    with refused("not_found", "only the last"):
        shown(server, 1)


@pytest.mark.slow
def test_a_search_runs_on_the_servers_cluster(server, dask, compiled, workers):
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    dask("scheduler", "--port", str(port))
    dask("worker", address, "--no-nanny", "--nthreads", "2")
    server.options["workers"] = WorkerOptions(scheduler=address)
    server.restart()
    start(server)
    until_it_has_tried_some(server)
    assert len(workers()) == 1
    server.director.call("POST", "/inventions/1/stop")
    assert ended(server)["report"]["tried"] > 0


@pytest.mark.slow
def test_an_analysis_runs_in_a_process_below_the_server(server, compiled, workers):
    with ThreadPoolExecutor() as thread:
        asking = thread.submit(server.director.call, "POST", "/games/classic/analysis", json={"seconds": 1})
        eventually(workers)
        assert asking.result()["game"] == "classic"
    assert workers() == []
    with pytest.raises(RefusedError, match="Truckin'"):
        server.director.call("POST", "/games/truckin/analysis", json={})
