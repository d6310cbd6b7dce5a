"""Making, changing and deleting an assignment, and who may take part."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from crosstable.assignments.hand_ins import to_zip
from crosstable.client.api import Api
from crosstable.errors import RefusedError
from crosstable.server.assignments.configuring import read_settings
from crosstable.store import schema
from tests.assignments.handing import BROKEN, UNIT, change, checked, create, hand_in, states
from tests.support.assignments import FIRST, read
from tests.support.sandbox import require_sandbox
from tests.support.servers import eventually, refused

EXAMPLES = Path(__file__).parents[2] / "examples"
RUBRIC = 'format = 1\n[[against]]\nbot = "strong.py"\nmarks = { "50%" = 10 }'


def references(server):
    return {each["name"]: each["status"] for each in server.director.call("GET", UNIT)["references"]}


def test_a_name_and_a_game_are_enough_and_each_name_has_its_own_id(server):
    made = server.director.call(
        "POST", "/assignments", json={"name": "Unit", "settings": {"game": "Classic"}}
    )
    assert (made["id"], made["status"], made["out_of"], made["closes_at"]) == ("unit", "open", 100, None)
    assert references(server) == {"random": "accepted", "greedy": "accepted"}
    assert change(server, rubric=RUBRIC.replace("strong.py", "MCTS"))["references"][2]["name"] == "mcts"
    with refused("name_taken"):
        create(server, " UNIT")
    ids = [create(server, name)["id"] for name in ("Unit!", "作业一", "作业二")]
    assert [Api(server.url).call("GET", f"/assignments/{name}")["id"] for name in ("unit!", "作业二")] == ids[
        ::2
    ]
    assert {each["id"] for each in Api(server.url).call("GET", "/assignments")} == {"unit", *ids}


@pytest.mark.parametrize(
    ("deadline", "zone", "in_utc"),
    [
        ("2026-07-01 17:00", "europe/london", "2026-07-01 16:00:00"),
        (" 2026-12-01  9:05 ", "America/New York", "2026-12-01 14:05:00"),
        ("2026-10-05", "Asia/Tokyo", "2026-10-05 14:59:59"),
        ("2026-10-25T01:30", "Europe/London", "2026-10-25 01:30:00"),  # The later of two.
        ("2026-10-25T01:30+01:00", "Europe/London", "2026-10-25 00:30:00"),
    ],
)
def test_a_deadline_is_in_its_time_zone(deadline, zone, in_utc):
    settings = read_settings({"game": "classic", "deadline": deadline, "time_zone": zone})
    stored = read_settings(settings.model_dump(mode="json"))
    assert f"{datetime.fromtimestamp(stored.closes_at, UTC):%Y-%m-%d %H:%M:%S}" == in_utc


def test_a_wrong_setting_is_named_and_nothing_is_made(server):
    for settings, words in [
        ({"game": "clasic"}, "did you mean classic"),
        ({"deadline": "2026-03-29 01:30", "time_zone": "Europe/London"}, "the clocks go forward"),
        ({"deadline": "05/10/2026"}, "`deadline` .* Write it as 2026-10-05 17:00"),
        ({"time_zone": "London"}, "did you mean Europe/London"),
        ({"time_zone": "../UTC/x"}, "no time zone"),
        ({"move_time": 0}, "`move_time` must be at least"),
        ({"denied": ["not-a-module"]}, "Cannot deny"),
        ({"references": ["tycoon"]}, "no reference bot 'tycoon'.*random"),
        ({"rubric": RUBRIC}, "no reference bot 'strong.py'; upload"),
        ({"rubric": "marks = 1"}, "The rubric must begin"),
        ({"rubric": "format = 1\nmost_games = 4\n[runs]\nmarks = 1"}, "most_games is 4"),
        ({"games": 5}, "must be even"),
        ({"heat_size": 3}, "takes two players"),
        ({"game": "pig", "opening_moves": 2}, "for board games"),
        ({"game": "pig", "game_settings": {"gaol": 5}}, "goal"),
        ({"dead_line": "2026-10-05"}, "`dead_line` is not a known key"),
        ({"files": {"notes.txt": "hello"}}, "reference bot notes.txt cannot play"),
    ]:
        with pytest.raises(RefusedError, match=words):
            create(server, **settings)
    assert server.director.call("GET", "/assignments") == []


def test_a_class_list_makes_the_class_and_its_slips_and_shuts_others_out(server):
    create(server, class_only=True)
    director, outsider = server.director, server.account("Zed")
    director.call("POST", "/class-list", content="Name,Nickname\nCy Other,Cy")
    with refused("not_found"):
        director.call("POST", "/class-list", params={"assignment": "none"}, content="Name\nNo Body")
    director.call(
        "POST", "/class-list", params={"assignment": "UNIT"}, content="Name,ID\nAda King,1\nBo Ray,2"
    )

    def listed():
        return [(each["real_name"], each["state"]) for each in director.call("GET", f"{UNIT}/students")]

    assert listed() == [("Ada King", "nothing"), ("Bo Ray", "nothing")]
    slips = director.fetch("POST", "/slips", params={"assignment": "unit"}).decode()
    assert (slips.count("--assignment unit"), "Cy Other" in slips) == (2, False)
    with refused("not_in_class"):
        hand_in(outsider)
    with refused("not_logged_in"):
        Api(server.url).call("GET", UNIT)
    assert outsider.call("GET", "/assignments") == []
    assert director.call("POST", f"{UNIT}/class") == {"students": 3, "entered": 1}
    director.call("PATCH", f"{UNIT}/class", json={"name": "Bo Ray", "in_class": False})
    director.call("PATCH", f"{UNIT}/class", json={"name": "Zed", "in_class": True})
    assert [name for name, _ in listed()] == ["Ada King", "Cy Other", None]
    assert outsider.call("GET", UNIT)["name"] == "Unit"


def test_what_may_change_once_there_are_versions_and_deleting_leaves_only_the_others(server):
    create(server, "Other")
    create(server, game="pig")
    assert change(server, game_settings={"goal": 20})["settings"]["game_settings"] == {"goal": 20}
    hand_in(server.account("Ada"))
    with refused("wrong_status", "`game_settings` cannot change.*deadline and class still can"):
        change(server, game_settings={"goal": 30}, instructions="Lost too.")
    with refused("bad_settings", "`game` cannot change"):
        change(server, game="classic")
    whole = server.director.call("GET", UNIT)["settings"] | {"instructions": "Roll."}
    assert change(server, **whole)["settings"] == whole
    with refused("name_taken"):
        server.director.call("PATCH", UNIT, json={"name": "other"})
    assert server.director.call("PATCH", UNIT, json={"name": "Dice"})["id"] == "unit"
    server.director.call("DELETE", "/assignments/dice")

    def left(connection):
        tables = [each for each in schema.metadata.tables.values() if "assignment_id" in each.c]
        owners = {row.assignment_id for table in tables for row in connection.execute(table.select())}
        return owners, connection.execute(schema.version_files.select()).all()

    assert read(server, left) == ({"other"}, [])


@pytest.mark.slow
def test_a_directors_bot_is_checked_may_import_what_is_denied_and_is_kept_from_students(server):
    require_sandbox()
    create(server, files={"strong.py": BROKEN}, rubric=RUBRIC, references=["Random"], denied=["json"])
    eventually(lambda: references(server) == {"random": "accepted", "strong.py": "failed"})
    mended = to_zip({"strong.py": b"import helper" + FIRST.encode(), "helper.py": b"import json"})
    version = change(server, files={"strong.py": mended})["references"][1]["version"]
    assert checked(server.director, {"id": version})["status"] == "accepted"
    with refused("not_found"):
        server.account("Ada").call("GET", f"{UNIT}/versions/{version}/files.zip")
    assert [each["details"]["files"] for each in server.director.call("GET", "/audit")[:1]] == [["strong.py"]]


@pytest.mark.slow
def test_a_halls_own_game_is_frozen_and_new_limits_check_a_failure_again(server):
    require_sandbox()
    server.variations.mkdir()
    file = shutil.copy(EXAMPLES / "keep_away.py", server.variations)
    create(server, game="keep-away", denied=["json"])
    Path(file).unlink()
    ada = server.account("Ada")
    version = checked(ada, hand_in(ada, "import json" + FIRST))
    assert version["status"] == "failed"
    assert "json" in version["explanation"]
    change(server, denied=[])
    eventually(lambda: states(ada) == ["active"])
