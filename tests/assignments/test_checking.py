"""The check of a version, for each kind of game and each language."""

from pathlib import Path

import pytest

from crosstable.assignments.checking import check_version
from crosstable.assignments.hand_ins import read_hand_in
from crosstable.assignments.model import Assignment
from crosstable.assignments.settings import Settings
from crosstable.players.languages.builds import starter
from tests.support.assignments import FIRST
from tests.support.commands import require
from tests.support.sandbox import require_sandbox

pytestmark = pytest.mark.slow
TRUCKER = (Path(__file__).parents[2] / "examples" / "trucker.py").read_text(encoding="utf-8")


@pytest.fixture
def check(tmp_path):
    def check(name, source, sandbox=True, rules=None, **settings):
        if sandbox:
            require_sandbox()
        chosen = Settings(**{"game": "classic", "start_time": 60, "move_time": 5, **settings})
        terms = Assignment("unit", "Unit", chosen, rules or {}, "", "open", False, False, 0).terms(
            sandbox=sandbox
        )
        bot = read_hand_in("version 1", {name: source.encode()}).bot
        report, records = check_version(terms, bot, tmp_path, False)
        assert tmp_path.name not in str([report, records])
        assert "/bot/" not in report["text"]
        return report["problem"] and report["problem"]["explanation"], report["text"]

    return check


@pytest.mark.parametrize(
    ("game", "source", "words"),
    [
        ("classic", FIRST, "Against greedy"),
        ("kuhn", FIRST, "Against random"),
        ("truckin", TRUCKER, "peddler"),
    ],
    ids=["board", "state", "truckin"],
)
def test_a_working_bot_passes_and_one_of_another_kind_is_told_why_not(check, game, source, words):
    explanation, text = check("bot.py", source, game=game)
    assert (explanation, words in text) == (None, True)
    assert check("bot.py", FIRST if source is TRUCKER else TRUCKER, game=game)[0]


@pytest.mark.parametrize("sandbox", [True, False])
def test_a_fault_is_explained_with_its_prints_and_no_scratch_path(check, sandbox):
    source = FIRST.replace('"thinking"', r'"\x1b[2J", __file__').replace("legal_moves[0]", "1 // 0")
    explanation, text = check("bot.py", source, sandbox)
    assert explanation == "Your bot raised ZeroDivisionError in bot.py, line 7."
    assert r"\x1b[2J bot.py" in text
    assert 'File "bot.py", line 7' in text


@pytest.mark.parametrize(("name", "program"), [("bot.c", "cc"), ("bot.js", "node"), ("Bot.java", "javac")])
def test_another_language_passes_and_a_failed_build_is_an_explanation(check, name, program):
    require(program)
    source = starter(name).decode()
    assert check(name, source)[0] is None
    explanation, text = check(name, source + "\n}}} oops")
    assert explanation
    assert "oops" in text


def test_a_slow_bots_check_is_cut_short_in_mid_game(check):
    spin = "import time; until = time.process_time() + 1\n        while time.process_time() < until: pass"
    explanation, text = check("bot.py", FIRST.replace('print("thinking")', spin), game="gomoku")
    assert (explanation, "cut short" in text) == (None, True)


def test_a_bot_that_is_kept_waiting_is_judged_by_its_cpu_time(check):
    once = "import time; time.sleep(0.5 * (not hasattr(self, 'slept'))); self.slept = True"
    assert check("bot.py", FIRST.replace('print("thinking")', once), move_time=0.3)[0] is None
