"""What one student can ask of the server is bounded, and the bound leaves the others alone."""

import asyncio
import io
import json
import socket
import threading
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from crosstable.client.venues import RoomVenue
from crosstable.protocol.messages import Refused
from crosstable.server.api.access import MAX_NESTING
from crosstable.server.guards import MAX_BODY_BYTES, MAX_DIRECTORS_BODY_BYTES, Guards
from crosstable.server.letters import Visitor
from crosstable.server.limits.cost_limiter import MAX_DEBT_SECONDS
from crosstable.server.limits.slow_work import WaitingLine
from crosstable.server.limits.throttles import LocalThrottles
from crosstable.server.rooms.lobby import EMPTY_ROOM_SECONDS
from crosstable.server.rooms.quotas import GUESTS_ORDERS, HOUSE_ROOMS, ORDERS, ROOMS, TRUCKIN_ROOMS
from tests.security.browsing import HOME, ask, browser, use_up, verdict
from tests.support.bots import Submitted
from tests.support.servers import PATIENCE, eventually, refused
from tests.support.sockets import Client, started


def test_only_a_director_can_send_a_large_body(server):
    def statuses(login, size):
        body = json.dumps({"name": "Nobody", "password": ""}).ljust(size).encode()
        with browser(server, login, **{"Content-Type": "application/json"}) as client:
            return {client.post("/api/login", content=each).status_code for each in (body, iter([body]))}

    kicked = server.account("Head")
    server.direct("appoint", "Head")
    server.direct("kick", "Head")
    for login in (None, server.account("Ada"), kicked):
        assert (statuses(login, MAX_BODY_BYTES), statuses(login, MAX_BODY_BYTES + 1)) == ({401}, {413})
    assert statuses(server.director, MAX_DIRECTORS_BODY_BYTES) == {401}
    assert statuses(server.director, MAX_DIRECTORS_BODY_BYTES + 1) == {413}


def test_what_could_not_be_stored_is_refused(server):
    with browser(server, server.director, **{"Content-Type": "application/json"}) as client:
        for value, cause in [
            ("[" * MAX_NESTING + "]" * MAX_NESTING, "nested"),
            ("[" * 500 + "]" * 500, "nested"),
            ("[" * 100_000, "parsing"),
            ("1" * 5000, "parsing"),
            (r'"\u0000"', "NUL"),
            (r'{"\u0000": 1}', "NUL"),
            ("1e999", "finite"),
        ]:
            answer = client.post("/api/tournaments", content=f'{{"name": "A", "settings": {{"x": {value}}}}}')
            assert (answer.json()["reason"], cause in answer.json()["message"]) == ("bad_request", True)
        for path in ("/api/matches/a%00/review", "/players/%00", "/console/class-list?tournament=%00"):
            assert verdict(client.get(path)) == (422, "bad_request")
    visitor = Client(server, server.director)
    for kind, field in (
        ("follow", "match"),
        *((each, "tournament") for each in ("watch", "enter", "attend")),
    ):
        assert "NUL" in visitor.send(kind, **{field: "\0"}).expect("refused")["message"]


def zipped(size, declared=None):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", b" " * size)
        archive.filelist[0].file_size = declared or size
    return data.getvalue()


def test_uploads_are_bounded(server):
    for content, cause in [
        (zipped(17 * 2**20), "unzips to more than"),
        (zipped(17 * 2**20, declared=100), "damaged"),
        (b"Ada\n" * 5001, "5,000 lines"),
        (b"x" * (2 * 2**20 + 1), "2 MiB"),
    ]:
        with refused("bad_request", cause):
            server.director.call("POST", "/class-list", content=content)
    for toml, cause in [
        ("#" * 70_000, "64 KiB"),
        ("size = [32, 32]", "512 cells"),
        ("blocked = " + "[" * 5000, "nested"),
        (r'title = "\u0000"', "NUL"),
    ]:
        for verb, path in (("POST", "/drafts"), ("PUT", "/games/mine")):
            with refused("bad_request", cause):
                server.director.call(verb, path, json={"toml": toml})


def keep_busy(server, asker, seconds):
    async def take_long():
        async with server.hall.cost_limiter.turn(asker):
            server.clock.advance(seconds)

    server.run(take_long())


def test_costly_answers_are_cost_limited_by_account_or_else_by_address(server):
    ada, bob = started(server)
    ada.resign()
    match, tournament = f"/matches/{ada.match}", "/tournaments/friday"
    paths = [
        *(
            "/games",
            "/api/games",
            "/players/Teacher",
            f"{tournament}/crosstable",
            match,
            f"{match}/replay.html",
        ),
        *(f"/api{match}/{each}" for each in ("record.json", "review", "world.json", "cash")),
        *(f"/api{tournament}/results.{each}" for each in ("json", "trf")),
    ]
    keep_busy(server, Visitor("", address=HOME.address), MAX_DEBT_SECONDS + 20)
    keep_busy(server, Visitor("", "account:2"), 5)
    with browser(server) as stranger:
        answers = [stranger.get(path) for path in paths]
    assert {(each.status_code, each.headers.get("retry-after")) for each in answers} == {(429, "15")}
    Client(server).send("follow", match=ada.match).expect("refused", reason="too_often")
    statuses = sorted(ask(server, "GET", match, each.login).status_code for each in (ada, bob))
    assert statuses == [200, 429]
    server.advance(15)
    assert ask(server, "GET", match).status_code == 200


def test_a_director_is_never_refused_a_costly_answer(server):
    keep_busy(server, Visitor("", "account:1"), 10 * MAX_DEBT_SECONDS)
    assert [ask(server, "GET", "/games", server.director).status_code for _ in range(3)] == [200] * 3


def test_a_line_serves_the_lowest_rank_first_and_forgets_who_leaves():
    async def served():
        line, order = WaitingLine("asking", 3), []

        async def wait(rank):
            async with line.turn(rank):
                order.append(rank)

        async with line.turn(0):
            tasks = [asyncio.create_task(wait(rank)) for rank in (5, 9, 2, 1)]
            await asyncio.sleep(0)
            tasks[2].cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        await wait(7)
        return order, outcomes[1].reason

    assert asyncio.run(served()) == ([1, 5, 7], "busy")


def test_a_flood_of_requests_is_let_in_one_for_each_pass_of_the_event_loop_and_slower_during_a_commit(server):
    async def let_in_at():
        passes, moments = 0, []

        async def app(scope, receive, send):
            moments.append(passes)

        guards = Guards(app, server.hall)
        scope = {"type": "http", "method": "GET", "path": "/", "query_string": b""}
        flood = asyncio.gather(*(guards(scope, None, None) for _ in range(50)))
        while not flood.done():
            passes += 1
            await asyncio.sleep(0)
        return moments

    async def during_a_commit():
        released = threading.Event()
        commit = server.hall.services.database.write_in_bulk(lambda *_: [released.wait()], None)
        try:
            return await let_in_at()
        finally:
            released.set()
            await commit

    server.settle()
    moments = server.run(let_in_at())
    assert len(set(moments)) == 50
    assert server.run(during_a_commit())[-1] > moments[-1]


def test_debts_that_are_paid_are_forgotten():
    async def remembered():
        throttles = LocalThrottles()
        await throttles.charge("long", 10**6, 0, 0)
        for now in range(10_000):
            await throttles.charge(str(now), 1, 0, now)
        return len(throttles.debts), await throttles.charge("long", 0, 0, 10_000)

    count, debt = asyncio.run(remembered())
    assert (count < 2000, debt) == (True, 990_000)


def seek(server, login=None, name=None, **wish):
    return Client(server, login, name=name).send("seek", **wish).settled()


@pytest.mark.parametrize(
    ("quota", "wish"),
    [(ROOMS, {}), (HOUSE_ROOMS, {"opponent": "random"}), (TRUCKIN_ROOMS, {"game": "truckin"})],
)
def test_one_player_keeps_only_so_many_rooms(server, quota, wish):
    eve = server.account("Eve")
    kept = [seek(server, eve, room=f"room {n}", **wish) for n in range(quota.for_a_player)]
    assert [each for each in kept if each.heard("refused")] == []
    seek(server, eve, room="more", **wish).expect("refused", reason="too_many")
    assert not seek(server, server.account("Ada"), room="more", **wish).heard("refused")


def test_a_game_that_was_walked_out_of_counts_until_it_ends(server):
    eve = Client(server, name="Eve")
    for _ in range(HOUSE_ROOMS.for_a_player + 1):
        eve.send("seek", opponent="random")
    eve.expect("refused", reason="too_many")
    server.elapse(5)
    assert not eve.send("seek", opponent="random").settled().heard("refused")


def test_an_idle_room_counts_again_when_it_is_returned_to(server):
    eve = server.account("Eve")
    seek(server, eve, game="truckin", room="left").hang_up()
    assert not any(
        seek(server, eve, game="truckin").heard("refused") for _ in range(TRUCKIN_ROOMS.for_a_player)
    )
    seek(server, eve, room="left").expect("refused", reason="too_many")


@pytest.mark.slow
def test_guests_share_their_addresss_rooms_and_the_hall_makes_way_for_a_director(server):
    def room(login=None, name=None):
        return seek(server, login, name, game="truckin")

    first, *_ = [room(name=f"Guest {n}") for n in range(TRUCKIN_ROOMS.for_an_address)]
    room(name="Gus").expect("refused", reason="too_many")
    for n in range(TRUCKIN_ROOMS.for_an_address, TRUCKIN_ROOMS.for_the_hall):
        assert not room(server.account(f"Student {n}")).heard("refused")
    late = room(server.account("Bob"))
    late.expect("refused", reason="hall_full")
    first.hang_up()
    assert not late.send("seek", game="truckin").settled().heard("refused")
    assert not room(server.director).heard("refused")
    assert len(server.director.call("GET", "/truckin/rooms")) == TRUCKIN_ROOMS.for_the_hall + 1


def test_a_game_of_truckin_that_nobody_attends_is_cancelled_in_time(server):
    eve = seek(server, name="Eve", game="truckin")
    eve.send("add_player", house="peddler").send("begin_game").send("pace", paused=True).settled().hang_up()
    server.elapse(EMPTY_ROOM_SECONDS)
    assert server.events(eve.match)[-1]["outcome"]["reason"] == "cancelled"
    assert server.director.call("GET", "/truckin/rooms") == []


def test_long_games_of_truckin_cannot_be_begun_one_after_another(server):
    eve = seek(server, name="Eve", game="truckin").send("add_player")
    for _ in range(2):
        assert not eve.settled().heard("refused")
        eve.send("new_game", settings={"duration": 20_000}).send("begin_game")
    eve.send("new_game").expect("refused", reason="too_often")
    server.elapse(120)
    assert not eve.send("new_game").settled().heard("refused")


def test_orders_are_limited_by_player_and_for_guests_by_address(server):
    ada = server.account("Ada")
    use_up(server, GUESTS_ORDERS, HOME.address)
    assert (
        "guests at your address" in seek(server, name="Eve").expect("refused", reason="too_often")["message"]
    )
    assert not seek(server, ada).heard("refused")
    for identity in ("account:1", "account:2"):
        use_up(server, ORDERS, identity)
    seek(server, ada).expect("refused", reason="too_often")
    assert not seek(server, server.director).heard("refused")


@pytest.mark.tuning(guests_at_an_address=2)
def test_an_address_has_only_so_many_guests_but_any_number_of_accounts(server):
    greetings = [Client(server, name=name).greeting.get("reason") for name in ("Eve", "Fay", "Gus")]
    assert greetings == [None, None, "too_many"]
    assert Client(server, server.account("Ada")).name == "Ada"


def test_a_series_of_games_waits_when_it_has_asked_for_too_many(server, monkeypatch):
    use_up(server, GUESTS_ORDERS, HOME.address)
    refusals, receive = [], RoomVenue.receive

    def overhear(venue, message):
        refusals.extend([message] * isinstance(message, Refused))
        return receive(venue, message)

    monkeypatch.setattr(RoomVenue, "receive", overhear)
    visit = Submitted("random", server, opponent="random", games=2)
    eventually(lambda: refusals)
    server.elapse(60)
    assert len(visit.result(PATIENCE)) == 2


def test_a_body_in_endless_small_pieces_is_cut_off_though_it_has_been_answered(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(b"POST /health HTTP/1.1\r\nHost: hall\r\nTransfer-Encoding: chunked\r\n\r\n")
        assert b" 405 " in line.recv(4096)
        with pytest.raises(ConnectionError):
            line.sendall(b"1\r\na\r\n" * 4_000_000)
