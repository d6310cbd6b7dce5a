"""The answers that are really sent are those that /api/openapi.json declares."""

import re

import pytest
import requests
import schemathesis
from schemathesis.specs.openapi import checks

from tests.security.browsing import verdict
from tests.security.scene import lesson
from tests.security.test_permissions import ROUTES, filled
from tests.support.faults import failing_writes
from tests.support.servers import PATIENCE

AS_DECLARED = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def send(server):
    """Makes a request to a route such as "GET /api/games", and checks the answer against the schema."""
    schema = schemathesis.openapi.from_dict(server.director.call("GET", "/openapi.json"))

    def send(route, login, path=None, content=None, **request):
        verb, declared = route.split()
        case = schema[declared][verb].Case(
            path_parameters=dict.fromkeys(re.findall(r"{(\w+)}", declared), "x")
        )
        headers = {"Authorization": f"Bearer {login.token}"} if login else {}
        with requests.Session() as session:
            session.trust_env = False
            url = server.url + (path or declared)
            answer = session.request(verb, url, headers=headers, data=content, timeout=PATIENCE, **request)
        case.validate_response(answer, checks=AS_DECLARED)
        return answer

    return send


def test_every_route_answers_as_declared_and_says_whether_it_needs_a_login(server, send):
    paths = server.director.call("GET", "/openapi.json")["paths"]
    declared = {f"{verb.upper()} {path}": each for path in paths for verb, each in paths[path].items()}
    scene, needing_a_login = lesson(server), set()
    values = {"tournament": "friday", "match": scene.yard.match, "finished": scene.finished, "name": "mine"}
    values |= {"token": scene.player.login.call("GET", "/tokens")[0]["id"], "player": scene.player.name}
    for route, row in ROUTES.items():
        for role in ("guest", "player", "director") if route in declared else ():
            options = {"path": route.split()[1]} | (row[1] if len(row) == 2 else {})
            answer = send(route, scene.logins[role], **filled(options, values | {"role": role[:4]}))
            if answer.status_code == 401 and answer.json()["reason"] == "not_logged_in":
                needing_a_login.add(route)
            if answer.ok and answer.request.body:
                assert "requestBody" in declared[route], route
    assert needing_a_login == {route for route in ROUTES if "security" in declared.get(route, ())}


def test_a_record_and_each_kind_of_error_are_as_declared(server, send, monkeypatch):
    director, finished = server.director, lesson(server).finished
    assert send("GET /api/matches/{match}/record.json", None, f"/api/matches/{finished}/record.json").ok
    answers = [
        send("POST /api/tournaments", director, json={"name": 1}),
        send("GET /api/tournaments", None, params={"name": "\0"}),
        send("POST /api/register", None, json={"name": "x" * 20_000}),
    ]
    with failing_writes(server, "tournaments"):
        answers.append(send("POST /api/tournaments", director, json={"name": "Monday"}))
    monkeypatch.setattr("crosstable.store.tournaments.search", lambda *_: 1 / 0)
    answers.append(send("GET /api/tournaments", None))
    assert [verdict(each) for each in answers] == [
        (422, "bad_request"),
        (422, "bad_request"),
        (413, "too_large"),
        (503, "store_failed"),
        (500, "server_error"),
    ]
