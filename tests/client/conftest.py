import pytest

from crosstable.client import link
from crosstable.players.processes import relay
from tests.players.processes import PATIENT
from tests.support.servers import PATIENCE


@pytest.fixture(autouse=True)
def patient_clients(monkeypatch):
    """A busy machine must not pass for a server that is gone, or for a bot that does not start."""
    monkeypatch.setattr(link, "SILENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(relay, "DEFAULT_LIMITS", PATIENT)
