import gc
import shutil
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest

from crosstable.client.api import Api
from tests.support.backends import Nats, Postgres
from tests.support.faults import sql
from tests.support.servers import TUNING, LocalServer


def pytest_collection():
    gc.disable()  # Imports leave little garbage.


def pytest_collection_finish():
    gc.freeze()  # Or each full collection walks through all the tests and their libraries.
    gc.set_threshold(20_000, 5, 20)  # As a server has it.
    gc.enable()


@pytest.fixture(scope="session")
def new_hall(tmp_path_factory):
    """One that has just got its director, and has stopped."""
    with LocalServer(tmp_path_factory.mktemp("new-hall")) as hall:
        sql(hall, "DELETE FROM hall_settings")  # Each copy makes a secret of its own.
    return hall


@pytest.fixture
def server(request, tmp_path, new_hall):
    """A hall with a director, whose clock stands still until the test moves it."""
    marks = reversed(list(request.node.iter_markers("tuning")))
    changes = {name: value for mark in marks for name, value in mark.kwargs.items()}
    running = LocalServer(tmp_path, tuning=replace(TUNING, **changes))
    shutil.copy(new_hall.data, running.data)
    running.start()
    running.director = Api(running.url, new_hall.director.token)
    yield running
    running.stop()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def nats():
    with Nats() as running:
        yield running


@pytest.fixture
def dask(tmp_path):
    """Starts a part of a Dask cluster, in an empty folder."""
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with ExitStack() as stack:

        def start(part, *options):
            (folder := tmp_path / f"machine-{len(list(tmp_path.glob('machine-*')))}").mkdir()
            words = [sys.executable, "-m", f"distributed.cli.dask_{part}", *loopback, *options]
            process = stack.enter_context(subprocess.Popen(words, cwd=folder))
            stack.callback(process.kill)
            return process

        yield start
