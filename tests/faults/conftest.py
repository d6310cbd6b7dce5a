import pytest

from crosstable.client import link
from tests.support.servers import PATIENCE, ServerProcess


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    """One process for many tests, since a start takes longer than most of them."""
    with ServerProcess(tmp_path_factory.mktemp("hall")) as running:
        yield running


@pytest.fixture
def process(shared_server, monkeypatch):
    """The shared server, whose Python clients do not take a busy machine for a server that is gone."""
    monkeypatch.setattr(link, "SILENCE_SECONDS", PATIENCE)
    return shared_server
