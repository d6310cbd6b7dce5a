"""The limits on connections, and on the time and size of a request."""

import asyncio
import json
from contextlib import ExitStack
from socket import MSG_PEEK, SO_SNDBUF, SOL_SOCKET

import pytest
from websockets.exceptions import ConnectionClosedError

from crosstable.client.api import Api
from crosstable.client.link import Link, ServerGoneError
from crosstable.client.tls import trust_for
from crosstable.protocol.messages import Hello, Notice
from crosstable.server import letters
from crosstable.server.kit import WHEEL_NAME
from crosstable.server.network.acceptor import MAX_BEING_TOLD
from crosstable.server.network.socket_limits import MAX_HEAD_BYTES, SocketLimits
from tests.support import servers
from tests.support.clock import ManualClock
from tests.support.network import HEALTH, ask, linux_only, plug, until_closed
from tests.support.servers import PATIENCE, LocalServer, eventually, new_token, refused
from tests.support.sockets import dial

ROOM, NEXT_DOOR = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def keep():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def deadlines():
    """The clock of the sockets' deadlines, so that a slow test misses none."""
    return ManualClock()


@pytest.fixture
def limited(tmp_path, deadlines, keep):
    def start(tls=False, **limits):
        server = keep(LocalServer(tmp_path, tls=tls))
        server.token = new_token(server.account("Ada"))
        server.options["limits"] = SocketLimits(**limits, clock=deadlines)
        server.restart()
        return server

    return start


def websocket(server, source, **hello):
    socket = ExitStack().enter_context(dial(server, sock=plug(server, source)))
    socket.send(json.dumps({"type": "hello", "protocol": 1, **hello}))
    assert "welcome" in socket.recv(PATIENCE)
    return socket


@linux_only
def test_an_address_is_held_to_its_share_until_it_closes_a_connection(limited, keep):
    server = limited(connections_per_address=2)
    players = [keep(websocket(server, ROOM, token=server.token)) for _ in range(2)]
    status, answer = ask(keep(plug(server, ROOM)))
    assert (status, answer["reason"]) == (503, "busy")
    assert "from your address" in answer["message"]
    assert ask(keep(plug(server, NEXT_DOOR)))[0] == 200
    own_machine = [keep(plug(server)) for _ in range(4)]
    assert [ask(each)[0] for each in own_machine] == [200] * 4
    players[0].close()
    eventually(lambda: ask(keep(plug(server, ROOM)))[0] == 200)


@linux_only
def test_whoever_fills_a_rooms_places_with_idle_connections_keeps_nobody_out(limited, keep):
    server = limited(connections_per_address=4)
    player = keep(websocket(server, ROOM, token=server.token))
    idle = [keep(plug(server, ROOM)) for _ in range(10)]
    assert ask(keep(plug(server, ROOM)))[0] == 200
    assert [until_closed(each) for each in idle[:8]] == [b""] * 8
    assert ask(idle[-1])[0] == 200
    assert player.ping().wait(PATIENCE)


@linux_only
@pytest.mark.parametrize("has_account", [False, True])
def test_whoever_fills_a_rooms_places_with_websockets_loses_the_newest(limited, keep, has_account):
    server = limited(connections_per_address=6, kept_per_holder=2)
    wall = keep(websocket(server, ROOM))
    hello = {"token": server.token} if has_account else {}
    hoard = [keep(websocket(server, ROOM, **hello)) for _ in range(8)]
    classmates = [
        keep(websocket(server, ROOM, token=new_token(server.account(name)))) for name in ("Bo", "Cy")
    ]
    assert all(socket.ping().wait(PATIENCE) for socket in (wall, *hoard[:3], *classmates))
    for socket in hoard[3:]:
        with pytest.raises(ConnectionClosedError):
            list(socket)


@pytest.mark.parametrize(("tls", "plain_asyncio"), [(False, False), (True, False), (True, True)])
def test_a_full_server_tells_clients_so_and_counts_right(limited, monkeypatch, tls, plain_asyncio):
    if plain_asyncio:  # As on Windows, which has no uvloop.
        monkeypatch.setattr(servers, "run", asyncio.run)
    server = limited(tls, connections=2)
    links = [Link(server.url, Hello(1, server.token)) for _ in range(2)]
    with pytest.raises(ServerGoneError, match="as many connections as it can take"):
        Link(server.url, Hello(1))
    with refused("busy"):
        Api(server.url).call("GET", "/games")
    for link in links:
        link.close()
    eventually(lambda: not server.acceptor.shares)
    assert Api(server.url).call("GET", "/games")


def test_only_so_many_wait_to_be_told_that_the_server_is_full(limited, keep):
    server = limited(connections=1)
    keep(websocket(server, "127.0.0.1", token=server.token))
    lines = [keep(plug(server)) for _ in range(MAX_BEING_TOLD + 1)]
    assert until_closed(lines[-1]) == b""
    assert ask(lines[0])[0] == 503


HALF_A_LOGIN = b"POST /api/login HTTP/1.1\r\nHost: hall\r\nContent-Length: 99\r\n\r\n{"


def test_a_request_that_never_ends_is_cut_off_but_a_websocket_is_not(limited, deadlines, keep):
    server = limited(head_seconds=1, body_seconds=1, answer_seconds=1)
    player = keep(websocket(server, "127.0.0.1"))
    beginnings = (b"", HEALTH[:20], HALF_A_LOGIN, HEALTH + HEALTH[:20], HEALTH)
    lines = [keep(plug(server)) for _ in beginnings]
    for line, beginning in zip(lines, beginnings, strict=True):
        line.sendall(beginning)
    assert all(line.recv(1, MSG_PEEK) for line in lines[3:])
    server.call(deadlines.advance, 1)
    assert [until_closed(line).count(b"200 OK") for line in lines] == [0, 0, 0, 1, 1]
    assert player.ping().wait(PATIENCE)
    assert (len(server.acceptor.shares), server.acceptor.refusals["deadline"]) == (1, 5)


def test_a_tls_handshake_that_never_ends_is_cut_off(limited, deadlines, keep):
    server = limited(tls=True, head_seconds=1)
    silent, halting, greeted = (keep(plug(server)) for _ in range(3))
    halting.sendall(b"\x16\x03\x01")
    greeted = keep(trust_for(server.url).wrap_socket(greeted))
    eventually(lambda: any(each.transport for each in server.call(lambda: [*server.acceptor.shares.all()])))
    server.call(deadlines.advance, 1)
    assert [until_closed(line) for line in (silent, halting, greeted)] == [b""] * 3
    assert (len(server.acceptor.shares), server.acceptor.refusals["deadline"]) == (0, 3)


def test_headers_and_pipelines_are_bounded(server, keep):
    def padded(size):
        return HEALTH[:-2] + b"Padding: " + b"x" * size

    line = keep(plug(server))
    assert [ask(line, padded(MAX_HEAD_BYTES - 100) + b"\r\n\r\n")[0] for _ in range(3)] == [200] * 3
    for request in (padded(MAX_HEAD_BYTES) + b"\r\n\r\n", padded(MAX_HEAD_BYTES)):
        status, answer = ask(keep(plug(server)), request)
        assert (status, answer["reason"]) == (431, "too_large")
    assert ask(keep(plug(server)), HEALTH * 100)[0] == 400
    assert ask(keep(plug(server)), b"good morning\r\n\r\n")[1]["reason"] == "bad_request"


@pytest.mark.parametrize("size", [0, 60, 2**16])
def test_a_websocket_carries_texts_of_any_length(server, keep, size):
    socket, notice = keep(websocket(server, "127.0.0.1")), Notice("filler", "é" * size)

    async def tell():
        server.hall.services.postmaster.forward_to_all(letters.CONNECTIONS, notice)

    server.run(tell())
    told = (message for frame in socket for message in json.loads(frame) if message["type"] == "notice")
    assert next(told)["message"] == notice.message


UPGRADE = (
    b" HTTP/1.1\r\nHost: hall\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.mark.parametrize(
    ("handshake", "status"),
    [
        (b"GET /static/dom.js" + UPGRADE, 403),
        (b"GET /ws" + UPGRADE.replace(b": 13", b": 8"), 400),
        (b"GET /ws" + UPGRADE.replace(b"Host: hall", b"Padding: " + b"x" * 10_000), 400),
    ],
    ids=["path", "version", "long line"],
)
def test_a_handshake_that_is_wrong_is_refused_and_closed(server, keep, handshake, status):
    line = keep(plug(server))
    line.sendall(handshake)
    assert int(until_closed(line).split()[1]) == status


@linux_only
@pytest.mark.parametrize("stalled", [False, True])
def test_a_connection_that_is_still_being_answered_gets_no_websocket(server, keep, stalled):
    line, shares = keep(plug(server, ROOM)), server.acceptor.shares
    (tracked,) = eventually(
        lambda: [
            each for each in server.call(lambda: [*shares.all()]) if each.address == ROOM and each.transport
        ]
    )
    tracked.setsockopt(SOL_SOCKET, SO_SNDBUF, 1)
    download, upgrade = HEALTH.replace(b"/health", f"/kit/{WHEEL_NAME}".encode()), b"GET /ws" + UPGRADE
    if stalled:
        line.sendall(download)
        eventually(lambda: tracked.transport.get_write_buffer_size() > 2**16)
    line.sendall(upgrade if stalled else download + upgrade)
    eventually(lambda: tracked not in shares)


def test_a_request_that_offers_http_2_is_answered_in_http_1(server, keep):
    line = keep(plug(server))
    offer = HEALTH[:-2] + b"Connection: Upgrade\r\nUpgrade: h2c\r\n\r\n"
    assert [ask(line, offer)[0] for _ in range(20)] == [200] * 20
