"""What the tests of the sandbox share."""

import os
from dataclasses import replace

import pytest

from crosstable import CrosstableError
from crosstable.players.processes import self_test
from tests.players.processes import PATIENT

SANDBOXED = replace(PATIENT, sandbox=True)


def unavailable(why):
    (pytest.fail if os.environ.get("CROSSTABLE_REQUIRE_SANDBOX") else pytest.skip)(why)


def require_sandbox():
    try:
        self_test.require_sandbox()
    except CrosstableError as error:
        unavailable(str(error))
