"""The files in docs/schema. To write them again: python -m tests.players.transcripts"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from crosstable import play
from crosstable.players.faults import faults_in
from crosstable.players.quiet import QuietPlayer
from crosstable.protocol.schema import schema_text
from crosstable.truckin import Truckin
from tests.players.processes import PATIENT, command
from tests.support.servers import PATIENCE, LocalServer
from tests.support.sockets import Client, dial

FOLDER = Path(__file__).parents[2] / "docs" / "schema"
# Writes down each line that it reads or writes, and answers with the requests that it is given.
SCRIBE = """
import json, sys
log, requests = open(sys.argv[1], "w"), iter(json.loads(sys.argv[2]))

def send(**message):
    print("bot:", json.dumps(message), file=log)
    print(json.dumps(message))

send(type="hello", protocol=1, name="Ada")
for line in sys.stdin:
    print("hall:", line, end="", file=log, flush=True)
    if (message := json.loads(line))["type"] == "your_turn":
        send(type="request", turn=message["turn"], request=next(requests))
"""
CENTRE = {"type": "move", "move": "4"}


class Bob(QuietPlayer):
    def ask_move(self, state, legal_moves):
        return "resign"


def lines_of(folder, game, opponents, requests):
    (folder / "scribe.py").write_text(SCRIBE)
    scribe = command(sys.executable, folder / "scribe.py", folder / "log", json.dumps(requests))
    assert faults_in(play(game, [scribe, *opponents], seed=1, limits=PATIENT)) == []
    return (folder / "log").read_text()


def lines(folder):
    return lines_of(folder, "classic", [Bob()], [CENTRE])


def truckin_lines(folder):
    requests = [
        {"type": "add_player", "truck_type": "FordTruck"},
        {"type": "move", "from_stop": 1, "to_stop": 2},
    ]
    return lines_of(folder, Truckin(board="ColorTruckin", duration=1, bandits=0), [], requests)


def websocket(folder):
    """Ada's messages, without heartbeats, and with one view for each change of the board."""
    said, heard = [], []
    with LocalServer(folder) as server, dial(server) as socket:

        def send(**message):
            said.append(f"bot: {json.dumps(message)}\n")
            socket.send(json.dumps(message))

        def expect(kind, wanted=bool):
            while not (found := [each for each in heard if each["type"] == kind and wanted(each)]):
                heard.extend(json.loads(socket.recv(PATIENCE)))
            said.append(f"hall: {json.dumps(found[0])}\n")
            return found[0]

        send(type="hello", protocol=1, name="Ada")
        guest_key = expect("welcome")["guest_key"]
        send(type="seek", game="classic", room="den")
        expect("room")
        bob = Client(server, name="Bob").send("seek", game="classic", room="den")
        match = expect("seated")["match"]
        expect("view", lambda message: message["game"])
        send(type="request", match=match, turn=expect("your_turn")["turn"], request=CENTRE)
        expect("view", lambda message: message["view"]["turn"] == 2)
        bob.resign()
        expect("view", lambda message: message["view"]["outcome"])
        bob.socket.close()
    return "".join(said).replace(guest_key, "KEY").replace(match, "MATCH")


MAKERS = {
    "lines.json": lambda _: schema_text("lines") + "\n",
    "websocket.json": lambda _: schema_text("websocket") + "\n",
    "lines.txt": lines,
    "lines-truckin.txt": truckin_lines,
    "websocket.txt": websocket,
}

if __name__ == "__main__":
    for name, make in MAKERS.items():
        with TemporaryDirectory() as temporary:
            (FOLDER / name).write_text(make(Path(temporary)), encoding="utf-8")
