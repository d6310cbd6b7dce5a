"""Truckin' rooms, over the wire."""

import json

import pytest

from crosstable import Record
from crosstable.games.truckin.road import build_road
from crosstable.games.truckin.settings import Settings
from crosstable.games.truckin.view import essentials
from crosstable.referee.codec import decode_entry
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for
from crosstable.referee.values import fingerprint, patched
from tests.support.sockets import Client


def visit(server, name=None, login=None, **hello):
    return Client(server, login, name=name, **hello).send("seek", game="truckin", room="yard").settled()


def ask(client, request, **fields):
    """Answers the turn that the client was last offered."""
    offer = client.now("your_turn")
    fields = {"match": offer["match"], "turn": offer["turn"], "seat": offer["seat"], **fields}
    return client.send("request", request=request, **fields).settled()


def view_of(client):
    view = {}
    for message in client.settled().unread:
        if message["type"] == "view":
            view = message["view"]
        elif message["type"] == "changes":
            view = patched(view, message["changes"])
    return view


def statuses(client):
    return {truck["driver"]: truck["status"] for truck in view_of(client)["trucks"].values()}


def record_of(server, match):
    return Record.from_events(server.director.call("GET", f"/matches/{match}/record.json")["events"])


@pytest.fixture
def ada(server):
    """The room's creator."""
    return visit(server, "Ada").send("pace", seconds=0).send("add_player").settled()


@pytest.fixture
def bob(server, ada):
    return begin_with_bob(server, ada)


def begin_with_bob(server, ada):
    """Afterwards it is Ada's turn."""
    bob = visit(server, "Bob").send("add_player").settled()
    ada.send("begin_game").settled()
    for player in (ada, bob):
        ask(player, {"type": "add_player"})
    return ask(bob, {"type": "end_turn"})


def test_a_new_game_is_built_from_its_seed_and_a_reused_one_keeps_its_road(server, ada):
    commentator = visit(server)
    ada.send("new_game", settings={"board": "ColorTruckin", "game_type": "rounds"})
    new = commentator.expect("new_game", board_type="ColorTruckin", game_type="rounds")
    stops = build_road(Settings.suited_to(1, new["settings"]), new["seed"])
    assert [stop["sign"] for stop in new["game"]["stops"].values()] == [stop.sign for stop in stops]
    ada.send("reuse_game")
    reused = commentator.expect("reuse_game")
    assert reused["game"]["stops"] == new["game"]["stops"]
    assert reused["view"]["stops"] != new["view"]["stops"]
    ada.send("begin_game")
    assert commentator.expect("view")["view"]["stops"] == reused["view"]["stops"]


@pytest.mark.parametrize(
    ("order", "fields"),
    [
        *((order, {}) for order in ("begin_game", "new_game", "reuse_game")),
        ("pace", {"paused": True}),
        ("add_player", {"house": "tycoon"}),
    ],
)
def test_only_the_creator_or_a_director_gives_orders(server, ada, order, fields):
    for stranger in (visit(server), visit(server, "Bob"), visit(server, login=server.account("Cy"))):
        stranger.send(order, **fields).expect("refused", reason="not_in_charge")
    assert not visit(server, login=server.director).send(order, **fields).settled().heard("refused")


def test_wrong_orders_are_named(server, ada):
    for order, fields, words in (
        ("new_game", {"settings": {"bandts": 3}}, "bandits"),
        ("new_game", {"settings": {"duration": 0}}, "from 1 to"),
        ("new_game", {"world": {"format": "other"}}, "format"),
        ("add_player", {"house": "random"}, "no house bot"),
    ):
        assert words in ada.send(order, **fields).expect("refused")["message"]
    Client(server, name="Lost").send("begin_game").expect("refused", reason="no_room")
    ada.send("new_game", settings={"seats": 1}).settled()
    visit(server, "Bob").send("add_player").expect("refused", reason="room_full")


def test_a_name_is_denied_before_and_during_a_game(server, ada):
    server.account("Cy")
    other = visit(server, "Bob")
    for _ in range(2):
        for name in ("ADA", "Cy"):
            other.send("add_player", name=name).expect("refused", reason="name_conflict")
        ada.send("begin_game").settled()
    assert statuses(ada) == {"Ada": "choosing"}


def test_a_follower_speaks_only_for_its_own_players_and_gives_no_system_reason(server, ada, bob):
    offer = ada.now("your_turn")
    bob.send("request", match=offer["match"], turn=offer["turn"], seat=0, request={"type": "end_turn"})
    bob.expect("refused", reason="not_seated")
    bob.send("remove_player", name="Ada").expect("refused", reason="not_yours")
    ask(ada, {"type": "move", "from_stop": 1, "to_stop": 1, "system_reason": "AliceTime"})
    ada.expect("refused", reason="system_reason")
    assert view_of(bob)["turn"] == offer["turn"]


def test_one_follower_carries_several_players(server, ada):
    ada.send("add_player", name="Twin").send("begin_game").settled()
    assert {each["name"]: each["seat"] for each in ada.heard("seated")} == {"Ada": 0, "Twin": 1}
    ask(ada, {"type": "add_player"}, seat=None).expect("refused", reason="not_seated")
    for truck in ("FordTruck", "GMCTruck"):
        ask(ada, {"type": "add_player", "truck_type": truck})
    assert [truck["truck_type"] for truck in view_of(ada)["trucks"].values()] == ["FordTruck", "GMCTruck"]


def test_players_join_and_leave_in_mid_game(server, ada, bob):
    cy = visit(server, "Cy").send("add_player").settled()
    ask(cy, {"type": "add_player"})
    bob.send("remove_player").settled()
    assert statuses(ada) == {"Ada": "driving", "Bob": "removed", "Cy": "driving"}
    server.director.call("POST", "/people/kick", json={"name": "Cy"})
    assert statuses(ada)["Cy"] == "removed"
    ask(ada, {"type": "remove_player", "reason": "Lunch."})
    assert ada.now("truckin_room")["playing"] is False
    record_of(server, ada.match).verify()


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_stalled_player_holds_the_others_up_only_until_its_deadline(server, ada, bob, hangs_up):
    if hangs_up:
        ada.hang_up()
    server.elapse(4.9)
    assert view_of(bob)["to_move"] == 0
    server.elapse(0.1)
    assert statuses(bob) == {"Ada": "removed", "Bob": "driving"}
    assert bob.now("your_turn")["turn"] == view_of(bob)["turn"]


def test_a_pause_stops_the_clock_and_a_new_game_ends_the_old(server, ada, bob):
    ada.send("pace", paused=True).settled()
    server.elapse(100)
    ada.send("pace", paused=False).settled()
    assert (set(statuses(bob).values()), ada.now("your_turn")["seconds"]) == ({"driving"}, 5)
    old = ada.match
    ada.send("new_game").send("begin_game").settled()
    assert record_of(server, old).outcome.reason == "cancelled"
    assert (bob.settled().match != old, bob.now("truckin_room")["playing"]) == (True, True)


def test_nobody_is_told_the_dice_until_the_end(server, ada, bob):
    followers = [ada, bob, visit(server, mode="events"), visit(server)]
    told = json.dumps([each.unread for each in followers])
    for path in ("world.json", "world.json?at=0", "cash"):
        told += json.dumps(server.director.call("GET", f"/matches/{ada.match}/{path}"))
    ada.send("new_game").settled()
    seed = record_of(server, ada.match).started.seed
    assert seed.bit_length() > 100
    assert str(seed) not in told


def test_play_goes_on_from_a_saved_world(server, ada, bob):
    ask(ada, {"type": "move", "from_stop": 1, "to_stop": 2})
    before = view_of(ada)
    ada.send("new_game", world=server.director.call("GET", f"/matches/{ada.match}/world.json"))
    after = view_of(ada.send("begin_game"))
    assert after["game"]["clock"] == 2
    assert patched({}, after["trucks"]) == patched({}, before["trucks"])


def test_whoever_takes_a_seat_over_is_shown_as_present(server):
    login = server.account("Cy")
    first = visit(server, login=login).send("add_player").send("begin_game").settled()
    second = visit(server, login=login)
    first.expect("notice", reason="taken_over")
    assert [seat["present"] for seat in view_of(second)["seats"]] == [True]


def test_a_game_and_its_late_seat_outlive_a_restart(server, ada):
    bob = begin_with_bob(server, ada.send("new_game", settings={"duration": 20}).settled())
    ada.send("add_player", house="peddler").settled()
    before = view_of(ask(ada, {"type": "end_turn"}))
    server.restart(outage=600)
    ada, bob = (each.again().send("seek", room="yard").send("add_player").settled() for each in (ada, bob))
    assert view_of(bob)["trucks"] == before["trucks"]
    assert (ada.now("truckin_room")["in_charge"], bob.now("truckin_room")["in_charge"]) == (True, False)
    ada.send("pace", seconds=0).send("remove_player")
    bob.send("remove_player").settled()
    record = record_of(server, bob.match)
    assert record.outcome.winner == 2
    record.verify()


def test_both_ways_of_following_agree_with_the_master_after_every_message(server, ada):
    ada.send("new_game", settings={"duration": 60, "bandit_period": 5, "gas_period": 9}).send(
        "pace", seconds=1
    )
    for house in ("tycoon", "peddler", "highroller"):
        ada.send("add_player", house=house)
    ada.send("remove_player").settled()
    followers = [visit(server, mode=mode) for mode in ("events", "views")]
    ada.send("begin_game").settled()
    for second in range(100):
        server.elapse(1)
        if second == 15:
            ada.send("add_player", house="traveler").settled()
        if second == 20:
            followers += [visit(server, mode=mode) for mode in ("events", "views")]
        if second == 30:
            for follower in followers[:2]:
                follower.hang_up()
        if second == 40:
            for gone in followers[:2]:
                heard = [each for each in gone.unread if each.get("events")][-1]["events"][-1]["n"]
                followers.append(gone.again().send("follow", match=gone.match, after=heard))
                followers[-1].settled().unread[:0] = gone.unread

    record = record_of(server, ada.match)
    master, truth, sent = Match(rules_for(record.started), record.started), {}, {}
    for entry in record.log:
        if entry.n > 1:
            master.apply(entry)
        truth[entry.n], sent[entry.n] = fingerprint(master.view()), fingerprint(essentials(master.view()))
    for follower in followers[2:]:
        messages = [
            each for each in follower.settled().unread if each["type"] in ("events", "view", "changes")
        ]
        seen = list((by_events if follower.hello["mode"] == "events" else by_values)(messages))
        assert len(seen) > 30
        assert seen[-1][0] == len(record.log)
        assert [n for n, own in seen if own != truth[n]] == []
        assert all(
            each["fingerprint"] == sent[n]
            for each, (n, _) in zip(messages, seen, strict=True)
            if "fingerprint" in each
        )


def test_whoever_is_out_leaves_the_table_and_can_come_back(server, ada, bob):
    ask(ada, {"type": "remove_player"})
    assert [member["name"] for member in bob.now("truckin_room")["members"]] == ["Bob"]
    ask(ada.send("add_player").settled(), {"type": "add_player"})
    assert statuses(bob) == {"Ada": "removed", "Bob": "driving", "Ada (3)": "driving"}


def test_a_newcomer_gives_nobody_a_fresh_clock(server, ada, bob):
    server.elapse(3)
    cy = visit(server, "Cy").send("add_player").settled()
    ask(cy, {"type": "remove_player"})
    assert ada.now("your_turn")["seconds"] == 2
    ask(ada, {"type": "end_turn"})
    while view_of(bob)["to_move"] == 1:
        ask(bob, {"type": "end_turn"})
    assert ada.now("your_turn")["seconds"] == 5


def test_a_restart_keeps_a_tables_members_pace_and_automatic_settings(server, ada, bob):
    ada.send("remove_player", name="Bob").settled()
    before = ada.now("truckin_room")
    server.restart()
    assert ada.again().send("seek", room="yard").send("add_player").now("truckin_room") == before


def by_events(messages):
    copy = None
    for message in messages:
        for data in message["events"]:
            entry = decode_entry(data, copy.rules.events if copy else {})
            if copy is None:
                copy = Match(rules_for(entry.event), entry.event)
            elif entry.n > len(copy.log):
                copy.apply(entry)
        yield len(copy.log), fingerprint(copy.view())


def by_values(messages):
    heard, view = 0, {}
    for message in messages:
        view = message["view"] if message["type"] == "view" else patched(view, message["changes"])
        assert message.get("after", heard) == heard
        heard = message["events"][-1]["n"] if message["events"] else heard
        yield heard, fingerprint(patched(view, dict.fromkeys(("seats", "seconds_left", "clock_starts_in"))))


def test_a_person_is_advised_on_their_turn_and_a_bot_never(server, ada):
    cy = visit(server, "Cy", kind="person").send("add_player").settled()
    ada.send("begin_game").settled()
    ask(ada, {"type": "add_player"})
    advice = cy.now("advice")
    assert advice["turn"] == cy.now("your_turn")["turn"]
    assert view_of(ask(cy, advice["request"]))["trucks"]["CyTruck"]["truck_type"] == "PeterBiltTruck"
    assert "advice" not in ada.settled().latest
