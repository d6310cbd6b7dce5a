"""A hall behind nginx, and forwarded headers from those who are no proxy."""

import json
import socket
import ssl
from contextlib import nullcontext
from ipaddress import ip_network

import httpx2
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from crosstable import submit_player
from crosstable.client.address import socket_url
from crosstable.server.network import certificates
from tests.support.network import ask, linux_only, plug
from tests.support.nginx import nginx
from tests.support.ports import free_port
from tests.support.servers import PASSWORD, PATIENCE, LocalServer, new_token

pytestmark = linux_only

LOGIN = {"name": "Teacher", "password": PASSWORD}
WRONG_LOGIN = {"name": "Teacher", "password": "a wrong password"}
FORGED = {"X-Forwarded-For": "127.9.9.9", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("proxied"), free_port()
    options = {"public_url": f"https://localhost:{port}", "proxies": [ip_network("127.0.0.1")]}
    with LocalServer(folder, **options) as server, nginx(folder, port, server) as certificate:
        server.trust = ssl.create_default_context(cafile=certificate)
        server.pinned = (
            f"{server.public_url}#{certificates.load(certificate, folder / 'hall.key').fingerprint}"
        )
        yield server


def client(url, source, **options):
    transport = httpx2.HTTPTransport(local_address=source, **options)
    return httpx2.Client(
        base_url=url.replace("localhost", "127.0.0.1"), transport=transport, trust_env=False, timeout=PATIENCE
    )


def test_through_nginx_the_hall_knows_the_visitor_and_the_scheme(proxied, caplog):
    with client(proxied.public_url, "127.0.0.5", verify=proxied.trust) as visitor:
        assert visitor.post("/api/login", json=WRONG_LOGIN, headers=FORGED).status_code == 401
        assert "A login failed: POST /api/login from 127.0.0.5," in caplog.text
        assert visitor.get("/metrics").status_code == 403
        foreign = visitor.post("/api/login", json=LOGIN, headers={"Origin": "https://elsewhere.example"})
        assert foreign.json()["reason"] == "foreign_origin"
        login = visitor.post("/api/login", json=LOGIN, headers={"Origin": proxied.public_url})
        assert "; Secure" in login.headers["set-cookie"]
        account = visitor.get("/account").text
        assert f"--server {proxied.public_url} " in account
        assert "not encrypted" not in account
        assert visitor.get("/games/").headers["location"] == f"{visitor.base_url}/games"
        upload = visitor.post("/api/class-list", content=b"x" * 2**23)
        assert (upload.status_code, upload.json()["reason"]) == (413, "too_large")


def test_nginx_leaves_the_limits_on_uploads_to_the_hall(proxied):
    head = f"POST /api/login HTTP/1.1\r\nHost: hall\r\nContent-Length: {200 * 2**20}\r\n\r\n"
    line = socket.create_connection(("127.0.0.1", httpx2.URL(proxied.public_url).port), PATIENCE)
    with proxied.trust.wrap_socket(line, server_hostname="localhost") as line:
        status, answer = ask(line, head.encode() + b"{")
    assert (status, "at most 16 KiB" in answer["message"]) == (413, True)


@pytest.mark.parametrize("is_proxy", [True, False])
def test_a_websockets_address_and_scheme_are_believed_only_from_a_proxy(proxied, is_proxy):
    def dialled(**options):
        line = plug(proxied, "127.0.0.1" if is_proxy else "127.0.0.6")
        return connect(socket_url(proxied.url), sock=line, additional_headers=FORGED, **options)

    with dialled() as guest:
        guest.send(json.dumps({"type": "hello", "protocol": 1, "name": f"Guest {is_proxy}"}))
        assert "welcome" in guest.recv(PATIENCE)
        addresses = {each.name: each.address for each in proxied.visitors()}
        assert addresses[f"Guest {is_proxy}"] == ("127.9.9.9" if is_proxy else "127.0.0.6")
    # A page that came over plain HTTP may not open a WebSocket that is encrypted.
    with (
        pytest.raises(InvalidStatus, match="403") if is_proxy else nullcontext(),
        dialled(origin=proxied.url),
    ):
        pass


def test_bots_and_pages_play_through_nginx(proxied):
    token = new_token(proxied.account("Ada"))
    (record,) = submit_player("random", proxied.pinned, token=token, opponent="random")
    assert record.outcome
    address, options = f"{proxied.public_url.replace('http', 'ws')}/ws", {"ssl": proxied.trust, "proxy": None}
    with connect(address, origin=proxied.public_url, **options) as page:
        page.send('{"type": "hello", "protocol": 1}')
        assert "welcome" in page.recv()
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(address, origin="https://elsewhere.example", **options),
    ):
        pass


def test_forwarded_headers_of_anyone_else_are_not_believed(proxied, server, caplog):
    for url, source in ((proxied.url, "127.0.0.6"), (server.url, "127.0.0.1")):
        with client(url, source) as visitor:
            visitor.post("/api/login", json=WRONG_LOGIN, headers=FORGED)
            assert f"from {source}," in caplog.messages[-1]
            assert (
                "Secure" not in visitor.post("/api/login", json=LOGIN, headers=FORGED).headers["set-cookie"]
            )
