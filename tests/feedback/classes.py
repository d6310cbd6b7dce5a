"""Small classes, graded by the command, and what their pages hold."""

import json
import re
from html import unescape

from tests.cli.in_process import crosstable

ADA, BOB, CY, DI, ED = "Ada Lovelace", "Bob Stonebridge", "Cyrus Youngblood", "Diana Rossetti", "Edwin Hubble"
IDS = {name: f"s9000{n}" for n, name in enumerate((ADA, BOB, CY, DI, ED))}
MARKUP = "</script><!--<img src=x onerror=alert(1)>"


def player(*lines):
    body = "".join(f"        {line}\n" for line in lines)
    method = f"    def ask_move(self, state, legal_moves):\n{body}"
    return f"from crosstable import Player\nclass Mine(Player):\n{method}"


def trucker(*lines):
    body = "".join(f"        {line}\n" for line in lines)
    return f"from crosstable.truckin import Trucker\nclass Mine(Trucker):\n    def take_turn(self):\n{body}"


# Bob and Ed hand in the same bot, which crashes. Cy's cannot be read, and Di hands in nothing.
_LOWEST = player(f"print('weighing', legal_moves[0], {MARKUP!r})", "return legal_moves[0]")
_CRASHES = player(
    f"print('bobs-secret, with thanks to {ADA.upper()}, in', __file__)",
    "return legal_moves[-1] if len(legal_moves) > 6 else {}[len(legal_moves)]",
)
BOARD_CLASS = {ADA: _LOWEST, BOB: _CRASHES, ED: _CRASHES, CY: player("return legal_moves[0")}
ROAD_CLASS = {
    ADA: trucker("print('thinking at', self.world.clock)", "self.end_turn()"),
    BOB: trucker("self.move('bobs-secret')", "raise ValueError('bobs-secret')"),
    CY: trucker("self.end_turn()", "raise ValueError('own trouble')"),
}


def grade(folder, game, bots, reference, *options, rank=True):
    """Each student's page, by name."""
    (folder / "class").mkdir(exist_ok=True)
    for name, source in bots.items():
        (folder / "class" / f"{name}.py").write_text(source)
    (folder / "class.csv").write_text("ID,Name\n" + "".join(f"{id},{name}\n" for name, id in IDS.items()))
    (folder / "rubric.toml").write_text(
        f'format = 1\nmost_games = 4\n[runs]\nmarks = 10\n[[against]]\nbot = "{reference}"\n'
        + 'marks = { "90%" = 20 }\n'
        + "[rank]\nmarks = 6\n" * rank
    )
    files = ["--class-list", "class.csv", "--rubric", "rubric.toml", "--out", "out"]
    crosstable(folder, "league", game, "class", *files, "--workers", "1", "--seed", "1", *options)
    return {
        name: folder / "out" / "feedback" / f"{name.replace(' ', '-')}-{id}-feedback.html"
        for name, id in IDS.items()
    }


def board_pages(folder):
    return grade(folder, "classic", BOARD_CLASS, "greedy", "--games", "4")


def state_pages(folder):
    bots = {ADA: player("print('holding', state)", "return legal_moves[0]"), BOB: _LOWEST}
    return grade(folder, "kuhn", bots, "random", "--games", "4", rank=False)


def road_pages(folder):
    options = ["--boards", "1", "--heat-size", "3", "--set", "duration=30"]
    return grade(folder, "truckin", ROAD_CLASS, "peddler", *options)


def words(path):
    """What a reader sees without the scripts."""
    body = path.read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", body)).split())


def replays(path):
    return json.loads(re.search(r'id="page-data">(.*?)</script>', path.read_text(encoding="utf-8"))[1])
