"""Whatever a bot's process writes to the runner, the game is judged and the league goes on."""

import json
import os
import sys
from random import Random

import pytest

from crosstable import Record, load_game, play, start_bot
from crosstable.players.faults import faults_in
from crosstable.truckin import Truckin
from tests.cli.in_process import crosstable
from tests.league.leagues import bot, write
from tests.players.processes import EXAMPLES, PATIENT, PATIENT_OPTIONS, command

pytestmark = pytest.mark.skipif(os.name == "nt", reason="It knows the number of the pipe only elsewhere")

NASTY = "a\ud800\0\x1b[2J\n\uffff=1"
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    4,
    1.5,
    10**30,
    -(10**400),
    float("nan"),
    float("inf"),
    "",
    "4",
    "RS1",
    "roll",
]
VALUES += [NASTY, "RS" + "9" * 5000, "²", [], [[]], [NASTY], {}, {NASTY: NASTY}]
SHAPES = {
    "move": ("move", "from_stop", "to_stop", "system_reason"),
    "buy": ("road_position", "requested_quantity"),
    "sell": ("road_position", "cargo_position", "requested_quantity", "asking_ratio"),
    "add_player": ("truck_type",),
    "remove_player": ("reason",),
    "resign": (),
}
OTHERS = [("crash", "traceback", "game", "memory", "fatal"), ("name", "hooks", "trucker"), ("mistake",)]
OTHERS += [("compiling",), ("stuck",), ("stream", "text"), ("type",)]
RAW = [b"", b"4", b"9" * 9000, b"\xff\xfe{", b"[" * 9000, b"null", b"\0", b"\x80\x04N.", b"x" * 200_000]
# It writes the forgery in the file before the honest answer to its nth call. Calls include the greeting.
FORGER = """
import os, pathlib
from crosstable import Player
from crosstable.truckin import Trucker
nth, _, forgery = pathlib.Path("forgery").read_bytes().partition(b" ")
honest, calls = os.write, iter(range(10**9))
def write(pipe, answer):
    if next(calls) == int(nth):
        honest(pipe, forgery + b"\\n")
    return honest(pipe, answer)
os.write = write
class Mover(Player):
    def ask_move(self, state, legal_moves): return legal_moves[0]
class Driver(Trucker):
    def take_turn(self): self.move(by=1)
"""


def forged_request(random):
    kind = random.choice(list(SHAPES))
    plausible = random.random() < 0.7
    fields = {
        name: 1 if plausible and random.random() < 0.6 else random.choice(VALUES) for name in SHAPES[kind]
    }
    return {"type": kind, **fields}


def forged_line(random):
    if random.random() < 0.15:
        return random.choice(RAW)
    other = {name: random.choice([NASTY, random.choice(VALUES)]) for name in random.choice(OTHERS)}
    return json.dumps(random.choice([forged_request(random), other])).encode()


def assert_only_the_forger_suffers(record, tmp_path):
    assert {fault.seat for fault in faults_in(record)} <= {0}
    record.save(tmp_path / "game.json")
    assert Record.load(tmp_path / "game.json").outcome == record.outcome
    texts = [*record.players, *(each.event.narrate(record.players) for each in record.log)]
    assert b"\0" not in "".join(texts).encode()


GAMES = pytest.mark.parametrize("game", ["classic", EXAMPLES / "liars_dice.py", Truckin(duration=6)])
TRIES = pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 50), marks=pytest.mark.slow)])


@GAMES
@TRIES
def test_a_python_bots_forgeries(game, seeds, tmp_path):
    game, trucker = load_game(game), isinstance(game, Truckin)
    others = ["peddler"] if trucker else ["random"] * (game.seats[0] - 1)
    (tmp_path / "bot.py").write_text(FORGER)
    faults = 0
    for random in map(Random, seeds):
        (tmp_path / "forgery").write_bytes(b"%d %s" % (random.randrange(4), forged_line(random)))
        typed = "bot.py:Driver" if trucker else "bot.py:Mover"
        with start_bot(typed, trucker=trucker, limits=PATIENT, folder=tmp_path) as forger:
            record = play(game, [forger, *others], seed=1)
        assert_only_the_forger_suffers(record, tmp_path)
        faults += bool(faults_in(record))
    assert faults > len(seeds) / 3


@GAMES
def test_a_programs_forgeries(game, tmp_path):
    game, trucker, random = load_game(game), isinstance(game, Truckin), Random(1)
    others = ["peddler"] if trucker else ["random"] * (game.seats[0] - 1)
    (tmp_path / "requests.json").write_text(json.dumps([forged_request(random) for _ in range(500)]))
    (tmp_path / "bot.py").write_text(f"""
import json, sys
requests = iter(json.load(open("requests.json")) * 9)
print(json.dumps({{"type": "hello", "protocol": 1, "name": {NASTY.replace(chr(0xD800), "")!a}}}))
chosen = False
for message in map(json.loads, sys.stdin):
    if message["type"] == "your_turn":
        request = next(requests) if chosen or not {trucker} else {{"type": "add_player"}}
        print(json.dumps({{"type": "request", "turn": message["turn"], "request": request}}))
    chosen = message["type"] != "seated" and (chosen or message["type"] == "your_turn")
""")
    typed = command(sys.executable, "-S", "bot.py")
    with start_bot(typed, trucker=trucker, limits=PATIENT, folder=tmp_path) as forger:
        for seed in range(30):
            assert_only_the_forger_suffers(play(game, [forger, *others], seed=seed), tmp_path)
        assert forger.failure is None


def test_a_league_of_forgers_is_finished_and_written(tmp_path):
    forge = "os.write(4, {!r}) and legal_moves[0]".format
    bots = {
        "types": bot(forge(b'{"type": "move", "move": 4}\n'), "import os"),
        "endless": bot("[os.write(4, b'4' * 9999) for _ in iter(int, 1)]", "import os"),
        "answer": bot(ascii(NASTY)),
        "raises": bot(f"getattr(self, {NASTY!a})"),
        "prints": bot(f"print({NASTY!a})"),
        "named": bot("None", f"Player.name = {NASTY!a}"),
        "nameless": bot("None", "Player.ask_player_name = None"),
        "unspeakable": bot("fail()", "class E(Exception): __str__ = None\ndef fail(): raise E"),
        "closes": bot("os.closerange(0, 99)", "import os"),
        "homeless": bot("shutil.rmtree(os.getcwd()) or os._exit(0)", "import os, shutil"),
    }
    write(tmp_path, {f"class/{name}/bot.py": source for name, source in bots.items()})
    options = ("--gauntlet", "class", "--games", "4", "--out", "out", *PATIENT_OPTIONS)
    assert "\x1b" not in crosstable(tmp_path, "league", "classic", "random", *options).stdout
    report = json.loads(crosstable(tmp_path, "league", "classic", "random", *options, "--json").stdout)
    assert {each["name"]: each["lost"] for each in report["standings"]} == dict.fromkeys(bots, 4) | {
        "random": 0
    }
