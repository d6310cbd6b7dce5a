"""Every `crosstable director` command, against a real server."""

import json
import os
import shlex
import zipfile
from pathlib import Path

import pytest

from crosstable.client.api import Api
from tests.cli.in_process import crosstable, refusal
from tests.support.servers import PASSWORD, refused
from tests.support.sockets import enter, in_seat_order


@pytest.fixture
def director(server, tmp_path, monkeypatch):
    """Runs a command, logged in. Returns what it printed, or with `fails` its sentence of refusal."""

    def run(command, fails=False):
        if fails:
            return refusal(tmp_path, "director", *shlex.split(command))
        printed = crosstable(tmp_path, "director", *shlex.split(command)).stdout
        return json.loads(printed) if "--json" in command else printed

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROSSTABLE_LOGIN_FILE", "login.json")
    monkeypatch.setenv("CROSSTABLE_PASSWORD", PASSWORD)
    run(f"login --name teacher --server {server.url}")
    return run


def test_logging_in_and_out(director, server):
    saved = Api.load(Path("login.json"))
    assert os.name != "posix" or Path("login.json").stat().st_mode & 0o077 == 0
    server.register("Ada")
    assert "Ada is not a director" in director(f"login --name Ada --server {server.url}", fails=True)
    director("logout")
    assert "Log in first" in director("people", fails=True)
    with refused("not_logged_in"):
        saved.call("GET", "/people")


def test_a_locked_out_director_recovers_from_the_shell(director, server):
    server.direct("reset-password", "Teacher")
    assert "director login" in director("people", fails=True)
    assert "There is no other.db" in director("recover --data other.db", fails=True)
    form = {"secret": director("recover").split("/")[-1].strip(), "name": "Teacher", "password": PASSWORD}
    Api(server.url).call("POST", "/setup", json=form)
    director(f"login --name Teacher --server {server.url}")
    assert [each["action"] for each in director("audit --json")[:2]] == ["become director", "recover"]


def test_a_tournament_from_creation_to_export(director, server):
    director("create 'Friday Club' preset=club variations=classic,Misere games-per-round=1")
    assert "did you mean slide" in director("change friday-club variations=slid", fails=True)
    assert "NAME=VALUE" in director("change friday-club rounds", fails=True)
    director("change 'Friday Club' rounds=1 break_seconds=0 --name Final")
    assert "3 players entered" in director("add-bots friday-club random --count 3")
    assert "0 players entered" in director("remove-bots friday-club")
    players = [enter(server, name, "friday-club") for name in ("Ada", "Bob")]
    assert "The tables are drawn." in director("draw friday-club")
    assert "Round 1 of 1." in director("start friday-club")
    first, second = in_seat_order(*players)
    assert f"{first.name} person yes owes a move at table 1" in " ".join(director("show friday-club").split())
    assert "is paused" in director("pause friday-club")
    assert "Round 1 of 1." in director("resume friday-club")
    first.resign()
    for result in ("second_wins_by_forfeit", "first_wins"):
        said = director(f"correct friday-club 1 1 {result}")
        assert f"Run 1, round 1, table 1, {first.name} (first) against {second.name}, is now {result}" in said
    director("draw friday-club")
    assert "Cancelled." in director("cancel friday-club")
    assert director("show friday-club --json")["settings"]["variations"] == ["classic", "misere"]
    director("correct friday-club 1 1 draw --run 1")
    assert "Saved run 1 as" in director("export friday-club out/results.json")
    assert "Saved run 2 as" in director("export friday-club cancelled.json --run 2")
    assert json.loads(Path("out/results.json").read_bytes())["rounds"][0]["games"][0]["result"] == "draw"
    for suffix, start in (("csv", b"\xef\xbb\xbfStudent ID"), ("XLSX", b"PK"), ("trf", b"012 Final")):
        director(f"export friday-club results.{suffix}")
        assert Path(f"results.{suffix}").read_bytes().startswith(start)
    assert "must end in" in director("export friday-club results.pdf", fails=True)
    Path("lms.csv").write_text(f"Username,First Name,Last Name,Availability\nada,{first.name},,Yes")
    said = director("gradebook friday-club lms.csv --column Cup")
    assert "Saved run 1 as grades-for-blackboard.csv" in said
    assert "On no class list, so left out" in said
    assert Path("grades-for-blackboard.csv").read_text().splitlines()[1].endswith('"Yes",""')
    assert "would replace lms.csv" in director("gradebook friday-club lms.csv --out lms.csv", fails=True)
    assert "Nobody has a result" in director("gradebook friday-club lms.csv --run 2", fails=True)
    assert "no tournament called" in director("start monday", fails=True)


def test_people_and_the_door(director, server):
    ada = server.account("Ada/2")
    director("kick Ada/2 --minutes 5 --reason Noise")
    assert "Ada/2 player yes" in " ".join(director("people").split())
    director("readmit Ada/2")
    director("appoint Ada/2")
    assert ada.call("GET", "/account")["role"] == "director"
    assert Api.log_in(server.url, "Ada/2", director("reset-password Ada/2").strip()).token
    assert director("policy --no-guests") == "Registration is open.\nGuests are shut out.\n"
    assert director("policy --no-registration --json") == {
        "registration_open": False,
        "guests_allowed": False,
    }
    assert 'kick Ada/2 {"minutes": 5.0, "reason": "Noise"}' in " ".join(director("audit").split())
    assert not any(line.endswith(" ") for line in director("audit").splitlines())


def test_a_class_list_and_its_slips(director):
    Path("class.csv").write_text("Nr;Wer\n007;Müller\n008;\n", encoding="utf-16")
    director("create Friday")
    command = "class-list class.csv --tournament Friday --bots --id-column Nr --name-column Wer"
    assert "Line 3 is left out." in director(command)
    assert "no students yet" in director("slips slips.html", fails=True)
    assert director(f"{command} --yes --json")["students"][0]["student_id"] == "007"
    assert [entry["kind"] for entry in director("show friday --json")["entries"]] == ["bot"]
    director("slips slips.html --tournament Friday")
    assert "Müller" in Path("slips.html").read_text(encoding="utf-8")
    Path("class.csv").write_text("Nr;Wer\n007;Meier\n", encoding="utf-16")
    assert "belongs to Müller" in director(command)
    assert "Check line 2. Müller is renamed Meier" in director(f"{command} --rename")
    assert "No such file" in director("class-list missing.csv", fails=True)


def test_variations_and_backups(director):
    Path("My Game.toml").write_text("k = 2")
    Path("typo.toml").write_text("sise = [3, 3]")
    assert director("publish 'My Game.toml'").startswith("Published my-game.")
    assert "did you mean size" in director("publish typo.toml", fails=True)
    for source in ("", "--data crosstable.db"):
        Path("hall.zip").write_bytes(b"")
        director(f"backup hall.zip {source}")
        assert zipfile.ZipFile("hall.zip").namelist() == ["crosstable.db", "variations/my-game.toml"]
    assert "Cannot copy" in director("backup hall.zip --data typo.toml", fails=True)
    assert zipfile.is_zipfile("hall.zip")
    director("create Games variations=my-game")
    assert "Games lists it, and cannot be drawn again" in director("unpublish my-game")
    assert "lists the variation my-game, which has been removed" in director("draw Games", fails=True)
    assert "no variation called" in director("unpublish my-game", fails=True)


def test_a_class_is_entered_renamed_and_erased_only_after_a_preview(director, server):
    Path("class.csv").write_text("ID,Name,Nickname\nS1,Ann Abel,Comet\nS2,Bo Berg,Meteor", encoding="utf-8")
    director("class-list class.csv --yes")
    director("create Monday")
    assert "Entered 2 of the hall's 2 students" in director("enter-class monday --bots")
    assert {each["kind"] for each in server.show("monday")["entries"]} == {"bot"}
    server.account("Ann Abel")
    assert "playing as Comet" in director("erase 'Ann Abel' --yes", fails=True)
    assert director("rename 'Ann Abel' Mimic --exact") == "Ann Abel is now Mimic.\n"
    assert "needs the name" in director("erase-class --tournament '' --yes", fails=True)
    for command, told in (
        ("erase S1", "Ann Abel"),
        ("erase-class", "Bo Berg"),
        ("erase-tournament monday", "Monday"),
    ):
        preview = director(command)
        assert (told in preview, "Nothing has changed" in preview) == (True, True)
        assert told in director(f"{command} --yes")
        director(command, fails=True)
    assert [each["name"] for each in director("people --json")] == ["Mimic", "Teacher"]


def test_heats_of_a_game_with_its_own_settings(director, server, tmp_path):
    director(
        "create Dice preset=heats variations=Pig heat_size=3 goal=4 rounds=1 pace_seconds=0 break_seconds=0"
    )
    assert "did you mean goal" in director("change dice gaol=5", fails=True)
    assert "did you mean rounds" in director("change dice round=5", fails=True)
    assert {"heat_size=3", "goal=4"} <= {*director("show dice").split()}
    for command in ("add-bots dice random --count 4", "draw dice", "start dice"):
        director(command)
    server.settle()
    director("export dice dice.xlsx")
    with zipfile.ZipFile("dice.xlsx") as book:
        assert any(b"Final score" in book.read(part) for part in book.namelist())
    director("export dice dice.json")
    again = json.loads(crosstable(tmp_path, "standings", "dice.json", "--json").stdout)
    assert [{key: row[key] for key in row.keys() - {"name"}} for row in again] == server.results("dice")[
        "standings"
    ]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes.")
def test_a_login_that_replaces_a_readable_file_is_private(tmp_path):
    (file := tmp_path / "login.json").touch()
    file.chmod(0o644)
    Api("http://127.0.0.1:1", "token").save(file)
    assert file.stat().st_mode & 0o077 == 0
