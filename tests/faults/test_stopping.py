"""Ctrl-C, and a request to terminate."""

import os
import signal

import pytest

from tests.support.network import plug
from tests.support.servers import PATIENCE, ServerProcess, eventually, new_token
from tests.support.sockets import Client

pytestmark = [pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals"), pytest.mark.slow]

# Any commit that takes a second is logged, whether or not the server is stopping.
OF_A_SLOW_DISK = ("disk is not answering.", "can save again, and play goes on.")


@pytest.mark.parametrize(("name", "options"), [("SIGINT", []), ("SIGTERM", ["--tls"])])
def test_everyone_is_told_nothing_is_lost_and_nobody_holds_the_exit_up(tmp_path, name, options):
    with ServerProcess(tmp_path, *options, log=tmp_path / "log", process_group=0) as server:
        server.create(preset="club", bot_seconds=600, grace_seconds=600)
        tokens = [new_token(server.register(each)) for each in ("Ada", "Bob")]
        players = [Client(server, token=token).send("enter", tournament="friday") for token in tokens]
        eventually(lambda: len(server.show()["entries"]) == 2)
        server.order("draw")
        server.order("start")
        first, second = sorted(players, key=lambda player: player.expect("seated")["seat"])
        first.request("4", first.expect("your_turn")["turn"])
        offer = second.expect("your_turn")
        wall = Client(server).send("watch", tournament="friday")

        with plug(server), plug(server) as halting:
            halting.sendall(b"POST /api/login HTTP/1.1\r\nHost: hall\r\nContent-Length: 99\r\n\r\n{")
            wall.round_trip()
            os.killpg(server.process.pid, getattr(signal, name))  # As a terminal does.
            assert server.process.wait(PATIENCE) == 0
        lines = [line for line in server.log.splitlines() if not line.endswith(OF_A_SLOW_DISK)]
        assert {line.split()[2] for line in lines} == {"INFO"}
        assert server.log.endswith("Stopped.\n")
        for client in (first, second, wall):
            client.expect("notice", reason="server_stopping")
            client.expect_close()

        server.launch = {}
        server.start()
        back = [player.again().send("attend", tournament="friday") for player in (first, second)]
        back[1].expect("your_turn", match=offer["match"], turn=offer["turn"])
        assert back[1].latest["view"]["view"]["state"] == "....x...."
