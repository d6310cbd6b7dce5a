import csv
import json
import re
import shlex
import shutil
import sys
from collections import Counter
from dataclasses import asdict
from itertools import combinations
from pathlib import Path

import pytest

from crosstable import CrosstableError, IllegalMoveError, LocalMatch, Record
from crosstable.league.exports import save_report
from crosstable.league.planning import plan_league
from tests.cli.in_process import crosstable
from tests.languages.samples import STARTERS
from tests.league.leagues import bot, by_command, in_process, standing, write
from tests.players.processes import EXAMPLES, HASTY, PATIENT_OPTIONS, command
from tests.test_examples import blocks

# Its moves follow from everything that it could carry from one pairing to the next.
STATEFUL = bot(
    "legal_moves[(next(calls) + len(diary()) + random.randrange(9) + hash('a') + START) % len(legal_moves)]",
    "import itertools, random\ncalls = itertools.count()\nSTART = random.randrange(9)\n"
    "def diary():\n    with open('diary', 'a+') as file:\n        file.write('.')\n"
    "        file.seek(0)\n        return file.read()",
)


def sheet(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.slow
def test_results_follow_from_the_seed_whatever_the_workers(tmp_path):
    write(tmp_path / "class", {f"{name}/bot.py": STATEFUL for name in "abcd"} | {"e/bot.py": bot("1 / 0")})
    report = by_command(tmp_path, "classic", "class", "random", "--workers", "2", "--seed", "7")
    assert report == asdict(in_process("classic", "class", "random", seed=7)[0])
    assert report["crosstable"] != asdict(in_process("classic", "class", "random", seed=8)[0])["crosstable"]
    assert [each["name"] for each in report["standings"] if each["faults"]] == ["e"]
    record = report["standings"][-1]["faults"][0]["record"]
    one, other = (Record.load(Path(folder, record)) for folder in ("league-classic", "out"))
    assert (one.log, one.output[0]) == (other.log, other.output[0])
    assert not list(tmp_path.rglob("diary"))


def test_sides_are_swapped_and_repetition_is_pointed_out(tmp_path):
    write(tmp_path, dict.fromkeys(["a.py", "b.py"], bot("legal_moves[0]")))
    report, _ = in_process("classic", "a.py", "b.py", games=44)
    assert [(each.rank, each.won, each.lost) for each in report.standings] == [(1, 22, 22)] * 2
    assert "1 pairing only repeated" in report.notes[0]
    varied, _ = in_process("classic", "a.py", "b.py", games=44, opening_moves=2)
    assert varied.notes == []
    assert report.standings[0].low < varied.standings[0].low


def test_every_pairing_plays_the_same_openings(tmp_path):
    league = plan_league("gravity", ["random"] * 3, games=6, opening_moves=4)
    (openings,) = {sitting.openings for sitting in league.sittings()}
    assert [len(each) for each in set(openings)] == [4, 4, 4]
    write(tmp_path, {"wrong.py": bot("99")})
    report, _ = in_process("gravity", "wrong.py", "random", games=6, opening_moves=4)
    record = Record.load(Path("out", standing(report, "wrong").faults[0].record))
    record.verify()
    assert (record.started.opening, tuple(record.moves[:4])) == (4, openings[0])


def test_a_wrong_opening_is_nobodys_loss():
    with pytest.raises(IllegalMoveError):
        LocalMatch("classic", ["random", "random"], opening=[4, 4])
    with pytest.raises(CrosstableError, match="Only a board game"):
        LocalMatch("truckin", ["peddler"], opening=[4])


def test_in_a_gauntlet_only_challengers_meet_the_others():
    report, games = in_process("classic", "random", "random", "learner", gauntlet=["greedy"], games=20)
    assert (games, report.standings[0].name) == (60, "greedy")
    assert [sum(map(bool, row)) for row in report.crosstable] == [3, 1, 1, 1]


def test_bad_bots_lose_and_the_league_goes_on(tmp_path):
    files = {"stalls.py": bot("time.sleep(999)", "import time"), "wrong.py": bot("None"), "empty.py": ""}
    write(tmp_path / "class", files | {"exits.py": bot("os._exit(3)", "import os")})
    report, _ = in_process("classic", "random", gauntlet=["class/stalls.py"], games=2, limits=HASTY)
    assert [(each.reason, each.games) for each in standing(report, "stalls").faults] == [("timeout", 2)]
    (tmp_path / "class/stalls.py").unlink()
    report, _ = in_process("classic", "class", gauntlet=["random"], games=4)
    assert {each.name: [(f.reason, f.games) for f in each.faults] for each in report.standings} == {
        "random": [],
        "empty": [("crashed", 4)],
        "exits": [("crashed", 4)],
        "wrong": [("illegal_move", 4)],
    }
    assert standing(report, "empty").faults[0].detail == "empty.py defines no subclass of Player."


@pytest.mark.parametrize("opening_moves", [0, 3])
def test_bots_that_never_move_take_no_points_even_from_each_other(tmp_path, opening_moves):
    write(tmp_path / "class", {"typo.py": "def (", "lacks.py": "import nothing", "raises.py": bot("1 / 0")})
    options = {"games": 4, "opening_moves": opening_moves}
    report, _ = in_process("classic", "class", "greedy", "random", **options)
    assert [(each.name, each.rank, each.won, each.drawn, each.lost) for each in report.standings[2:]] == [
        (name, 3, 0, 0, 16) for name in ("lacks", "raises", "typo")
    ]
    assert [each.share for each in report.crosstable[3] if each] == [0] * 4
    assert [each.in_average for each in report.standings] == [True, True, False, False, False]
    assert report.notes[0] == "lacks, raises and typo never made a move, and so took no points from anyone."
    assert [note[:19] for note in report.notes[1:]] == ["The average of 1500"]
    alone, _ = in_process("classic", "class/typo.py", "class/lacks.py", **options)
    assert [(each.share, each.rating) for each in alone.standings] == [(0, 1500)] * 2
    save_report(alone, Path("out"))


def test_a_bot_that_is_never_asked_still_beats_one_that_does_not_load(tmp_path):
    write(tmp_path, {"typo.py": "def (", "fine.py": bot()})
    report, _ = in_process("classic", "typo.py", "fine.py", games=2)
    assert [(each.name, each.share) for each in report.standings] == [("fine", 1), ("typo", 0)]
    assert "fine never made a move, so there was no play to rate." in report.notes


def test_truckers_that_do_not_load_take_no_points_from_each_other(tmp_path):
    write(tmp_path, {"typo.py": "def (", "lacks.py": "import nothing"})
    report, _ = in_process("truckin", "typo.py", "lacks.py", "peddler", boards=1, settings={"duration": 20})
    assert [(each.won, each.drawn, each.lost) for each in report.standings] == [(6, 0, 0), *[(0, 0, 6)] * 2]


def test_a_trucker_that_crashes_at_every_turn_is_behind_one_that_only_passes(tmp_path):
    trucker = "from crosstable.truckin import Trucker\nclass Mine(Trucker):\n def take_turn(self): {}"
    write(tmp_path, {"crashes.py": trucker.format("1 / 0"), "passes.py": trucker.format("pass")})
    report, _ = in_process("truckin", "crashes.py", "passes.py", boards=1, settings={"duration": 20})
    assert [(each.name, each.share) for each in report.standings] == [("passes", 1), ("crashes", 0)]
    assert report.notes[0].startswith("crashes never made a move")


@pytest.mark.parametrize(
    ("words", "changed"),
    [
        ([sys.executable, "-m", "mybot"], "mybot.py"),
        ([sys.executable, "-m", "bots.mine"], "bots/mine.py"),
        ([sys.executable, "run.sh"], "mybot.py"),
    ],
)
def test_a_commands_results_go_with_the_files_that_it_runs(tmp_path, words, changed):
    def key():
        return next(plan_league("classic", [command(*words), "random"]).sittings()).key

    write(tmp_path, {changed: "old", "run.sh": "python mybot.py"})
    before = key()
    write(tmp_path, {"other.py": ""})
    assert key() == before
    write(tmp_path, {changed: "new"})
    assert key() != before


def test_a_command_may_be_longer_than_a_files_name():
    league = plan_league("classic", [command(sys.executable, "-c", "pass;" * 100), "random"])
    assert len(league.entrants) == 2


def test_a_directors_own_game_a_command_and_a_learners_memory(tmp_path):
    crosstable(tmp_path, "train", "classic", "memory.json", "--games", "5")
    memory, lines = Path("memory.json").read_bytes(), command(sys.executable, STARTERS / "bot.py")
    players = (lines, "learner:memory.json", str(EXAMPLES / "first_bot.py"))
    report, games = in_process(str(EXAMPLES / "keep_away.py"), *players, games=2)
    assert games == 6
    assert {each.name: each.faults for each in report.standings} == {
        "bot": [],
        "learner:memory": [],
        "first_bot": [],
    }
    assert Path("memory.json").read_bytes() == memory


def test_heats_mix_the_field_and_share_each_boards_road():
    sittings = list(plan_league("truckin", ["peddler"] * 8, boards=7).sittings())
    for one, other in zip(sittings[::2], sittings[1::2], strict=True):
        assert (sorted(one.players + other.players), one.seed) == (list(range(8)), other.seed)
    assert len({each.seed for each in sittings}) == 7
    met = Counter(pair for each in sittings for pair in combinations(sorted(each.players), 2))
    assert len(met) == 28
    assert max(met.values()) <= 5
    gauntlet = plan_league("truckin", ["peddler"] * 6, gauntlet=["tycoon"], boards=2)
    assert [(each.players[0], len(each.players)) for each in gauntlet.sittings()] == [(0, 4)] * 4


def test_truckers_take_every_seat_of_one_road(tmp_path):
    log = tmp_path / "seen"
    write(
        tmp_path,
        {
            "spy.py": f"""
from crosstable.truckin import Trucker
class Spy(Trucker):
    def take_turn(self):
        seat = [truck.driver for truck in self.world.trucks].index("spy")
        with open({str(log)!r}, "a") as file:
            print(seat, hash(tuple(stop.sign for stop in self.world.stops)), file=file)
        raise SystemExit
"""
        },
    )
    report, games = in_process(
        "truckin", "spy.py", "peddler", "traveler", boards=2, settings={"duration": 30}
    )
    seats, roads = zip(*map(str.split, log.read_text().splitlines()), strict=True)
    assert (games, Counter(seats), sorted(Counter(roads).values())) == (6, dict.fromkeys("012", 2), [3, 3])
    spy = report.standings[-1]
    assert (spy.name, spy.lost, spy.faults[0].reason, spy.faults[0].games) == ("spy", 12, "died", 6)
    assert report.standings[0].mean_cash > 0


def test_users_words_stay_text_in_the_reports(tmp_path):
    words = '<script>alert("x")</script>'
    raising = bot("fail()", f"def fail():\n    raise ValueError({words!r} + '\\x1b[2J\\ud800')")
    write(tmp_path / "class", {"=1+1.py": raising, "a&lt.py": bot(), "@cy/essay.pdf": ""})
    report, _ = in_process("classic", "class", "greedy", games=4)
    save_report(report, Path("out"))
    ratings, table, faults = (sheet(f"out/{name}.csv") for name in ("ratings", "crosstable", "faults"))
    assert [row[0] for row in ratings] == table[0] == ["Player", "greedy", "a&lt", "'=1+1"]
    assert (table[3], ratings[3][5:]) == (["'=1+1", "0", "0", ""], ["8", "0", "0", "8", "0", "8"])
    assert [row[:3] for row in faults[1:]] == [["'=1+1", "crashed", "8"], ["'@cy", "not_entered", ""]]
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert" in page
    assert "a&amp;lt" in page
    assert not re.search(r'<script|<link|src=|url\(|href="[^#]|\x1b', page)


def test_a_terminal_gets_a_progress_bar_and_a_large_field_a_narrow_crosstable(tmp_path, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    write(tmp_path, {"[red]x.py": bot("exit('\\x1b[2J')")})
    shown = crosstable(
        tmp_path,
        "league",
        "classic",
        "[red]x.py",
        *["random"] * 12,
        "--games",
        "2",
        "--workers",
        "1",
        *PATIENT_OPTIONS,
    )
    assert "156/156" in shown.stderr
    assert re.search(r"13 +\[red\]x +0{12}\.", shown.stdout)
    assert r"SystemExit: \x1b[2J" in shown.stdout


@pytest.mark.slow
def test_the_manuals_commands_run(tmp_path):
    write(tmp_path, {"bot.py": bot(), "submissions/ada.py": bot(), "submissions/bob.py": bot("4")})
    shutil.copy(EXAMPLES / "trucker.py", tmp_path)
    commands = [shlex.split(line, comments=True) for line in blocks("leagues", "sh")[0].splitlines()]
    shorter = {"truckin": ["--boards", "1", "--set", "duration=20"], "kuhn": ["--boards", "1"]}
    patient = [*PATIENT_OPTIONS, "--workers", "1"]
    shown = [
        crosstable(tmp_path, *words[1:], *shorter.get(words[2], []), *patient).stdout for words in commands
    ]
    # A record's name changes with the release.
    printed, documented = (
        re.sub(r"\w+\.json| +$", "", each, flags=re.M) for each in (shown[0], blocks("leagues", "text")[0])
    )
    assert printed == documented
    assert "A gauntlet of 1 challenger and 2 opponents" in shown[1]
    assert "Mean cash" in shown[2]
    assert "Mean chips" in shown[3]
    assert (
        json.loads(Path("league-classic/league-results.jsonl").read_text().partition("\n")[0])["version"] == 1
    )
