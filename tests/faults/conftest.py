import pytest

from tests.support.servers import ServerProcess


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    """One process for many tests, since a start takes longer than most of them."""
    with ServerProcess(tmp_path_factory.mktemp("hall")) as running:
        yield running


@pytest.fixture
def process(shared_server):
    return shared_server
