"""An earlier release against this one, both really run. .ci/upgrade installs it, and runs this file."""

import json
import os
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from crosstable import Record
from tests.release.releases import lost, read_json
from tests.support.servers import PASSWORD, ServerProcess, eventually, new_token

OLD, NEW = Path(os.environ["OLD_RELEASE"], "bin", "python"), sys.executable
# Each plays until its third turn, and then waits for the file "go".
WAITING = """
import itertools, os, time
turns = itertools.count(1)
def wait():
    if next(turns) == 3:
        open(f"waiting-{os.getpid()}", "w").close()
        while not os.path.exists("go"):
            time.sleep(0.1)
"""
FILES = {
    "bot.py": f"""from crosstable import Player{WAITING}
class Bot(Player):
    def ask_move(self, state, legal_moves):
        wait()
        return legal_moves[0]
""",
    "trucker.py": f"""from crosstable.truckin import Trucker{WAITING}
class Bot(Trucker):
    def take_turn(self):
        wait()
        self.drive_to(self.truck.stop + 1)
""",
    "class/ada.py": "from crosstable import Player\nclass A(Player):\n"
    "    def ask_move(self, state, legal_moves): return self.random.choice(legal_moves)\n",
    "class/bob/bot.py": "from crosstable import Player\nclass B(Player):\n"
    "    def ask_move(self, state, legal_moves): return 4\n",
    "class.csv": "Student ID,Name\n007,Zoë Example\n008,例 太郎\n",
    "drop.toml": "format = 1\nsize = [4, 3]\nk = 3\n",
}
PATIENT = "--move-time 60 --start-time 60"
CLOCKS = "pace_seconds=0 break_seconds=0 bot_seconds=600 grace_seconds=600"

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROSSTABLE_LOGIN_FILE", str(tmp_path / "login.json"))
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def start(python, line):
    command = [python, "-m", "crosstable", *shlex.split(line)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")


def printed(process):
    text = process.communicate()[0]
    assert process.returncode == 0, f"{process.args}: {text}"
    return text


def run(python, line):
    return printed(start(python, line))


def direct(lines):
    """Runs the old release's commands, which stand between semicolons."""
    return [run(OLD, f"director {line}") for line in lines.split(";")]


class Hall(ServerProcess):
    """Served by whichever release `python` has."""

    def __init__(self, python, *options):
        super().__init__(Path.cwd(), *options)
        self.python = python

    def _spawn(self, arguments):
        return start(self.python, shlex.join(map(str, arguments)))

    def log_in(self):
        direct(f"login --server {self.url} --name Teacher --password '{PASSWORD}'")


def test_old_clients_play_here():
    Path("go").touch()
    with Hall(NEW) as hall:
        connect = f"connect --server {hall.url} --json"
        for lines in (
            ["bot.py --game gravity --opponent random --games 2"],
            ["bot.py --game ultimate --name Ada", "bot.py --game ultimate --name Bob"],
            ["bot.py --game reversi --opponent random"],
            ["bot.py --game yavalath --opponent random"],
            ["trucker.py --opponent peddler --set duration=20"],
        ):
            for process in [start(OLD, f"{connect} {line}") for line in lines]:
                games = json.loads(printed(process))
                assert games
                assert [game["faults"] for game in games] == [[]] * len(games), games


def test_every_old_command_of_a_director_works_here(postgres):
    with Hall(NEW) as hall:
        hall.log_in()
        direct(
            f"publish drop.toml; create Friday preset=club variations=classic,drop {CLOCKS};"
            "change friday rounds=2; add-bots friday greedy; remove-bots friday;"
            "add-bots friday random --count 4; draw friday; start friday"
        )
        eventually(lambda: hall.show()["status"] == "finished")
        direct(
            "correct friday 1 1 draw; export friday a.json; export friday a.csv; export friday a.xlsx;"
            "export friday a.trf; unpublish drop; create Monday min_tables=1 no_show_seconds=600;"
            "class-list class.csv; class-list class.csv --tournament monday --yes;"
            "slips slips.html --tournament monday; draw monday; start monday; pause monday; show monday;"
            "resume monday; cancel monday; kick 007 --minutes 5; readmit 007; reset-password 008;"
            "appoint 008; policy --no-guests; backup hall.zip"
        )
        people, audit = direct("people; audit")
        assert re.search("director.*例 太郎", people)
        assert "reset password" in audit
        assert "Friday" in run(OLD, "tournaments fri")
        assert run(OLD, "standings a.json")
        assert "crosstable.db" in ZipFile("hall.zip").namelist()
        direct("logout")
    # These open the database themselves, so they must be of the server's release.
    for line in ("recover", f"transfer --database {postgres.new_database()}"):
        process = start(OLD, f"director {line} --data {hall.data}")
        assert process.wait() != 0


def rows_of(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: [dict(row) for row in database.execute(f"SELECT * FROM {name}")] for (name,) in names}


def answers_of(hall):
    paths = [f"/tournaments/{name}/results.json" for name in ("past", "swiss", "heats")]
    return {path: hall.director.call("GET", path) for path in (*paths, "/policy", "/audit")}


@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_hall_left_in_mid_round_opens_whole_and_old_clients_play_on(how, store, request):
    options = []
    if store == "postgresql":
        database, nats = request.getfixturevalue("postgres").new_database(), request.getfixturevalue("nats")
        options = ["--database", database, "--nats", nats.url]
    with Hall(OLD, *options) as hall, ExitStack() as stack:
        hall.log_in()
        hall.create("Past", preset="club", rounds=1)
        hall.order("house-bots", "past", players=["random"], count=3)
        direct(
            "publish drop.toml; class-list class.csv --yes;"
            f"create Heats preset=truckin duration=30 {CLOCKS};"
            f"create Swiss preset=club rounds=2 variations=drop,gravity {CLOCKS}"
        )
        hall.order("house-bots", "heats", players=["peddler"], count=2)
        bots, entries = [], ["bot.py --tournament swiss"] * 4 + ["trucker.py --tournament heats"]
        for number, entry in enumerate(entries):
            token = new_token(hall.register(f"Student {number}"))
            bots.append(start(OLD, f"connect {entry} --server {hall.url} --token {token} --runs 1 --json"))
            stack.callback(bots[-1].kill)
        for name, count in (("past", 3), ("swiss", 4), ("heats", 3)):
            eventually(lambda: len(hall.show(name)["entries"]) == count)  # noqa: B023
            hall.order("draw", name)
            hall.order("start", name)
        # One bot at each of the two tables, and the trucker.
        eventually(
            lambda: len([*Path().glob("waiting-*")]) == 3 and hall.show("past")["status"] == "finished"
        )
        answers = answers_of(hall)
        hall.process.send_signal(how)
        hall.process.wait()
        if store == "sqlite":  # A copy, so that the new release is the first to meet a crash's leftovers.
            for file in Path().glob("crosstable.db*"):
                shutil.copy(file, file.name.replace("crosstable", "before"))
        hall.python = NEW
        hall.start()

        assert lost(answers, answers_of(hall)) == []
        if store == "sqlite":
            before, after = rows_of("before.db"), rows_of(hall.data)
            for table in before.keys() - {"alembic_version"}:
                gone = [row for row in before[table] if all(lost(row, each) for each in after[table])]
                assert (table, gone) == (table, [])
        Path("go").touch()
        for bot in bots:
            games = json.loads(printed(bot))
            assert [game["faults"] for game in games] == [[]] * 4, games
        assert [hall.show(name)["status"] for name in ("swiss", "heats")] == ["finished"] * 2
        matches = re.findall(r'"(\w+\.1\.[\d.]+)"', json.dumps(answers_of(hall)))
        assert len(matches) == 14
        for match in matches:
            Record.from_events(hall.events(match)).verify()


@pytest.mark.parametrize(
    "league",
    [
        "classic class random greedy --games 4 --opening-moves 2",
        "drop.toml --gauntlet class/ada.py class/bob random --games 4 --seed 5",
        "truckin peddler highroller traveler --boards 4 --set duration=30",
    ],
)
def test_a_league_that_was_half_done_is_finished(league):
    line, journal = f"league {league} {PATIENT} --out out --json", Path("out", "league-results.jsonl")
    whole = json.loads(run(OLD, line))
    lines = journal.read_text(encoding="utf-8").splitlines(keepends=True)
    half = "".join(lines[: len(lines) // 2 + 1])
    journal.write_text(half + lines[-1][:30], encoding="utf-8")  # As a crash leaves it.
    resumed = json.loads(run(NEW, line))
    text = journal.read_text(encoding="utf-8")
    assert (text.startswith(half), text.count("\n")) == (True, len(lines) + 1)
    assert (resumed["games"], len(resumed["standings"])) == (whole["games"], len(whole["standings"]))
    for record in Path("out").glob("faults/*"):
        run(NEW, f"replay {record} --verify")


def test_old_files_open_here():
    for writing, reading in (
        ("play drop.toml greedy random --record a.json", "replay a.json --verify"),
        ("play ultimate greedy random --record b.json", "debug b.json class/ada.py --at 2"),
        ("play truckin peddler tycoon --set duration=30 --record c.json", "replay c.json --verify"),
        ("replay c.json --save-world world.json --at 10", "play world.json peddler peddler"),
        ("train classic memory.json --games 20", "play classic learner:memory.json random"),
        ("demo --once --export export.json", "standings export.json"),
    ):
        run(OLD, writing)
        run(NEW, reading)
    reports = [json.loads(run(python, "standings export.json --json")) for python in (OLD, NEW)]
    assert lost(*reports) == []

    with Hall(OLD, "--tls") as hall:
        hall.log_in()
        direct("publish drop.toml; create Friday variations=drop; backup hall.zip")
        hall.stop()
        # The certificate's fingerprint is in the saved login.
        hall.python = NEW
        hall.start()
        assert "drop" in run(NEW, "director show friday")
        hall.stop()
        shutil.unpack_archive("hall.zip", "restored")
        hall.data = Path("restored", "crosstable.db")
        for file in Path().glob("*.[ck][re][ty]"):
            shutil.copy(file, "restored")
        hall.start()
        assert "drop" in run(NEW, "director show friday")
        assert read_json(Path("login.json"))["server"] == hall.url
