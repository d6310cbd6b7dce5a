"""`crosstable serve` as a process that is killed, frozen and stopped."""

import os
import re
import signal
from pathlib import Path

import pytest

from crosstable.errors import CrosstableError
from crosstable.protocol.messages import SILENCE_SECONDS
from crosstable.referee.record import Record
from tests.cli.in_process import crosstable, refusal
from tests.support.bots import Lowest, Submitted
from tests.support.commands import Command
from tests.support.network import in_a_classroom
from tests.support.servers import PATIENCE, LocalServer, ServerProcess, eventually, new_token

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals")


class Halting(Lowest):
    """Ponders its second move."""

    def ask_move(self, state, legal_moves):
        if not self.asked:
            self.asked.append(state)
            return legal_moves[0]
        return super().ask_move(state, legal_moves)


@pytest.mark.slow
def test_after_kill_9_a_club_run_goes_on_and_a_t4_run_is_cancelled(tmp_path):
    unhurried = {"bot_seconds": 600, "grace_seconds": 600}
    with ServerProcess(tmp_path) as server:
        assert server.url.startswith("http://127.0.0.1:")
        bots, visits = [], {}
        tokens = [new_token(server.register(name)) for name in ("Ada", "Bob")]
        for preset in ("club", "t4"):
            server.create(preset, preset=preset, min_tables=1, games_per_round=2, **unhurried)
            bots += (pair := [Halting(ponders=True) for _ in tokens])
            visits[preset] = [
                Submitted(bot, server, token=token, tournament=preset, runs=1, redial=600)
                for bot, token in zip(pair, tokens, strict=True)
            ]
            for visit in visits[preset]:
                visit.reporting("You are entered.")
            server.order("draw", preset)
            server.order("start", preset)
        eventually(lambda: sum("xo......." in bot.asked for bot in bots) == 2)
        server.stop()
        for visit in (*visits["club"], *visits["t4"]):
            visit.reporting("is gone")
        server.start()
        assert "/setup/" not in server.printed
        for bot in bots:
            bot.may_answer.set()
        for visit in visits["club"]:
            assert [record.moves for record in visit.result(PATIENCE)] == [list("0123456")] * 2
        Record.from_events(server.events("club.1.1.1.1")).verify()
        assert server.pairings(tournament="club")[0]["result"] == "draw"
        for visit in visits["t4"]:
            (record,) = visit.reporting("The server stopped during this run").result(PATIENCE)
            assert (record.moves, record.outcome.reason) == (["0", "1"], "cancelled")
        assert server.results("t4")["status"] == "cancelled"


@posix_only
@pytest.mark.slow
def test_a_client_says_that_a_frozen_server_is_gone_and_returns_when_it_thaws(tmp_path):
    assert SILENCE_SECONDS < 5
    with ServerProcess(tmp_path) as server, Command("connect", "random", "--server", server.url) as bot:
        bot.read_until("Waiting for an opponent")
        server.process.send_signal(signal.SIGSTOP)
        bot.read_until(f"The server at {server.url} is gone. Reconnecting")
        server.process.send_signal(signal.SIGCONT)
        bot.read_until("Connected again.")
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
        bot.read_until("is gone.")


def test_a_second_server_cannot_have_the_same_data_or_port(server, tmp_path):
    with pytest.raises(CrosstableError, match="Another server is using"):
        LocalServer(tmp_path).start()
    second = LocalServer(tmp_path / "other")
    second.port = server.port
    with pytest.raises(CrosstableError, match=f"Cannot listen on 127.0.0.1 port {server.port}"):
        second.start()


IN_A_CLASSROOM = """
import os, sys
from pathlib import Path
from crosstable.client.api import Api
from tests.cli.in_process import crosstable
from tests.support.servers import PASSWORD, ServerProcess, new_token

server = ServerProcess(Path(sys.argv[1]), "--lan")
server.port = 30303
with server:
    server.create()
    print(server.printed)
    setup = crosstable(".", "director", "recover", "--data", server.data).stdout.split()[-1]
    for page in ("tournaments/friday/wall", "login", setup[1:], "account"):
        login = server.director.token if page == "account" else None
        print("=====", Api("192.168.7.5", login).fetch("GET", f"/../{page}").decode())
    os.environ["CROSSTABLE_LOGIN_FILE"] = f"{sys.argv[1]}/login.json"
    for command in (
        ["director", "login", "--name", "Teacher", "--password", PASSWORD],
        ["connect", "random", "--opponent", "random", "--token", new_token(server.director)],
    ):
        finished = crosstable(".", *command, "--server", "192.168.7.5")
        print("=====", finished.stderr + finished.stdout)
"""


@pytest.mark.slow
def test_lan_shows_the_address_and_a_qr_code_and_warns_wherever_a_secret_is_sent(tmp_path):
    printed, wall, *pages, login, connect = in_a_classroom(IN_A_CLASSROOM, tmp_path).split("=====")
    assert "Others can use http://192.168.7.5:30303\n" in printed
    assert "█" in printed
    assert "http://192.168.7.5:30303" in wall
    assert 'class="qr"' in wall
    assert "Warning: passwords and tokens will cross the network in the clear" in printed
    assert ["This hall is not encrypted." in page for page in pages] == [True] * 3
    assert "can read your password.\nLogged in" in login
    assert "can read your token." in connect


@pytest.mark.slow
def test_every_setting_can_come_from_the_environment_and_a_flag_overrules_it(tmp_path):
    variables = {
        "CROSSTABLE_DATA": "hall.db",
        "CROSSTABLE_PORT": "1",
        "CROSSTABLE_TLS": "1",
        "CROSSTABLE_PUBLIC_URL": "hall.example:443",
        "CROSSTABLE_PROXY": "127.0.0.8 127.1.0.0/16",
        "CROSSTABLE_LOG_LEVEL": "WARNING",
    }
    with Command("serve", "--port", "0", cwd=tmp_path, env=os.environ | variables) as server:
        printed = server.read_until("Ready.")
    assert "Others can use https://hall.example:443\n" in printed
    assert not re.search(r"INFO|Warning|127.0.0.1:1\b", printed)
    assert (tmp_path / "hall.db.crt").exists()
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    options = re.findall(r"^  (--\S+)", usage := crosstable(tmp_path, "serve", "--help").stdout, re.M)
    for option in options:
        assert f"| `{option}" in manual
    assert usage.count("CROSSTABLE_") == 1


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ("--tls-cert hall.crt", "Give both --tls-cert and --tls-key"),
        ("--proxy *", "--proxy takes an IP address"),
        ("--tls --public-url http://hall.example", "must begin with https://"),
    ],
)
def test_settings_that_do_not_fit_are_explained(tmp_path, options, sentence):
    assert sentence in refusal(tmp_path, "serve", "--port", "0", *options.split())
