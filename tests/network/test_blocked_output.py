"""A server whose terminal has been paused, or whose pipe nobody reads."""

import os
import re
import subprocess
import sys

import pytest

from crosstable.client.api import Api
from crosstable.server.operations.spooling import MAX_WAITING_BYTES
from crosstable.text import counted
from tests.support.faults import install
from tests.support.servers import PATIENCE, Server, eventually, refused
from tests.support.sockets import FIRST_WINS, Client

pty = pytest.importorskip("pty")

CTRL_S, CTRL_Q = b"\x13", b"\x11"
CHATTY = """
from crosstable import Game, Position

class Chatty(Position):
    def play(self, move):
        print("Playing.")
        return super().play(move)

game = Game("chatty", Chatty, rules="Three in a line win.")
"""
FLOOD = """
import os, sys
from crosstable.server.operations.spooling import spooled_output

with spooled_output():
    for number in range(50_000):
        print(f"{number:099}", file=sys.stderr)
    os.write(1, b"Printed.\\n")
    sys.stdin.readline()
    print("The end.", file=sys.stderr)
"""


class ServerInATerminal(Server):
    def start(self):
        self.terminal, screen = pty.openpty()
        command = [sys.executable, "-m", "crosstable", "serve", "--data", self.data, "--port", "0"]
        self.process = subprocess.Popen(command, stdin=screen, stdout=screen, stderr=screen)
        os.close(screen)
        self.printed = self.read_until("Ready.")
        self._listens_at(re.search(r"Crosstable is at (\S+)", self.printed)[1])

    def stop(self):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)

    def setup_link(self):
        return re.search(r"\S+/setup/\w+", self.printed)[0]

    def read_until(self, words):
        shown = ""
        while words not in shown:
            shown += os.read(self.terminal, 2**16).decode()
        return shown

    def fail_to_log_in(self):
        with refused("wrong_login"):
            Api.log_in(self.url, "Teacher", "a wrong password")


@pytest.mark.slow
def test_play_goes_on_after_ctrl_s_and_the_server_can_be_stopped(tmp_path):
    server = ServerInATerminal(tmp_path)
    install(server, "chatty.py", CHATTY)
    with server:
        eventually(lambda: "chatty" in [each["name"] for each in server.director.call("GET", "/games")])
        os.write(server.terminal, CTRL_S)
        server.fail_to_log_in()
        pair = [Client(server, name=name).send("seek", game="chatty") for name in ("Ada", "Bob")]
        pair.sort(key=lambda client: client.expect("seated")["seat"])
        for number, move in enumerate(FIRST_WINS):
            pair[number % 2].request(move, pair[number % 2].expect("your_turn")["turn"])
        eventually(lambda: pair[0].latest["view"]["view"]["outcome"])
        os.write(server.terminal, CTRL_Q)
        assert "A login failed" in server.read_until("Playing.\r\n" * len(FIRST_WINS))

        os.write(server.terminal, CTRL_S)
        server.fail_to_log_in()
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0


def test_what_does_not_fit_while_nobody_reads_is_dropped_and_counted():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", FLOOD], text=True, **pipes) as process:
        assert process.stdout.readline() == "Printed.\n"
        kept = []
        while (line := process.stderr.readline()).strip().isdigit():
            kept.append(int(line))
        assert line == f"Dropped {counted(50_000 - len(kept), 'line')} while the output was blocked.\n"
        assert kept == list(range(len(kept)))
        assert MAX_WAITING_BYTES <= 100 * len(kept) < 2 * MAX_WAITING_BYTES
        assert process.communicate("\n", PATIENCE) == ("", "The end.\n")
