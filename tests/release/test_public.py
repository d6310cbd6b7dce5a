"""A program that was written against a release keeps working."""

import json
import sys

import pytest

from crosstable import play
from crosstable.players.faults import faults_in
from crosstable.protocol.wire import read_server_frame
from crosstable.truckin import Truckin
from tests.players.processes import PATIENT, command
from tests.players.transcripts import Bob
from tests.release.releases import Caller, each_file, lost, of_each_release
from tests.release.surface import from_text, surface
from tests.release.unreleased import UNRELEASED, additions, listing_of
from tests.support.servers import PATIENCE
from tests.support.sockets import Client, dial

# Says the transcript's lines as they fall due, and writes down what it hears.
PARROT = """
import json, sys
log = open(sys.argv[1], "w", encoding="utf-8")
said = (line[5:] for line in open(sys.argv[2], encoding="utf-8") if line.startswith("bot: "))
print(next(said), end="", flush=True)
for line in sys.stdin:
    print(line, end="", file=log, flush=True)
    if json.loads(line)["type"] == "your_turn":
        print(next(said), end="", flush=True)
"""


def breaks(old, new):
    """What is gone or has moved, and what is now needed but was not."""
    found = [name for name in old if name not in new]
    for name in old.keys() & new.keys():
        kept = {*new[name], *(word.removesuffix("?") for word in new[name])}
        found += [f"{name}: {word}" for word in old[name] if word not in kept]
        found += [f"{name}: {word}" for word in new[name] if word not in old[name] and word[-1] != "?"]
    return found


def lines_of(transcript):
    lines = transcript.read_text(encoding="utf-8").splitlines()
    return [tuple(line.split(": ", 1)) for line in lines]


@of_each_release
def test_names_commands_routes_and_messages_take_what_they_took(release, server):
    assert breaks(listing_of(release), surface(server.hall)) == []


def test_nothing_is_public_by_accident(server):
    """To add something on purpose, run python -m tests.release.unreleased"""
    assert additions(server.hall) == from_text(UNRELEASED.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("new", "is_a_break"),
    [
        ("f: 1=a? b? c?", False),
        ("g: 1=a b?", True),
        ("f: 2=a b?", True),
        ("f: 1=a", True),
        ("f: 1=a b", True),
        ("f: 1=a b? c", True),
    ],
)
def test_a_break_is_told_from_an_addition(new, is_a_break):
    assert bool(breaks(from_text("f: 1=a b?"), from_text(new))) == is_a_break


def test_a_loss_is_told_from_an_addition():
    old = {"a": [1, {"b": 2}], "c": 3, "d": [], "text": "Won."}
    assert lost(old, {"a": [1, {"b": 2, "e": 5}], "c": 3, "d": [], "text": "You won."}) == []
    assert sorted(lost(old, {"a": [1, {"b": 4}], "d": [0]})) == ["/a/1/b", "/c", "/d", "/text"]


@of_each_release
def test_a_websocket_client_gets_the_answers_that_it_got(release, server):
    heard, names = [], {}

    def hear(socket, expected):
        while True:
            while not heard:
                heard.extend(json.loads(socket.recv(PATIENCE)))
            message = heard.pop(0)
            for field, name in (("guest_key", "KEY"), ("match", "MATCH")):
                names[name] = message.get(field) or names.get(name, name)
            if not lost(json.loads(named(expected)), message):
                return message

    def named(line):
        for name, value in names.items():
            line = line.replace(f'"{name}"', f'"{value}"')
        return line

    with dial(server) as socket:
        for speaker, line in lines_of(release / "websocket.txt"):
            if speaker == "bot":
                socket.send(named(line))
                continue
            assert len(read_server_frame(f"[{line}]")) == 1, "today's client cannot read it"
            message = hear(socket, line)
            if message["type"] == "room":
                bob = Client(server, name="Bob").send("seek", room=message["room"])
            elif message["type"] == "view" and message["view"]["to_move"] == 1:
                bob.resign()
    assert message["view"]["outcome"]["reason"] == "resigned"


@each_file("lines*.txt")
def test_a_program_that_speaks_json_lines_hears_what_it_heard(file, tmp_path):
    transcript, log = file, tmp_path / "log"
    (tmp_path / "parrot.py").write_text(PARROT, encoding="utf-8")
    parrot = command(sys.executable, tmp_path / "parrot.py", log, transcript)
    game, *others = {
        "lines": ("classic", Bob()),
        "lines-cards": ("kuhn", Caller()),
        "lines-truckin": (Truckin(board="ColorTruckin", duration=1, bandits=0),),
    }[file.stem]
    assert faults_in(play(game, [parrot, *others], seed=1, limits=PATIENT)) == []
    heard = map(json.loads, log.read_text(encoding="utf-8").splitlines())
    expected = [json.loads(line) for speaker, line in lines_of(transcript) if speaker == "hall"]
    assert [each for each in expected if all(lost(each, message) for message in heard)] == []
