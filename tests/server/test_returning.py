"""Coming back to a room: after a restart, after it has closed, or under another name."""

import pytest

from tests.security.browsing import browser
from tests.support.faults import install, sql
from tests.support.sockets import Client

BACK = {"game": "classic", "room": "den", "resume": True}


def guest(server, name, login=None):
    return Client(server, login, name=name, guest_key="key", kind="person")


def matches_played(server):
    return sql(server, "SELECT count(*) FROM matches")[0][0]


@pytest.fixture
def pair(server):
    """In mid-game. Ada is to move."""
    return [guest(server, name).send("seek", **BACK).settled() for name in ("Ada", "Bob")]


@pytest.mark.parametrize("gone_by", ["restart", "idleness"])
@pytest.mark.parametrize("opponent", [None, "random"])
def test_a_room_that_is_gone_comes_back_with_its_finished_game(server, gone_by, opponent):
    seek = BACK | {"opponent": opponent}
    players = [
        guest(server, name).send("seek", **seek).settled() for name in ("Ada", "Bob")[: 2 - bool(opponent)]
    ]
    players[0].resign()
    finished = players[0].match
    if gone_by == "restart":
        server.restart()
    else:
        for each in players:
            each.hang_up()
        server.elapse(601)
    players = [each.again().send("seek", **seek).settled() for each in players]
    assert {(each.match, each.outcome()["reason"]) for each in players} == {(finished, "resigned")}
    assert matches_played(server) == 1
    for each in players:
        each.send("seek", room="den").settled()
    assert (players[0].settled().match != finished, players[0].seat) == (True, 1)


def test_so_it_does_when_a_bot_that_wants_a_rematch_is_back_first(server):
    ada = guest(server, "Ada").send("seek", **BACK).settled()
    bot = Client(server, name="Bot", kind="bot").send("seek", room="den").settled()
    ada.resign()
    server.restart()
    bot.again().send("seek", room="den").settled()
    ada = ada.again().send("seek", **BACK).settled()
    assert (matches_played(server), ada.outcome()["reason"]) == (1, "resigned")
    assert ada.send("seek", room="den").now("room")["playing"]


def test_a_finished_game_whose_rules_are_gone_is_shown_but_not_played_again(server):
    install(
        server,
        "mine.py",
        'from crosstable import Game, Position\ngame = Game("mine", Position, rules="Three.")',
    )
    seek = BACK | {"game": "mine", "opponent": "random"}
    ada = guest(server, "Ada").send("seek", **seek)
    ada.resign()
    (server.variations / "mine.py").unlink()
    server.restart()
    ada = ada.again().send("seek", **seek)
    assert ada.outcome()["reason"] == "resigned"
    ada.send("seek", room="den").expect("refused", reason="unknown_game")


@pytest.mark.parametrize("resume", [False, True])
def test_the_code_of_a_closed_room_serves_others_for_another_game(server, pair, resume):
    pair[0].resign()
    server.restart()
    room = guest(server, "Cy").send("seek", game="gravity", room="den", resume=resume).now("room")
    assert (room["game"], len(room["members"])) == ("gravity", 1)


def test_next_weeks_class_finds_the_code_free_for_the_same_game(server, pair):
    pair[0].resign()
    server.restart()
    sql(server, "UPDATE matches SET created_at = created_at - 7 * 86400")
    assert guest(server, "Cy").send("seek", **BACK).now("room")["you"] == 0


def test_a_wish_for_a_rematch_does_not_wait_for_someone_who_has_left(server, pair):
    ada, bob = pair
    ada.resign()
    ada.send("seek", room="den").settled().hang_up()
    bob.send("seek", room="den").settled()
    assert not ada.again().send("seek", **BACK).now("room")["playing"]


def test_a_spectator_who_reloads_still_looks_on_until_they_ask_for_the_free_seat(server, pair):
    cy = guest(server, "Cy").send("seek", **BACK).settled()
    pair[0].resign()
    pair[0].hang_up()
    cy = cy.again().send("seek", **BACK)
    assert (cy.now("room")["you"], cy.outcome()["reason"]) == (None, "resigned")
    assert cy.send("seek", room="den").now("room")["you"] is not None


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("account", ["Ada", "Lovelace"])
def test_a_guest_who_registers_in_mid_game_keeps_their_seat(server, pair, account, restart):
    login = server.account(account)
    if restart:
        server.restart()
    ada = guest(server, "Ada", login).send("seek", **BACK, former_name="Ada")
    ada.move("4")
    assert ada.now("room")["members"][0]["name"] == account


def test_a_former_name_is_worth_nothing_without_its_key(server, pair):
    thief = Client(server, server.account("Ada"), guest_key="guess")
    assert thief.send("seek", **BACK, former_name="Ada").now("room")["you"] is None


def test_a_guest_who_corrects_their_name_keeps_their_one_place(server):
    guest(server, "Aad").send("seek", **BACK).settled().hang_up()
    room = guest(server, "Ada").send("seek", **BACK, former_name="Aad").now("room")
    assert [each["name"] for each in room["members"]] == ["Ada"]


def in_the_yard(server, name="Ada"):
    return guest(server, name).send("seek", game="truckin", room="yard").settled()


def test_a_truckin_room_outlives_a_restart_before_it_begins(server):
    ada = in_the_yard(server).send("new_game", settings={"duration": 77}).send("add_player", house="peddler")
    road = ada.send("pace", seconds=1).now("new_game")
    server.restart()
    with browser(server) as friend:
        assert "Drive a truck" in friend.get("/rooms/yard").text
    assert not guest(server, "Bob").send("seek", room="yard").now("truckin_room")["in_charge"]
    ada = in_the_yard(server)
    room = ada.latest["truckin_room"]
    assert (room["in_charge"], room["pace_seconds"], room["members"][0]["name"]) == (True, 1, "peddler")
    assert ada.latest["new_game"] == road


def test_a_truckin_room_shows_its_finished_game_after_a_restart_and_is_forgotten_once_it_closes(server):
    ada = in_the_yard(server).send("new_game", settings={"duration": 4}).send("pace", seconds=0)
    finished = ada.send("add_player", house="peddler").send("begin_game").settled().match
    server.restart()
    ada = in_the_yard(server)
    assert (ada.match, ada.outcome()["reason"]) == (finished, "cash")
    ada.hang_up()
    server.elapse(601)
    assert sql(server, "SELECT * FROM rooms") == []


@pytest.fixture
def abandoned(server):
    """The id of a long game among house truckers at full speed, which a guest has begun and left."""
    ada = in_the_yard(server).send("new_game", settings={"duration": 20_000}).send("pace", seconds=0)
    ada.send("add_player", house="peddler").send("add_player", house="traveler").send("begin_game")
    match = ada.settled().match
    ada.hang_up()
    return match


@pytest.mark.tuning(burst_cpu_seconds=0.02)
def test_a_guests_house_truckers_go_on_only_as_their_share_of_the_processor_allows(server, abandoned):
    def events():
        return sql(server, "SELECT count(*) FROM match_events")[0][0]

    stopped_at = events()
    # The rest has no fixed length: it grows with the last turn's cost, such as a garbage collection.
    server.elapse(server.hall.services.cpu_shares.rests_until("guests") - server.clock.now() + 1)
    assert stopped_at < events() < 20_000


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.tuning(burst_cpu_seconds=0.02)
def test_barring_guests_ends_their_games(server, abandoned, restart):
    if restart:
        server.restart()
    server.director.call("PATCH", "/policy", json={"guests_allowed": False})
    server.settle()
    assert server.events(abandoned)[-1]["outcome"]["reason"] == "cancelled"


@pytest.mark.tuning(burst_cpu_seconds=0.02)
def test_so_does_kicking_the_creator(server, abandoned):
    in_the_yard(server)
    server.direct("kick", "Ada")
    server.settle()
    assert server.events(abandoned)[-1]["outcome"]["reason"] == "cancelled"


@pytest.mark.parametrize("elsewhere", ["//example.invalid", "/\\example.invalid", "https://example.invalid/"])
def test_logging_in_never_leads_to_another_site(server, elsewhere):
    with browser(server, server.account("Ada")) as ada:
        answer = ada.get("/login", params={"next": elsewhere}, follow_redirects=False)
    assert answer.headers["location"] == "/"
