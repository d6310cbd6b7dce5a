"""No name passes for another's, a house bot's or a director's."""

# ruff: noqa: RUF001 (the look-alikes are meant)

import pytest

from crosstable.protocol.names import clean_name, likeness
from tests.support.faults import sql
from tests.support.servers import refused
from tests.support.sockets import Client

AS_ADA_LEE = [
    *(
        "ADA LEE",
        "AdaLee",
        "Ada\xa0Lee",
        "Ada\u3164Lee",
        "Ada\u2800Lee",
        "Ada Lee\uffa0",
        "Ada\u115f\u1160Lee",
    ),
    *(
        "Ada Lee\ufe0f",
        "Ada Lee\U000e0100",
        "Ada\u034f Lee",
        "Ada\u200d Lee",
        "Ada_Lee",
        "Ada.Lee",
        "Ada·Lee",
    ),
    *("Ada Leeʼ", "Аdа Lее", "Αda Lee", "Ａda Lee", "𝐀𝐝𝐚 Lee", "Ada 1ee"),
]
AS_DIRECTORS = [
    "Director",
    "the director",
    "DIRECT0R 2",
    "Dirеctor",
    "Ada (director)",
    "Admin",
    "d-i-r-e-c-t-o-r",
]
AS_HOUSE_BOTS = ["Greedy", "MCTS hard", "mcts_easy 3", "rаndom", "tycoon\u3164", "Perfect!"]


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ada", "Adam"), ("José", "Jose"), ("कमल", "कमला"), ("Bot 1", "Bot 11"), ("李明", "李朋")],
)
def test_names_that_look_different_are_different(one, other):
    assert likeness(one) != likeness(other)


@pytest.mark.parametrize(
    ("one", "other"), [("ΝΙΚΟΣ", "νικος"), ("ВЕРА", "bepa"), ("Eνe", "Eve"), ("Ian", "lan")]
)
def test_names_that_look_alike_are_one(one, other):
    assert likeness(one) == likeness(other)


@pytest.mark.parametrize("blank", ["\u3164", "\u2800\u2800", "\u02bc", "\uffa0\ufe0f"])
def test_a_blank_is_no_name(blank):
    with refused("bad_name"):
        clean_name(blank)


def test_no_account_guest_or_trucker_passes_for_an_account_or_a_director(server):
    server.account("Ada Lee")
    trucker = Client(server, name="Eve").send("seek", game="truckin")
    for name in AS_ADA_LEE + AS_DIRECTORS:
        with refused("name_taken"):
            server.register(name)
        for kind in ("person", "bot"):
            assert Client(server, name=name, kind=kind).greeting.get("reason") == "name_taken", name
        reason = trucker.send("add_player", name=name).expect("refused")["reason"]
        assert reason == ("name_conflict" if name in AS_ADA_LEE else "name_taken")


def test_a_house_bots_name_is_refused_to_people_and_marked_on_bots(server):
    trucker = Client(server, name="Eve").send("seek", game="truckin")
    for name in AS_HOUSE_BOTS:
        with refused("name_taken", "house bot"):
            server.register(name)
        assert Client(server, name=name, kind="person").greeting["reason"] == "name_taken"
        assert Client(server, name=name).name == f"{clean_name(name)} (guest)"
    trucker.send("add_player", name="tycoon").send("add_player", house="tycoon").send("begin_game")
    assert [each["name"] for each in trucker.now("truckin_room")["members"]] == ["tycoon (guest)", "tycoon"]
    assert trucker.latest["seated"]["name"] == "tycoon"


def test_no_guest_or_trucker_passes_for_a_guest_who_is_here(server):
    ada = (
        Client(server, name="Ada Lee").send("seek", game="truckin", room="yard").send("add_player").settled()
    )
    eve = Client(server, name="Eve").send("seek", room="yard")
    for name in AS_ADA_LEE:
        if clean_name(name) != ada.name:
            assert Client(server, name=name).greeting.get("reason") == "name_taken", name
        eve.send("add_player", name=name).expect("refused", reason="name_conflict")


def test_a_guests_kick_covers_look_alikes_outlasts_a_restart_and_ends_at_its_time(server):
    Client(server, name="Ada Lee")
    server.direct("kick", "Ada Lee", minutes=5)
    server.restart()
    assert {Client(server, name=name).greeting.get("reason") for name in AS_ADA_LEE} == {"kicked"}
    sql(server, "UPDATE guest_kicks SET until = until - 300")
    assert Client(server, name="Ada Lee").name == "Ada Lee"
