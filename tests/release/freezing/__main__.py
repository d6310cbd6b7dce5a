"""Makes the folders of this version, as it is released: python -m tests.release.freezing

It needs the sandbox, PostgreSQL and NATS. If it fails, delete the two folders before you run it again.
"""

import json
import shutil
import subprocess
import sys
import tomllib
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from crosstable import Learner, LocalMatch, load_game, play
from crosstable.client.api import Api
from crosstable.search import warm_up
from crosstable.server.hall import Cluster
from crosstable.truckin import Truckin, save_world
from tests.assignments.handing import FIRST, LAST
from tests.players.transcripts import lines_of
from tests.release import surface
from tests.release.freezing.assignments import RUBRIC, without_sentences
from tests.release.freezing.hall import CLASS_LIST, freeze_hall
from tests.release.releases import FOLDER, GRADED_LEAGUE, Caller, postgresql_folder
from tests.release.unreleased import UNRELEASED
from tests.support.backends import Nats, Postgres
from tests.support.servers import LocalServer

ROOT = Path(__file__).parents[3]
VARIATION = {
    "title": "Every key",
    "rules": "Three in a line lose.",
    "size": [4, 3],
    "k": 3,
    "wrap": True,
    "blocked": [5],
    "extra_lines": [[0, 3, 8, 11]],
    "on_line": "mover-loses",
    "on_no_move": "stuck-loses",
    "marks": 3,
    "then": "slide",
    "steps": "lines",
    "max_moves": 20,
}
# The keys that do not go with those above.
OTHER_VARIATIONS = {
    "hex": 'grid = "hex"\nsize = [5, 5]\nk = 4\nexact = true\nlosing_k = 3\nswap = true\n',
    "pairs": "size = [5, 5]\nk = 4\nper_turn = [1, 2]\nstart_x = [0]\nstart_o = [24]\n",
}
CRASHING = """from crosstable import Player
class Crashing(Player):
    def ask_move(self, state, legal_moves):
        print("Thinking.")
        return 1 / 0
"""
TALKER = """import json, sys
print(json.dumps({"type": "hello", "protocol": 1}), flush=True)
for message in map(json.loads, sys.stdin):
    if message["type"] == "your_turn":
        request = {"type": "move", "move": "bet"}
        print(json.dumps({"type": "request", "turn": message["turn"], "request": request}), flush=True)
"""


def freeze_local_files(folder):
    """Run it in a scratch folder, whose path is kept out of the traceback."""
    variation = load_game(folder / "every-key.toml")
    Path("crashing.py").write_text(CRASHING, encoding="utf-8")
    games = {
        "declared": (variation, ["greedy", "random"]),
        "coded": ("ultimate", ["greedy", "random"]),
        "fault": ("wild", ["random", "crashing.py"]),
        "truckin": (Truckin(duration=60), ["peddler", "highroller", "tycoon"]),
        "dice": (load_game("pig", goal=10), ["random"] * 3),
        "cards": ("kuhn", ["random"] * 2),
        "sealed": (load_game("goofspiel", cards=4), ["random"] * 2),
    }
    for name, text in OTHER_VARIATIONS.items():
        (file := folder / f"{name}.toml").write_text(f"format = 1\n{text}", encoding="utf-8")
        games[name] = (load_game(file), ["random"] * 2)
    for name, (game, players) in games.items():
        play(game, players, seed=1).save(folder / "records" / f"{name}.json")
    fault = folder / "records" / "fault.json"
    fault.write_text(fault.read_text(encoding="utf-8").replace(f"{Path.cwd()}/", ""), encoding="utf-8")

    match = LocalMatch(Truckin(duration=60), ["peddler", "tycoon"], seed=2)
    while match.world.clock < 40:
        match.play_turn()
    save_world(match.world, folder / "world.json")

    learner = Learner()
    for seed in range(10):
        play("classic", [learner, "greedy"], seed=seed)
    learner.save(folder / "memory.json")

    _run("league classic random greedy --games 2 --out league")
    shutil.copy("league/league-results.jsonl", folder)
    Api("http://hall.example.edu:30303", "TOKEN").save(folder / "login.json")

    _run("invent --seconds 10 --max-cells 16 --out search")
    shutil.copy("search/search.jsonl", folder)
    bet = {"type": "move", "move": "bet"}
    transcript = lines_of(Path.cwd(), "kuhn", [Caller()], [bet])
    (folder / "lines-cards.txt").write_text(transcript, encoding="utf-8")


def freeze_graded_league(folder):
    """What the command reads, what it resumes from, and its report. One student names their own command."""
    files = {
        "rubric.toml": RUBRIC,
        "class.csv": CLASS_LIST,
        "teacher.py": FIRST + "# Mine\n",
        "class/007/bot.py": LAST,
        "class/008/bot.toml": 'format = 1\nbuild = ["python -c pass"]\nrun = "python talk.py"\n',
        "class/008/talk.py": TALKER,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    with chdir(shutil.copytree(folder, "graded")):
        report = without_sentences(json.loads(_run(GRADED_LEAGUE)))
        (folder / "report.json").write_text(json.dumps(report) + "\n", encoding="utf-8")
        reports = shutil.ignore_patterns("*.html", "*.csv", "*.xlsx", "*.lock", "feedback")
        shutil.copytree("out", folder / "out", ignore=reports)


def _run(line):
    return subprocess.check_output([sys.executable, "-m", "crosstable", *line.split()])


def freeze(folder, scratch):
    folder.mkdir(parents=True)
    with LocalServer(scratch) as server:
        (folder / "public.txt").write_text(surface.to_text(surface.surface(server.hall)), encoding="utf-8")
        toml = server.director.call("POST", "/drafts", json={"definition": VARIATION})["toml"]
        (folder / "every-key.toml").write_text(toml, encoding="utf-8")
        shutil.copytree(folder, server.variations, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.txt"))
        shutil.copy(ROOT / "examples" / "keep_away.py", server.variations)
        freeze_hall(server, folder)
        (folder / "backup.zip").write_bytes(server.director.fetch("POST", "/backup"))
    freeze_local_files(folder)
    freeze_graded_league(folder / "graded")
    for transcript in (ROOT / "docs" / "schema").glob("*.txt"):
        shutil.copy(transcript, folder)


def freeze_postgresql(release, scratch):
    """A hall like the release's other one, dumped after its node has stopped, as for an upgrade."""
    (folder := postgresql_folder(release)).mkdir(parents=True)
    with Postgres() as postgres, Nats() as nats:
        database = postgres.new_database()
        with LocalServer(scratch, cluster=Cluster(database, nats.url)) as server:
            server.variations.mkdir(exist_ok=True)
            shutil.copy(ROOT / "examples" / "keep_away.py", server.variations)
            toml = (release / "every-key.toml").read_text(encoding="utf-8")
            server.director.call("PUT", "/games/every-key", json={"toml": toml})
            freeze_hall(server, folder)
        (folder / "dump.sql").write_text(postgres.dump(database), encoding="utf-8")


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    warm_up()  # Or the search for games would spend its time in compiling.
    with TemporaryDirectory() as temporary, chdir(temporary):
        freeze(FOLDER / version, Path(temporary))
    with TemporaryDirectory() as temporary:
        freeze_postgresql(FOLDER / version, Path(temporary))
    UNRELEASED.write_text("", encoding="utf-8")
