"""The examples, and the code in the pages on variations, players and records."""

import re
import runpy
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

from crosstable import Learner, Record, load_game
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.validation import parse_toml
from crosstable.players.house import HOUSE_BOTS
from tests.cli.in_process import crosstable
from tests.players.processes import PATIENT_OPTIONS
from tests.support.games import BOARD_GAMES

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("example", ["first_bot.py", "doughnut.toml", "keep_away.py"])
def test_an_example_plays_by_the_command_that_it_gives(example, tmp_path):
    command = re.search(r"Try it with: crosstable ([^\n\"]+)", (ROOT / "examples" / example).read_text())
    every_cell = "".join(f"{cell}\n" for cell in range(25)) * 13
    crosstable(
        ROOT, *shlex.split(command[1]), "--record", tmp_path / "game.json", *PATIENT_OPTIONS, typed=every_cell
    )
    assert Record.load(tmp_path / "game.json").outcome.reason in ("line", "full_board", "stuck")


def test_keep_away_forbids_the_cells_beside_the_last_move():
    position = load_game(ROOT / "examples" / "keep_away.py").start().play(5)
    assert set(range(16)) - set(position.legal_moves) == {1, 4, 5, 6, 9}


def test_the_training_example_adds_to_its_memory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        runpy.run_path(ROOT / "examples" / "train_learner.py")
    openings = Learner(file="memory.json").memory[load_game("classic").start().key]
    assert sum(each.won + each.drawn + each.lost for each in openings.values()) == 2000


@pytest.mark.parametrize(
    "name",
    [
        "variations",
        "players",
        "records",
        "local-games",
        "coded-variations",
        "writing-games",
        "search",
        "truckin",
    ],
)
def test_a_pages_python_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert blocks(name, "python")
    for code in blocks(name, "python"):
        Path("block.py").write_text(code, encoding="utf-8")
        runpy.run_path("block.py")


def test_the_documented_variation_is_the_example():
    documented = parse_toml("doughnut", blocks("variations", "toml")[0])
    assert documented.spec == load_game(ROOT / "examples" / "doughnut.toml").spec


def test_the_documented_record_verifies(tmp_path):
    (tmp_path / "game.json").write_text(blocks("records", "json")[0])
    record = Record.load(tmp_path / "game.json")
    record.verify()
    assert record.outcome.reason == "timeout"


def test_every_game_key_and_house_bot_is_documented():
    keys = [each.name for each in fields(Definition)]
    assert [name for name in (*BOARD_GAMES, *keys) if f"| `{name}` |" not in page("variations")] == []
    assert [name for name in HOUSE_BOTS if f"`{name}`" not in page("house-bots")] == []
