import json

import pytest

from crosstable import Record, play
from tests.cli.in_process import crosstable, refusal
from tests.players.processes import PATIENT_OPTIONS

BOTS = """
from crosstable import Player
print("loading")

class Lowest(Player):
    def ask_move(self, state, legal_moves):
        return legal_moves[0]

class Divider(Player):
    def ask_move(self, state, legal_moves):
        return 1 / 0
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    (tmp_path / "bot.js").touch()
    return tmp_path


def test_a_seeded_game_is_the_same_as_in_python(folder):
    shown = crosstable(folder, "play", "slide", "random", "greedy", "--seed", "7", "--record", "game.json")
    expected = play("slide", ["random", "greedy"], seed=7)
    assert Record.load(folder / "game.json").moves == expected.moves
    assert shown.stdout.splitlines()[-1] == expected.outcome.describe(expected.players)


def test_what_bots_print_does_not_spoil_the_json(folder):
    shown = crosstable(
        folder, "play", "classic", "bots.py:Lowest", "bots.py:Lowest", "--json", *PATIENT_OPTIONS
    )
    summary = json.loads(shown.stdout)
    assert (summary["winner"], summary["line"], summary["moves"]) == (0, [2, 4, 6], list("0123456"))
    assert "loading" in shown.stderr


def test_a_crash_is_a_result_that_names_the_line(folder):
    shown = crosstable(folder, "play", "classic", "bots.py:Divider", "random", *PATIENT_OPTIONS).stdout
    assert "Divider crashed: ZeroDivisionError: division by zero (bots.py, line 11)." in shown


def test_two_people_play_at_the_terminal(folder):
    shown = crosstable(folder, "play", "gravity", "human", "human", typed="0\n1\n7\n0\n1\n0\n1\n0\n").stdout
    assert "'7' is not a legal move" in shown
    assert "human wins. The line is 14, 21, 28 and 35." in shown


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("clasic random random", "did you mean classic?"),
        ("random random", "The game comes first"),
        ("classic exec:node bot.js random", 'in quotes, as in "exec:node bot.js"'),
        ("classic random gone.py", "Cannot read gone.py"),
        ("classic random random --move-time nan", "time for a move"),
        ("classic human random --record no/game.json", "a folder that exists"),
    ],
)
def test_a_mistake_is_one_sentence(folder, arguments, words):
    assert words in refusal(folder, "play", *arguments.split())


def test_a_file_with_several_bots_asks_for_one(folder):
    (folder / "bots.py").write_text(BOTS.replace('print("loading")', ""))
    sentence = refusal(folder, "play", "classic", "bots.py", "random", *PATIENT_OPTIONS)
    assert sentence == "bots.py defines Lowest and Divider; pick one, as in bots.py:Divider."
