"""`crosstable hand-in` and `crosstable director assignment`, against a real server."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.assignments.handing import BROKEN, LAST, create
from tests.assignments.test_configuring import RUBRIC
from tests.cli.in_process import refusal, run
from tests.cli.test_director import director  # noqa: F401 - It is a fixture.
from tests.league.downloads import zipped
from tests.league.leagues import write
from tests.support.assignments import FIRST
from tests.support.sandbox import require_sandbox
from tests.support.servers import new_token


@pytest.mark.slow
def test_handing_in_a_file_a_folder_or_a_zip_prints_the_check(server, tmp_path):
    require_sandbox()
    create(server, "Unit 1/2")
    helped = {"mine/bot.py": "import helper" + FIRST, "mine/helper.py": ""}
    write(tmp_path, helped | {"mine/notes.txt": "", "bad.py": BROKEN, "work.zip": zipped({"w/bot.py": LAST})})
    options = (
        "--assignment",
        "unit 1/2",
        "--server",
        server.url,
        "--token",
        new_token(server.account("Ada")),
    )
    done = run(tmp_path, "hand-in", "mine/bot.py", *options)
    assert (done.returncode, done.stdout.splitlines()[0]) == (
        0,
        "Handed in as version 1: bot.py and helper.py.",
    )
    assert "Against greedy" in done.stdout
    assert run(tmp_path, "hand-in", *helped, *options).stdout.startswith("Already handed in as version 1")
    done = run(tmp_path, "hand-in", "bad.py", *options)
    assert (done.returncode, "ZeroDivisionError in bad.py, line 7" in done.stdout) == (1, True)
    for path, files in (("mine", ["bot.py", "helper.py", "notes.txt"]), ("work.zip", ["bot.py"])):
        version = json.loads(run(tmp_path, "hand-in", path, "--json", *options).stdout)
        assert (version["files"], version["active"]) == (files, True)


def test_a_mistake_in_handing_in_is_one_line(server, tmp_path, monkeypatch):
    monkeypatch.delenv("CROSSTABLE_TOKEN", raising=False)
    create(server)
    write(tmp_path, {"bot.py": FIRST})
    token = new_token(server.account("Ada"))
    for path, assignment, given, words in [
        ("bot.py", "unit", "", "with --token"),
        ("bot.py", "unit", "wrong", "does not know that token"),
        ("gone.py", "unit", token, "no file gone.py"),
        ("bot.py", "other", token, "no assignment called 'other'"),
    ]:
        options = ("--assignment", assignment, "--server", server.url, "--token", given)
        assert words in refusal(tmp_path, "hand-in", path, *options)


@pytest.mark.slow
def test_a_director_sets_and_follows_an_assignment(director, tmp_path):  # noqa: F811
    require_sandbox()
    files = {"course/rubric.toml": RUBRIC, "course/strong.py": LAST, "task.txt": "Win.", "bot.py": FIRST}
    files |= {
        "class.csv": "Name,ID\nAda King,1\nBo Ray,2",
        "all.zip": zipped({"kingada_101_9001_bot.py": LAST}),
    }
    write(tmp_path, files)
    settings = 'game=pig goal=20 start_time=60 deadline="2100-06-01 17:00" time_zone=Europe/Paris'
    made = director(f"assignment create Unit {settings} --rubric course/rubric.toml --instructions task.txt")
    assert made == "Unit (unit) is open. Deadline: 2100-06-01 17:00 CEST.\n"
    assert "paused" in director("assignment pause unit")
    director("assignment change unit hand_ins_a_day=3 references=random --name Dice")
    shown = director("assignment show dice")
    assert all(each in shown for each in ("goal=20", "references=random,strong.py", "Against strong.py"))
    director("class-list class.csv --assignment unit --yes")
    assert "It is accepted" in director("assignment hand-in unit 'Ada King' bot.py")
    assert "handed in" in director("assignment import unit all.zip")
    director("assignment activate unit 'Ada King' 1")
    assert "active" in director("assignment versions unit 'Ada King'").splitlines()[2]
    assert "has 2 versions" in director("assignment reject unit 'Ada King' 3", fails=True)
    director("assignment fetch unit 'Ada King' 2 ada.zip")
    assert zipfile.Path(Path("ada.zip"), "bot.py").read_text(encoding="utf-8") == LAST
    director("assignment extend unit 'Bo Ray' 2100-07-01")
    assert all(
        each in director("assignment students unit").splitlines()[2] for each in ("nothing", "Extended")
    )
    director("assignment unenrol unit 'Bo Ray'")
    assert "Added 1" in director("assignment enrol unit")
    assert "paused" not in director("assignment resume unit")
    assert "Waiting" in director("assignment jobs unit")
    assert "1 student" in director("assignment delete unit")
    assert "Dice" in director("assignment list")
    director("assignment delete unit --yes")
    assert director("assignment list --json") == []


@pytest.mark.slow
def test_a_director_closes_marks_and_holds_the_final(director, server, tmp_path):  # noqa: F811
    require_sandbox()
    write(tmp_path, {"class.csv": "Name,ID\nAda King,1\nBo Ray,2\nCy Ng,3", "bot.py": FIRST})
    write(tmp_path, {"export.csv": "Student,ID,SIS User ID,SIS Login ID,Section\nAda King,101,1,ak,A"})
    create(server, references=["random"], games=2)
    director("class-list class.csv --assignment unit --yes")
    for name in ("Ada King", "Bo Ray"):
        director(f"assignment hand-in unit '{name}' bot.py")
    assert "Rating" in director("assignment standings unit")
    assert "is graded" in director("assignment close unit --wait")
    assert "is graded" in director("assignment regrade unit --wait")
    assert "nothing handed in" in director("assignment grades unit").splitlines()[3]
    director("assignment grades unit marks.csv")
    director("assignment gradebook unit export.csv --out filled.csv")
    assert all("Ada King" in Path(each).read_text(encoding="utf-8") for each in ("marks.csv", "filled.csv"))
    director("assignment feedback unit all.zip")
    director("assignment feedback unit ada.html --name 'Ada King'")
    assert zipfile.is_zipfile("all.zip")
    assert "Ada King" in Path("ada.html").read_text(encoding="utf-8")
    assert "released" in director("assignment release unit")
    assert "released" not in director("assignment withdraw unit")
    assert "2 players entered" in director("assignment final unit --no-start")
    director("assignment delete unit --yes")
