"""A server that is short of file descriptors."""

from contextlib import ExitStack

import psutil
import pytest

from tests.faults.games import play_on, two_people
from tests.support.network import ask, linux_only, plug
from tests.support.servers import ServerProcess, eventually
from tests.support.sockets import FIRST_WINS

resource = pytest.importorskip("resource")
pytestmark = [linux_only, pytest.mark.slow]


@pytest.fixture
def cramped(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (100, 300))

    with ServerProcess(tmp_path, log=tmp_path / "log", preexec_fn=limit) as server:
        server.watched = psutil.Process(server.process.pid)
        yield server


def test_running_out_hurts_no_game_and_passes(cramped):
    watched = cramped.watched
    assert watched.rlimit(psutil.RLIMIT_NOFILE) == (300, 300)
    assert "300 open files leaves room for only 172 connections" in cramped.log
    players = two_people(cramped)  # A bot's clock could run out while the crowd comes in.

    with ExitStack() as lines:
        crowd = [lines.enter_context(plug(cramped)) for _ in range(400)]
        assert ask(crowd[-1])[0] == 200
        assert "Cannot accept" not in cramped.log

        # Something else has taken the spare descriptors, and every other.
        watched.rlimit(psutil.RLIMIT_NOFILE, (3, 300))
        latecomer = lines.enter_context(plug(cramped))
        eventually(lambda: "Cannot accept connections for now: Too many open files." in cramped.log)
        play_on(*players, FIRST_WINS)
        eventually(lambda: all(player.latest["view"]["view"]["outcome"] for player in players))
        # A loop that spins never sleeps.
        eventually(lambda: all(watched.status() == psutil.STATUS_SLEEPING for _ in range(200)))

        watched.rlimit(psutil.RLIMIT_NOFILE, (300, 300))
        assert ask(latecomer)[0] == 200
    assert cramped.events(players[0].match)[-1]["type"] == "ended"
    eventually(lambda: "accepted again" in cramped.log)  # Another thread writes the log.
    log = cramped.log
    assert (log.count("Cannot accept"), log.count("accepted again"), log.count("make room")) == (1, 1, 10)
    assert "Traceback" not in log
