"""Two games that look the same to a seat send that seat, and a spectator, the same bytes by every route.

Both are played in copies of one hall, whose tournament is drawn already, so that even their ids are equal.
"""

import json
import re
import shutil
from functools import cache
from types import SimpleNamespace

import httpx2
import pytest

from crosstable.games.registry import game_names, load_game
from crosstable.games.rules import WHOLE
from crosstable.games.state.rules import StateRules
from crosstable.referee.match import Match
from crosstable.server.api import downloads, trucking
from crosstable.server.kinds import kind_for
from crosstable.server.tables import match_setup
from tests.server.twins import differences, find_twins
from tests.support.servers import PATIENCE
from tests.support.sockets import Client, in_seat_order

MODES = ("views", "events")
# These come by timers of real time, so only the latest of each kind is compared at each step.
TIMED = ("wall", "tournament")

pytestmark = pytest.mark.tuning(wall_seconds=0, heartbeat_seconds=0.05, silent_beats=10**6)
PAGES = (
    "/",
    "/matches/{match}",
    "/matches/{match}/replay.html",
    "/players/Player 0",
    "/players/Player 1",
    "/tournaments/friday",
    "/tournaments/friday/wall",
    "/tournaments/friday/crosstable",
    "/console/tournaments/friday",
    "/api/tournaments/friday",
    "/api/tournaments/friday/results.json",
    "/api/tournaments/friday/results.csv",
)
MATCH_ROUTES = [
    route.path for each in (downloads, trucking) for route in each.router.routes if "{match}" in route.path
]
CHANGING = re.compile(r'nonce="[^"]+"|\d{4}-\d\d-\d\d[T ][\d:.+]+')

BY_CHANCE = [name for name in game_names() if kind_for(load_game(name)).has_chance]


def seats_for(name):
    return min(3, load_game(name).seats[-1])


@cache
def twins(name, viewer):
    return find_twins(load_game(name), seats_for(name), viewer)


class Hall:
    """A server whose tournament of one game is about to start, as often as it is asked."""

    def __init__(self, server, name, monkeypatch):
        self.server, self.monkeypatch = server, monkeypatch
        preset = "club" if seats_for(name) == 2 else "truckin" if name == "truckin" else "heats"
        server.create(preset=preset, variations=[name], heat_size=seats_for(name), rounds=1)
        self.accounts = [server.account(f"Player {n}") for n in range(seats_for(name))]
        for account in self.accounts:
            Client(server, account, kind="person").send("enter", tournament="friday").settled()
        server.order("draw")
        server.stop()
        self.drawn = shutil.copy(server.data, server.data.with_name("drawn.db"))

    def sent(self, script, viewer, pages=(*PAGES, *MATCH_ROUTES)):
        """All that the viewer and those who look on are sent while the script is played."""
        server = self.server
        server.stop()
        shutil.copy(self.drawn, server.data)
        self.monkeypatch.setattr(match_setup, "secrets", SimpleNamespace(randbits=lambda _: script.seed))
        server.start()
        players = [
            Client(server, account, kind="person").send("attend", tournament="friday").settled()
            for account in self.accounts
        ]
        director = Client(server, server.director, kind="person").send("watch", tournament="friday").settled()
        server.order("start")
        players = in_seat_order(*players)
        own, match = players[viewer], players[viewer].match
        listeners = {"the seat": own, "the director": director.send("follow", match=match)}
        listeners |= {mode: Client(server, mode=mode).send("follow", match=match) for mode in MODES}
        sent = list(self.drain(listeners))
        for step, (seat, move) in enumerate(script.moves):
            own.send("follow", match=match, mode=MODES[(step + viewer) % 2]).settled()
            players[seat].move(move)
            own.request("1", 0).send(
                "request", match=match, seat=1 - min(viewer, 1), request={"type": "resign"}
            )
            sent += self.drain(listeners)
        for client in (own, listeners["views"]):
            for mode in MODES:
                for after in range(len(script.events) + 2):
                    client.send("follow", match=match, after=after, mode=mode)
        director.send("watch", tournament="friday")
        sent += self.drain(listeners)
        sent += [(who, json.dumps(client.expect("heartbeat"))) for who, client in listeners.items()]
        return [*sent, *self.pages(pages, match, own.login)]

    def drain(self, listeners):
        for client in listeners.values():
            client.settled()
        for who, client in listeners.items():
            client.round_trip()
            messages, client.unread = client.unread, []
            latest = {each["type"]: each for each in messages}
            messages = [each for each in messages if each["type"] not in (*TIMED, "heartbeat")]
            yield from ((who, json.dumps(each)) for each in (*messages, *map(latest.get, TIMED)))

    def pages(self, paths, match, player):
        with httpx2.Client(base_url=self.server.url, trust_env=False, timeout=PATIENCE) as browser:
            for login in (None, player, self.server.director):
                cookie = {"Cookie": f"crosstable-{self.server.port}={login.token}"} if login else {}
                for path in paths:
                    answer = browser.get(path.format(match=match), headers=cookie)
                    yield path, f"{answer.status_code} {CHANGING.sub('', answer.text)}"


def cases():
    for name in (*BY_CHANCE, "classic"):
        for viewer in (0, seats_for(name) - 1) if load_game(name).hides else (0,):
            yield pytest.param(name, viewer, marks=() if (name, viewer) == ("kuhn", 0) else pytest.mark.slow)


@pytest.mark.parametrize(("name", "viewer"), list(cases()))
def test_games_that_look_the_same_send_the_same_bytes(server, monkeypatch, name, viewer):
    first, second = twins(name, viewer)
    assert differences(first, second) or first.seed != second.seed
    assert differences(first, second) or not (load_game(name).hides or name == "goofspiel")
    hall = Hall(server, name, monkeypatch)
    sent = hall.sent(first, viewer)
    assert sent == hall.sent(second, viewer)
    kinds = {json.loads(text)["type"] for who, text in sent if who[0] != "/" and text != "null"}
    assert kinds >= {"events", "view", "heartbeat", "wall", *(["refused"] if first.moves else [])}
    assert [text[:3] for who, text in sent if who == "/matches/{match}"] == ["200"] * 3
    assert {text[:3] for who, text in sent if who.endswith("record.json")} == {"409"}


def test_the_other_games_have_no_secret_to_keep():
    others = [load_game(name) for name in game_names() if name not in BY_CHANCE]
    assert {(game.kind, game.hides) for game in others} == {("board", False)}


def leaky_view(view_for):
    return lambda rules, state, viewer: view_for(rules, state, WHOLE)


def leaky_events(of_type):
    return lambda seen: (
        lambda rules, event, *rest: event if event.type == of_type else seen(rules, event, *rest)
    )


def leaky_seed(seen_by):
    return lambda match, seat, after=0: [*match.log[after:1], *seen_by(match, seat, max(after, 1))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "owner", "method", "leaky", "routes"),
    [
        ("kuhn", StateRules, "view_for", leaky_view, {"the seat", "the director", "views", "wall"}),
        ("kuhn", StateRules, "seen", leaky_events("drawn"), {"the seat", "the director", *MODES}),
        ("goofspiel", StateRules, "seen", leaky_events("sealed"), {"the seat", "the director", *MODES}),
        ("pig", Match, "seen_by", leaky_seed, {"the seat", "the director", *MODES}),
    ],
    ids=["views", "draws", "sealed moves", "the seed"],
)
def test_a_leak_would_be_noticed(server, monkeypatch, name, owner, method, leaky, routes):
    first, second = twins(name, 0)
    hall = Hall(server, name, monkeypatch)
    monkeypatch.setattr(owner, method, leaky(getattr(owner, method)))
    differing = set(hall.sent(first, 0, pages=())) ^ set(hall.sent(second, 0, pages=()))
    assert {"wall" if '"type": "wall"' in text else who for who, text in differing} >= routes
