import json
import os
import subprocess
import sys
from collections import Counter
from unittest.mock import Mock

import pytest

from crosstable.cli import server_lifetime
from crosstable.client.api import Api
from crosstable.protocol.messages import NewGameRequest
from crosstable.server.demo_room import RoomDemo
from tests.cli.in_process import crosstable, refusal
from tests.players import commands
from tests.support.servers import PASSWORD, refused


@pytest.mark.slow
def test_once_plays_five_rounds_on_twelve_tables_and_exports_them(tmp_path):
    printed = commands.crosstable(
        tmp_path, "demo", "--once", "--port", "0", "--export", "out/demo.json"
    ).stdout
    exported = json.loads((tmp_path / "out" / "demo.json").read_text(encoding="utf-8"))
    assert "25 bots have logged in." in printed
    (told,) = [line for line in printed.splitlines() if "not selected" in line]
    assert told.startswith(f"{exported['not_selected']} is told")
    assert (exported["status"], exported["players"]) == ("finished", list(range(1, 25)))
    variations = [Counter(game["variation"] for game in each["games"]) for each in exported["rounds"]]
    assert variations == [{"classic": 4, "slide": 4, "misere": 4}] * 5
    games = [game for each in exported["rounds"] for game in each["games"]]
    assert len({frozenset((game["first"], game["second"])) for game in games}) == 60
    assert {game["matches"][0]["reason"] for game in games}.isdisjoint({"illegal_move", "resigned"})
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@pytest.mark.slow
def test_with_no_sandbox_the_ladder_fills_up_and_nobody_else_can_have_code_run(tmp_path):
    command = [
        sys.executable,
        "-m",
        "crosstable",
        "demo",
        "--assignment",
        "--once",
        "--export",
        "ladder.json",
    ]
    without_bubblewrap = os.environ | {"PATH": str(tmp_path)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=without_bubblewrap, stdout=subprocess.PIPE, text=True
    ) as demo:
        stranger = Api(next(line for line in demo.stdout if line.startswith("Crosstable is at")).split()[-1])
        with refused("registration_closed"):
            stranger.call("POST", "/register", json={"name": "Ada", "password": PASSWORD})
        with refused("not_logged_in"):
            stranger.call("POST", "/trials", json={"game": "gravity", "files": {"bot.py": ""}})
        printed = demo.stdout.read()
    assert (demo.returncode, printed.count(" hands in ")) == (0, 10)
    standings = json.loads((tmp_path / "ladder.json").read_text(encoding="utf-8"))["standings"]
    assert len(standings) == 5
    assert all(each["low"] < each["rating"] < each["high"] and each["games"] >= 20 for each in standings)


def test_an_export_needs_once(tmp_path):
    assert refusal(tmp_path, "demo", "--port", "0", "--export", "demo.json") == "--export needs --once."


def test_the_demo_of_truckin_plays_a_game_that_verifies(tmp_path, monkeypatch):
    def gather_for_a_short_game(demo, gather=RoomDemo.gather_the_field):
        gather(demo)
        demo.order(NewGameRequest({"duration": 40}))

    monkeypatch.setattr(RoomDemo, "gather_the_field", gather_for_a_short_game)
    # This process keeps its own signals, log and collector.
    monkeypatch.setattr(server_lifetime, "signal", Mock())
    monkeypatch.setattr("crosstable.server.operations.logs.log_to_standard_error", Mock())
    monkeypatch.setattr("crosstable.server.operations.interpreter.tune_for_serving", Mock())
    printed = crosstable(tmp_path, "demo", "truckin", "--once", "--port", "0", "--export", "game.json").stdout
    assert "At Alice's" in printed
    replayed = json.loads(crosstable(tmp_path, "replay", "game.json", "--verify", "--json").stdout)
    assert (replayed["verified"], replayed["reason"], len(replayed["players"])) == (True, "cash", 4)
