"""An assignment's deadline, marks and feedback."""

import base64
import csv
import io
import zlib
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from sqlalchemy import select

from crosstable.league.model import LeagueEntrant
from crosstable.store import accounts, classes, jobs, participants, schema, versions
from crosstable.store.engines import open_engine
from tests.assignments import handing
from tests.assignments.handing import UNIT
from tests.grading.classes import FIRST, LAST, RANDOM, RANK, RUNS, against, graded
from tests.league.leagues import bot
from tests.league.leagues import write as write_files
from tests.support.assignments import add_version, read, write
from tests.support.faults import failing_writes
from tests.support.sandbox import require_sandbox
from tests.support.servers import ServerProcess, eventually, refused

# The tests' clock starts at 1,000 seconds.
DEADLINE, LATER = "1970-01-01 01:00", 2 * 3600
SHORT = {"goal": 10}
CANVAS = b"""Student,ID,SIS User ID,SIS Login ID,Section,HW3 (77)
    Points Possible,,,,,20.00
"Lovelace, Ada",4101,007,ada,A,
"""


@pytest.fixture(autouse=True)
def _sandbox():
    require_sandbox()


def rubric(*sections):
    return "format = 1\nmost_games = 4\n" + "".join(sections)


def create(server, *sections, **settings):
    handing.create(server, games=2, move_time=30, rubric=rubric(*sections or [RUNS]), **settings)


def enrol(server, *students):
    """Each is a nickname, a real name and an ID."""

    def add(connection):
        classes.add_students(connection, [classes.Student(*each) for each in students])
        participants.add_to_class(
            connection, "unit", {each.id: None for each in classes.students(connection)}
        )

    write(server, add)


def extend(server, name, until):
    account = read(server, accounts.named, name)
    write(server, lambda connection: participants.change(connection, "unit", account.id, deadline=until))


def order(server, action, **params):
    return server.director.call("POST", f"{UNIT}/{action}", params=params)


def status(server):
    return server.director.call("GET", UNIT)["status"]


def marks(server):
    """The gradebook once it is ready, with its students by nickname."""
    eventually(lambda: status(server) == "graded")
    book = server.director.call("GET", f"{UNIT}/grades")
    return book | {"students": {each["nickname"]: each for each in book["students"]}}


def played(server):
    return {each.id for each in read(server, jobs.find, schema.jobs.c.key.startswith("marks "))}


@pytest.mark.slow
def test_everyone_is_listed_and_only_a_released_mark_reaches_its_student(server):
    create(server)
    enrol(
        server, ("ada", "Ada Lovelace", "007"), ("grace", "Grace Hopper", "008"), ("alan", "=Alan T", "009")
    )
    stranger = server.account("stranger")
    gossip = bot("print('by Ada Lovelace and Grace Hopper') or legal_moves[0]")
    for name, source in (("ada", gossip), ("stranger", gossip), ("grace", "import nowhere")):
        add_version(server, name, source)
    with refused("wrong_status", "still open"):
        server.director.fetch("GET", f"{UNIT}/grades.csv")
    with refused("wrong_status"):
        order(server, "release")
    server.direct("kick", "ada")
    assert order(server, "close")["status"] == "grading"
    book = marks(server)

    rows = list(
        csv.DictReader(io.StringIO(server.director.fetch("GET", f"{UNIT}/grades.csv").decode("utf-8-sig")))
    )
    assert [
        (row["Student ID"], row["Name"], row["Mark"], row["Status"], row["Same files as"]) for row in rows
    ] == [
        ("009", "'=Alan T", "0", "nothing handed in", ""),
        ("007", "Ada Lovelace", "10", "marked", "stranger"),
        ("008", "Grace Hopper", "0", "failed its check", ""),
        ("", "stranger", "10", "marked", "Ada Lovelace (007)"),
    ]
    assert "nowhere" in rows[2]["Reason"]
    assert book["students"]["stranger"]["flags"] == ["This account is not in the class."]
    workbook = load_workbook(io.BytesIO(server.director.fetch("GET", f"{UNIT}/grades.xlsx")))
    assert [cell.value for cell in workbook.active[3]][:3] == ["007", "Ada Lovelace", 10]
    copy = server.director.call("POST", f"{UNIT}/gradebook", params={"column": "HW3"}, content=CANVAS)
    assert base64.b64decode(copy["content"]).decode().split()[-1].endswith(",20")
    assert "On no class list, so left out: stranger." in copy["notes"]
    pages = ZipFile(io.BytesIO(server.director.fetch("GET", f"{UNIT}/feedback.zip")))
    assert len(pages.namelist()) == 4
    assert b"nowhere" in pages.read("Grace-Hopper-008-feedback.html")
    assert b"Feedback for <bdi>Ada" in server.director.fetch(
        "GET", f"{UNIT}/feedback", params={"name": "ada"}
    )

    for path in ("mark", "feedback"):
        with refused("wrong_status", "not been released"):
            stranger.fetch("GET", f"{UNIT}/{path}")
    order(server, "release", grading=book["grading"])
    assert server.director.call("GET", "/audit")[0]["action"] == "release marks"
    own = stranger.call("GET", f"{UNIT}/mark")
    assert (own["mark"], own["flags"], own["twins"]) == (10, [], [])
    assert b"by [a classmate] and [a classmate]" in stranger.fetch("GET", f"{UNIT}/feedback")
    for path in ("grades", "grades.csv", "grades.xlsx", "jobs", "feedback.zip"):
        with refused("not_director"):
            stranger.fetch("GET", f"{UNIT}/{path}")
    with refused("not_director"):
        stranger.fetch("GET", f"{UNIT}/feedback", params={"name": "ada"})
    order(server, "withdraw")
    with refused("wrong_status"):
        stranger.fetch("GET", f"{UNIT}/mark")

    ada = read(server, accounts.named, "ada").id
    others = select(schema.marks).where(schema.marks.c.account_id != ada)
    stored = read(server, lambda connection: connection.execute(others).all())
    assert len(stored) == 3
    assert not any("Lovelace" in f"{row.mark}{zlib.decompress(row.feedback)}" for row in stored)


@pytest.mark.slow
def test_a_class_gets_the_marks_that_a_league_with_its_seed_gives(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sections = (RUNS, against("teacher.py", '"30%" = 5, "60%" = 20'), RANK)
    bots = {
        "bold": bot("self.random.choice([*legal_moves, legal_moves[0]])"),
        "random": RANDOM,
        "twin": RANDOM,
    }
    create(server, *sections, files={"teacher.py": RANDOM + "# Mine\n"}, game="pig", game_settings=SHORT)
    enrol(server, *((name, name, None) for name in bots))
    for name, source in (bots | {"outsider": RANDOM + "# Other\n"}).items():
        add_version(server, name, source)
    order(server, "close")
    book = marks(server)
    assert book["students"].pop("outsider")["status"] == "needs a decision"

    write_files(tmp_path / "class", {f"{name}/bot.py": source for name, source in bots.items()})
    write_files(tmp_path, {"teacher.py": RANDOM + "# Mine\n"})
    league = graded("pig", "most_games = 4\n" + "".join(sections), games=2, settings=SHORT, seed=book["seed"])
    assert {name: (each["mark"], each["reason"]) for name, each in book["students"].items()} == {
        name: (each.mark, each.reason) for name, each in league.marks.items()
    }


@pytest.mark.slow
def test_a_deadline_holds_through_an_outage_and_an_extension_holds_up_nobody(server):
    create(server, deadline=DEADLINE)
    ada, bo = server.account("ada"), server.account("bo")
    extend(server, "bo", LATER)
    add_version(server, "ada")
    server.restart(outage=3000)
    first = marks(server)
    assert {name: (each["status"], each["mark"]) for name, each in first["students"].items()} == {
        "ada": ("marked", 10),
        "bo": ("waiting", None),
    }
    order(server, "release")
    games = played(server)
    add_version(server, "bo", LAST)
    server.advance(LATER)
    eventually(lambda: marks(server)["grading"] != first["grading"])
    second = marks(server)
    changes = {name: (each["mark"], each["changed"]) for name, each in second["students"].items()}
    assert changes == {"ada": (10, False), "bo": (10, True)}
    assert (second["seed"], second["released"], second["out_of_date"]) == (first["seed"], False, False)
    assert len(played(server) - games) == len(games) == len(played(server) & games)

    assert [each.call("GET", f"{UNIT}/mark")["mark"] for each in (ada, bo)] == [10, None]
    with refused("wrong_status", "changed"):
        order(server, "release", grading=first["grading"])
    order(server, "release")
    assert bo.call("GET", f"{UNIT}/mark")["mark"] == 10


@pytest.mark.slow
def test_a_correction_is_pointed_out_and_taken_in_by_grading_again(server):
    create(server, RUNS, '[late]\npenalty = "20%"\n', deadline=DEADLINE)
    ada = server.account("ada")
    add_version(server, "ada")
    order(server, "close")
    first = marks(server)
    order(server, "release")

    server.advance(1)
    with refused("past_deadline"):
        handing.hand_in(ada, LAST)
    handing.hand_in(server.director, LAST, name="ada")
    eventually(lambda: marks(server)["out_of_date"])
    assert order(server, "regrade")["status"] == "grading"
    row = marks(server)["students"]["ada"]
    assert (row["mark"], row["late"], row["earlier"], row["released"], row["flags"]) == (8, True, 10, 10, [])
    assert ada.call("GET", f"{UNIT}/mark")["mark"] == 10

    changed = {"deadline": DEADLINE, "rubric": rubric("[runs]\nmarks = 50\n")}
    assert server.director.call("PATCH", UNIT, json={"settings": changed})["status"] == "open"
    assert server.director.call("GET", f"{UNIT}/grades")["out_of_date"]
    server.advance(3000)
    last = marks(server)
    assert (last["students"]["ada"]["mark"], last["students"]["ada"]["released"]) == (50, 10)
    assert last["seed"] != first["seed"]


def stuck_in_grading(server):
    """With a bot whose games the machine fails, as if its compiler had gone since its check."""
    add_version(server, "bo")
    add_version(server, "ada")
    eventually(lambda: len(read(server, versions.active, "unit")) == 2)

    def lose_its_file(connection):
        version = versions.of_student(connection, "unit", accounts.named(connection, "ada").id)[0]
        bot = LeagueEntrant("", "gone.py", {"bot.py": LAST.encode()})
        added = versions.hand_in(connection, "unit", version.account_id, bot, 0)
        jobs.remove(connection, jobs.UNFINISHED)
        versions.record_check(connection, added, {"problem": None, "text": ""})
        return added

    version = write(server, lose_its_file)
    order(server, "close")
    (error,) = eventually(lambda: server.director.call("GET", f"{UNIT}/jobs")["errors"])
    assert error.endswith("It holds up version 2 of ada.")
    return version


@pytest.mark.slow
def test_rejecting_a_version_whose_games_always_fail_lets_the_marks_go_on(server):
    create(server)
    order(server, f"versions/{stuck_in_grading(server)}/reject")
    rows = marks(server)["students"].values()
    assert [(each["submission"], each["mark"]) for each in rows] == [("version 1", 10)] * 2


@pytest.mark.slow
def test_games_that_were_queued_under_other_limits_are_not_played(server):
    """Their results would be kept as those of the old limits, and count if these came back."""
    create(server)
    stuck_in_grading(server)
    queued = {each.id for each in read(server, jobs.find, jobs.UNFINISHED, schema.jobs.c.error.is_not(None))}
    handing.change(server, move_time=20)
    assert queued - played(server) == queued != set()


@pytest.mark.slow
def test_a_broken_reference_bot_stops_the_marks_until_it_is_mended(server):
    create(server, against("mine.py"), files={"mine.py": LAST})
    add_version(server, "ada")
    order(server, "close")
    first = marks(server)
    handing.change(server, {"mine.py": "import nowhere\n" + FIRST})
    order(server, "regrade")
    stopped = eventually(lambda: server.director.call("GET", f"{UNIT}/jobs")["grading"]["stopped"])
    assert stopped.startswith("The reference bot mine.py failed its check, so nobody is marked")
    assert "nowhere" in stopped
    assert server.director.call("GET", f"{UNIT}/grades")["grading"] == first["grading"]
    with refused("wrong_status"):
        order(server, "release")
    handing.change(server, {"mine.py": LAST})
    order(server, "regrade")
    assert marks(server)["students"]["ada"]["status"] == "marked"
    assert server.director.call("GET", f"{UNIT}/jobs")["grading"] is None


@pytest.mark.slow
def test_grading_resumes_after_a_kill_and_plays_no_finished_game_again(tmp_path):
    def finished():
        query = select(*schema.jobs.c["key", "id", "changed_at"]).filter_by(purpose="grading", finished=True)
        with engine.begin() as connection:
            return set(connection.execute(query.where(schema.jobs.c.key.startswith("marks "))))

    with ServerProcess(tmp_path, "--workers", "1") as server:
        create(server, RUNS, RANK)
        for name, source in {"ada": FIRST, "bo": LAST, "cy": RANDOM}.items():
            handing.hand_in(server.register(name), source)
        engine = open_engine(server.data)
        has_begun = "EXISTS (SELECT 1 FROM jobs WHERE finished AND key LIKE 'marks %')"
        # The games for rank cannot be queued, so some are left however late the kill comes.
        with failing_writes(server, "jobs", has_begun):
            order(server, "close")
            eventually(finished)
            server.stop()
        before = finished()
        server.start()
        assert [each["status"] for each in marks(server)["students"].values()] == ["marked"] * 3
        # Each meets the house bot, and then each other twice.
        assert len(finished()) == 3 + 6
        assert before < finished()
    engine.dispose()
