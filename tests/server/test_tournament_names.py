"""A tournament is found by its id and by its own name, in any script."""

import pytest

from crosstable.client.address import tournament_path
from crosstable.errors import CrosstableError
from crosstable.protocol.names import slug
from tests.cli.in_process import crosstable
from tests.support.servers import refused
from tests.support.sockets import Client, bot_of

ALIKE = [
    ("数学 3班", "数学 3"),
    ("数学", "语文"),
    ("C++ cup", "C# cup"),
    ("Café", "Cafè"),
    ("3/4 班?", "3/4 组%"),
    ("Round 1 1", "Round 11"),
    ("The very long championship of the year 2030", "The very long championship of the year 2031"),
]


def found(server, typed):
    return server.director.call("GET", tournament_path(typed))["tournament"]


def rename(server, tournament, name):
    server.director.call("PATCH", f"/tournaments/{tournament}", json={"name": name})


def test_names_that_are_alike_make_two_tournaments_and_each_finds_its_own(server):
    ids = {name: server.create(name)["tournament"] for pair in ALIKE for name in pair}
    assert len(set(ids.values())) == len(ids)
    assert [ids[name] for name in ("数学 3班", "C++ cup", "Café")] == ["3", "c-cup", "cafe"]
    server.restart()
    for name, tournament in ids.items():
        assert {found(server, typed) for typed in (name, f" {name.upper()} ", tournament)} == {tournament}
        assert slug(tournament) == tournament  # Which is how slips and older clients send an id.
        with refused("name_taken"):
            server.create(name)


def test_a_directors_command_finds_a_tournament_by_its_name(server, tmp_path, monkeypatch):
    first, second = (server.create(name)["tournament"] for name in ALIKE[0])
    server.director.save(tmp_path / "login.json")
    monkeypatch.setenv("CROSSTABLE_LOGIN_FILE", str(tmp_path / "login.json"))
    crosstable(tmp_path, "director", "change", "数学 3", "--name", "Renamed")
    assert [server.show(each)["name"] for each in (first, second)] == ["数学 3班", "Renamed"]


def test_punctuation_and_accents_may_be_left_out_but_other_letters_find_nothing(server):
    server.create("Friday's Café")
    server.create("数学 3")
    assert {found(server, typed) for typed in ("fridays cafe!", "Friday's Cafe")} == {"fridays-cafe"}
    with refused("not_found", "语文 3"):
        found(server, "语文 3")
    with refused("name_taken", "name or id '3'"):
        server.create("3")
    for typed in ("", "  ", ".."):
        with pytest.raises(CrosstableError, match="no tournament's name or id"):
            found(server, typed)


def test_a_renamed_tournament_answers_to_both_names_unless_the_new_one_is_shared(server):
    ids = [server.create(name)["tournament"] for name in ("数学 3班", "Monday")]
    rename(server, "3", "Finals")
    assert {found(server, typed) for typed in ("数学 3班", "finals")} == {"3"}
    rename(server, "monday", "Finals")
    with refused("bad_name", f"give an id: {', '.join(ids)}"):
        found(server, "Finals")
    server.create("Finals")
    assert found(server, "Finals") == "finals"


def test_a_bot_enters_a_tournament_by_its_name(server):
    ids = {name: server.create(name)["tournament"] for name in ALIKE[0]}
    bot = bot_of(server, server.account("Ada"))
    for name, tournament in ids.items():
        assert bot.send("enter", tournament=name).now("entry")["tournament"] == tournament
    Client(server, name="Bo").send("watch", tournament="语文 3").expect("refused", reason="not_found")
