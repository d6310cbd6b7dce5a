"""A hall in the middle of a lesson, with one of each kind of caller."""

import json
from dataclasses import dataclass

from crosstable.client.api import Api
from tests.security.browsing import slip_of
from tests.support.faults import sql
from tests.support.servers import new_token
from tests.support.sockets import Client, begin, in_seat_order, quick_match

ROLES = ("guest", "kicked", "other", "player", "director")
CLASS_LIST = "ID,Name\nS7001,Augusta Quillfeather\nS7002,Bartholomew Underbough\nS7003,Cordelia Vexmoor"


@dataclass
class Scene:
    """The `player` owes a move in the tournament friday, and has made the room yard, where a game is on.

    `private` has what only a director may see, and `secrets` what nobody may be shown.
    """

    logins: dict
    player: Client
    other: Client
    yard: Client
    finished: str
    slip: str
    private: list
    secrets: list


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
