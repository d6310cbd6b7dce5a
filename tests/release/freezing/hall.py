"""A hall with a past of every kind, and with games that are still going on."""

import json
import re

from tests.release.freezing import assignments
from tests.support.servers import PASSWORD, eventually
from tests.support.sockets import Client, begin, bot_of, enter, in_seat_order, play, tables

CLASS_LIST = "Student ID,Name\n007,Zoë Example\n008,例 太郎\n"
_FOR_GOOD = 2**40


def freeze_hall(server, folder):
    """Fills the hall, and saves its exports and hall.json, which has its secrets and its last answers."""
    director = server.director
    _finished_tournament(server, "Friday", preset="club", variations=["every-key", "keep-away"], rounds=2)
    server.order("corrections", round=1, table=1, result="draw")
    _finished_tournament(server, "Convoy", preset="truckin", rounds=1, game_settings={"duration": 10})
    _finished_tournament(server, "Poker", preset="heats", variations=["kuhn"], rounds=1, heat_size=3)
    _finished_tournament(server, "Fog", preset="club", variations=["phantom"], rounds=1, bye_points=0.5)
    director.call("POST", "/class-list", params={"tournament": "friday"}, content=CLASS_LIST.encode())
    slip = re.search(r"/slip/(\w+)", director.fetch("POST", "/slips").decode())[1]
    assignments.fill(server)
    _troubled_tournament(server)
    tokens, cup = _unfinished_tournament(server)
    guest_key, yard = _unfinished_truckin(server)
    bidders = _unfinished_bidding(server)
    Client(server, name="Heckler")
    server.account("Mal")
    server.direct("kick", "Heckler")
    server.direct("kick", "Mal", reason="Noise")
    director.call("PATCH", "/policy", json={"registration_open": False})
    _sql(server, f"UPDATE credentials SET expires_at = {_FOR_GOOD} WHERE purpose = 'slip'")

    server.restart()  # So that nobody is online.
    for tournament in ("friday", "convoy", "strict", "poker", "fog"):
        export = director.fetch("GET", f"/tournaments/{tournament}/results.json")
        (folder / f"export-{tournament}.json").write_bytes(export)
    finished = [match for (match,) in _sql(server, "SELECT id FROM matches WHERE finished ORDER BY id")]
    paths = ["/people", "/policy", "/audit", "/tournaments", "/tournaments/friday", "/tournaments/cup"]
    paths += [f"/matches/{match}/record.json" for match in (finished[0], finished[-1])]
    answers = {path: director.call("GET", path) for path in paths}
    gradebook = director.fetch("GET", "/tournaments/friday/results.csv").decode()
    secrets = {"password": PASSWORD, "slip": slip, "tokens": tokens, "guest_key": guest_key}
    known = secrets | {
        "cup": cup,
        "yard": yard,
        "bidders": bidders,
        "assignments": assignments.without_sentences(assignments.answers(server)),
        "finished": finished,
        "gradebook": gradebook,
        "answers": answers,
    }
    (folder / "hall.json").write_text(json.dumps(known, ensure_ascii=False) + "\n", encoding="utf-8")


def _sql(server, statement):
    def execute(connection):
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None

    return server.run(server.hall.services.database.write(execute))


def _finished_tournament(server, name, **settings):
    tournament = server.create(name, **settings)["tournament"]
    bots = ["peddler"] if settings["preset"] == "truckin" else ["random"]
    server.order("house-bots", tournament, players=bots, count=3)
    begin(server, tournament)
    eventually(lambda: server.show(tournament)["status"] == "finished")


def _troubled_tournament(server):
    """Under t4, with a player too many, a pause, a kick, and at last a cancellation."""
    server.create("Strict", min_tables=1, rounds=2)
    players = [enter(server, f"Player {number}", "strict") for number in range(5)]
    begin(server, "strict")
    for order in ("pause", "resume"):
        server.order(order, "strict")
    server.direct("kick", tables(players)[0][0].name)
    server.order("cancel", "strict")
    server.settle()


def _unfinished_tournament(server):
    """The first mover needs only cell 2. Returns the bots' tokens by seat, and the game."""
    server.create("Cup", preset="club", rounds=1, games_per_round=1)
    bots = [bot_of(server, server.account(name)).send("enter", tournament="cup") for name in ("Ada", "Bob")]
    eventually(lambda: len(server.show("cup")["entries"]) == 2)
    begin(server, "cup")
    first, second = in_seat_order(*bots)
    play(first, second, "0314")
    return [bot.hello["token"] for bot in (first, second)], first.match


def _unfinished_bidding(server):
    """The first seat has bid 3, which is sealed. Returns each seat's hello."""
    names = ("Fay", "Gil")
    guests = [
        Client(server, name=name).send("seek", game="goofspiel", room="bids").settled() for name in names
    ]
    first, second = in_seat_order(*guests)
    first.move("3")
    return [{"name": each.name, "guest_key": each.greeting["guest_key"]} for each in (first, second)]


def _unfinished_truckin(server):
    guest = Client(server, name="Cy").send("seek", game="truckin", room="yard")
    guest.send("new_game", settings={"duration": 10}).send("pace", seconds=0)
    guest.send("add_player").send("add_player", house="peddler").send("begin_game").settled()
    return guest.greeting["guest_key"], guest.match
