"""Knowing a student again, and keeping who they are from the room."""

import pytest

from tests.support.servers import LocalServer, refused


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
    server.account("Ann Abel")
    server.direct("kick", "Ann Abel")
    assert kicked() == {None, "03"}
