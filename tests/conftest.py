import pytest

from tests.support.servers import LocalServer


@pytest.fixture
def server(tmp_path):
    """A hall with a director, whose clock stands still until the test moves it."""
    with LocalServer(tmp_path) as running:
        yield running
