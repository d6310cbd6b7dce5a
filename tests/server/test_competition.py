"""A competition of Truckin'."""

import csv
import io

import pytest

from crosstable import Record
from tests.support.bots import Submitted
from tests.support.faults import sql
from tests.support.servers import PATIENCE, eventually, new_token, refused
from tests.support.sockets import Client, begin, come_back, enter

SHORT = {"duration": 16}


@pytest.mark.slow
def test_twenty_teams_dial_in_and_play_heats_and_a_final(server):
    server.create(preset="truckin", game_settings=SHORT)
    tokens = [new_token(server.account(f"Team {number}")) for number in range(20)]
    teams = [Submitted("peddler", server, token=token, tournament="friday", runs=1) for token in tokens]
    eventually(lambda: sum(entry["online"] for entry in server.show()["entries"]) == 20)
    wall = Client(server).send("watch", tournament="friday")
    begin(server)
    assert sorted(len(team.result(PATIENCE)) for team in teams) == [3] * 16 + [4] * 4

    results = server.results()
    assert [len(each["heats"]) for each in results["rounds"]] == [5, 5, 5, 1]
    assert sum(row["points"] for row in results["standings"]) == 15 * 6
    first_board = [
        Record.from_events(server.director.call("GET", f"/matches/{heat['match']}/record.json")["events"])
        for heat in results["rounds"][0]["heats"]
    ]
    assert {record.game.definition["seed"] for record in first_board} == {results["rounds"][0]["seed"]}
    assert len({record.started.seed for record in first_board}) == 5
    final = {seat["player"]: seat["place"] for seat in results["rounds"][-1]["heats"][0]["players"]}
    assert {row["player"]: row["final_place"] for row in results["standings"][:4]} == final

    text = server.director.fetch("GET", "/tournaments/friday/results.csv").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert sorted(int(row["Cash"]) for row in rows) == sorted(row["cash"] for row in results["standings"])
    assert sum(bool(row["Final place"]) for row in rows) == 4
    shown = wall.settled().heard("wall", whole=True)[-1]
    assert [row["player"] for row in shown["standings"]] == [row["player"] for row in results["standings"]]
    assert shown["tables"][0]["view"]["game"]["phase"] == "over"


def test_a_heat_goes_on_without_those_who_leave_and_through_a_restart(server):
    server.create(preset="truckin", rounds=2, game_settings=SHORT, break_seconds=100)
    ada, bob = enter(server, "Ada"), enter(server, "Bob")
    server.order("house-bots")
    server.order("draw")
    bob.hang_up()
    server.order("start")
    server.elapse(10)
    server.restart(outage=600)
    ada = come_back(ada)
    assert ada.now("entry")["state"] == "playing"
    ada.login.call("DELETE", "/tournaments/friday/entry")
    assert ada.now("tournament")["text"] == "Round 1 of 2 is over."

    come_back(bob)
    server.elapse(100)
    server.elapse(60)
    results = server.results()
    names = {each["player"]: each["name"] for each in results["entrants"]}
    finished = [
        {names[seat["player"]]: seat["cash"] is not None for seat in each["heats"][0]["players"]}
        for each in results["rounds"]
    ]
    house = {"peddler 1": True, "highroller 1": True}
    assert finished == [{"Ada": False, "Bob": False, **house}, {"Bob": False, **house}]


def test_a_run_that_the_first_release_left_in_mid_round_plays_on(server):
    server.create(preset="truckin", rounds=1, game_settings=SHORT)
    server.order("house-bots", players=["peddler"], count=7)
    ada = enter(server, "Ada")
    begin(server)
    ada.settled()
    before = server.results()
    assert sorted(heat["finished"] for heat in before["rounds"][0]["heats"]) == [False, True]
    server.stop()
    sql(server, "UPDATE run_events SET body = json_remove(body, '$.heat_game', '$.places')")
    sql(server, "UPDATE run_events SET body = json_set(body, '$.games', json('[]')) WHERE n = 1")
    server.restart()
    assert server.results()["rounds"] == before["rounds"]
    come_back(ada).login.call("DELETE", "/tournaments/friday/entry")
    server.settle()
    results = server.results()
    assert (results["status"], results["score_name"]) == ("finished", "cash")
    final = Record.from_events(server.events(results["rounds"][1]["heats"][0]["match"]))
    assert final.game.settings["duration"] == SHORT["duration"]


def test_what_only_swiss_has_is_refused(server):
    server.create(preset="truckin", game_settings=SHORT)
    with refused("unknown_player"):
        server.order("house-bots", players=["random"])
    with refused("bad_settings", "create another"):
        server.director.call("PATCH", "/tournaments/friday", json={"settings": {"preset": "club"}})
    server.order("house-bots")
    begin(server)
    with refused("no_result", "heat"):
        server.order("corrections", round=1, table=1, result="draw")
    with refused("not_found", "TRF"):
        server.director.fetch("GET", "/tournaments/friday/results.trf")


@pytest.mark.parametrize("advice", [True, False])
def test_a_director_can_switch_off_the_cabs_advice(server, advice):
    server.create(preset="truckin", advice=advice, game_settings={"duration": 8})
    server.order("house-bots", players=["peddler"], count=1)
    ada = enter(server, "Ada")
    begin(server)
    ada.settled().expect("your_turn")
    assert bool(ada.heard("advice")) == advice
