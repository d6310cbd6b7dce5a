"""A page of another site can neither act with a visitor's login nor run anything in the hall's pages."""

import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import InvalidStatus

from crosstable.server.guards import comes_from_elsewhere
from tests.security.browsing import ask, browser, log_in, slip_of, verdict
from tests.support.sockets import dial, quick_match

ORIGINS = ["http://elsewhere.example", "null", "", "http://127.0.0.1", "http://127.0.0.1:{port}.example"]


def test_nothing_is_changed_from_another_origin(server):
    foreign = [{"Origin": each.format(port=server.port)} for each in ORIGINS]
    foreign += [{"Referer": f"http://elsewhere.example/{server.url}"}, {"Sec-Fetch-Site": "same-site"}]
    with browser(server, server.director) as client:
        for headers in foreign:
            for verb, path in (("POST", "/api/logout"), ("POST", "/api/login"), ("DELETE", "/api/games/x")):
                assert verdict(client.request(verb, path, headers=headers)) == (403, "foreign_origin")
        assert client.post("/api/tokens", json={}, headers={"Origin": server.url}).status_code == 200
        assert "access-control-allow-origin" not in client.get("/api/account", headers=foreign[0]).headers


def test_no_websocket_opens_from_another_origin(server):
    for origin in ORIGINS:
        with pytest.raises(InvalidStatus, match="403"):
            dial(server, server.director, origin=origin.format(port=server.port))
    with dial(server, server.director, origin=server.url) as socket:
        assert socket.response.status_code == 101


@pytest.mark.parametrize(
    ("origin", "foreign"), [("https://hall.example", False), ("http://hall.example", True)]
)
def test_a_plain_page_is_foreign_to_a_hall_with_tls(origin, foreign):
    scope = {"type": "websocket", "scheme": "wss", "headers": [(b"origin", origin.encode())]}
    assert comes_from_elsewhere(HTTPConnection(scope), "https://hall.example") is foreign


def test_a_slip_logs_in_nobody_who_was_sent_to_it_or_who_is_someone_else(server):
    ada, eve = server.account("Ada"), server.account("Eve")
    link = f"/slip/{slip_of(server, 'Eve')}"
    for login, headers, status in [
        (None, {"Referer": "http://elsewhere.example/"}, 403),
        (None, {"Sec-Fetch-Site": "cross-site"}, 403),
        (ada, {}, 409),
        (None, {"Sec-Fetch-Site": "none"}, 303),
        (eve, {}, 303),
    ]:
        answer = ask(server, "GET", link, login, headers=headers)
        assert (answer.status_code, "set-cookie" in answer.headers) == (status, status == 303)


def test_cookies_are_hidden_from_scripts_and_other_sites_and_go_at_logout(server):
    with browser(server) as client:
        cookies = log_in(client, "Teacher").headers.get_list("set-cookie")
        assert [("HttpOnly" in each, "SameSite=lax" in each) for each in cookies] == [(True, True)] * 2
        client.post("/api/logout")
        assert list(client.cookies) == [f"crosstable-{server.port}-known"]
        assert client.get("/api/account").status_code == 401


def test_every_kind_of_answer_has_the_strict_policy(server):
    ada, _ = quick_match(server)
    ada.resign()
    paths = ["/", "/nothing", "/%00", "/api/policy", "/static/api.js", f"/matches/{ada.match}/replay.html"]
    with browser(server) as client:
        answers = [*map(client.get, paths), client.post("/api/logout", headers={"Origin": "null"})]
    for answer in answers:
        policy = answer.headers["content-security-policy"]
        assert all(f"{each} 'none'" in policy for each in ("frame-ancestors", "base-uri", "object-src"))
        assert policy.startswith(("default-src 'self';", "default-src 'none';"))
        assert "unsafe" not in policy
        assert answer.headers["x-content-type-options"] == "nosniff"
