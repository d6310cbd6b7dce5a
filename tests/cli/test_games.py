import json
import subprocess
import sys

import pytest

from crosstable.games.registry import game_names
from tests.cli.in_process import crosstable, refusal


def test_the_list_has_a_line_for_each_game(tmp_path):
    _, *rows = crosstable(tmp_path, "games").stdout.splitlines()
    assert tuple(row.split()[0] for row in rows) == game_names()


def test_one_game_shows_its_rules_and_how_to_move(tmp_path):
    shown = crosstable(tmp_path, "games", "wild").stdout
    assert "chooses to place" in " ".join(shown.split())
    assert "0 1 2\n3 4 5\n6 7 8\n\nA first move is written like this: 0:O" in shown


def test_any_game_lists_its_seats_and_settings_alike(tmp_path):
    pig, truckin = (
        " ".join(crosstable(tmp_path, "games", name).stdout.split()) for name in ("pig", "truckin")
    )
    assert "Players: 2 to 6 Setting Default Values Meaning goal 100 from 1 to 500 Points needed" in pig
    assert "Players: 1 to 24 Setting Default Values Meaning board BWTruckin BWTruckin or Color" in truckin
    facts = json.loads(crosstable(tmp_path, "games", "goofspiel", "--json").stdout)
    assert (facts["seats"], facts["settings"]["cards"]["default"]) == ([2, 3, 4], 13)


def test_a_files_text_stays_text(tmp_path):
    (tmp_path / "mine.toml").write_text('title = "[red]\\u001b[2J"\nk = 2')
    assert crosstable(tmp_path, "games", "mine.toml").stdout.startswith("[red]\\x1b[2J\n")
    assert json.loads(crosstable(tmp_path, "games", "mine.toml", "--json").stdout)["definition"]["k"] == 2


def test_a_mistake_is_one_sentence(tmp_path):
    (tmp_path / "mine.toml").write_text("warp = true")
    assert refusal(tmp_path, "games", "mine.toml") == "mine.toml: There is no key 'warp'; did you mean wrap?"


@pytest.mark.parametrize(
    "code", ["import crosstable", "from crosstable import Player, play; play('sos', ['random'] * 2)"]
)
def test_the_library_loads_neither_numba_nor_the_servers_libraries(code):
    script = f"{code}\nimport sys\nprint(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "crosstable" in loaded
    heavy = {
        "numba",
        "numpy",
        "fastapi",
        "starlette",
        "uvicorn",
        "sqlalchemy",
        "alembic",
        "argon2",
        "jinja2",
        "pydantic",
        "websockets",
    }
    assert heavy.isdisjoint(loaded)
