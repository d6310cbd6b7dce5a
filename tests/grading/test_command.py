"""`crosstable league` with a class list or a rubric."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.cli.in_process import crosstable, refusal
from tests.grading.classes import FIRST, RUNS, against, sheet
from tests.league.leagues import bot, by_command, write
from tests.players.processes import EXAMPLES, PATIENT_OPTIONS
from tests.test_examples import blocks

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,HW3 (77)
    Points Possible,,,,,100.00
"Lovelace, Ada",4101,007,ada,A,
"Hopper, Grace",4102,008,grace,A,
=SUM(A1),4103,009,sum,A,
"""


@pytest.mark.slow
def test_the_manuals_command_writes_gradebooks_in_which_words_stay_text(tmp_path):
    handed_in = {
        "lovelaceada_4101_90001_bot.py": FIRST,
        "hoppergrace_4102_90002_bot.py": "raise ValueError('<script>\\x1b[2J\\ud800')",
        "stranger_4999_90003_bot.py": FIRST,
    }
    write(tmp_path / "submissions", handed_in)
    write(tmp_path, {"class.csv": CANVAS})
    shutil.copy(EXAMPLES / "rubric.toml", tmp_path)
    options = ("--games", 2, "--workers", 1, "--gradebook-column", "HW3", *PATIENT_OPTIONS)
    shown = crosstable(tmp_path, *shlex.split(blocks("grading", "sh")[0])[1:], *options).stdout
    rows = sheet("league-gravity/grades.csv")
    assert [(row["Student ID"], row["Name"], row["Status"]) for row in rows] == [
        ("007", "Ada Lovelace", "marked"),
        ("008", "Grace Hopper", "does not run"),
        ("009", "'=SUM(A1)", "nothing handed in"),
    ]
    marks = [float(row["Mark"]) for row in rows]
    assert (marks[0] >= 40, marks[1:]) == (True, [0, 0])
    assert [float(row["HW3 (77)"]) for row in sheet("league-gravity/grades-for-canvas.csv")[1:]] == marks
    last = load_workbook("league-gravity/grades.xlsx").active[4][:3]
    assert [(cell.value, cell.data_type) for cell in last] == [("009", "s"), ("=SUM(A1)", "s"), (0, "n")]
    page = Path("league-gravity/report.html").read_text(encoding="utf-8")
    assert ("&lt;script&gt;" in page, re.search("<script|\x1b", page), "\x1b" in shown) == (True, None, False)
    assert all(words in each for words in ("stranger_4999", "Without --sandbox") for each in (page, shown))


@pytest.mark.slow
def test_only_the_teachers_bot_may_import_a_house_bot(tmp_path):
    borrower = bot(before="import crosstable.players.house")
    write(tmp_path / "class", {"ada.py": borrower, "bob.py": FIRST})
    rubric = "format = 1\nmost_games = 2\n" + against("mine.py", '"0%" = 5')
    write(tmp_path / "hw3", {"mine.py": borrower, "rubric.toml": rubric})
    report = by_command(tmp_path, "classic", "class", "--rubric", "hw3/rubric.toml", "--games", "2")
    ada, bob = report["grades"]["students"]
    assert (ada["mark"], "is not allowed here" in ada["reason"], bob["mark"]) == (0, True, 5)


def test_a_class_of_which_nobody_can_play_still_has_a_gradebook(tmp_path):
    write(tmp_path, {"class/lovelaceada_4101_90001_essay.pdf": "", "class.csv": CANVAS})
    crosstable(tmp_path, "league", "classic", "class", "--class-list", "class.csv")
    assert [row["Mark"] for row in sheet("league-classic/grades.csv")] == ["0"] * 3
    assert "Not entered." in Path("league-classic/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("rubric", "arguments", "words"),
    [
        (against("gredy"), ["class"], "The rubric's bot 'gredy' cannot play."),
        (against("gone.py"), ["class"], "There is no file gone.py"),
        (against("class"), ["class"], "is a folder"),
        ("most_games = 10\n" + RUNS, ["class"], "everyone plays 20"),
        (RUNS, ["class/ada.py", "random"], "give their folder"),
        (RUNS, ["class", "--class-list", "gone.csv"], "Cannot read gone.csv"),
        (RUNS, ["class", "--gradebook-column", "HW3"], "give it with --class-list"),
        (RUNS, ["class", "--class-list", "plain.csv", "--gradebook-column", "HW3"], "not a gradebook export"),
    ],
)
def test_a_mistake_is_refused_before_any_game(tmp_path, rubric, arguments, words):
    write(tmp_path, {"class/ada.py": FIRST, "class/bob.py": FIRST, "plain.csv": "Name\nAda\n"})
    write(tmp_path, {"rubric.toml": f"format = 1\n{rubric}"})
    assert words in refusal(tmp_path, "league", "classic", *arguments, "--rubric", "rubric.toml")
    assert not Path("league-classic").exists()
