import pytest

from tests.support.backends import Nats, Postgres
from tests.support.servers import LocalServer


@pytest.fixture
def server(tmp_path):
    """A hall with a director, whose clock stands still until the test moves it."""
    with LocalServer(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def nats():
    with Nats() as running:
        yield running
