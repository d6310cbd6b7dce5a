"""Greetings, heartbeats, bad frames and slow readers."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from crosstable.protocol import messages
from crosstable.server import connection, letters
from tests.support.servers import eventually
from tests.support.sockets import Client, dial, play, quick_match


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


def test_a_guest_bot_may_be_called_what_a_house_bot_is(server):
    assert Client(server, name="Greedy").name == "Greedy"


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
    eventually(lambda: not server.hall.door.inside)


def test_another_sites_page_cannot_use_a_login(server):
    with pytest.raises(InvalidStatus, match="403"):
        dial(server, server.director, origin="http://elsewhere.example")
    with dial(server, server.director, origin=server.url) as own:
        own.send('{"type": "hello", "protocol": 1}')
        assert json.loads(own.recv())[0]["name"] == "Teacher"


def test_heartbeats_carry_the_latest_event_number(server, monkeypatch):
    monkeypatch.setattr(messages, "HEARTBEAT_SECONDS", 0.02)
    monkeypatch.setattr(connection, "SILENT_BEATS", 10_000)
    ada, bob = quick_match(server)
    play(ada, bob, "04")
    assert bob.expect("heartbeat", matches={bob.match: 3})


def test_a_client_that_falls_silent_is_dropped_and_one_that_answers_is_not(server, monkeypatch):
    monkeypatch.setattr(messages, "HEARTBEAT_SECONDS", 0.02)
    monkeypatch.setattr(connection, "SILENT_BEATS", 60)
    with dial(server) as silent:
        answering = Client(server, name="Ada")
        silent.send('{"type": "hello", "protocol": 1}')
        assert "heartbeat" in [message["type"] for frame in silent for message in json.loads(frame)]
    for _ in range(65):
        answering.expect("heartbeat")
    assert [visitor.name for visitor in server.hall.door.inside.values()] == ["Ada"]


def test_a_reader_that_falls_behind_is_cut_off_and_delays_nobody(server, monkeypatch):
    monkeypatch.setattr(connection, "SILENT_BEATS", 10_000)
    inside, postmaster = server.hall.door.inside, server.hall.services.postmaster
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
    assert list(postmaster._addresses) == [letters.LOBBY]
