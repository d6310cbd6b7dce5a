"""The rules of t4 and club, row by row."""

from collections import Counter

import pytest

from tests.support.servers import refused
from tests.support.sockets import (
    DRAW,
    FIRST_WINS,
    Client,
    begin,
    bot_of,
    come_back,
    enter,
    field,
    finish_round,
    finish_run,
    play,
    started,
    tables,
)

both_presets = pytest.mark.parametrize("preset", ["t4", "club"])


def state(client):
    return client.now("entry")["state"]


def test_t4_needs_eight_tables_and_takes_64_unless_the_director_raises_that(server):
    server.create()
    server.order("house-bots", players=["random"], count=15)
    with refused("too_few_players", "needs 16 players for 8 tables, but has 15"):
        server.order("draw")
    with refused("tournament_full", "at most 64"):
        server.order("house-bots", players=["random"], count=50)
    server.director.call("PATCH", "/tournaments/friday", json={"settings": {"max_players": 65}})
    server.order("house-bots", players=["random"], count=50)
    assert server.order("draw").items() >= {"players": 64, "rounds": 6}.items()


def test_a_house_bot_gives_up_its_place_to_a_person_but_a_person_does_not(server):
    server.create(min_tables=1, max_players=2)
    server.order("house-bots", players=["random"])
    assert [state(enter(server, name)) for name in ("Ada", "Bob")] == ["entered"] * 2
    assert enter(server, "Cy").expect("refused")["reason"] == "tournament_full"
    assert [entry["name"] for entry in server.show()["entries"]] == ["Ada", "Bob"]


def test_t4_tells_the_odd_player_that_they_were_not_selected(server):
    *playing, odd = started(server, 3)
    assert (state(odd), server.results()["not_selected"]) == ("not_selected", odd.name)
    assert odd.send("watch", tournament="friday").expect("wall")["tables"][0]["match"] == playing[0].match


def test_t4_leaves_a_house_bot_out_rather_than_a_person(server):
    field(server, 4)
    server.order("house-bots", players=["random"], count=1)
    for _ in range(5):
        server.order("draw")
        assert server.results()["not_selected"] == "random 1"


def test_club_gives_each_a_bye_and_can_end_when_no_pairing_is_left(server):
    players = started(server, 3, preset="club", rounds=5, dead_end="finish")
    assert players[2].latest["entry"].items() >= {"state": "bye", "points": 0}.items()
    finish_run(players)
    results = server.results()
    unpaired = [each for played in results["rounds"] for each in played["unpaired"]]
    assert sorted((each["player"], each["kind"]) for each in unpaired) == [
        (player, "pairing_bye") for player in (1, 2, 3)
    ]
    assert results["status"] == "finished"
    assert "after 3 rounds: no pairing is left" in players[0].latest["tournament"]["text"]


def test_everyone_sees_the_draw_and_only_round_one_waits_for_the_director(server):
    players = field(server, 6, variations=["classic", "misere", "slide"], break_seconds=8)
    with refused("wrong_status", "Draw the tables first"):
        server.order("start")
    assert server.order("draw")["rounds"] == 3
    server.elapse(3600)
    wall = Client(server).send("watch", tournament="friday").expect("wall")
    assert Counter(table["variation"] for table in wall["tables"]) == {"classic": 1, "misere": 1, "slide": 1}
    assert [(state(each), each.heard("seated")) for each in players] == [("drawn", [])] * 6
    server.order("start")
    finish_round(players)
    server.elapse(7.9)
    assert {state(each) for each in players} == {"waiting"}
    server.elapse(0.2)
    assert (len(tables(players)), server.show()["round"]) == (3, 2)


def test_a_t4_round_is_one_game(server):
    play(*started(server), DRAW)
    (pairing,) = server.pairings()
    assert (pairing["result"], len(pairing["matches"]), server.show()["status"]) == ("draw", 1, "finished")


def test_a_club_round_is_two_games_on_swapped_sides_with_one_result(server):
    first, second = started(server, preset="club", min_tables=1)
    play(first, second, FIRST_WINS)
    assert server.pairings()[0]["result"] is None
    play(second, first, DRAW)
    (pairing,) = server.pairings()
    assert (pairing["result"], pairing["game_points"]) == ("first_wins", [1.5, 0.5])
    assert (first.now("entry")["points"], first.latest["entry"]["rank"]) == (1, 1)


def test_both_games_of_a_round_share_their_opening(server):
    players = started(server, preset="club", opening_moves=3, variations=["four-by-four"])
    finish_run(players)
    one, other = server.pairings()[0]["matches"]
    assert (len(one["moves"]), one["moves"], one["first"]) == (3, other["moves"], other["second"])


@both_presets
def test_an_illegal_move_or_a_flag_loses_that_game_and_no_more(server, preset):
    players = cheat, _, slow, _ = started(server, 4, preset=preset, games_per_round=1)
    cheat.move("9")
    server.elapse(59.9)
    assert slow.outcome() is None
    server.elapse(0.2)
    reasons = [(each["result"], each["matches"][0]["reason"]) for each in server.pairings()]
    assert reasons == [("second_wins", "illegal_move"), ("second_wins", "timeout")]
    assert len(tables(players)) == 2


def test_a_bot_has_five_seconds_and_a_person_sixty_unless_the_director_says_otherwise(server):
    players = field(server, 1, preset="club")
    players.append(bot_of(server, server.account("Bot")).send("enter", tournament="friday").settled())

    def clocks():
        return {seat["kind"]: seat["move_time"] for seat in players[0].now("view")["view"]["seats"]}

    begin(server)
    assert clocks() == {"person": 60, "bot": 5}
    changes = {"settings": {"person_seconds": 20, "bot_seconds": 1}}
    server.director.call("PATCH", "/tournaments/friday", json=changes)
    players[0].resign()
    assert clocks() == {"person": 20, "bot": 1}


def test_the_grace_counts_only_while_a_move_is_owed(server):
    first, second = started(server)
    second.hang_up()
    server.elapse(50)
    first.move("4")
    assert server.show()["waiting_for"] == [
        {"table": 1, "name": second.name, "kind": "person", "online": False}
    ]
    server.elapse(29)
    second = come_back(second)
    server.elapse(29)
    second.move("0")
    assert first.now("view")["view"]["state"] == "o...x...."


@pytest.mark.parametrize(("clock", "wait"), [(60, 30), (5, 5)], ids=["grace", "clock"])
def test_in_t4_a_client_that_is_gone_forfeits_the_run_and_plays_in_the_next(server, clock, wait):
    gone, *others = started(server, 4, person_seconds=clock)
    others[1].resign()
    gone.hang_up()
    server.elapse(wait - 0.1)
    assert others[0].outcome() is None
    server.elapse(0.2)
    assert server.pairings()[0]["matches"][0]["reason"] == "disconnected"
    gone = come_back(gone)
    assert state(gone) == "out"
    finish_run(others)
    assert [each["kind"] for each in server.results()["rounds"][1]["unpaired"]].count("absent") == 1
    begin(server)
    assert len(tables([gone, *others])) == 2


def test_in_club_a_client_that_is_gone_forfeits_the_round_and_is_paired_once_back(server):
    gone, *others = started(server, 4, preset="club", rounds=3)
    play(gone, others[0], FIRST_WINS)
    finish_round(others[1:])
    gone.hang_up()
    others[0].move("4")
    server.elapse(30)
    assert server.pairings()[0]["result"] == "second_wins"
    gone = come_back(gone)
    assert state(gone) == "next_round"
    assert len(server.pairings(2)) == 1
    finish_round(others)
    assert (state(gone), len(server.pairings(3))) == ("playing", 2)


@pytest.mark.parametrize(("present", "result"), [(1, "first_wins_by_forfeit"), (0, "double_forfeit")])
def test_a_no_show_forfeits_after_ten_seconds(server, present, result):
    for absent in field(server, 2)[present:]:
        absent.hang_up()
    begin(server)
    server.elapse(9.9)
    assert server.pairings()[0]["result"] is None
    server.elapse(0.2)
    assert (server.pairings()[0]["result"], server.pairings()[0]["first"] <= 2 - present) == (result, True)


def test_club_draws_only_those_who_are_there(server):
    field(server, 3, preset="club")[2].hang_up()
    assert server.order("draw")["players"] == 2


def test_in_t4_a_latecomer_waits_for_the_next_run(server):
    players = started(server, 4)
    late = [enter(server, "Late"), enter(server, "Later")]
    assert state(late[0]) == "next_run"
    finish_run(players)
    assert (late[0].settled().heard("seated"), len(server.results()["players"])) == ([], 4)
    begin(server)
    assert len(tables(players + late)) == 3


def test_in_club_a_latecomer_is_paired_from_the_next_round(server):
    players = started(server, 3, preset="club")
    late = enter(server, "Late")
    assert state(late) == "next_round"
    finish_round(players)
    assert late.now("entry").items() >= {"state": "playing", "points": 0}.items()
    assert {"player": 4, "kind": "absent"} in server.results()["rounds"][0]["unpaired"]


def test_a_t4_run_that_the_server_interrupts_is_cancelled_with_its_results(server):
    loser, winner, third, fourth = started(server, 4)
    loser.resign()
    play(third, fourth, "40")
    server.restart()
    winner = come_back(winner)
    assert winner.latest["tournament"].items() >= {"status": "cancelled", "resumes": False}.items()
    assert [each["result"] for each in server.pairings()] == ["second_wins", None]
    assert server.events(third.match)[-1]["outcome"]["reason"] == "cancelled"
    wall = winner.send("watch", tournament="friday").expect("wall")
    assert [table["view"]["to_move"] for table in wall["tables"]] == [None, None]
    assert server.order("draw").items() >= {"run": 2, "players": 4}.items()


def test_a_club_run_resumes_and_no_clock_runs_until_its_player_is_back(server):
    first, second = started(server, preset="club")
    play(first, second, "03")
    server.restart(outage=3600)
    server.elapse(29)
    first, second = come_back(first), come_back(second)
    assert first.now("your_turn").items() >= {"turn": 3, "seconds": 60}.items()
    play(first, second, "142")
    assert server.pairings()[0]["matches"][0]["moves"] == list(FIRST_WINS)
    server.restart()
    first = come_back(first)
    server.elapse(30)
    assert server.pairings()[0]["matches"][1]["reason"] == "disconnected"


@both_presets
def test_players_stay_entered_for_the_next_run_until_they_exit(server, preset):
    players = started(server, 4, preset=preset, rounds=1)
    finish_run(players)
    for player in players[2:]:
        player.login.call("DELETE", "/tournaments/friday/entry")
    assert [state(each) for each in players] == ["entered"] * 2 + ["not_entered"] * 2
    server.order("draw")
    assert server.results()["run"] == 1, "a draw does not hide the last results"
    server.order("start")
    assert [set(table) for table in tables(players)] == [set(players[:2])]
    assert (server.results()["run"], server.results(run=1)["status"]) == (2, "finished")


@both_presets
def test_exit_in_mid_game_forfeits(server, preset):
    leaver, *others = started(server, 4, preset=preset)
    leaver.move("4")
    leaver.login.call("DELETE", "/tournaments/friday/entry")
    assert (leaver.outcome()["reason"], state(leaver)) == ("exited", "not_entered")
    finish_round(others)
    assert (server.pairings()[0]["result"], len(server.pairings(2))) == ("second_wins", 1)


def test_two_who_exit_after_the_draw_both_forfeit(server):
    players = field(server, 2)
    server.order("draw")
    for player in players:
        player.login.call("DELETE", "/tournaments/friday/entry")
    server.order("start")
    server.settle()
    assert server.pairings()[0]["result"] == "double_forfeit"
