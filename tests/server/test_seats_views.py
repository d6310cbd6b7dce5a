"""Who is shown a seat's secrets."""

import pytest

from crosstable.client.api import Api
from crosstable.errors import CrosstableError
from tests.support.servers import new_token, refused
from tests.support.sockets import Client
from tests.support.tables import room_of, view_of


def cards_shown(client):
    """The seats whose cards are in anything that the client has been sent."""
    news = client.settled().heard("view") + client.heard("events")
    assert news
    holders = [each for message in news for each in (*message["events"], message.get("view", {}))]
    hands = [each["state"]["cards"] for each in holders if "state" in each]
    return {seat for cards in hands for seat, card in enumerate(cards) if card is not None}


@pytest.mark.parametrize("mode", ["views", "events"])
def test_each_seat_sees_its_own_card_and_everyone_else_none(server, mode):
    account = server.account("Ada")
    ada = Client(server, account, kind="person", mode=mode).send("seek", game="kuhn", room="den").settled()
    bob = Client(server, name="Bob", kind="person", mode=mode).send("seek", room="den").settled()
    others = {
        "a spectator": Client(server),
        "a director": Client(server, server.director, kind="person"),
        "a player who only follows": Client(server, account, kind="person"),
        "her bot": Client(server, token=new_token(account)),
        "a guest of the same name": Client(server, name="Bob"),
    }
    for other in others.values():
        other.send("follow", match=ada.match, mode=mode, seat=0).settled()
    others["a third in the room"] = Client(server, name="Cy", mode=mode).send("seek", room="den").settled()
    ada.move("pass")
    bob.move("bet")
    assert (cards_shown(ada), cards_shown(bob)) == ({0}, {1})
    assert {who: cards_shown(other) for who, other in others.items()} == {who: set() for who in others}


def test_a_tab_that_looked_on_gets_the_seat_s_view_when_it_takes_over(server):
    ada, _ = room_of(server, "kuhn", 2, kind="person")
    card = view_of(ada)["state"]["cards"][0]
    tab = ada.again().send("follow", match=ada.match)
    assert view_of(tab)["state"]["cards"] == [None, None]
    tab.send("seek", room="den", resume=True).expect("your_turn")
    ada.expect("notice", reason="taken_over")
    assert (view_of(tab)["state"]["cards"], view_of(tab)["legal_moves"]) == ([card, None], ["pass", "bet"])
    tab.move("bet")
    assert cards_shown(tab) == {0}


def test_a_bot_that_dials_again_gets_the_same_events_before_it_is_seated_and_after_the_end(server):
    ada, bob = room_of(server, "kuhn", 2, mode="events")
    ada.move("bet")
    known = ada.send("follow", match=ada.match).now("events")["events"]
    ada.hang_up()
    again = ada.again().send("follow", match=ada.match)
    assert again.now("events")["events"] == known
    bob.move("pass")
    late = ada.again().send("follow", match=ada.match, after=1)
    assert late.now("events")["events"][: len(known) - 1] == known[1:]
    assert cards_shown(again) == cards_shown(late) == {0}


def test_the_record_and_the_replay_are_refused_until_the_end_and_then_whole(server):
    ada, bob = room_of(server, "kuhn", 2)
    cards = [view_of(each)["state"]["cards"][each.seat] for each in (ada, bob)]
    ada.move("bet")
    for path in ("/matches/{}/record.json", "/matches/{}/review"):
        with refused("still_playing"):
            server.director.fetch("GET", path.format(ada.match))
    with pytest.raises(CrosstableError, match="409"):
        server.director.fetch("GET", f"/../matches/{ada.match}/replay.html")
    bob.move("pass")
    started, *_, folded, _ = server.events(ada.match)
    assert (folded["state"]["cards"], 64 < started["seed"].bit_length() <= 128) == (cards, True)
    assert view_of(Client(server).send("follow", match=ada.match))["state"]["cards"] == cards
    assert Api(server.url).call("GET", f"/matches/{ada.match}/review") is None
