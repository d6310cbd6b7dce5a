import json
from collections import Counter
from unittest.mock import Mock

from crosstable.cli import serving
from crosstable.protocol.messages import NewGameRequest
from crosstable.server.demo_truckin import TruckinDemo
from tests.cli.in_process import crosstable, refusal
from tests.players import commands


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


def test_an_export_needs_once(tmp_path):
    assert refusal(tmp_path, "demo", "--port", "0", "--export", "demo.json") == "--export needs --once."


def test_the_demo_of_truckin_plays_a_game_that_verifies(tmp_path, monkeypatch):
    def gather_for_a_short_game(demo, gather=TruckinDemo.gather_the_field):
        gather(demo)
        demo._order(NewGameRequest({"duration": 40}))

    monkeypatch.setattr(TruckinDemo, "gather_the_field", gather_for_a_short_game)
    # This process keeps its own signals, log and collector.
    monkeypatch.setattr(serving, "signal", Mock())
    monkeypatch.setattr("crosstable.server.operations.logs.log_to_standard_error", Mock())
    monkeypatch.setattr("crosstable.server.operations.interpreter.tune_for_serving", Mock())
    printed = crosstable(tmp_path, "demo", "truckin", "--once", "--port", "0", "--export", "game.json").stdout
    assert "At Alice's" in printed
    replayed = json.loads(crosstable(tmp_path, "replay", "game.json", "--verify", "--json").stdout)
    assert (replayed["verified"], replayed["reason"], len(replayed["players"])) == (True, "cash", 4)
