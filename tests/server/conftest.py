import pytest

from tests.support.servers import LocalServer


@pytest.fixture
def server(tmp_path):
    """The usual one, but it stops while the next test starts: stopping takes longer than most tests."""
    running = LocalServer(tmp_path).__enter__()
    yield running
    running.stop_soon()
