"""Makes the folder of this version, as it is released: python -m tests.release.freezing"""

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
from crosstable.truckin import Truckin, save_world
from tests.release import surface
from tests.release.frozen_hall import freeze_hall
from tests.release.releases import FOLDER
from tests.support.servers import LocalServer

ROOT = Path(__file__).parents[2]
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
CRASHING = """from crosstable import Player
class Crashing(Player):
    def ask_move(self, state, legal_moves):
        print("Thinking.")
        return 1 / 0
"""


def freeze_local_files(folder):
    """Run it in a scratch folder, so that no traceback has a path in it."""
    variation = load_game(folder / "every-key.toml")
    Path("crashing.py").write_text(CRASHING, encoding="utf-8")
    games = {
        "declared": (variation, ["greedy", "random"]),
        "coded": ("ultimate", ["greedy", "random"]),
        "fault": ("wild", ["random", "crashing.py"]),
        "truckin": (Truckin(duration=60), ["peddler", "highroller", "tycoon"]),
    }
    for name, (game, players) in games.items():
        play(game, players, seed=1).save(folder / "records" / f"{name}.json")

    match = LocalMatch(Truckin(duration=60), ["peddler", "tycoon"], seed=2)
    while match.world.clock < 40:
        match.play_turn()
    save_world(match.world, folder / "world.json")

    learner = Learner()
    for seed in range(10):
        play("classic", [learner, "greedy"], seed=seed)
    learner.save(folder / "memory.json")

    league = ["league", "classic", "random", "greedy", "--games", "2", "--out", "league"]
    subprocess.run([sys.executable, "-m", "crosstable", *league], check=True, capture_output=True)
    shutil.copy("league/league-results.jsonl", folder)
    Api("http://hall.example.edu:30303", "TOKEN").save(folder / "login.json")


def freeze(folder, scratch):
    folder.mkdir(parents=True)
    with LocalServer(scratch) as server:
        (folder / "public.txt").write_text(surface.to_text(surface.surface(server.hall)), encoding="utf-8")
        toml = server.director.call("POST", "/drafts", json={"definition": VARIATION})["toml"]
        (folder / "every-key.toml").write_text(toml, encoding="utf-8")
        shutil.copytree(folder, server.variations, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.txt"))
        shutil.copy(ROOT / "examples" / "keep_away.py", server.variations)
        known = freeze_hall(server, folder)
    (folder / "hall.json").write_text(json.dumps(known, ensure_ascii=False) + "\n", encoding="utf-8")
    freeze_local_files(folder)
    for transcript in (ROOT / "docs" / "schema").glob("*.txt"):
        shutil.copy(transcript, folder)


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    with TemporaryDirectory() as temporary, chdir(temporary):
        freeze(FOLDER / version, Path(temporary))
