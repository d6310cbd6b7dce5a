"""What is said of an address that is wrong, and of a name that is blank."""

import pytest

from tests.security.browsing import ask, browser
from tests.support.servers import PASSWORD
from tests.support.sockets import Client


def test_a_wrong_method_is_told_all_the_right_ones(server):
    for verb, path, allowed in [
        ("PUT", "/api/tournaments/friday", ["GET", "PATCH"]),
        ("GET", "/api/slips", ["POST"]),
        ("POST", "/static/api.js", ["GET", "HEAD"]),
        ("POST", "/games", ["GET"]),
    ]:
        answer = ask(server, verb, path)
        assert (answer.status_code, answer.headers["Allow"]) == (405, ", ".join(allowed))
        assert f"This address takes {' or '.join(allowed)}, not {verb}." in answer.text


@pytest.mark.parametrize("blank", ["", "   ", "\N{IDEOGRAPHIC SPACE}"])
def test_a_blank_name_is_refused_as_a_name_wherever_it_is_given(server, blank):
    server.create()
    with browser(server, server.director) as client:
        for verb, path, body in [
            ("POST", "/api/tournaments", {"name": blank}),
            ("PATCH", "/api/tournaments/friday", {"name": blank}),
            ("POST", "/api/register", {"name": blank, "password": PASSWORD}),
            ("PUT", f"/api/games/{blank}", {"toml": "k = 2"}),
            ("DELETE", "/api/games/", None),
        ]:
            answer = client.request(verb, path, json=body, follow_redirects=True)
            assert answer.is_client_error
            assert " name " in answer.json()["message"], (verb, path)
    assert "code is 1 to 40" in ask(server, "GET", "/rooms/%20%20").text
    Client(server, name="Ada").send("seek", room="  ").expect("refused", reason="bad_room")


@pytest.mark.parametrize(("verb", "path"), [("GET", "/nowhere"), ("GET", "/static/x"), ("POST", "/games")])
def test_the_page_for_a_wrong_address_knows_who_is_logged_in(server, verb, path):
    pages = [ask(server, verb, path, login).text for login in (None, server.director)]
    assert [("Log in" in page, "Teacher" in page) for page in pages] == [(True, False), (False, True)]


def test_a_link_into_the_api_fails_as_a_page_and_a_programs_call_as_json(server):
    def answer(accept):
        return ask(server, "GET", "/api/tournaments/none/results.json", headers={"Accept": accept})

    assert "<h1>Not found</h1>" in answer("text/html,application/xhtml+xml,*/*;q=0.8").text
    assert answer("text/html, image/gif, */*; q=.2").json()["reason"] == "not_found"
