"""Greetings, heartbeats, bad frames and slow readers."""

import json
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from crosstable import submit_player
from crosstable.protocol import messages
from crosstable.server import connection
from crosstable.server.tuning import Tuning
from tests.support.servers import PATIENCE, eventually
from tests.support.sockets import Client, dial, play, quick_match

FRAMES, QUERIES = Tuning().frames, Tuning().queries
pytestmark = pytest.mark.tuning(frames=FRAMES, queries=QUERIES)


def test_a_wrong_greeting_is_refused_and_the_connection_closed(server):
    for hello, reason in [
        ({"protocol": 2}, "wrong_protocol"),
        ({"type": "seek"}, "no_hello"),
        ({"token": "made-up"}, "bad_token"),
        ({"name": "\x1b[2J"}, "bad_name"),
        ({"name": "teacher"}, "name_taken"),
        ({"name": "Greedy 2", "kind": "person"}, "name_taken"),
    ]:
        client = Client(server, **hello)
        assert (client.greeting["type"], client.greeting["reason"]) == ("refused", reason)
        client.expect_close()
        assert client.socket.close_code == 1000


@pytest.mark.parametrize("lasts", [True, False])
def test_a_welcome_comes_first_though_the_hall_is_held_up_during_the_hello(server, monkeypatch, lasts):
    ada, holder = server.account("Ada"), server.hall.accounts.holder

    async def holder_amid_trouble(*arguments):
        for cause in (None, "A node is silent.", "A node is gone." if lasts else None):
            server.hall.services.watchdog.hold_for(cause)
        return await holder(*arguments)

    monkeypatch.setattr(server.hall.accounts, "holder", holder_amid_trouble)
    client = Client(server, ada)
    assert client.greeting["type"] == "welcome"
    client.round_trip()
    told = [each["message"] for each in client.heard("notice")]
    assert told == (["Play is held up, and the clocks stand. A node is gone."] if lasts else [])


def test_a_guest_bot_may_be_called_what_a_house_bot_is(server):
    assert Client(server, name="Greedy").name == "Greedy (guest)"


def test_a_bad_message_is_explained_and_the_connection_stays(server):
    server.create()
    watcher, guest = Client(server), Client(server, name="Ada")
    guest.socket.send("{")
    assert "not valid JSON" in guest.expect("refused", reason="bad_request")["message"]
    assert "did you mean classic" in guest.send("seek", game="clasic").expect("refused")["message"]
    for client, kind, fields, reason in [
        (watcher, "seek", {}, "no_name"),
        (guest, "enter", {"tournament": "friday"}, "not_logged_in"),
        (guest, "watch", {"tournament": "monday"}, "not_found"),
        (guest, "follow", {"match": "nothing"}, "not_found"),
        (guest, "request", {"match": "nothing", "request": {}}, "game_over"),
        (guest, "seek", {"room": "a/b"}, "bad_room"),
        (guest, "seek", {"opponent": "../bot.py"}, "unknown_player"),
        (guest, "seek", {"game": "../variations/mine.py"}, "unknown_game"),
    ]:
        assert client.send(kind, **fields).expect("refused")["reason"] == reason


def test_a_huge_frame_ends_the_connection(server):
    client = Client(server).send("seek", game="x" * 20_000)
    client.expect_close()
    eventually(lambda: not server.hall.admissions.inside)


def test_a_message_may_come_in_parts_with_a_ping_between(server):
    def parts():
        yield '{"type": "hello", '
        socket.ping()
        yield '"protocol": 1, "name": "Zoë"}'

    with dial(server) as socket:
        socket.send(parts())
        assert json.loads(socket.recv())[0]["name"] == "Zoë"
        assert socket.ping().wait(PATIENCE)


def test_a_message_is_nested_no_deeper_than_the_limit(server):
    client = Client(server)
    for depth, cause in [(200, "not being played"), (202, "recursion limit")]:
        nested = '{"a":' * (depth - 2) + "{}" + "}" * (depth - 2)
        client.socket.send(f'{{"type": "request", "match": "none", "request": {nested}}}')
        assert cause in client.expect("refused")["message"]


@pytest.mark.parametrize("frame", ["heartbeat", "ping"])
def test_a_flood_ends_its_connection_and_no_other(server, frame):
    ada, bob = quick_match(server)
    flood = Client(server)
    with suppress(ConnectionClosed):
        for number in range(FRAMES[0]):
            flood.send(frame) if frame == "heartbeat" else flood.socket.ping(str(number))
    assert "100 messages a second" in flood.expect("notice", reason="too_fast")["message"]
    flood.expect_close()
    play(ada, bob, "04")


def test_a_flood_is_not_parsed_to_its_end(server, monkeypatch):
    frames, receive = [], connection.Connection.receive
    monkeypatch.setattr(connection.Connection, "receive", lambda *each: frames.append(receive(*each)))
    with dial(server) as flood, suppress(OSError):
        flood.socket.sendall(b"\x89\x80\0\0\0\0" * 200_000)  # Empty pings.
        eventually(lambda: flood.close_code)
    assert FRAMES[0] < len(frames) < 4 * FRAMES[0]


def test_queries_past_the_rate_are_refused_until_time_has_passed(server):
    server.create()
    watcher = Client(server)
    for _ in range(QUERIES[0] + 1):
        watcher.send("watch", tournament="friday")
    assert len(watcher.settled().heard("wall", whole=True)) == QUERIES[0]
    watcher.expect("refused", reason="too_fast")
    server.advance(0.1)
    assert not watcher.send("watch", tournament="friday").settled().heard("refused")


@pytest.mark.tuning(characters_in_a_query=5)
def test_a_long_catch_up_counts_as_several_queries(server):
    ada, _ = quick_match(server)
    watcher = Client(server)
    for _ in range(20):
        watcher.send("follow", match=ada.match)
    assert len(watcher.settled().heard("view")) == 2
    assert len(watcher.heard("refused", reason="too_fast")) == 18


@pytest.mark.tuning(frames=(3, 1), queries=(1, 1), heartbeat_seconds=PATIENCE)
def test_a_bot_that_only_answers_is_never_too_fast(server):
    assert len(submit_player("random", server.url, name="Ada", opponent="random", games=8, redial=0)) == 8


def test_another_sites_page_cannot_use_a_login(server):
    with pytest.raises(InvalidStatus, match="403"):
        dial(server, server.director, origin="http://elsewhere.example")
    with dial(server, server.director, origin=server.url) as own:
        own.send('{"type": "hello", "protocol": 1}')
        assert json.loads(own.recv())[0]["name"] == "Teacher"


@pytest.mark.tuning(heartbeat_seconds=0.02)
def test_heartbeats_carry_the_latest_event_number(server):
    ada, bob = quick_match(server)
    play(ada, bob, "04")
    assert bob.expect("heartbeat", matches={bob.match: 3})


@pytest.mark.tuning(heartbeat_seconds=0.02, silent_beats=60)
def test_a_client_that_falls_silent_is_dropped_and_one_that_answers_is_not(server):
    answering = Client(server, name="Ada")
    with dial(server) as silent:
        silent.send('{"type": "hello", "protocol": 1}')
        assert "heartbeat" in [message["type"] for frame in silent for message in json.loads(frame)]
    for _ in range(65):
        answering.expect("heartbeat")
    assert [visitor.name for visitor in server.visitors()] == ["Ada"]


def test_a_reader_that_falls_behind_is_cut_off_and_delays_nobody(server):
    inside, postmaster = server.hall.admissions.inside, server.hall.services.postmaster
    slow = ExitStack().enter_context(dial(server, max_queue=1, max_size=None))
    slow.send('{"type": "hello", "protocol": 1}')
    (nickname,) = eventually(lambda: list(inside))
    ada, bob = quick_match(server)

    async def send_a_megabyte():
        postmaster.forward_to(nickname, messages.Notice("filler", "x" * 2**20))

    for _ in range(8):
        server.run(send_a_megabyte())
    play(ada, bob, "04")
    for _ in range(60):
        server.run(send_a_megabyte())
    eventually(lambda: nickname not in inside)
    with pytest.raises(ConnectionClosed):
        [slow.recv() for _ in range(68)]
    assert len(Client(server).send("follow", match=ada.match).expect("view")["events"]) == 3


def test_closed_connections_and_finished_games_leave_nothing_behind(server):
    postmaster = server.hall.services.postmaster
    ada, bob = quick_match(server)
    ada.resign()
    ada.send("seek", opponent="random").resign()
    ada.hang_up()
    bob.hang_up()
    assert server.call(postmaster.census) == {"door": 1, "lobby": 1, "steward": 1}
