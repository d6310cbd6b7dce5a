import json
import re
import shlex

import pytest

from crosstable import CrosstableError, Record, play
from crosstable.games.registry import board_game, check_name
from crosstable.games.truckin.saves import load_world
from crosstable.truckin import Truckin
from tests.cli.in_process import crosstable, refusal
from tests.players import commands
from tests.test_examples import ROOT

FIELD = ["peddler", "highroller", "tycoon", "traveler"]


@pytest.fixture
def short_game(tmp_path):
    record = play(Truckin(duration=60), ["peddler", "tycoon"], seed=1)
    record.save(tmp_path / "game.json")
    return record


def test_a_seeded_game_is_the_same_every_time_and_verifies(tmp_path):
    command = ["play", "truckin", *FIELD, "--set", "duration=200", "--seed", "1", "--json", "--record"]
    first = crosstable(tmp_path, *command, "a.json").stdout
    second = commands.crosstable(tmp_path, *command, "b.json").stdout  # In another process.
    assert first == second
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()
    summary = json.loads(first)
    assert summary["scores"][summary["winner"]] == max(summary["scores"]) > 20_000
    replayed = crosstable(tmp_path, "replay", "a.json", "--verify", "--json").stdout
    assert json.loads(replayed) == summary | {"verified": True}


def test_replay_tells_the_story_and_the_standings(tmp_path, short_game):
    shown = crosstable(tmp_path, "replay", "game.json").stdout
    assert re.search(r"^tycoon buys \d+ units of .* for \$[\d,]+\.$", shown, re.MULTILINE)
    assert "may drive up to" not in shown
    assert re.search(rf"tycoon +PeterBiltTruck +\${short_game.outcome.scores[1]:,.0f} ", shown)


def test_play_reports_a_crash_once(tmp_path):
    (tmp_path / "idle.py").write_text("from crosstable.truckin import Trucker\nclass Idle(Trucker): pass")
    shown = crosstable(tmp_path, "play", "truckin", "idle.py", "--set", "duration=9").stdout
    assert shown.count("Idle must define take_turn") == 1
    assert "Idle crashed in 9 of its turns" in shown


def test_the_example_plays_by_the_command_that_it_gives():
    command = re.search(r"Try it with: crosstable ([^\n\"]+)", (ROOT / "examples" / "trucker.py").read_text())
    assert re.search(
        r"\d +Hauler +MacTruck", crosstable(ROOT, *shlex.split(command[1]), "--set", "duration=40").stdout
    )


def test_settings_a_saved_world_and_playing_on(tmp_path):
    settings = "--set board=ColorTruckin --set duration=50 --set Gas-Period=7 --set missed_turns=false"
    saving = "--record game.json --save-world a.json --at 30"
    crosstable(tmp_path, *f"play truckin peddler tycoon {settings} {saving}".split())
    world = load_world(tmp_path / "a.json")
    assert (len(world.stops), world.time_left) == (28, 20)
    assert (world.settings.gas_period, world.settings.missed_turns) == (7, False)
    crosstable(tmp_path, "replay", "game.json", "--save-world", "b.json", "--at", "30")
    assert load_world(tmp_path / "b.json") == world
    crosstable(tmp_path, "play", "a.json", "peddler", "tycoon", "--record", "rest.json")
    assert next(Record.load(tmp_path / "rest.json").states()) == world
    assert "brings its own settings" in refusal(tmp_path, "play", "a.json", "peddler", "--set", "duration=5")


def test_games_explains_it(tmp_path):
    shown = crosstable(tmp_path, "games", "Truckin'").stdout
    assert "Alice's is doubled" in " ".join(shown.split())
    assert "bandit_period" in shown


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("play truckin peddler --set duration", "NAME=VALUE"),
        ("play truckin peddler --set duration=long", "`duration` must be from 1 to 20,000, not 'long'"),
        ("play classic random random --set duration=5", "takes no settings"),
        ("play classic random random --save-world w.json", "Only a game of Truckin'"),
        ("play game.json peddler", "is not a saved world"),
        ("replay game.json --at 5", "needs --save-world"),
        ("replay game.json --save-world w.txt", "ends in .json"),
        ("replay game.json --save-world w.json --at 60", "no longer being played at time 60"),
    ],
)
def test_a_mistake_is_one_sentence(tmp_path, short_game, arguments, words):
    assert words in refusal(tmp_path, *arguments.split())


@pytest.mark.parametrize(
    ("kind", "changes", "complaint"),
    [
        ("max_move", {"max_move": 99}, "differs from the referee's ruling"),
        ("buy_made", {"cash": 10**6}, "differs from the referee's ruling"),
        ("started", {"seed": 2}, "differs from the referee's ruling"),
        ("started", {"game": {"name": "truckin"}}, "from a seed and settings"),
        ("started", {"game": {"name": "truckin", "version": 2}}, "version 2 of Truckin'"),
        ("sell_made", {"seat": 2}, "names seat 2"),
        ("ended", {"outcome": {"winner": 0, "reason": "cash", "places": [1, 2, 3]}}, "not that of 2 seats"),
    ],
)
def test_a_forged_record_does_not_verify(short_game, kind, changes, complaint):
    events = json.loads(short_game.to_json())["events"]
    next(event for event in events if event["type"] == kind).update(changes)
    with pytest.raises(CrosstableError, match=complaint):
        Record.from_events(events).verify()


def test_the_name_is_no_board_games():
    with pytest.raises(CrosstableError, match="needs a board game"):
        board_game("truckin")
    with pytest.raises(CrosstableError, match="comes with Crosstable"):
        check_name("truckin", may_be_older=False)
