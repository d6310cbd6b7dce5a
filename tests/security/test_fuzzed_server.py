"""Whatever is sent, the server answers, logs no failure and goes on."""

import json
import logging
from itertools import count

import pytest
import schemathesis
from hypothesis import given
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

from crosstable import LocalMatch
from crosstable.games.truckin import saves
from crosstable.games.truckin.settings import Settings as RoadSettings
from crosstable.protocol.messages import FROM_CLIENT
from crosstable.server.limits.throttles import LocalThrottles
from crosstable.tournaments.settings import Settings
from crosstable.truckin import Truckin
from tests.security.browsing import browser
from tests.security.fuzzing import spoilt, trying
from tests.security.scene import lesson
from tests.security.test_permissions import ROUTES, filled
from tests.server.test_openapi import AS_DECLARED
from tests.support.servers import PATIENCE
from tests.support.sockets import Client

pytestmark = pytest.mark.slow

# The first two would end the login under test. The others take as long as they are asked to.
NOT_AS_DIRECTOR = ("/api/logout", "/api/account/password", "/api/games/{name}/analysis", "/api/inventions")


@pytest.fixture
def scene(server, monkeypatch):
    """Every debt is paid at once, so that what is sent gets past the throttles."""
    charge, years = LocalThrottles.charge, count(step=10**8)
    monkeypatch.setattr(LocalThrottles, "charge", lambda *arguments: charge(*arguments[:-1], next(years)))
    return lesson(server)


def failures(caplog):
    logged = [caplog.handler.format(each) for each in caplog.records if each.levelno >= logging.ERROR]
    caplog.clear()
    return logged


@pytest.mark.parametrize("role", ["guest", "director"])
def test_no_request_that_the_schema_suggests_fails(server, scene, caplog, role):
    schema = schemathesis.openapi.from_dict(server.director.call("GET", "/openapi.json"))
    login = scene.logins[role]
    headers = {"Authorization": f"Bearer {login.token}"} if login else {}
    known = {"tournament": "friday", "match": scene.yard.match, "name": "classic"}
    statuses = []
    for operation in (each.ok() for each in schema.get_all_operations()):
        if login and operation.path in NOT_AS_DIRECTOR:
            continue
        modes = [operation.as_strategy(mode) for mode in schemathesis.GenerationMode]

        @trying(4, shrink=False)
        @given(case=st.one_of(modes), real=st.booleans())
        def send(case, real):
            if real and case.path_parameters:
                case.path_parameters = {
                    key: known.get(key, each) for key, each in case.path_parameters.items()
                }
            answer = case.call(base_url=server.url, headers=headers, timeout=PATIENCE)
            case.validate_response(answer, checks=[not_a_server_error, *AS_DECLARED])
            assert failures(caplog) == []
            statuses.append(answer.status_code)

        send()
    print(f"{len(statuses)} requests")
    assert {200, 404, 422} <= set(statuses)
    assert server.director.call("GET", "/account")["role"] == "director"


def test_no_spoilt_order_of_a_director_fails(server, scene, caplog):
    """The schema leaves settings and definitions open, so these start from bodies that work."""
    heats = Settings(preset="truckin", game_settings={"duration": 50, "bandits": 1}).model_dump(mode="json")
    server.create("Heats", preset="truckin")
    orders = [
        (route, row[1]["json"])
        for route, row in ROUTES.items()
        if len(row) == 2 and "json" in row[1] and route.split()[1] not in NOT_AS_DIRECTOR
    ]
    orders += 4 * [
        ("PATCH /api/tournaments/friday", {"settings": Settings(preset="club").model_dump(mode="json")}),
        ("PATCH /api/tournaments/heats", {"settings": heats}),
        ("POST /api/drafts", {"name": "a", "definition": {"size": [3, 3], "title": "A", "blocked": [1]}}),
    ]
    with browser(server, server.director, **{"Content-Type": "application/json"}) as client:

        @trying(100, shrink=False)
        @given(order=st.sampled_from(orders), data=st.data())
        def send(order, data):
            values = {"tournament": "friday", "name": "mine", "role": "a", "game": "classic"}
            route, fields = filled(order, values)
            answer = client.request(*route.split(), content=json.dumps(data.draw(spoilt(fields))))
            assert (answer.status_code < 500, failures(caplog)) == (True, [])

        send()


def examples_of_messages(scene):
    """MATCH, TURN and SEAT stand for what the client was last offered."""
    world = saves.to_document(LocalMatch(Truckin(board="ColorTruckin"), ["peddler"], seed=1).world)
    requests = [
        *({"type": kind} for kind in ("resign", "end_turn")),
        {"type": "move", "move": "4"},
        {"type": "add_player", "truck_type": "MacTruck"},
        {"type": "move", "from_stop": 1, "to_stop": 2, "system_reason": None},
        {"type": "buy", "road_position": 2, "requested_quantity": 1},
        {"type": "sell", "road_position": 2, "cargo_position": 1, "requested_quantity": 1, "asking_ratio": 9},
        {"type": "remove_player", "reason": "Bored."},
    ]
    return [
        {"type": "hello", "protocol": 1, "name": "Eve", "guest_key": "k", "kind": "bot", "mode": "events"},
        {"type": "heartbeat"},
        {"type": "seek", "game": "classic", "room": "blue", "opponent": "random", "resume": False},
        *({"type": kind, "tournament": "friday"} for kind in ("enter", "attend", "watch")),
        *(
            {"type": "follow", "match": each, "after": 1, "mode": "views"}
            for each in ("MATCH", scene.finished)
        ),
        *(
            {"type": "request", "match": "MATCH", "turn": "TURN", "seat": "SEAT", "request": r}
            for r in requests
        ),
        {"type": "new_game", "settings": vars(RoadSettings.suited_to(2, {"layout": 1}))},
        {"type": "new_game", "world": world},
        *({"type": kind} for kind in ("reuse_game", "begin_game")),
        {"type": "add_player", "name": "Twin", "house": None},
        {"type": "add_player", "house": "peddler"},
        {"type": "remove_player", "name": "Twin"},
        {"type": "pace", "seconds": 1, "paused": False},
    ]


def test_no_message_fails(server, scene, caplog):
    examples, accounts = examples_of_messages(scene), count()
    assert {each["type"] for each in examples} == set(FROM_CLIENT)
    frames = st.sampled_from(examples).flatmap(lambda each: spoilt(each, least=0)).map(json.dumps)

    @trying(25, shrink=False)
    @given(
        trucking=st.booleans(),
        frames=st.lists(frames | frames | st.binary(max_size=9), min_size=8, max_size=12),
    )
    def send(trucking, frames):
        client = Client(server, server.account(f"Eve {next(accounts)}"))
        if trucking:
            client.send("seek", game="truckin").send("add_player").send("begin_game")
            client.send("request", match=client.settled().match, turn=1, request={"type": "add_player"})
        else:
            client.send("seek", opponent="random")
        client.settled()
        for frame in frames:
            for name in ("match", "turn", "seat") if isinstance(frame, str) else ():
                frame = frame.replace(f'"{name.upper()}"', json.dumps(client.latest["your_turn"][name]))
            client.socket.send(frame)
            client.settled()
        assert (client.heard("refused", reason="server_error"), failures(caplog)) == ([], [])
        client.send("new_game").request("resign").hang_up()

    send()


def test_no_greeting_fails(server, scene, caplog):
    @trying(40, shrink=False)
    @given(
        spoilt(
            {"protocol": 1, "token": None, "name": "Eve", "guest_key": "k", "kind": "bot", "mode": "views"}
        )
    )
    def greet(hello):
        client = Client(server, **hello)
        assert (client.greeting.get("reason") != "server_error", failures(caplog)) == (True, [])
        client.socket.close()

    greet()
