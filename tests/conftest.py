import gc
import shutil

import pytest

from crosstable.client import link
from crosstable.client.api import Api
from crosstable.games import child_trial
from crosstable.players.processes import relay
from crosstable.server import variations
from tests.players.processes import PATIENT
from tests.support.backends import Nats, Postgres
from tests.support.faults import sql
from tests.support.servers import PATIENCE, LocalServer


def pytest_collection_finish():
    gc.freeze()  # Or each full collection walks through all the tests and their libraries.


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """A busy machine must not pass for a lost server, a bot that does not start or an endless loop."""
    monkeypatch.setattr(link, "SILENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(relay, "DEFAULT_LIMITS", PATIENT)
    monkeypatch.setattr(child_trial, "SECONDS", PATIENCE)
    monkeypatch.setattr(variations, "SECONDS_TO_WAIT_FOR_A_SCAN", PATIENCE)


@pytest.fixture(scope="session")
def new_hall(tmp_path_factory):
    """One that has just got its director, and has stopped."""
    with LocalServer(tmp_path_factory.mktemp("new-hall")) as hall:
        sql(hall, "DELETE FROM hall_settings")  # Each copy makes a secret of its own.
    return hall


@pytest.fixture
def server(tmp_path, new_hall):
    """A hall with a director, whose clock stands still until the test moves it."""
    running = LocalServer(tmp_path)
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
