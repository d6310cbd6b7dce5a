"""What a director does to people, and the record that is kept of it."""

import re
import time

import httpx2
import pytest

from crosstable.assignments.hand_ins import to_zip
from crosstable.client.api import Api
from tests.security.browsing import ask
from tests.support.faults import sql
from tests.support.servers import PASSWORD, new_token, refused
from tests.support.sockets import Client, bot_of, finish_round, quick_match, started

OWN_OR_PUBLIC = {
    "/trials",
    "/workshop/house-move",
    "/assignments/{assignment}/rooms",
    "/workshop/files/{game}/{name}",
    *("/register", "/login", "/setup", "/logout", "/account", "/account/password", "/tokens"),
    *("/tokens/{token}", "/tournaments/{tournament}/entry", "/account/erase"),
    *("/assignments/{assignment}/versions", "/assignments/{assignment}/versions/{version}/activate"),
}
NAMES = {"tournament": "friday", "name": "mine", "assignment": "unit", "version": 1, "number": 1}
# Their own tests read the log.
AUDITED_ELSEWHERE = {
    "/assignments/{assignment}/versions/{version}/reject",
    "/assignments/{assignment}/release",
    *("/inventions", "/inventions/{number}/stop"),
}
CHANGE_NOTHING = {
    "/class-list/preview",
    "/erase/preview",
    "/drafts",
    "/drafts/preview",
    "/games/{name}/analysis",
    "/tournaments/{tournament}/gradebook",
    "/assignments/{assignment}/gradebook",
}


def directors_routes(server):
    """Every route that takes more than a GET, unless it is known to be for everyone."""
    paths = server.director.call("GET", "/openapi.json")["paths"]
    routes = {(verb.upper(), path.removeprefix("/api")) for path, verbs in paths.items() for verb in verbs}
    return {(verb, path) for verb, path in routes if verb != "GET" and path not in OWN_OR_PUBLIC}


@pytest.mark.parametrize("preset", ["t4", "club"])
def test_a_kick_in_mid_game_forfeits_it_and_shuts_every_way_in(server, preset):
    kicked, *others = started(server, 4, preset=preset)
    bot = bot_of(server, kicked.login)
    kicked.move("4")
    server.direct("kick", kicked.name, minutes=10, reason="Play your own moves.")
    why = "The director has removed you from this hall for 10 minutes: Play your own moves."
    for client in (kicked, bot):
        assert client.expect("notice", reason="kicked")["message"] == why
        client.expect_close()
        assert client.again().greeting.items() >= {"reason": "kicked", "message": why}.items()
    with refused("kicked", why):
        kicked.login.call("POST", "/tournaments/friday/entry", json={})
    assert server.events(kicked.match)[-1]["outcome"].items() >= {"winner": 1, "reason": "kicked"}.items()
    finish_round(others)
    assert (server.pairings()[0]["result"], len(server.pairings(2))) == ("second_wins", 1)
    server.direct("readmit", kicked.name)
    back = bot.again().send("enter", tournament="friday")
    assert back.now("entry")["state"] == "out"


def test_a_kick_outlasts_a_restart_and_ends_at_its_time(server):
    for name, minutes in (("Ada", 5), ("Bob", None)):
        server.register(name)
        server.direct("kick", name, minutes=minutes)
    server.restart()
    with refused("kicked", "for 5 minutes"):
        Api.log_in(server.url, "Ada", PASSWORD)
    sql(server, "UPDATE accounts SET kicked_until = kicked_until - 300")
    assert Api.log_in(server.url, "Ada", PASSWORD).token
    with refused("kicked"):
        Api.log_in(server.url, "Bob", PASSWORD)
    with refused("own_account"):
        server.direct("kick", "Teacher")
    with refused("not_found"):
        server.direct("kick", "Nobody")


def test_a_kick_takes_a_guest_and_an_account_of_that_name(server):
    ada, bob = quick_match(server)
    namesake = server.register("Ada")
    server.direct("kick", "ada")
    ada.expect("notice", reason="kicked")
    assert bob.outcome()["reason"] == "kicked"
    with refused("kicked"):
        namesake.call("GET", "/account")
    server.direct("kick", "Bob")
    assert bob.again().greeting["reason"] == "kicked"
    for name in ("Ada", "Bob"):
        server.direct("readmit", name)
    assert (namesake.call("GET", "/account")["name"], bob.again().name) == ("Ada", "Bob")


def test_a_reset_ends_the_old_password_logins_and_tokens(server):
    ada = server.register("Ada")
    bot = bot_of(server, ada)
    password = server.direct("reset-password", "Ada")["password"]
    bot.expect("notice", reason="revoked")
    assert bot.again().greeting["reason"] == "bad_token"
    with refused("not_logged_in"):
        new_token(ada)
    with refused("wrong_login"):
        Api.log_in(server.url, "Ada", PASSWORD)
    assert Api.log_in(server.url, "Ada", password).token


def test_the_door_can_be_closed_to_new_accounts_and_to_guests(server):
    guest, member = Client(server, name="Guest"), Client(server, server.account("Ada"))
    listed = [(each["name"], each["role"], each["online"]) for each in server.director.call("GET", "/people")]
    assert listed == [("Ada", "player", ["person"]), ("Teacher", "director", []), ("Guest", "guest", ["bot"])]
    server.director.call("PATCH", "/policy", json={"registration_open": False})
    guest.settled()
    server.director.call("PATCH", "/policy", json={"guests_allowed": False})
    assert "closed to guests" in guest.expect("notice")["message"]
    member.settled()
    server.restart()
    assert (guest.again().greeting["reason"], Client(server).greeting["type"]) == ("no_guests", "welcome")
    with refused("registration_closed"):
        server.register("Bob")


def test_only_an_appointed_director_can_direct(server):
    ada = server.account("Ada")
    server.direct("appoint", "Ada")
    assert ada.call("POST", "/tournaments", json={"name": "Friday"})["status"] == "open"
    server.direct("appoint", "Ada", role="player")
    with refused("own_account"):
        server.direct("appoint", "Teacher", role="player")
    for verb, path in [*directors_routes(server), ("GET", "/people"), ("GET", "/audit")]:
        for caller, reason in ((ada, "not_director"), (Api(server.url), "not_logged_in")):
            with refused(reason):
                caller.call(verb, path.format(**NAMES), json={})


def test_every_action_of_a_director_is_in_the_audit_log(server):
    first, second = started(server)
    first.resign()
    one, unit = "/tournaments/{tournament}", "/assignments/{assignment}"
    actions = [
        ("POST", "/tournaments", {"name": "Monday"}, "create tournament"),
        ("PATCH", one, {"settings": {"rounds": 2}}, "change settings"),
        ("POST", f"{one}/corrections", {"round": 1, "table": 1, "result": "draw"}, "correct result"),
        ("POST", f"{one}/house-bots", {"count": 1}, "add house bots"),
        ("DELETE", f"{one}/house-bots", None, "remove house bots"),
        ("POST", f"{one}/draw", None, "draw tables"),
        *(("POST", f"{one}/{order}", None, order) for order in ("start", "pause", "resume", "cancel")),
        *(
            ("POST", f"/people/{token}", {"name": first.name}, token.replace("-", " "))
            for token in ("kick", "readmit", "reset-password", "appoint")
        ),
        ("PATCH", "/policy", {"guests_allowed": False}, "change policy"),
        ("POST", "/assignments", {"name": "Unit", "settings": {"game": "classic"}}, "create assignment"),
        ("POST", "/assignments/{assignment}/final", None, "hold final"),
        ("POST", "/class-list", "Ada Lovelace", "import class list"),
        ("POST", f"{one}/class", {}, "enter class"),
        ("PATCH", unit, {"settings": {"deadline": "2100-01-01"}}, "change assignment"),
        *(("POST", f"{unit}/{order}", None, f"{order} ladder") for order in ("pause", "resume")),
        ("POST", f"{unit}/class", None, "add class"),
        ("PATCH", f"{unit}/class", {"name": "Ada Lovelace", "in_class": True}, "change class"),
        ("POST", f"{unit}/extensions", {"name": "Ada Lovelace", "deadline": None}, "extend deadline"),
        ("POST", f"{unit}/submissions", to_zip({"report.pdf": b""}), "hand in for class"),
        ("POST", f"{unit}/close", None, "close assignment"),
        ("POST", f"{unit}/regrade", None, "grade again"),
        ("POST", f"{unit}/withdraw", None, "withdraw marks"),
        ("DELETE", unit, None, "delete assignment"),
        ("POST", "/slips", None, "print slips"),
        ("POST", "/people/rename", {"name": "Ada Lovelace", "new_name": "Countess"}, "rename"),
        ("POST", "/erase", {"what": "class"}, "erase"),
        ("POST", "/backup", None, "download backup"),
        ("PUT", "/games/{name}", {"toml": "k = 2"}, "publish variation"),
        ("DELETE", "/games/{name}", None, "remove variation"),
    ]
    assert {action[:2] for action in actions} == {
        route for route in directors_routes(server) if route[1] not in CHANGE_NOTHING | AUDITED_ELSEWHERE
    }
    began = time.time()
    for verb, path, body, _ in actions:
        server.director.fetch(
            verb, path.format(**NAMES), **{"content" if type(body) is bytes else "json": body}
        )
    with refused("wrong_status"):
        server.order("start")
    log = server.director.call("GET", "/audit")[: len(actions)][::-1]
    assert [(each["director"], each["action"]) for each in log] == [("Teacher", a[3]) for a in actions]
    assert (log[2]["subject"], log[10]["subject"]) == ("friday", first.name)
    before = {"run": 1, "players": [first.name, second.name], "was": "second_wins"}
    assert log[2]["details"] == actions[2][2] | before
    assert log[0]["at"] >= began


def test_a_bad_request_gets_a_reason_and_never_a_crash(server):
    server.create()
    headers = {"Authorization": f"Bearer {server.director.token}", "Content-Type": "application/json"}
    with httpx2.Client(base_url=f"{server.url}/api", headers=headers, trust_env=False, timeout=60) as client:
        for verb, path, body, status in [
            ("POST", "/tournaments", "{", 422),
            ("POST", "/tournaments", "[]", 422),
            ("POST", "/tournaments", r'{"name": "\ud800"}', 422),
            ("POST", "/tournaments", r'{"name": "A", "settings": {"variations": ["\ud800"]}}', 422),
            ("POST", "/tournaments", '{"name": "A", "settings": {"preset": []}}', 400),
            ("POST", "/people/kick", '{"name": "A", "minutes": NaN}', 422),
            ("POST", "/drafts", r'{"definition": {"title": "\ud800"}}', 422),
            ("POST", "/drafts", r'{"toml": "title = \"\ud800\""}', 422),
            ("PUT", "/games/classic", '{"toml": ""}', 400),
            ("POST", "/class-list", "", 400),
            ("POST", "/class-list", "x" * 5_000_000, 413),
            ("GET", "/tournaments/friday/results.json?run=99999999999999999999", "", 404),
            ("GET", "/tournaments/%00", "", 422),
            ("GET", "/audit?page=0", "", 422),
            ("GET", "/nothing", "", 404),
            ("PUT", "/people", "", 405),
        ]:
            answer = client.request(verb, path, content=body)
            assert (answer.status_code, answer.text[:10]) == (status, '{"reason":'), (path, body[:60])
        assert client.post("/class-list", content="Name\nAda Lovelace").status_code == 200


def test_a_game_against_ones_own_bot_counts_once_and_the_page_says_whose_bot_played(server):
    ada = server.account("Ada")
    bot = Client(server, token=new_token(ada)).send("seek", room="den").settled()
    Client(server, ada).send("seek", room="den").resign()
    bot.send("seek", room="attic").settled()
    Client(server, name="Bo", kind="person").send("seek", room="attic").resign()
    page = " ".join(re.sub("<[^>]*>", " ", ask(server, "GET", "/players/Ada").text).split())
    assert "classic 2 1 0 1 50%" in page
    games = (
        r"against Bo \d[^·]*· played by Ada 's bot · by resignation win classic against Ada bot \d[^·]*· by"
    )
    assert re.search(games, page), page
    assert page.count("against") == 2


def test_only_ones_own_page_leads_back_to_a_seat(server):
    first, second = started(server)
    Client(server, first.login).send("seek", room="den").settled()
    Client(server, name="Bo").send("seek", room="den").settled()

    def ways_back(login):
        page = ask(server, "GET", f"/players/{first.name}", login).text
        return re.findall(r'href="([^"]*)">Back to your seat', page)

    assert (ways_back(first.login), ways_back(second.login)) == (["/rooms/den", "/tournaments/friday"], [])
    first.resign()
    assert ways_back(first.login) == ["/rooms/den"]


def test_a_classmates_real_name_without_its_middle_name_is_ambiguous_too(server):
    server.director.call("POST", "/class-list", content="Name,Nickname\nAda King Lovelace,Countess")
    server.account("Ada Lovelace")
    with refused("ambiguous_student", "playing as Countess"):
        server.direct("appoint", "Ada Lovelace")
