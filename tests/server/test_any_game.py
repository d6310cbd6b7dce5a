"""Tournaments of games with dice, secrets and more than two seats."""

import csv
import io
from pathlib import Path

import pytest

from crosstable import Record
from tests.support.faults import install
from tests.support.servers import refused
from tests.support.sockets import Client, begin, come_back, enter

LIARS_DICE = (Path(__file__).parents[2] / "examples" / "liars_dice.py").read_text(encoding="utf-8")


@pytest.fixture
def dice_hall(server):
    install(server, "liars_dice.py", LIARS_DICE)
    return server


def change(server, **settings):
    return server.director.call("PATCH", "/tournaments/friday", json={"settings": settings})["settings"]


def play_on(server, people, choose=lambda moves: moves[0], until=lambda now: now["status"] == "finished"):
    while not until(server.show()):
        offers = [(each, each.now("view")["view"]) for each in people if "view" in each.settled().latest]
        movers = [(each, view) for each, view in offers if view["legal_moves"]]
        assert movers or until(server.show()), "the run waits for someone else"
        for person, view in movers[:1]:
            person.request(choose(view["legal_moves"]), view["turn"]).settled()


def by_name(server, round_number=1):
    results = server.results()
    names = {each["player"]: each["name"] for each in results["entrants"]}
    heats = results["rounds"][round_number - 1]["heats"]
    return {names[seat["player"]]: seat for heat in heats for seat in heat["players"]}


def test_a_swiss_of_kuhn_is_scored_by_who_won_and_not_by_chips(server):
    server.create(preset="club", variations=["kuhn"], rounds=2)
    people = [enter(server, name) for name in ("Ada", "Bob", "Cy", "Di")]
    wall = Client(server).send("watch", tournament="friday")
    begin(server)
    assert people[0].now("tournament")["coded_games"] == {"kuhn": 1}
    shown = wall.settled().send("watch", tournament="friday").now("wall")["tables"]
    assert [table["view"]["state"]["cards"] for table in shown] == [[None, None]] * 2
    play_on(server, people, lambda moves: "bet")

    results = server.results()
    for pairing in (game for each in results["rounds"] for game in each["games"]):
        for match in pairing["matches"]:
            chips = Record.from_events(server.events(match["id"])).outcome.scores
            assert match["winner"] == (match["first"], match["second"])[chips.index(2)]
        wins = [match["winner"] for match in pairing["matches"]]
        assert pairing["game_points"] == [wins.count(pairing["first"]), wins.count(pairing["second"])]
    assert sum(row["points"] for row in results["standings"]) == 4
    (kuhn,) = results["statistics"]
    assert (kuhn["games"], kuhn["first_wins"] + kuhn["second_wins"], kuhn["moves"]) == (8, 8, 16)


def test_a_swiss_gives_each_of_its_games_its_own_settings(server):
    server.create(
        preset="club",
        variations=["classic", "pig", "goofspiel"],
        game_settings={"goal": 5, "cards": 2},
        rounds=1,
    )
    server.order("house-bots", players=["random"], count=6)
    begin(server)
    server.settle()
    played = {
        each["variation"]: Record.from_events(server.events(each["matches"][0]["id"]))
        for each in server.pairings()
    }
    assert (played["pig"].game.settings, played["classic"].game.settings) == ({"goal": 5}, {})
    assert len(played["goofspiel"].moves) <= 4
    assert change(server, variations=["classic", "pig"])["game_settings"] == {"goal": 5}


def test_heats_of_pig_go_on_through_a_restart_with_dice_that_no_public_seed_gives(server):
    server.create(preset="heats", game_settings={"goal": 3}, heat_size=3, rounds=1)
    server.order("house-bots", players=["random"], count=1)
    people = [enter(server, name) for name in ("Ada", "Bob", "Cy", "Di", "Eve")]
    begin(server)
    assert people[0].now("tournament")["text"] == "Round 1 of 1."
    server.restart(outage=600)
    play_on(server, [come_back(each) for each in people])

    results = server.results()
    heats = [heat for each in results["rounds"] for heat in each["heats"]]
    records = [Record.from_events(server.events(heat["match"])) for heat in heats]
    for heat, record in zip(heats, records, strict=True):
        record.verify()
        assert [(seat["place"], seat["score"]) for seat in heat["players"]] == [
            *zip(record.outcome.places, record.outcome.scores, strict=True)
        ]
    seeds = {record.started.seed for record in records}
    assert len(seeds) == 3
    assert min(seeds) > max(2**64, results["seed"])
    text = server.director.fetch("GET", "/tournaments/friday/results.csv").decode("utf-8-sig")
    (row,) = (each for each in csv.DictReader(io.StringIO(text)) if each["Name"] == "Ada")
    assert (row["Attendance"], row["Round 1 score"]) == ("took part", str(by_name(server)["Ada"]["score"]))


@pytest.mark.slow
def test_a_game_for_three_seats_all_of_seven_and_outlives_its_file(dice_hall):
    server = dice_hall
    settings = server.create(variations=["liars-dice"], rounds=2)["settings"]
    assert (settings["preset"], settings["heat_size"]) == ("heats", 3)
    server.order("house-bots", players=["random"], count=7)
    server.order("draw")
    (server.variations / "liars_dice.py").unlink()
    server.order("start")
    server.settle()
    results = server.results()
    assert [[heat["stand_ins"] for heat in each["heats"]] for each in results["rounds"]] == [
        [0, 1, 1]
    ] * 2 + [[0]]
    assert sum(row["points"] for row in results["standings"]) == 2 * 7 * 1.5

    server.restart()
    assert server.results() == results
    assert b"with 1 stand-in" in server.director.fetch("GET", "/../tournaments/friday/crosstable")
    assert b"missing" in server.director.fetch("GET", "/../console/tournaments/friday")
    with refused("unknown_game", "Put its file back"):
        server.order("draw")


@pytest.mark.slow
def test_a_finished_heat_of_a_halls_own_game_is_on_the_wall_again_after_a_restart(dice_hall):
    server = dice_hall
    server.create(variations=["liars-dice"], break_seconds=100)
    server.order("house-bots", players=["random"], count=3)
    begin(server)
    server.settle()
    server.restart()
    server.settle()
    wall = Client(server).send("watch", tournament="friday").now("wall")
    assert wall["tables"][0]["view"]["outcome"]["places"] == wall["tables"][0]["result"]
    assert wall["games"]["liars-dice"]["title"] == "Liar's dice"


@pytest.mark.slow
@pytest.mark.parametrize("edit", [None, ("seats=3", "seats=3, version=2")], ids=["removed", "a new version"])
def test_a_run_whose_game_is_gone_after_a_restart_is_cancelled(dice_hall, edit):
    server = dice_hall
    server.create(variations=["liars-dice"])
    server.order("house-bots", players=["random"], count=1)
    for name in ("Ada", "Bob"):
        enter(server, name)
    begin(server)
    server.settle()
    (server.variations / "liars_dice.py").unlink()
    if edit:
        install(server, "liars_dice.py", LIARS_DICE.replace(*edit))
    server.restart()
    assert "no longer on this server" in server.show()["text"]
    assert server.events("friday.1.1.1.1")[-1]["outcome"]["reason"] == "cancelled"


def test_a_heat_that_ends_before_an_absent_players_turn_waits_for_them_and_then_gives_nothing(dice_hall):
    server = dice_hall
    server.create(variations=["liars-dice"], rounds=2, break_seconds=100)
    people = {name: enter(server, name) for name in ("Ada", "Bob", "Cy")}
    server.order("draw")
    first, second, third = (people[name] for name in by_name(server))
    third.hang_up()
    server.order("start")
    first.move("1x1")
    second.move("liar")
    assert [each["name"] for each in server.show()["waiting_for"]] == [third.name]
    server.elapse(10)
    seats = by_name(server)
    assert (seats[third.name]["place"], sorted(seat["points"] for seat in seats.values())) == (
        None,
        [0, 1.5, 3],
    )


@pytest.mark.slow
def test_a_heat_is_paused_loses_a_kicked_player_and_the_next_takes_a_latecomer(dice_hall):
    server = dice_hall
    server.create(variations=["liars-dice"], rounds=2)
    ada, bob, cy = (enter(server, name) for name in ("Ada", "Bob", "Cy"))
    begin(server)
    server.order("pause")
    server.elapse(3600)
    server.order("resume")
    server.direct("kick", "Cy")
    di = enter(server, "Di")
    play_on(server, [ada, bob, di], lambda moves: "liar" if "liar" in moves else moves[0])
    assert {name: bool(seat["place"]) for name, seat in by_name(server).items()} == {
        "Ada": True,
        "Bob": True,
        cy.name: False,
    }
    assert {*by_name(server, 2)} == {*by_name(server, 3)} == {"Ada", "Bob", "Di"}


def test_the_director_is_shown_all_who_owe_a_sealed_move(server):
    server.create(preset="heats", variations=["goofspiel"])
    ada, *_ = (enter(server, name) for name in ("Ada", "Bob", "Cy"))
    begin(server)
    ada.move(ada.now("view")["view"]["legal_moves"][0])
    assert sorted(each["name"] for each in server.show()["waiting_for"]) == ["Bob", "Cy"]


def test_settings_that_do_not_suit_the_game_say_what_to_do(dice_hall):
    server = dice_hall
    for settings, sentence in [
        ({"preset": "club", "variations": ["liars-dice"]}, "for it alone, with the preset heats"),
        ({"variations": ["classic", "truckin"]}, "with the preset truckin"),
        ({"preset": "truckin", "variations": ["classic"]}, "with the preset t4 or club"),
        ({"preset": "heats", "variations": ["pig", "kuhn"]}, "only one"),
        ({"variations": ["liars-dice"], "heat_size": 4}, "`heat_size` must be 3"),
        ({"preset": "heats", "heat_size": 7}, "must be from 2 to 6"),
        ({"preset": "heats", "game_settings": {"goal": 0}}, "`goal` must be from 1 to 500"),
        ({"preset": "truckin", "game_settings": {"durtion": 9}}, "did you mean duration"),
        ({"preset": "truckin", "game_settings": {"seats": 9}}, "heat_size"),
        ({"variations": ["classic", "pig"], "game_settings": {"gaol": 9}}, "did you mean goal"),
        ({"game_settings": {"round": 9}}, "did you mean rounds"),
        ({"preset": "heats", "game_settings": {"round": 9}}, "did you mean rounds"),
        ({"preset": "club", "variations": ["kuhn"], "opening_moves": 2}, "Kuhn poker has no openings"),
    ]:
        with refused("bad_settings", sentence):
            server.create(**settings)
    assert server.create(variations=["truckin"])["settings"]["preset"] == "truckin"
    with refused("bad_settings", "create another"):
        change(server, variations=["pig"])


def test_house_bots_must_be_able_to_play_every_game(server):
    server.create(preset="club")
    server.order("house-bots", players=["perfect"], count=2)
    change(server, variations=["classic", "kuhn"])
    with refused("unknown_player", "perfect cannot play Kuhn poker"):
        server.order("draw")
    with refused("unknown_player"):
        server.order("house-bots", players=["perfect"])


def test_a_swiss_of_reversi_is_won_on_discs_and_passes_are_recorded(server):
    server.create(preset="club", variations=["reversi"], rounds=1, opening_moves=2)
    server.order("house-bots", players=["random"], count=4)
    begin(server)
    server.settle()
    for pairing in server.pairings():
        for match in pairing["matches"]:
            record = Record.from_events(server.events(match["id"]))
            record.verify()
            first, second = record.outcome.scores
            leader = None if first == second else match["first" if first > second else "second"]
            assert (match["winner"], match["moves"]) == (leader, list(record.moves))
            assert first + second == 4 + sum(move != "pass" for move in record.moves)
        wins = [match["winner"] for match in pairing["matches"]]
        assert pairing["game_points"][0] == wins.count(pairing["first"]) + wins.count(None) / 2
    assert (server.show()["status"], server.results()["statistics"][0]["games"]) == ("finished", 4)


@pytest.mark.parametrize("games", [1, 2])
@pytest.mark.parametrize("hang_up", [False, True])
def test_two_who_both_fail_to_move_at_once_both_lose(server, games, hang_up):
    server.create(preset="club", variations=["goofspiel"], rounds=1, games_per_round=games)
    people = [enter(server, name) for name in ("Ada", "Bob")]
    begin(server)
    for each in people:
        each.settled()
    for each in people if hang_up else ():
        each.hang_up()
    for _ in range(games):
        server.elapse(60)
    (pairing,) = server.pairings()
    assert (pairing["result"], pairing["game_points"]) == ("double_forfeit", [0, 0])
    assert len(pairing["matches"]) == (1 if hang_up else games)


def test_a_game_that_both_lost_is_no_draw_in_a_round_of_two(server):
    server.create(preset="club", variations=["goofspiel"], rounds=1)
    ada, bob = (enter(server, name) for name in ("Ada", "Bob"))
    begin(server)
    bob.resign()
    ada.settled()
    server.elapse(60)
    assert sorted(server.pairings()[0]["game_points"]) == [0, 1]
    (figures,) = server.results()["statistics"]
    assert (figures["games"], figures["draws"]) == (1, 0)


@pytest.mark.parametrize(("game", "come"), [("goofspiel", True), ("goofspiel", False), ("pig", False)])
def test_a_heat_in_which_nobody_plays_earns_nobody_anything(server, game, come):
    server.create(preset="heats", variations=[game], rounds=2, break_seconds=1000)
    people = [enter(server, name) for name in ("Ada", "Bob", "Cy")]
    server.order("draw")
    for each in () if come else people:
        each.hang_up()
    server.order("start")
    for _ in range(2):
        server.elapse(60)
    assert server.events("friday.1.1.1.1")[-1]["type"] == "ended"
    assert [(seat["place"], seat["points"]) for seat in by_name(server).values()] == [(None, 0)] * 3


@pytest.mark.parametrize("game", ["classic", "pig"])
def test_time_that_a_lone_mover_used_before_a_pause_is_kept_through_a_restart(server, game):
    server.create(preset="club", variations=[game])
    people = [enter(server, name) for name in ("Ada", "Bob")]
    begin(server)
    server.elapse(40)
    server.order("pause")
    server.settle()
    server.restart()
    people = [come_back(each) for each in people]
    server.order("resume")
    assert [offer["seconds"] for each in people for offer in each.settled().heard("your_turn")] == [20]


def test_a_heat_that_the_others_gave_up_earns_its_points_but_no_score(server):
    server.create(preset="heats", variations=["kuhn"], break_seconds=1000)
    _, *others = (enter(server, name) for name in ("Ada", "Bob", "Cy"))
    begin(server)
    for each in others:
        each.resign()
    assert [by_name(server)["Ada"][name] for name in ("place", "points", "score")] == [1, 3, None]
    assert b"cut short" in server.director.fetch("GET", "/../tournaments/friday/crosstable")
