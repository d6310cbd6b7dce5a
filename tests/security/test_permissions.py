"""Every route and every message, tried as a guest, a kicked player, two players and a director."""

import json
import re

import pytest
from fastapi.routing import iter_route_contexts

from crosstable.protocol.messages import FROM_CLIENT
from crosstable.server.app import create_app
from tests.assignments.handing import encoded
from tests.security.browsing import browser
from tests.security.scene import ROLES, lesson, marked_unit
from tests.support.assignments import FIRST
from tests.support.sandbox import require_sandbox
from tests.support.servers import PASSWORD, refused
from tests.support.sockets import Client, quick_match, started


# The statuses for a guest, a kicked player, the other player, the player and the director.
def anyone(status=200):
    return (status,) * 5


def members(status=200):
    return (401, 403, status, status, status)


def directors(status=200):
    return (401, 403, 403, 403, status)


def body(**fields):
    return {"json": fields}


ONE, MATCH = "/api/tournaments/{tournament}", "/api/matches/{match}"
LIST = {"content": "Name\nDora Newcomer"}

# In the order in which they are tried. A body's text and `path` are filled in like the route's own path.
ROUTES = {
    "GET /": anyone(),
    "GET /login": (200, 200, 303, 303, 303),
    "GET /setup/{secret}": anyone(403),
    "GET /slip/{code}": (303, 303, 409, 303, 409),
    "GET /account": members(),
    "GET /games": anyone(),
    "GET /games/{name}.py": (anyone(), {"path": "/games/pig.py"}),
    "GET /play": anyone(),
    "GET /rooms/{code}": (anyone(), {"path": "/rooms/yard"}),
    "GET /tournaments/{tournament}": anyone(),
    "GET /tournaments/{tournament}/wall": anyone(),
    "GET /tournaments/{tournament}/crosstable": anyone(),
    "GET /matches/{match}": anyone(),
    "GET /matches/{match}/replay.html": (anyone(), {"path": "/matches/{finished}/replay.html"}),
    "GET /players/{name:path}": (anyone(), {"path": "/players/{player}"}),
    "GET /static": (anyone(), {"path": "/static/api.js"}),
    "GET /kit/": anyone(),
    "GET /kit/{name}.whl": anyone(404),
    "GET /kit/{stamp}/{name:path}": (anyone(404), {"path": "/kit/old/ace/ace.js"}),
    "GET /manual/{name:path}": (anyone(), {"path": "/manual/first-bot"}),
    "GET /workshop": anyone(),
    "GET /workshop/frame": anyone(),
    "POST /api/workshop/house-move": (
        anyone(400),
        body(game="unheard-of", player="perfect", seat=0, seats=2, seed=0, steps=[]),
    ),
    "GET /api/workshop/files": anyone(),
    "PUT /api/workshop/files/{game}/{name}": (
        members(),
        body(text="") | {"path": "/api/workshop/files/classic/bot.py"},
    ),
    "DELETE /api/workshop/files/{game}/{name}": (
        members(204),
        {"path": "/api/workshop/files/classic/gone.py?revision=1"},
    ),
    "GET /ws": anyone(404),
    "GET /health": anyone(),
    "GET /metrics": ((403, 403, 403, 403, 200), {"headers": {"Forwarded": "for=another-machine"}}),
    "GET /console": directors(),
    "GET /console/tournaments": directors(),
    "GET /console/tournaments/{tournament}": directors(),
    "GET /console/people": directors(),
    "GET /console/erase": (directors(), {"params": {"what": "class"}}),
    "GET /console/class-list": directors(),
    "GET /console/variations": directors(),
    "GET /console/inventions/{number}": (directors(404), {"path": "/console/inventions/1"}),
    "GET /console/editor": directors(),
    "GET /console/audit": directors(),
    "GET /api/openapi.json": anyone(),
    "POST /api/register": (anyone(), body(name="New {role} one", password=PASSWORD)),
    "POST /api/login": (anyone(401), body(name="Teacher", password="a guess")),
    "POST /api/setup": (anyone(403), body(secret="a guess", name="Teacher", password=PASSWORD)),
    "GET /api/account": members(),
    "GET /api/tokens": members(),
    "POST /api/tokens": (members(), body()),
    "DELETE /api/tokens/{token}": (401, 403, 404, 204, 404),
    "GET /api/tournaments": anyone(),
    f"GET {ONE}": anyone(),
    f"GET {ONE}/results.json": anyone(),
    f"GET {ONE}/results.trf": anyone(),
    f"GET {ONE}/results.csv": directors(),
    f"GET {ONE}/results.xlsx": directors(),
    f"POST {ONE}/gradebook": (directors(400), LIST),
    f"GET {MATCH}/record.json": anyone(409),
    f"GET {MATCH}/review": (anyone(), {"path": "/api/matches/{finished}/review"}),
    f"GET {MATCH}/world.json": anyone(),
    f"GET {MATCH}/cash": anyone(),
    "GET /api/truckin/rooms": anyone(),
    "POST /api/tournaments": (directors(), body(name="Monday")),
    f"PATCH {ONE}": (directors(), body(name="Friday Club")),
    f"POST {ONE}/house-bots": (directors(), body(count=1)),
    f"DELETE {ONE}/house-bots": directors(),
    f"POST {ONE}/pause": directors(),
    f"POST {ONE}/resume": directors(),
    f"POST {ONE}/corrections": (directors(400), body(round=1, table=1, result="draw")),
    f"POST {ONE}/cancel": directors(),
    f"POST {ONE}/draw": directors(),
    f"POST {ONE}/start": directors(),
    f"POST {ONE}/entry": (members(204), body()),
    f"DELETE {ONE}/entry": members(204),
    "POST /api/class-list/preview": (directors(), LIST),
    "POST /api/class-list": (directors(), LIST),
    f"POST {ONE}/class": (directors(), body()),
    "POST /api/slips": directors(),
    "GET /api/people": directors(),
    "POST /api/people/kick": (directors(204), body(name="Dora Newcomer")),
    "POST /api/people/readmit": (directors(204), body(name="Dora Newcomer")),
    "POST /api/people/reset-password": (directors(), body(name="Dora Newcomer")),
    "POST /api/people/appoint": (directors(204), body(name="Dora Newcomer")),
    "POST /api/people/rename": (directors(), body(name="Dora Newcomer", new_name="Dodo")),
    "POST /api/erase/preview": (directors(), body(what="class")),
    "POST /api/erase": (directors(), body(what="account", name="New gues one")),
    "POST /api/account/erase": (members(403), body(password="a guess")),
    "GET /api/policy": anyone(),
    "PATCH /api/policy": (directors(), body(registration_open=False)),
    "GET /api/audit": directors(),
    "GET /api/games": anyone(),
    "POST /api/drafts": (directors(), body(toml="k = 2")),
    "POST /api/drafts/preview": (directors(), body(toml="k = 2")),
    "PUT /api/games/{name}": (directors(), body(toml="k = 2")),
    "POST /api/games/{name}/analysis": (
        directors(400),
        body(seconds=0.1) | {"path": "/api/games/x/analysis"},
    ),
    "DELETE /api/games/{name}": directors(204),
    "POST /api/inventions": (directors(400), body(like="k = 9")),
    "GET /api/inventions/{number}": (directors(404), {"path": "/api/inventions/1"}),
    "POST /api/inventions/{number}/stop": (directors(404), {"path": "/api/inventions/1/stop"}),
    "POST /api/backup": directors(),
    "POST /api/account/password": (members(), body(password="another one", old_password=PASSWORD)),
    "POST /api/logout": anyone(204),
}

UNIT, VERSION = "/api/assignments/{assignment}", "/api/assignments/{assignment}/versions/{version}"
AUTHOR = (401, 403, 404, 200, 200)
BY_NAME = {"params": {"name": "{player}"}}
# As ROUTES. The assignment is graded and released, and the version and the game are the player's.
ASSIGNMENT_ROUTES = {
    "GET /assignments/{assignment}": anyone(),
    "GET /assignments/{assignment}/ladder": anyone(),
    "GET /assignments/{assignment}/versions/{version}": AUTHOR,
    # Another player is shown their own latest game.
    "GET /assignments/{assignment}/games/{game}": (401, 403, 200, 200, 404),
    "GET /console/assignments": directors(),
    "GET /console/assignments/{assignment}": directors(),
    "GET /console/assignments/{assignment}/settings": directors(),
    "GET /console/assignments/{assignment}/student": (directors(), BY_NAME),
    "GET /api/assignments": anyone(),
    f"GET {UNIT}": anyone(),
    f"GET {UNIT}/ladder": anyone(),
    f"GET {UNIT}/ladder/replays": anyone(),
    f"GET {UNIT}/ladder/progress": members(),
    f"GET {UNIT}/versions": members(),
    f"GET {VERSION}": AUTHOR,
    f"GET {VERSION}/files.zip": AUTHOR,
    f"GET {VERSION}/record.json": (AUTHOR, {"path": f"{UNIT}/versions/{{failed}}/record.json"}),
    f"GET {UNIT}/mark": (401, 403, 200, 200, 404),
    f"GET {UNIT}/feedback": (401, 403, 200, 200, 404),
    f"GET {UNIT}/feedback.zip": directors(),
    f"GET {UNIT}/students": directors(),
    f"GET {UNIT}/jobs": directors(),
    f"GET {UNIT}/grades": directors(),
    f"GET {UNIT}/grades.csv": directors(),
    f"GET {UNIT}/grades.xlsx": directors(),
    f"POST {UNIT}/gradebook": (directors(400), LIST),
    f"POST {UNIT}/rooms": (members(), body(version="{version}")),
    f"POST {UNIT}/final": (directors(), {"params": {"start": False}}),
    f"POST {UNIT}/release": directors(),
    f"POST {UNIT}/withdraw": directors(),
    f"POST {VERSION}/activate": (401, 403, 404, 409, 200),
    f"POST {UNIT}/extensions": (directors(), body(name="{player}", deadline="2100-01-01")),
    f"POST {UNIT}/versions": ((401, 403, 409, 200, 409), body(files=encoded({"bot.py": FIRST}))),
    f"POST {VERSION}/reject": directors(),
    f"POST {UNIT}/submissions": (directors(400), LIST),
    f"POST {UNIT}/class": directors(),
    f"PATCH {UNIT}/class": (directors(204), body(name="{player}", in_class=False)),
    f"POST {UNIT}/resume": directors(),
    f"POST {UNIT}/pause": directors(),
    f"POST {UNIT}/close": directors(),
    f"POST {UNIT}/regrade": directors(),
    f"PATCH {UNIT}": (directors(), body(settings={"instructions": "Win."})),
    f"DELETE {UNIT}": directors(204),
    "POST /api/assignments": (directors(), body(name="Next", settings={"game": "classic"})),
    "POST /api/trials": (members(400), body(game="unheard-of", files={"bot.py": ""})),
}
# The same routes, for another student's things and for a reference bot's.
OTHERS_THINGS = {
    "GET /assignments/{assignment}": ((401, 401, 403, 403, 200), BY_NAME),
    "GET /assignments/{assignment}/games/{game}": (directors(), BY_NAME),
    **{f"GET {UNIT}/{each}": (directors(), BY_NAME) for each in ("versions", "feedback", "ladder/progress")},
    f"POST {UNIT}/versions": (directors(), body(files=encoded({"bot.py": "1 // 0"}), name="{other}")),
    **{
        f"GET {start}/versions/{{reference}}{end}": (401, 403, 404, 404, 200)
        for start, end in (("/assignments/unit", ""), (UNIT, ""), (UNIT, "/files.zip"))
    },
}

OK, OUT = None, "kicked"
# The fields, and the reasons of refusal in the same order of roles.
MESSAGES = {
    "hello": ({"protocol": 1}, ("second_hello", OUT, "second_hello", "second_hello", "second_hello")),
    "heartbeat": ({}, (OK, OUT, OK, OK, OK)),
    "seek": ({"room": "yard"}, (OK, OUT, OK, OK, OK)),
    "watch": ({"tournament": "friday"}, (OK, OUT, OK, OK, OK)),
    "attend": ({"tournament": "friday"}, ("not_logged_in", OUT, OK, OK, OK)),
    "enter": ({"tournament": "friday"}, ("not_logged_in", OUT, OK, OK, OK)),
    "follow": ({"match": "{match}", "mode": "events"}, (OK, OUT, OK, OK, OK)),
    "request": (
        {"match": "{table}", "seat": 0, "turn": 1, "request": {"type": "move", "move": "4"}},
        ("not_seated", OUT, "not_seated", OK, "not_seated"),
    ),
    "add_player": ({"name": "Rig of {role}s"}, (OK, OUT, OK, OK, OK)),
    "remove_player": ({"name": "Rig of players"}, ("not_yours", OUT, "not_yours", OK, "not_yours")),
    "pace": ({"seconds": 1}, ("not_in_charge", OUT, "not_in_charge", OK, OK)),
    "new_game": ({}, ("not_in_charge", OUT, "not_in_charge", OK, OK)),
    "reuse_game": ({}, ("not_in_charge", OUT, "not_in_charge", OK, OK)),
    "begin_game": ({}, ("not_in_charge", OUT, "not_in_charge", OK, "still_playing")),
}


def filled(template, values):
    return json.loads(re.sub(r"\{(\w+)\}", lambda name: str(values[name[1]]), json.dumps(template)))


def leaks(scene, role, text):
    private = [each for each in scene.private if role != "director" and each not in scene.own.get(role, ())]
    return [each for each in scene.secrets + private if each in text]


def try_routes(server, scene, routes, values):
    """Checks each status, and returns all that each role was shown."""
    found, expected, shown = {}, {}, dict.fromkeys(ROLES, "")
    for route, row in routes.items():
        expected[route], options = row if len(row) == 2 else (row, {})
        verb, path = route.split()
        for role in ROLES:
            request = filled({"path": path} | options, values | {"role": role[:4]})
            with browser(server, scene.logins[role]) as client:
                answer = client.request(verb, request.pop("path"), **request)
            found[route] = (*found.get(route, ()), answer.status_code)
            assert leaks(scene, role, answer.text) == [], (route, role)
            shown[role] += answer.text
    assert found == expected
    return shown


def test_every_route_is_listed(server):
    routes = iter_route_contexts(create_app(server.hall).routes)
    served = {f"{verb} {each.path}" for each in routes for verb in getattr(each, "methods", None) or ["GET"]}
    assert {each for each in served if not each.startswith("HEAD")} == {*ROUTES, *ASSIGNMENT_ROUTES}


def test_every_route_admits_only_its_own_and_shows_them_nothing_private(server):
    scene = lesson(server)
    values = {"tournament": "friday", "match": scene.yard.match, "finished": scene.finished, "name": "mine"}
    values |= {"secret": "guess", "code": scene.slip, "player": scene.player.name}
    values["token"] = scene.player.login.call("GET", "/tokens")[0]["id"]
    shown = "".join(try_routes(server, scene, ROUTES, values).values())
    assert all(each in shown for each in scene.private)


@pytest.mark.slow
def test_an_assignments_routes_show_a_bots_words_only_to_its_author_and_directors(server):
    require_sandbox()
    scene = lesson(server)
    values = marked_unit(server, scene)
    shown = [try_routes(server, scene, each, values) for each in (OTHERS_THINGS, ASSIGNMENT_ROUTES)]

    def readers(word):
        return {role for role in ROLES if any(word in each[role] for each in shown)}

    for kind in ("code", "print", "crash"):
        assert readers(f"player-{kind}") == {"player", "director"}
        assert readers(f"other-{kind}") <= {"other", "director"}
        assert readers(f"reference-{kind}") <= {"director"}
    assert readers("reference-code") == {"director"}


def test_every_message_is_listed():
    assert set(MESSAGES) == set(FROM_CLIENT)


def test_every_message_is_taken_only_from_its_own_and_shows_them_nothing_private(server):
    scene = lesson(server)
    values = {"match": scene.yard.match, "table": scene.player.match}
    clients = {role: Client(server, login, name="Gus") for role, login in scene.logins.items()}

    def reason(role, kind, fields):
        client = clients[role].send(kind, **filled(fields, values | {"role": role}))
        if client.greeting["type"] == "refused":
            client.expect_close()
            assert client.unread == []
            return client.greeting["reason"]
        if kind != "hello" and not client.settled().heard("refused"):
            return OK
        return client.expect("refused")["reason"]

    found = {kind: tuple(reason(role, kind, row[0]) for role in ROLES) for kind, row in MESSAGES.items()}
    assert found == {kind: row[1] for kind, row in MESSAGES.items()}
    for role, client in clients.items():
        # A game that was reset is over, and then tells its dice.
        heard = [each for each in client.unread if "cancelled" not in json.dumps(each.get("events"))]
        assert leaks(scene, "guest", json.dumps(heard)) == [], role
    assert clients["guest"].heard("events")[0]["events"][0]["seed"] is None


@pytest.mark.parametrize("request_", [{"type": "move", "move": "4"}, {"type": "resign"}])
def test_nobody_acts_for_another_seat_or_table(server, request_):
    ada, bob, cy, _ = started(server, 4)
    adas_other_tab = Client(server, ada.login).send("follow", match=ada.match)
    for cheat, seats in ((bob, (0, 2, -2)), (cy, (None, 0, 1)), (adas_other_tab, (None, 0))):
        for seat in seats:
            cheat.send("request", match=ada.match, turn=1, seat=seat, request=request_ | {"seat": 0})
            cheat.expect("refused", reason="not_seated")
    assert ada.now("view")["view"].items() >= {"turn": 1, "outcome": None}.items()


def test_a_guests_seat_needs_their_key(server):
    ada, _ = quick_match(server)
    namesake = Client(server, name="Ada", guest_key="a guess")
    assert not namesake.send("seek", room=ada.latest["room"]["room"], resume=True).now("seated")["playing"]
    assert ada.greeting["guest_key"] not in json.dumps(namesake.unread)


def test_the_dice_are_told_only_once_the_game_is_over(server):
    scene = lesson(server)
    seed, match = scene.secrets[0], scene.yard.match
    for path in ("record.json", "review"):
        with refused("still_playing"):
            server.director.call("GET", f"/matches/{match}/{path}")
    watchers = [
        Client(server, mode=mode).send("follow", match=match).settled() for mode in ("events", "views")
    ]
    assert [seed in json.dumps(each.unread) for each in (*watchers, scene.yard)] == [False] * 3
    scene.yard.send("new_game").settled()
    assert str(server.events(match)[0]["seed"]) == seed


def test_a_director_who_is_demoted_loses_charge_of_rooms_at_once(server):
    Client(server, name="Ada").send("seek", game="truckin", room="yard").settled()
    head = server.account("Head")
    server.direct("appoint", "Head")
    visitor = Client(server, head).send("seek", room="yard")
    assert visitor.now("truckin_room")["in_charge"]
    server.direct("appoint", "Head", role="player")
    visitor.send("new_game").expect("refused", reason="not_in_charge")
