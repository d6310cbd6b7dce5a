"""The hall's own variations, as files come, break and go."""

import asyncio
from pathlib import Path

import pytest

from tests.games.test_folder import coded
from tests.support.servers import eventually, refused

# Its trial lasts until the test lets it go.
SLOW = """
import os, time
open(__file__ + ".begun", "w").close()
while not os.path.exists(__file__ + ".go"):
    time.sleep(0.01)
"""


def publish(server, name, toml="k = 2"):
    server.director.call("PUT", f"/games/{name}", json={"toml": toml})


def find(server, name):
    return server.run(server.hall.services.variations.find(name))[1]


@pytest.mark.tuning(scan_seconds=0)
def test_a_known_game_is_found_while_another_file_is_on_trial(server):
    publish(server, "declared")
    (server.variations / "mine.py").write_text(coded())
    draft = server.director.call("POST", "/drafts", json={"toml": "k = 2"})["draft"]
    known = {name: find(server, name) for name in ("classic", "sos", "declared", "mine", draft)}

    (slow := server.variations / "a.py").write_text(SLOW + coded("slow"))
    try:
        server.director.call("GET", "/games")
        eventually(Path(f"{slow}.begun").exists)
        assert {name: find(server, name) for name in known} == known
        server.create(variations=["mine", "declared"])
        folder = server.hall.services.variations.folder
        assert "slow" not in folder.games
        assert folder.problems == {}
    finally:
        Path(f"{slow}.go").touch()
    assert find(server, "slow").name == "slow"


def test_a_file_saved_during_another_requests_scan_is_not_missed(server):
    variations = server.hall.services.variations
    publish(server, "mine")
    (slow := server.variations / "slow.py").write_text(SLOW + coded("slow"))
    earlier = server.call(asyncio.create_task, variations.games())
    try:
        eventually(Path(f"{slow}.begun").exists)
        (server.variations / "mine.toml").write_text("k = 3")
        later = server.call(asyncio.create_task, variations.source("mine"))
    finally:
        Path(f"{slow}.go").touch()
    eventually(lambda: earlier.done() and later.done())
    assert later.result() == "k = 3"


def test_an_edit_or_a_removal_of_the_file_is_never_missed(server):
    publish(server, "mine")
    (server.variations / "mine.toml").write_text("size = [4, 4]")
    assert find(server, "mine").board.size == (4, 4)
    (server.variations / "mine.toml").unlink()
    with refused("unknown_game", "There is no game called 'mine'"):
        find(server, "mine")


def test_a_tournament_whose_variation_has_gone_can_still_be_changed(server):
    publish(server, "mine")
    server.create(variations=["mine"])
    server.director.call("DELETE", "/games/mine")
    changed = server.director.call("PATCH", "/tournaments/friday", json={"settings": {"bot_seconds": 2}})
    assert (changed["settings"]["variations"], changed["settings"]["bot_seconds"]) == (["mine"], 2)
    with refused("unknown_game"):
        server.create("Monday", variations=["mine"])


@pytest.mark.parametrize(
    ("file", "left"),
    [("My Game.toml", []), ("classic.toml", []), ("caf\u00e9.toml", []), ("a.py", ["a.py.removed"])],
)
def test_a_broken_file_is_removed_by_its_name_and_code_is_kept(server, file, left):
    server.variations.mkdir(exist_ok=True)
    (server.variations / file).write_text("k = 1 / 0")
    server.director.call("DELETE", f"/games/{file}")
    assert [path.name for path in server.variations.iterdir()] == left
    assert server.hall.services.variations.folder.problems == {}


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"variations": []}, "`variations` must have at least 1 chosen."),
        ({"rounds": 2.5}, "`rounds` must be a whole number."),
        ({"bye_points": 0.3}, "`bye_points` must be a multiple of 0.5."),
        ({"bot_seconds": 0}, "`bot_seconds` must be at least 0.1."),
        ({"person_seconds": 90_000}, "`person_seconds` must be at most 86,400."),
        ({"game_settings": 1}, "`game_settings` is not valid. Input should be a valid dictionary."),
        ({"variations": ["slide", "slide"]}, "A variation is listed twice."),
    ],
)
def test_a_program_is_told_the_key_of_a_wrong_setting(server, settings, sentence):
    with refused("bad_settings", f"^{sentence}$"):
        server.create(**settings)


def test_the_games_page_credits_shipped_games_and_keeps_a_directors_comments_private(server):
    publish(server, "mine", "# For Friday's test.\nk = 2")
    page = server.director.fetch("GET", "/../games").decode()
    assert "Found by Cameron Browne" in page
    assert "For Friday" not in page
