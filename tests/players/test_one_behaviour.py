"""One cast of bots that work under `python bot.py` in their folders, put through every command."""

import json
import os
import pickle
import subprocess
import sys
import time
from pathlib import Path

import pytest

from crosstable import Limits, Player, play, start_bot
from crosstable.players.countdown import Countdown
from crosstable.players.faults import faults_in
from crosstable.truckin import Trucker, Truckin
from tests.cli.in_process import crosstable
from tests.league.leagues import write
from tests.players.processes import PATIENT, PATIENT_OPTIONS, write_bot
from tests.support.sandbox import require_sandbox

# Each member's `prove()` must return 7, and its bot crashes otherwise.
BOT = """
from crosstable import Player

class Bot(Player):
    def ask_move(self, state, legal_moves):
        global proof
        assert 0 < self.seconds_left <= 600  # First, since a proof may take seconds.
        proof = globals().get("proof") or prove()
        assert proof == 7, proof
        return legal_moves[0]

if __name__ == "__main__":
    assert prove() == 7
    open("ran-as-main", "w").close()
"""
TABLE = """
import pickle
class Table(dict): pass
def prove():
    with open("table.pkl", "rb") as file:
        table = pickle.load(file)
    assert type(table).__name__ == "Table" and (__name__ == "__main__" or type(table) is Table)
    return table["n"]
def train():
    with open("table.pkl", "wb") as file:
        pickle.dump(Table(n=7), file)
"""
POOLS = """
import multiprocessing
def double(n): return 2 * n
def prove():
    for method in sorted({"fork", "spawn"}.intersection(multiprocessing.get_all_start_methods())):
        with multiprocessing.get_context(method).Pool(1) as pool:
            assert pool.apply(double, (3,)) == 6
    return 7
"""
CAST = {
    "absolute": {
        "bot.py": "import os\ndef prove(): return int(open(os.path.dirname(__file__) + '/n.txt').read())",
        "n.txt": "7",
    },
    "relative": {
        "bot.py": "name = 'relative'\ndef prove(): return int(open(f'data/{6 + 1}.txt').read())",
        "data/7.txt": "7",
    },
    "helper": {"bot.py": "import helper\ndef prove(): return helper.N + 1", "helper.py": "N = 6"},
    "namesake": {"bot.py": "def prove():\n import helper\n return helper.N + 2", "helper.py": "N = 5"},
    "package": {
        "bot.py": "from brain.deep import N\ndef prove(): return N",
        "brain/__init__.py": "",
        "brain/deep.py": "from .deeper import N",
        "brain/deeper.py": "N = 7",
    },
    "shadow": {
        "bot.py": "import resource\nimport colorsys\ndef prove(): return resource.N + colorsys.N",
        "resource.py": "N = 3",
        "colorsys.py": "N = 4",
    },
    "trained-as-main": {"bot.py": f"{TABLE}\nif __name__ == '__main__': train()"},
    "trained-by-import": {"bot.py": TABLE, "train.py": "import bot\nbot.train()"},
    "saved-by-1.0.0": {"bot.py": TABLE, "table.pkl": "c_crosstable_0123456789ab\nTable\n(tRVn\nI7\ns."},
    "arguments": {
        "bot.py": "import argparse\nparser = argparse.ArgumentParser()\n"
        "parser.add_argument('-n', default=7)\nN = parser.parse_args().n\ndef prove(): return N"
    },
    "dataclass": {
        "bot.py": "from __future__ import annotations\nimport dataclasses, typing\nCount = int\n"
        "@dataclasses.dataclass\nclass Node:\n n: Count = 7\n"
        "def prove(): return typing.get_type_hints(Node)['n'](Node().n)"
    },
    "threads": {
        "bot.py": "import signal\nfrom concurrent.futures import ThreadPoolExecutor\n"
        "def prove():\n signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))\n"
        " with ThreadPoolExecutor(2) as pool: return sum(pool.map(abs, (-3, 4)))"
    },
}
if os.name == "posix":
    CAST["engine"] = {
        "bot.py": "import subprocess\ndef prove(): return int(subprocess.check_output(['./engine']))",
        "engine": "#!/bin/sh\necho 7\n",
    }
CAST["pools"] = {"bot.py": POOLS}


def stage(folder, members):
    for name in members:
        write(own := folder / name, CAST[name] | {"bot.py": CAST[name]["bot.py"] + BOT})
        if "engine" in CAST[name]:
            (own / "engine").chmod(0o755)
        if "train.py" in CAST[name]:
            subprocess.run([sys.executable, "train.py"], cwd=own, check=True)
            (own / "train.py").unlink()
        if name != "saved-by-1.0.0":  # Its pickle names a module that only Crosstable has.
            subprocess.run([sys.executable, "bot.py"], cwd=own, check=True)
            (own / "ran-as-main").unlink()
    return [f"{name}/bot.py" for name in members]


def by_play(folder, bots, command, server):
    for pair in zip(bots, [*bots[1:], bots[0]], strict=True):
        shown = command(folder, "play", "classic", *pair, *PATIENT_OPTIONS, "--json")
        assert json.loads(shown.stdout)["faults"] == [], pair


def by_check(folder, bots, command, server):
    for bot in bots:
        assert "No faults" in command(folder, "check", bot, *PATIENT_OPTIONS, "--seconds", "0.01").stdout


def by_debug(folder, bots, command, server):
    play("classic", ["random", "random"], seed=1).save(folder / "game.json")
    for bot in bots:
        assert command(folder, "debug", "game.json", bot, "--at", "0").stdout.endswith("random plays 0.\n")


def by_league(folder, bots, command, server):
    """As a folder of submissions, and as loose files."""
    for n, given in enumerate((["."], bots)):
        gauntlet = [word for each in given for word in ("--gauntlet", each)]
        options = ("--games", "2", "--out", str(folder.parent / f"out{n}"), *PATIENT_OPTIONS, "--json")
        report = json.loads(command(folder, "league", "classic", "random", *gauntlet, *options).stdout)
        assert [each["faults"] for each in report["standings"]] == [[]] * (len(bots) + 1)


def by_connect(folder, bots, command, server):
    for bot in bots:
        shown = command(folder, "connect", bot, "--server", server().url, "--opponent", "random", "--json")
        assert json.loads(shown.stdout)[0]["reason"] in ("line", "full_board"), bot


COMMANDS = pytest.mark.parametrize("run", [by_play, by_check, by_debug, by_league, by_connect])


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cast") / "class"
    return folder, stage(folder, [name for name in CAST if name != "pools"])


@pytest.mark.slow
@COMMANDS
def test_the_cast_plays(run, staged, request):
    folder, bots = staged
    run(folder, bots, crosstable, lambda: request.getfixturevalue("server"))
    (folder / "game.json").unlink(missing_ok=True)
    assert list(folder.rglob("ran-as-main")) == []


@pytest.mark.slow
@COMMANDS
def test_so_does_one_with_pools_of_processes(run, tmp_path, request):
    from tests.players.commands import crosstable as as_a_process

    bots = stage(tmp_path / "class", ["pools"])
    run(tmp_path / "class", bots, as_a_process, lambda: request.getfixturevalue("server"))


@pytest.mark.slow
def test_the_cast_plays_in_the_sandbox(staged, tmp_path):
    require_sandbox()
    folder, bots = staged
    bots = [*bots, str(tmp_path / stage(tmp_path, ["pools"])[0])]
    by_play(folder, bots, lambda *words: crosstable(*words, "--sandbox"), None)


def test_a_few_of_them_play_and_are_debugged(tmp_path):
    bots = stage(tmp_path, ["relative", "helper", "namesake", "trained-as-main"])
    for run in (by_play, by_debug):
        run(tmp_path, bots, crosstable, None)


def test_what_a_command_pickles_loads_in_a_copy_and_under_python(tmp_path):
    write(tmp_path, {"ada/bot.py": f"{TABLE}\ntrain()\n{BOT}"})
    crosstable(tmp_path, "play", "classic", "ada/bot.py", "random", *PATIENT_OPTIONS)
    write(tmp_path, {"copy/bot.py": TABLE + BOT, "copy/table.pkl": (tmp_path / "ada/table.pkl").read_bytes()})
    assert faults_in(play("classic", [str(tmp_path / "copy/bot.py"), "random"], limits=PATIENT)) == []
    subprocess.run([sys.executable, "bot.py"], cwd=tmp_path / "copy", check=True)


@pytest.mark.parametrize(
    "path", ["'shared.txt'", "'bots/n.txt'", "os.path.join('books', 'b' + '.txt')", "f'books/{chr(98)}.txt'"]
)
def test_a_bot_that_names_its_files_from_the_current_folder_stays_there(path, tmp_path):
    files = dict.fromkeys(("shared.txt", "bots/n.txt", "books/b.txt"), "7")
    write(tmp_path, files | {"bots/bot.py": f"import os\ndef prove(): return int(open({path}).read()){BOT}"})
    by_play(tmp_path, ["bots/bot.py"], crosstable, None)


def test_the_library_leaves_a_bot_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "bots").mkdir()
    monkeypatch.chdir(tmp_path)
    bot = write_bot(
        tmp_path / "bots", "open(f'{os.getpid()}.log', 'w').close()\nreturn 'resign'", "import os"
    )
    with start_bot(bot, limits=PATIENT) as started:
        for player in (started, bot):
            play("classic", [player, "random"], limits=PATIENT)
    assert len(list(Path().glob("*.log"))) == 2


@pytest.mark.parametrize("name", ["random.py", "colorsys.py", "my bot (1).v2.py", "BOT.PY", "crosstable.py"])
def test_a_bots_file_may_have_any_name(name, tmp_path):
    before = "import colorsys, pickle, random\nclass Own: pass"
    body = "pickle.loads(pickle.dumps(Own())), colorsys.ONE_THIRD\nreturn random.choice(legal_moves)"
    by_play(tmp_path, [write_bot(tmp_path, body, before, name)], crosstable, None)


def test_a_games_file_finds_its_own_data_from_a_bots_process(tmp_path):
    game = "from crosstable import Game\ngame = Game('own', k=int(open('k.txt').read()), rules='K.')"
    write(tmp_path, {"k.txt": "2", "own.py": game, "ada/bot.py": f"def prove(): return 7{BOT}"})
    shown = crosstable(tmp_path, "play", "own.py", "ada/bot.py", "random", *PATIENT_OPTIONS, "--json")
    assert json.loads(shown.stdout)["faults"] == []


@pytest.mark.parametrize(
    ("game", "base"), [("classic", Player), ("pig", Player), (Truckin(duration=2), Trucker)]
)
@pytest.mark.parametrize(("move_time", "allowed"), [(90, 90), (None, Limits().move_time)])
def test_seconds_left_counts_down_from_each_moves_time(game, base, move_time, allowed):
    seen, earliest = [], [time.monotonic()]

    class Watcher(base):
        def take_turn(self):
            first = self.seconds_left
            time.sleep(0.02)
            second = self.seconds_left
            # Its clock cannot have started before its last turn ended.
            earliest.append(time.monotonic())
            seen.append(allowed - (earliest[-1] - earliest[-2]) <= second < first <= allowed)

        def ask_move(self, state, legal_moves):
            self.take_turn()
            return legal_moves[0]

    play(game, [Watcher(), "peddler" if base is Trucker else "random"], move_time=move_time, seed=1)
    assert set(seen) == {True}


def test_seconds_left_stops_at_zero():
    (overdue := Countdown()).start_clock(-1)
    assert overdue.seconds_left() == 0


@pytest.mark.parametrize(("move_time", "allowed"), [(900, 900), (None, 120)])
def test_a_process_reads_the_games_clock_or_else_its_limit(move_time, allowed, tmp_path):
    bot = write_bot(tmp_path, "print(self.seconds_left)\nreturn 'resign'")
    record = play("classic", [bot, "random"], move_time=move_time, limits=PATIENT)
    assert allowed / 2 < float(record.output[0].printed) <= allowed


@pytest.mark.parametrize("base", [Player, Trucker])
def test_an_older_bot_keeps_its_own_seconds_left(base):
    bot = base()
    bot.seconds_left = "mine"
    assert pickle.loads(pickle.dumps(bot)).seconds_left == "mine"
