"""A hall in the middle of a lesson, with one of each kind of caller."""

import json
from dataclasses import dataclass, field

from crosstable.client.api import Api
from crosstable.league.model import LeagueEntrant
from crosstable.store import accounts, jobs, schema, versions
from tests.assignments.handing import BROKEN, UNIT, checked, create, hand_in
from tests.security.browsing import slip_of
from tests.support.assignments import FIRST, write
from tests.support.faults import sql
from tests.support.servers import eventually, new_token
from tests.support.sockets import Client, begin, in_seat_order, quick_match

ROLES = ("guest", "kicked", "other", "player", "director")
CLASS_LIST = "ID,Name\nS7001,Augusta Quillfeather\nS7002,Bartholomew Underbough\nS7003,Cordelia Vexmoor"


@dataclass
class Scene:
    """The `player` owes a move in the tournament friday, and has made the room yard, where a game is on.

    `private` has what only a director may see, and `secrets` what nobody may be shown.
    `own` has, by role, what of the private may be shown to that student.
    """

    logins: dict
    player: Client
    other: Client
    yard: Client
    finished: str
    slip: str
    private: list
    secrets: list
    own: dict = field(default_factory=dict)


def lesson(server):
    server.create(preset="club")
    students = server.director.call("POST", "/class-list?tournament=friday", content=CLASS_LIST)["students"]
    slips = {each["name"]: slip_of(server, each["name"]) for each in students}
    *logins, kicked = (Api.log_in(server.url, name, slip) for name, slip in slips.items())
    server.direct("kick", students[-1]["name"])
    pair = [Client(server, login).send("enter", tournament="friday").settled() for login in logins]
    begin(server)
    player, other = in_seat_order(*pair)
    yard = Client(server, player.login).send("seek", game="truckin", room="yard")
    yard.send("add_player").send("add_player", house="peddler").send("begin_game").settled()
    ada, _ = quick_match(server)
    ada.resign()
    ((started,),) = sql(server, f"SELECT body FROM match_events WHERE match_id = '{yard.match}' AND n = 1")
    logins = dict(zip(ROLES, (None, kicked, other.login, player.login, server.director), strict=True))
    secrets = [str(json.loads(started)["seed"]), new_token(player.login), *slips.values()]
    secrets += [login.token for login in logins.values() if login]
    stored = "SELECT digest FROM credentials UNION SELECT password_hash FROM accounts WHERE id = 1"
    secrets += [each for (each,) in sql(server, stored)]
    private = [word for each in students for word in (each["student_id"], *each["real_name"].split())]
    return Scene(logins, player, other, yard, ada.match, slips[player.name], private, secrets)


def _talkative(who):
    """A bot that prints, and crashes at its third move."""
    move = f"legal_moves[0] if len(legal_moves) > 5 else int('{who}' '-crash')  # {who}-code"
    source = FIRST.replace('"thinking"', f"'{who}' '-print'").replace("legal_moves[0]", move)
    return LeagueEntrant("own.py", "own.py", {"own.py": source.encode()})


def marked_unit(server, scene):
    """Adds an assignment with a ladder and released marks, and returns the values for its routes' paths."""
    create(server, files={"own.py": FIRST}, games=2, move_time=30)
    names = {"player": scene.player.name, "other": scene.other.name}
    for each in server.director.call("GET", f"{UNIT}/students"):
        for role in (role for role, name in names.items() if name == each["name"]):
            scene.own[role] = [each["student_id"], *each["real_name"].split()]
    failed = checked(scene.player.login, hand_in(scene.player.login, BROKEN))["id"]

    def add_without_checks(connection):
        added = {"reference": versions.add_reference(connection, "unit", _talkative("reference"), 0)}
        for role, name in names.items():
            account = accounts.named(connection, name).id
            added[role] = versions.hand_in(connection, "unit", account, _talkative(role), 0)
        jobs.remove(connection, jobs.UNFINISHED, schema.jobs.c.purpose == "check")
        for each in added.values():
            versions.record_check(connection, each, {"problem": None, "text": ""})
        return added

    def game_against_the_reference():
        server.advance(1)
        games = scene.player.login.call("GET", f"{UNIT}/ladder/progress")["games"]
        return next((each["id"] for each in games if each["opponents"] == ["own.py"]), None)

    def has_played(student):
        return student.login.call("GET", f"{UNIT}/ladder/progress")["games"]

    added = write(server, add_without_checks)
    server.director.call("POST", f"{UNIT}/resume")
    eventually(lambda: game_against_the_reference() and has_played(scene.other))
    server.director.call("POST", f"{UNIT}/close")
    eventually(lambda: server.director.call("GET", UNIT)["status"] == "graded")
    server.director.call("POST", f"{UNIT}/release")
    ids = {"version": added["player"], "reference": added["reference"], "failed": failed}
    return names | ids | {"assignment": "unit", "game": game_against_the_reference()}
