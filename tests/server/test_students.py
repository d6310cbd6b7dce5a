"""Knowing a student again, and keeping who they are from the room."""

import pytest

from crosstable.client.api import Api
from crosstable.store import accounts, classes
from crosstable.store.database import ROWS_AT_ONCE
from tests.security.browsing import ask, slip_of
from tests.support.servers import LocalServer, refused
from tests.support.sockets import Client


def upload(server, rows, path="/class-list", headings="ID,Name", **params):
    return server.director.call("POST", path, params=params, content=f"{headings}\n{rows}")


def students(server):
    people = server.director.call("GET", "/people")
    return {each["student_id"]: each["real_name"] for each in people if each["real_name"]}


def test_a_username_is_never_the_public_name(server):
    (student,) = upload(server, "1,Ada Lovelace,al77x", headings="ID,Name,Username")["students"]
    assert student["name"] != "al77x"


def test_a_nickname_is_taken_unless_it_gives_away_the_name_or_the_id(server):
    telling = ["ada.lovelace", "Ada", "alovelace", "Love", "s00125", "tiger125", "x@school.example", "ADÁ 2"]
    cases = [
        *(("S00125", "Ada Lovelace", each) for each in telling),
        ("7", "Xi Xu", "XuXi"),
        ("7", "李明", "小李明"),
    ]

    def plays_as(*row):
        return upload(server, ",".join(row), "/class-list/preview", "ID,Name,Nickname")["students"][0]["name"]

    assert [row for row in cases if plays_as(*row) == row[2]] == []
    assert (plays_as("S00125", "Ada Lovelace", "Countess"), plays_as("7", "Xi Xu", "Pixie")) == (
        "Countess",
        "Pixie",
    )


def test_the_director_is_told_once_why_each_nickname_gave_way(server):
    wishes = ["Comet", "comet", "x" * 33, "Teacher", "greedy", "me@school.example", "Quimby", ""]
    rows = "\n".join(f"{n},Pat Quimby{'abcdefgh'[n]},{wish}" for n, wish in enumerate(wishes))
    report = upload(server, rows, headings="ID,Name,Nickname")
    assert report["columns"]["nickname"] == "Nickname"
    assert [each["name"] in wishes for each in report["students"]] == [True] + [False] * 7
    assert {each["line"]: each["message"].partition("name. ")[2] for each in report["warnings"]} == {
        3: "The nickname comet is taken.",
        4: "A name can have at most 32 characters.",
        5: "The name Teacher could pass for a director's.",
        6: "The name greedy belongs to a house bot.",
        7: "The nickname me@school.example looks like an email address.",
        8: "The nickname Quimby shows part of the real name or the ID.",
    }
    assert report["warnings"][0]["message"].startswith("Pat Quimbyb gets a made-up name.")
    assert upload(server, rows, headings="ID,Name,Nickname")["warnings"] == []


def test_made_up_names_differ_between_halls_and_agree_with_a_preview_before_a_restart(server, tmp_path):
    rows = "\n".join(f"{number},Student {number}" for number in range(8))
    preview = upload(server, rows, "/class-list/preview")
    with LocalServer(tmp_path / "other") as other:
        assert upload(other, rows) != preview
    server.restart()
    assert upload(server, rows) == preview


def test_an_id_under_another_name_is_left_out_unless_the_director_asks_to_rename(server):
    upload(server, "1,Ann Abel")
    (problem,) = upload(server, "2,Bo Berg\n1,Xi Xu")["problems"]
    assert (problem["line"], "belongs to Ann Abel" in problem["message"]) == (3, True)
    assert students(server) == {"1": "Ann Abel", "2": "Bo Berg"}
    assert "Ann Abel is renamed Xi Xu" in upload(server, "1,Xi Xu", rename=True)["warnings"][0]["message"]
    assert students(server) == {"1": "Xi Xu", "2": "Bo Berg"}


@pytest.mark.parametrize("name", ["ABEL Ann", "Ann Marie Ábel"])
def test_another_spelling_is_the_same_student(server, name):
    upload(server, "1,Ann Abel")
    assert (upload(server, f"1,{name}")["problems"], students(server)) == ([], {"1": name})


def test_ids_that_lost_their_zeros_are_known_again_if_the_names_agree(server):
    upload(server, "001,Ann Abel\n002,Bo Berg\n003,Cy Young")
    report = upload(server, "1,Ann Abel\n2,Xi Xu\n4,Cy Young\n01,Ann Abel")
    assert [(each["student_id"], each["new"]) for each in report["students"]] == [
        ("001", False),
        ("2", True),
        ("4", True),
    ]
    assert report["problems"] == [{"line": 5, "message": "Ann Abel is already on line 2."}]
    assert [(each["line"], "ID 003" in each["message"]) for each in report["warnings"]] == [(4, True)]
    assert sorted(students(server)) == ["001", "002", "003", "2", "4"]


def test_an_import_says_whose_entries_it_leaves_as_they_are(server):
    server.create()
    assert upload(server, "1,Ann Abel", tournament="friday")["note"] == ""
    report = upload(server, "1,Ann Abel\n2,Bo Berg", tournament="friday", kind="bot")
    assert "in person, and staying so: 1 student" in report["note"]
    assert sorted(each["kind"] for each in server.show()["entries"]) == ["bot", "person"]


def test_a_director_can_name_a_student_by_real_name_or_id(server):
    def kicked():
        return {each["student_id"] for each in server.director.call("GET", "/people") if each["kicked"]}

    upload(server, "01,Ann Abel\n02,Bo Berg\n03,Bo Berg")
    with refused("ambiguous_student", "2 students"):
        server.direct("kick", "Bo Berg")
    server.direct("kick", "ann abel")
    server.direct("kick", "03")
    assert kicked() == {"01", "03"}
    server.direct("readmit", "01")
    assert kicked() == {"03"}


@pytest.mark.parametrize("borrowed", ["José Abel", "abel, jose", "S0017", "s17"])
def test_whoever_takes_a_classmates_name_or_id_gets_nothing_that_was_meant_for_them(server, borrowed):
    (student,) = upload(server, "S0017,José Abel")["students"]
    impostor = server.account(borrowed)
    for token in ("appoint", "kick", "readmit", "reset-password"):
        with refused("ambiguous_student", f"playing as {student['name']}.*--exact"):
            server.direct(token, borrowed)
    with refused("ambiguous_student"):
        server.director.fetch("POST", "/slips", params={"name": borrowed})
    assert impostor.call("GET", "/account")["role"] == "player"
    server.direct("appoint", student["name"])
    server.direct("kick", borrowed, exact=True)
    people = {each["name"]: (each["role"], each["kicked"]) for each in server.director.call("GET", "/people")}
    assert (people[student["name"]], people[borrowed]) == (("director", False), ("player", True))


def test_nor_does_a_guest_under_a_classmates_name(server):
    upload(server, "17,Ann Abel")
    guest = Client(server, name="Ann Abel")
    with refused("ambiguous_student", "the guest of that name"):
        server.direct("kick", "Ann Abel")
    server.direct("kick", "Ann Abel", exact=True)
    guest.expect("notice", reason="kicked")
    with refused("ambiguous_student"):
        server.direct("readmit", "Ann Abel")
    server.direct("readmit", "Ann Abel", exact=True)
    assert guest.again().greeting["type"] == "welcome"
    with refused("not_found"):
        server.direct("appoint", "17", exact=True)


def test_the_audit_log_has_the_name_in_the_hall_and_not_what_was_typed(server):
    (student,) = upload(server, "S17,Ann Abel")["students"]
    for token, typed in (("kick", "Ann Abel"), ("readmit", "S17"), ("reset-password", "S17")):
        server.direct(token, typed)
    server.director.fetch("POST", "/slips", params={"name": "ann abel"})
    log = server.director.call("GET", "/audit")[:4]
    assert [each["subject"] for each in log] == [student["name"]] * 4
    assert "abel" not in str(log).lower()


def entered(server, tournament="friday"):
    return {each["name"]: each["kind"] for each in server.show(tournament)["entries"]}


def test_importing_again_enters_only_newcomers_and_not_a_student_who_has_exited(server):
    server.create()
    ann, bo = (each["name"] for each in upload(server, "1,Ann\n2,Bo", tournament="friday")["students"])
    Api.log_in(server.url, ann, slip_of(server, ann)).call("DELETE", "/tournaments/friday/entry")
    *_, cy = upload(server, "1,Ann\n2,Bo\n3,Cy", tournament="friday")["students"]
    assert entered(server).keys() == {bo, cy["name"]}


def test_the_halls_class_gets_slips_for_a_second_tournament_and_is_entered_in_it_once(server):
    server.create("Monday")
    with refused("not_found", "import a class list"):
        server.order("class", "monday")
    ann, bo, cy = (each["name"] for each in upload(server, "1,Ann\n2,Bo\n3,Cy")["students"])
    slips = server.director.fetch("POST", "/slips", params={"tournament": "monday"})
    assert slips.count(b"--tournament monday") == 3
    server.direct("kick", cy)
    assert server.order("class", "monday", kind="bot") == {"students": 3, "entered": 2}
    Api.log_in(server.url, ann, slip_of(server, ann)).call("DELETE", "/tournaments/monday/entry")
    assert server.order("class", "monday")["entered"] == 0
    assert entered(server, "monday") == {bo: "bot"}


def test_a_long_list_is_saved_in_several_commits_and_gives_way_to_a_name_taken_meanwhile(server, monkeypatch):
    rows = "\n".join(f"{n},Pupil {n}" for n in range(2 * ROWS_AT_ONCE + 1))
    last, add = upload(server, rows, "/class-list/preview")["students"][-1], classes.add_students
    sizes = []

    def add_after_a_stranger(connection, new):
        if not sizes:
            accounts.add(connection, last["name"], "player")
        sizes.append(len(new))
        return add(connection, new)

    monkeypatch.setattr(classes, "add_students", add_after_a_stranger)
    report = upload(server, rows)["students"]
    assert sizes == [ROWS_AT_ONCE, ROWS_AT_ONCE, 1, 1]
    assert all(each["new"] for each in report)
    assert report[-1]["name"] != last["name"]
    assert len(students(server)) == len(report)


def test_a_form_that_is_refused_gets_a_page_and_a_program_gets_json(server):
    for login, saying in ((server.director, "no students yet"), (None, "Log in")):
        page = ask(server, "POST", "/api/slips", login, headers={"Accept": "text/html,application/xhtml+xml"})
        assert (page.headers["content-type"].startswith("text/html"), saying in page.text) == (True, True)
    assert ask(server, "POST", "/api/slips", server.director).json()["reason"] == "not_found"
