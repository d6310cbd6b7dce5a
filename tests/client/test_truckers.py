"""Truckers on a server, through `submit_player`."""

from pathlib import Path
from threading import Event

import pytest

from crosstable import submit_player
from crosstable.errors import CrosstableError
from crosstable.games.truckin.report import tallies
from crosstable.truckin import Trucker
from tests.support.bots import Submitted
from tests.support.commands import require
from tests.support.servers import PATIENCE, new_token, refused
from tests.support.sockets import Client

EXAMPLES = Path(__file__).parents[2] / "examples"
SHORT = {"duration": 40}


@pytest.fixture
def creator(server):
    """At an unpaced table, which it begins when it is told to."""
    client = Client(server, name="Host").send("seek", game="truckin", room="yard")
    return client.send("new_game", settings=SHORT).send("pace", seconds=0).settled()


def play(server, creator, truckers, **options):
    submitted = Submitted(truckers, server, room="yard", **options).reporting("Room yard has")
    creator.send("begin_game")
    return submitted.result(PATIENCE)


class Wanderer(Trucker):
    def take_turn(self):
        self.move(by=1)


def test_several_truckers_share_one_connection(server, creator):
    (record,) = play(server, creator, [Wanderer(), Wanderer(), str(EXAMPLES / "trucker.py")])
    assert record.players == ["Wanderer", "Wanderer (2)", "Hauler"]
    assert [each.removal for each in tallies((entry.event for entry in record.log), 3)] == [None] * 3
    record.verify()


def test_a_program_in_another_language_drives(server, creator):
    require("node")
    (record,) = play(server, creator, f"exec:node '{EXAMPLES / 'lines_trucker.js'}'", game="truckin")
    assert record.outcome.reason == "cash"
    assert sum(entry.event.type == "move_made" for entry in record.log) > 2


def test_an_exception_costs_a_pass_and_is_printed_once(server, creator, caplog):
    class Broken(Trucker):
        def take_turn(self):
            raise KeyError(self.time_left)

    (record,) = play(server, creator, Broken())
    assert sum(entry.event.type == "end_turn" for entry in record.log) == SHORT["duration"]
    assert [each.message.splitlines()[-1] for each in caplog.records] == ["KeyError: 40"]


def test_a_follower_that_drifts_notices_and_resynchronises(server, creator, caplog):
    class Meddler(Trucker):
        def take_turn(self):
            fuel = self.truck.fuel
            object.__setattr__(self.truck, "fuel", 1)
            self.end_turn()
            self.healed = self.truck.fuel == fuel
            self.leave()

    play(server, creator, meddler := Meddler())
    assert meddler.healed
    assert "had drifted" in caplog.text


def test_the_creator_sets_its_table_up_and_begins_it(server):
    options = {"room": "own", "settings": {"duration": 1}, "begin": 3, "opponent": "peddler", "games": 2}
    first = Submitted(Wanderer(name="Ada"), server, **options).reporting("begins when 3 are there")
    with refused("not_in_charge"):
        submit_player(Wanderer(name="Bo"), server.url, room="own", begin=2)
    with refused("name_taken"):
        submit_player(Wanderer(name="ada"), server.url, room="own")
    Client(server, server.director).send("seek", room="own").send("pace", seconds=0).settled()
    second = submit_player("tycoon", server.url, room="own", games=2)
    assert first.result(PATIENCE) == second
    assert [record.players for record in second] == [["Ada", "peddler", "tycoon (guest)"]] * 2
    assert second[0].game.definition["seed"] != second[1].game.definition["seed"]


def test_a_player_and_a_trucker_are_told_of_the_wrong_game(server, creator):
    with refused("wrong_game", "takes a Trucker"):
        submit_player("random", server.url, room="yard")
    with pytest.raises(CrosstableError, match="plays only truckin"):
        submit_player("peddler", server.url, game="classic")


def test_a_stalled_trucker_holds_up_no_other_on_its_connection(server, creator):
    stalled, released = Event(), Event()

    class Sleeper(Trucker):
        def take_turn(self):
            stalled.set()
            released.wait(PATIENCE)

    submitted = Submitted([Wanderer(), Sleeper()], server, room="yard").reporting("Room yard has")
    creator.send("begin_game")
    assert stalled.wait(PATIENCE)
    server.elapse(5)
    (record,) = submitted.result(PATIENCE)
    released.set()
    assert record.outcome.winner == 0
    assert "Sleeper took too long and is out of the game." in submitted.reports


def test_running_the_creators_command_again_ends_no_game(server):
    options = {
        "room": "own",
        "settings": SHORT,
        "opponent": "peddler",
        "token": new_token(server.account("Ada")),
    }
    first = Submitted(Wanderer(), server, begin=2, **options).reporting("Playing")
    (before,) = server.director.call("GET", "/truckin/rooms")
    Submitted(Wanderer(), server, begin=2, redial=0, **options).reporting("Playing")
    with refused("taken_over"):
        first.result(PATIENCE)
    assert server.director.call("GET", "/truckin/rooms") == [before]


def test_a_wrong_truck_is_named_before_dialling(server):
    trucker = Wanderer()
    trucker.truck_type = "Ford"
    with pytest.raises(CrosstableError, match="FordTruck"):
        submit_player(trucker, server.url)
