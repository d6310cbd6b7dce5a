import json
from pathlib import Path

from tests.cli.in_process import crosstable
from tests.support.commands import Command
from tests.support.servers import PATIENCE
from tests.support.sockets import Client

FIRST_BOT = Path(__file__).parents[2] / "examples" / "first_bot.py"


def test_a_bot_in_a_file_plays_a_house_bot_and_what_it_says_spares_the_json(server, tmp_path):
    options = ("--server", server.url, "--name", "Ada", "--opponent", "random", "--games", "2", "--json")
    shown = crosstable(tmp_path, "connect", FIRST_BOT, *options)
    assert [game["players"] for game in json.loads(shown.stdout)] == [["Ada", "random"], ["random", "Ada"]]
    assert "against random" in shown.stderr


def test_a_person_in_a_terminal_sends_no_typo_and_is_told_when_the_game_ends(server):
    with Command("connect", "human", "--server", server.url, "--room", "blue", "--games", "3") as person:
        person.read_until("Waiting for an opponent at classic in room blue.")
        bob = Client(server, name="Bob", kind="person").send("seek", room="blue")
        person.type("44")
        person.read_until("'44' is not a legal move.")
        person.type("4")
        bob.expect("your_turn")
        bob.move("0")
        assert [seat["move_time"] for seat in bob.latest["view"]["view"]["seats"]] == [60, 60]
        person.read_until("Bob played 0.")
        person.read_until("Your move")
        bob.resign()
        person.read_until("human wins.")
        bob.send("seek", room="blue").expect("your_turn", turn=1)
        bob.move("8")
        person.read_until("Bob played 8.")
        person.type("resign")
        person.read_until("Bob wins.")
        bob.send("seek", room="blue")
        person.read_until("Your move")
        server.elapse(60)
        assert person.wait(PATIENCE) == 0
        assert "human ran out of time" in person.stdout.read()
