"""Renaming accounts."""

import json

from tests.security.browsing import ask
from tests.server.erasing import standings, verified_records
from tests.support.servers import new_token, refused
from tests.support.sockets import Client, begin, come_back, field, finish_run, tables


def test_a_renamed_account_has_its_new_name_everywhere_and_keeps_its_logins(server):
    players = field(server, 2, rounds=1)
    begin(server)
    finish_run(players)
    login, token = players[0].login, new_token(players[0].login)
    for taken in ("player 2", "Teacher", "greedy"):
        with refused("name_taken"):
            server.direct("rename", "Player 1", new_name=taken)
    assert server.direct("rename", "player 1", new_name=" Ada ") == {"former_name": "Player 1", "name": "Ada"}
    server.direct("rename", "Ada", new_name="ADA")
    players[0].expect("notice", reason="moved")
    assert (login.call("GET", "/account")["name"], Client(server, token=token).name) == ("ADA", "ADA")
    assert standings(server) == {"ADA": 1, "Player 2": 0}
    assert set(verified_records(server)[0].players) == {each["name"] for each in server.show()["entries"]}
    assert "against <bdi>ADA" in ask(server, "GET", "/players/Player 2").text
    assert "Player 1" not in json.dumps(Client(server).send("watch", tournament="friday").settled().unread)


def test_a_player_who_is_renamed_in_a_second_game_plays_on_under_the_new_name(server):
    server.create(preset="club", rounds=1)
    pair = [Client(server, token=new_token(server.account(name))) for name in ("Ada", "Bo")]
    for bot in pair:
        bot.send("enter", tournament="friday").settled()
    begin(server)
    pair[0].resign()
    ((first, second),) = tables(pair)
    first.move("4")
    server.direct("rename", second.name, new_name="Cy")
    come_back(second).move("0")
    view = first.now("view")["view"]
    assert (view["state"], view["seats"][1]["name"]) == ("o...x....", "Cy")
