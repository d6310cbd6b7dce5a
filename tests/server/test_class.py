"""A class list in, login slips, results out, and a backup of it all."""

import base64
import csv
import io
import re
import zipfile
from collections import defaultdict

import httpx2
import openpyxl
import pytest

from crosstable.client.api import Api
from crosstable.server.app import ROUTE_MODULES
from tests.support.servers import PASSWORD, LocalServer, refused
from tests.support.sockets import FIRST_WINS, Client, begin, come_back, play, started, tables

CLASS = "Student ID,Name\n0071234,Ada Lovelace\n0075678,=Bob Kahn\n,No Number\n0079012,Cy Young\n"


def upload(server, text=CLASS, path="/class-list", **params):
    return server.director.call("POST", path, params={"tournament": "friday", **params}, content=text)


def log_in_by_slip(link):
    answer = httpx2.get(link, trust_env=False, timeout=60)
    assert (answer.status_code, answer.headers["location"]) == (303, "/tournaments/friday")
    return Api(link, *answer.cookies.values())


def slips(server):
    return server.director.fetch("POST", "/slips", params={"tournament": "friday"}).decode()


@pytest.fixture
def lesson(server):
    """Bob and Ada, logged in by slip, have played a run. Cy was absent."""
    server.create(preset="club", games_per_round=1)
    upload(server)
    links = re.findall(r'href="(http[^"]+)"', slips(server))[:2]
    pupils = [Client(server, log_in_by_slip(link)).send("attend", tournament="friday") for link in links]
    server.settle()
    assert [pupil.now("entry")["state"] for pupil in pupils] == ["entered"] * 2
    begin(server)
    play(*tables(pupils)[0], FIRST_WINS)
    return pupils


def test_a_preview_changes_nothing_and_a_second_import_duplicates_nobody(server):
    server.create()
    preview = upload(server, path="/class-list/preview")
    assert [problem["line"] for problem in preview["problems"]] == [4]
    assert (len(server.director.call("GET", "/people")), server.show()["entries"]) == (1, [])
    assert upload(server) == preview
    again = upload(server, CLASS.replace("Lovelace", "King") + "0070001,Di Prince\n", rename=True)["students"]
    assert [each["new"] for each in again] == [False, False, False, True]
    assert [each["name"] for each in again[:3]] == [each["name"] for each in preview["students"]]
    people = {each["student_id"]: each["real_name"] for each in server.director.call("GET", "/people")}
    assert (len(people), people["0071234"], len(server.show()["entries"])) == (5, "Ada King", 4)


def test_a_class_that_does_not_fit_makes_no_accounts(server):
    server.create(min_tables=1, max_players=2)
    with refused("tournament_full", "3 players"):
        upload(server)
    with refused("not_found"):
        upload(server, tournament="monday")
    assert len(server.director.call("GET", "/people")) == 1


def test_a_slip_has_the_rooms_address_a_password_and_a_bot_token(tmp_path):
    with LocalServer(tmp_path, public_url="http://hall.example:8000") as server:
        server.create()
        name = upload(server, "ID,Name\n1,Ada Lovelace", kind="bot")["students"][0]["name"]
        sheet, _reprint = slips(server), slips(server)
        assert re.search(r'href="http://hall.example:8000/slip/\w+\?t=friday"><svg', sheet)
        password = re.search(r"<code>([\w-]+)</code>", sheet)[1]
        assert Api.log_in(server.url, name, password.upper()).call("GET", "/account")["name"] == name
        with refused("wrong_login"):
            Api.log_in(server.url, "Teacher", password)
        bot = Client(server, token=re.search(r"--token (\w+)", sheet)[1]).send("attend", tournament="friday")
        assert (bot.name, bot.now("entry")["kind"]) == (name, "bot")
        server.direct("reset-password", name)
        with refused("wrong_login"):
            Api.log_in(server.url, name, password)


def test_a_slip_leads_to_its_tournament_only_until_that_is_over(server):
    server.create(preset="club")
    upload(server)
    slip = re.search(r"/slip/\w+", slips(server))[0]

    def landing(tournament):
        return httpx2.get(f"{server.url}{slip}?t={tournament}").headers["location"]

    assert (landing("friday"), landing("erased")) == ("/tournaments/friday", "/")
    server.order("house-bots", players=["random"], count=2)
    server.order("draw")
    server.order("cancel")
    assert landing("friday") == "/"


def test_results_come_in_four_forms(server, lesson):
    def download(suffix):
        return server.director.fetch("GET", f"/tournaments/friday/results.{suffix}")

    rows = list(csv.DictReader(io.StringIO(download("csv").decode("utf-8-sig"))))
    bob, ada = (pupil.now("entry")["points"] for pupil in lesson)
    assert [(r["Student ID"], r["Real name"], r["Attendance"], float(r["Points"])) for r in rows] == [
        ("0071234", "Ada Lovelace", "took part", ada),
        ("0075678", "'=Bob Kahn", "took part", bob),
        ("0079012", "Cy Young", "absent", 0),
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(download("xlsx"))).active
    assert [cell.value for cell in sheet["A"]] == ["Student ID", "0071234", "0075678", "0079012"]
    assert [line[:8] for line in download("trf").splitlines() if line.startswith(b"001")] == [
        b"001    1",
        b"001    2",
    ]
    assert server.pairings()[0]["matches"][0]["moves"] == list(FIRST_WINS)


def test_a_class_is_known_again_when_another_id_column_is_the_full_one(server):
    server.create()
    canvas = 'Student,ID,SIS User ID,Section\n"L, Ada",71,007,A\n'
    upload(server, canvas)
    assert [each["new"] for each in upload(server, canvas + '"R, Bo",72,,A')["students"]] == [False, True]
    assert [each["new"] for each in upload(server, canvas + '"R, Bo",72,008,A')["students"]] == [False, False]


def test_points_go_into_a_course_systems_gradebook(server, lesson):
    export = "OrgDefinedId,End-of-Line Indicator\n#0071234,#\n#0075678,#\n#0079012,#\n#0070001,#\n"
    copy = server.director.call(
        "POST", "/tournaments/friday/gradebook", params={"column": "Cup"}, content=export
    )
    bob, ada = (pupil.now("entry")["points"] for pupil in lesson)
    assert base64.b64decode(copy["content"]).decode().splitlines() == [
        "OrgDefinedId,Cup Points Grade,End-of-Line Indicator",
        f"#0071234,{ada:g},#",
        f"#0075678,{bob:g},#",
        "#0079012,0,#",
        "#0070001,,#",
    ]
    assert copy["notes"][:3] == [
        "This run is running, so its points are not final.",
        "Absent, so given 0: Cy Young (0079012).",
        "No mark, so left as they were: 0070001.",
    ]


def test_real_names_and_ids_are_seen_by_directors_only(server, lesson):
    pupil, former = lesson[0], server.account("Former")
    server.direct("appoint", "Former")
    server.direct("kick", "Former")
    values = {"tournament": "friday", "match": pupil.match, "name": pupil.name, "code": "a", "secret": "a"}
    routes = [route for module in ROUTE_MODULES for route in module.router.routes]
    server.director.call("POST", "/assignments", json={"name": "Unit", "settings": {"game": "classic"}})
    server.director.call("POST", "/assignments/unit/class")
    values = defaultdict(lambda: "1", values, assignment="unit")
    paths = [route.path_format for route in routes if "GET" in route.methods]
    private = re.compile(r"Lovelace|Kahn|Cy Young|\b007(1234|5678|9012)\b|^PK")

    def telling(account):
        headers = {"Authorization": f"Bearer {account.token}"} if account else {}
        with httpx2.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as client:
            return {path for path in paths if private.search(client.get(path.format_map(values)).text)}

    assert telling(server.director) >= {"/api/people", "/players/{name}", "/console/people"}
    assert "/api/assignments/{assignment}/students" in telling(server.director)
    assert [telling(account) for account in (None, pupil.login, former)] == [set()] * 3
    assert not private.search(str(pupil.send("watch", tournament="friday").settled().unread))


def test_a_backup_of_a_running_hall_can_be_served_and_goes_on_from_there(server, tmp_path):
    server.director.call("PUT", "/games/mine", json={"toml": "k = 2"})
    first, second = started(server, preset="club", variations=["mine"])
    play(first, second, "08")
    zipfile.ZipFile(io.BytesIO(server.director.fetch("POST", "/backup"))).extractall(tmp_path / "copy")
    first.move("1")
    restored = first.server = second.server = LocalServer(tmp_path / "copy")
    restored.start()
    try:
        games = Api.log_in(restored.url, "Teacher", PASSWORD).call("GET", "/games")
        assert "mine" in [game["name"] for game in games]
        first, second = come_back(first), come_back(second)
        first.move("3")
        assert restored.events("friday.1.1.1.1")[-1]["outcome"]["line"] == [0, 3]
    finally:
        restored.stop()
