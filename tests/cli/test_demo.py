import json
from collections import Counter

from tests.cli import in_process
from tests.players.commands import crosstable


def test_once_plays_five_rounds_on_twelve_tables_and_exports_them(tmp_path):
    printed = crosstable(tmp_path, "demo", "--once", "--port", "0", "--export", "out/demo.json").stdout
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
    assert (
        in_process.refusal(tmp_path, "demo", "--port", "0", "--export", "demo.json")
        == "--export needs --once."
    )


def test_the_demo_of_truckin_plays_a_game_that_verifies(tmp_path):
    printed = crosstable(tmp_path, "demo", "truckin", "--once", "--port", "0", "--export", "game.json").stdout
    assert "with the most cash" in printed
    assert "Verified" in in_process.crosstable(tmp_path, "replay", "game.json", "--verify").stdout
