import pytest

from tests.support.sandbox import require_sandbox


@pytest.fixture(scope="module", autouse=True)
def _with_a_sandbox():
    require_sandbox()
