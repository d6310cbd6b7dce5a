"""Games outside tournaments."""

from threading import Event

from crosstable.referee.record import Record
from crosstable.server.rooms.lobby import EMPTY_ROOM_SECONDS
from tests.support.servers import eventually, refused
from tests.support.sockets import FIRST_WINS, Client, in_seat_order, play, quick_match


def in_room(server, name, **seek):
    return Client(server, name=name).send("seek", **{"room": "blue", **seek}).settled()


def test_two_who_ask_for_the_same_game_play_it(server):
    elsewhere = [Client(server, name="Cy").send("seek", game="slide").settled(), in_room(server, "Di")]
    ada, bob = quick_match(server)
    with refused("still_playing"):
        server.events(ada.match)
    play(ada, bob, FIRST_WINS)
    assert bob.outcome().items() >= {"winner": 0, "reason": "line", "line": [0, 1, 2]}.items()
    record = Record.from_events(server.events(ada.match))
    record.verify()
    assert (record.players, record.moves) == (["Ada", "Bob"], list(FIRST_WINS))
    assert [each.settled().heard("seated") for each in elsewhere] == [[], []]


def test_nobody_is_matched_with_someone_who_has_left(server):
    Client(server, name="Gone").send("seek").settled().hang_up()
    ada, _ = quick_match(server)
    assert [seat["name"] for seat in ada.now("view")["view"]["seats"]] == ["Ada", "Bob"]


def test_namesakes_are_two_players(server):
    first, _ = in_seat_order(in_room(server, "Ada"), in_room(server, "Ada"))
    assert [seat["name"] for seat in first.now("view")["view"]["seats"]] == ["Ada", "Ada (2)"]


def test_a_rematch_needs_both_and_swaps_the_sides(server):
    ada, bob = in_room(server, "Ada", game="misere"), in_room(server, "Bob", room=" BLUE ")
    first_match = ada.settled().match
    assert bob.latest["room"]["game"] == "misere"
    bob.resign()
    assert ada.send("seek", room="blue").settled().match == first_match
    bob.send("seek", room="blue").settled()
    assert (bob.seat, ada.settled().seat) == (0, 1)
    assert ada.match == bob.match != first_match


def test_a_third_in_a_room_looks_on_until_a_place_is_free(server):
    ada, bob, cy = (in_room(server, name) for name in ("Ada", "Bob", "Cy"))
    assert (cy.latest["room"]["you"], cy.latest["seated"]["playing"]) == (None, False)
    assert cy.request("resign").expect("refused")["reason"] == "not_seated"
    assert in_room(server, "Di", game="slide").expect("refused")["reason"] == "wrong_game"
    bob.resign()
    assert cy.outcome()["winner"] == 0
    bob.hang_up()
    ada.send("seek", room="blue").settled()
    assert cy.send("seek", room="blue").now("seated")["playing"]


def test_an_empty_room_is_forgotten_in_time(server):
    in_room(server, "Ada", game="slide").hang_up()
    server.elapse(EMPTY_ROOM_SECONDS)
    assert in_room(server, "Bob", game="misere").latest["room"]["game"] == "misere"


def test_a_house_bot_plays_at_once_at_a_pace_that_a_person_can_follow(server):
    ada = Client(server, name="Ada", kind="person").send("seek", opponent="greedy")
    ada.move("0")
    assert ada.latest["view"]["view"]["state"].count("o") == 0
    server.elapse(0.4)
    view = ada.now("view")["view"]
    assert (view["state"].count("o"), [seat["kind"] for seat in view["seats"]]) == (1, ["person", "house"])
    ada.resign()
    assert ada.send("seek", room=ada.latest["room"]["room"]).settled().seat == 1


def test_a_second_connection_takes_the_seat_over_and_loses_nothing(server):
    ada, bob = quick_match(server)
    play(ada, bob, "03")
    server.elapse(2)
    second = ada.again().send("seek", room=ada.latest["room"]["room"], resume=True)
    ada.expect("notice", reason="taken_over")
    ada.expect_close()
    assert second.now("your_turn").items() >= {"turn": 3, "seconds": 3}.items()
    assert [event["n"] for view in second.heard("view") for event in view["events"]] == [1, 2, 3]
    play(second, bob, "142")
    assert bob.outcome()["winner"] == 0


def test_a_stale_repeated_or_early_reply_harms_nobody(server):
    ada, bob = quick_match(server)
    ada.move("4")
    server.elapse(1)
    for client, move, turn, reason in [
        (ada, "4", 1, "stale_turn"),
        (bob, "4", 1, "stale_turn"),
        (bob, "0", None, "stale_turn"),
        (ada, "0", 2, "not_your_turn"),
        (bob, None, 2, "bad_request"),
    ]:
        assert client.request(move, turn).expect("refused", match=ada.match)["reason"] == reason
    view = bob.send("follow", match=bob.match).now("view")["view"]
    assert (view["state"], view["seconds_left"], view["outcome"]) == ("....x....", 4, None)


def test_an_illegal_move_loses_and_both_hear_of_it(server):
    ada, bob = quick_match(server)
    play(ada, bob, "44")
    for client in (ada, bob):
        assert client.outcome().items() >= {"winner": 0, "reason": "illegal_move"}.items()
        assert client.latest["view"]["events"][0]["text"].startswith("Bob made an illegal move")


def test_a_follower_catches_up_from_its_last_event_during_and_after_the_game(server):
    ada, bob = quick_match(server)
    play(ada, bob, "031")
    watcher = Client(server, mode="events").send("follow", match=ada.match, after=2).settled()
    play(bob, ada, "42")
    heard = [event for message in watcher.settled().heard("events") for event in message["events"]]
    assert [event["n"] for event in heard] == [3, 4, 5, 6, 7]
    late = Client(server, mode="events").send("follow", match=ada.match, after=2)
    assert late.expect("events")["events"] == heard


def test_nobody_hears_of_a_move_before_it_is_committed(server):
    ada, bob = quick_match(server)
    database, began, may_end = server.hall.services.database, Event(), Event()

    async def stall_the_disk():
        server.hall.services.spawn(database.write(lambda _: (began.set(), may_end.wait(60))))

    server.run(stall_the_disk())
    began.wait()
    ada.request("4", 1).round_trip()
    watcher = Client(server).send("follow", match=ada.match)
    eventually(lambda: server.call(server.hall.services.postmaster.queues)["table"] == 2)
    for client in (ada, bob):
        client.round_trip()
    assert "x" not in ada.latest["view"]["view"]["state"] + bob.latest["view"]["view"]["state"]
    assert (watcher.heard("view"), bob.heard("your_turn")) == ([], [])
    may_end.set()
    assert {client.now("view")["view"]["state"] for client in (watcher, ada, bob)} == {"....x...."}


def test_a_rooms_game_goes_on_after_a_restart(server):
    ada, bob = quick_match(server)
    play(ada, bob, "03")
    server.restart(outage=3600)
    room = ada.latest["room"]["room"]
    ada, bob = (each.again().send("seek", room=room, resume=True).settled() for each in (ada, bob))
    play(ada, bob, "142")
    assert bob.outcome()["line"] == [0, 1, 2]
