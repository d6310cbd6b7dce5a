"""--sandbox and --deny, as they are typed."""

import json
import sys

import pytest

from tests.languages.samples import STARTERS
from tests.league.leagues import bot, by_command, write
from tests.players.commands import crosstable, run
from tests.players.processes import EXAMPLES, PATIENT_OPTIONS, command

pytestmark = pytest.mark.slow

SPY = """
import os
assert open(f"{os.path.dirname(__file__)}/book.txt").read() == "4"
assert not any(map(os.path.exists, ("rival.py", "crosstable.db", "link.txt"))), "It sees them"
if False:
    import rival
"""


@pytest.fixture
def desk(tmp_path):
    files = {"spy.py": bot(before=SPY), "rival.py": bot(), "book.txt": "4", "crosstable.db": "marks"}
    write(tmp_path / "loose", files)
    (tmp_path / "loose" / "link.txt").symlink_to("crosstable.db")
    return tmp_path


def faults(report):
    return {each["name"]: each["faults"] for each in report["standings"] if each["faults"]}


@pytest.mark.parametrize("players", [["loose"], ["loose/spy.py", "loose/rival.py"]], ids=["folder", "files"])
def test_naming_a_rival_a_hall_or_a_link_does_not_bring_it_into_a_league(desk, players):
    lines = command(sys.executable, STARTERS / "bot.py")
    report = by_command(desk, "classic", *players, lines, "--games", "2", "--workers", "1", "--sandbox")
    assert (report["games"], faults(report)) == (6, {})


def test_nor_does_naming_the_teachers_files(tmp_path):
    spy = "import os\nassert not any(map(os.path.exists, ('class.csv', 'rubric.toml', 'ref.py')))"
    rubric = 'format = 1\n[runs]\nmarks = 7\n[[against]]\nbot = "ref.py"\nmarks = { "100%" = 1 }'
    # Imported, and with no "def ask_move", it looks like a helper.
    ref = "from crosstable import Player\nclass Ref(Player):\n    ask_move = lambda self, _, legal: legal[0]"
    files = {"ada.py": bot(before=f"{spy}\nif False:\n    import ref"), "bob.py": bot(), "ref.py": ref}
    write(tmp_path / "loose", files | {"class.csv": "ID,Name\n1,ada\n2,bob\n", "rubric.toml": rubric})
    marking = ("--class-list", "loose/class.csv", "--rubric", "loose/rubric.toml", "--games", "2")
    report = by_command(tmp_path, "classic", "loose", *marking, "--workers", "1", "--sandbox")
    assert [each["mark"] for each in report["grades"]["students"]] == [7, 7]


def test_nor_does_being_the_only_bot_in_the_folder(tmp_path):
    spy = "import os\nassert not os.path.exists('class.csv')"
    write(tmp_path / "ada", {"bot.py": bot(before=spy), "class.csv": "ID,Name\n1,ada\n"})
    marking = ("--class-list", "ada/class.csv", "--games", "2")
    report = by_command(tmp_path, "classic", "ada", "random", *marking, "--workers", "1", "--sandbox")
    assert [each["status"] for each in report["grades"]["students"]] == ["marked"]


def test_nor_into_a_game(desk):
    game = ("play", str(EXAMPLES / "keep_away.py"), "spy.py", "rival.py", "--json", "--start-time", "120")
    assert "It sees them" in crosstable(desk / "loose", *game).stdout
    assert "crashed" not in crosstable(desk / "loose", *game, "--sandbox").stdout


def test_check_explains_a_denied_import(tmp_path):
    write(tmp_path, {"bot.py": bot("best_move(self.position)", "from crosstable.search import best_move")})
    checked = run(
        tmp_path,
        "check",
        "bot.py",
        "--game",
        "pig",
        "--sandbox",
        "--deny",
        "house",
        "--json",
        *PATIENT_OPTIONS,
    )
    assert (checked.returncode, json.loads(checked.stdout)["ok"]) == (1, False)
    assert "crosstable.search is not allowed here" in checked.stdout
