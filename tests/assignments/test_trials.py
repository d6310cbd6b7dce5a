"""Trying a bot in the hall's sandbox, without handing it in."""

import json
from pathlib import Path

import pytest

from crosstable import CrosstableError
from crosstable.assignments.hand_ins import read_hand_in
from crosstable.assignments.model import terms_of
from crosstable.assignments.settings import Settings
from crosstable.assignments.trying import try_bot
from crosstable.client.api import Api
from crosstable.games.coded import pig
from crosstable.league.sitting import game_of
from tests.support.assignments import FIRST
from tests.support.sandbox import require_sandbox
from tests.support.servers import ServerProcess, refused

TRUCKER = """
from crosstable.truckin import Trucker
from words import GREETING

class Bot(Trucker):
    def take_turn(self):
        print(GREETING)
"""


def attempt(account, source=FIRST, **fields):
    return account.call("POST", "/trials", json={"game": "classic", "files": {"bot.py": source}} | fields)


def printed(answer):
    return "".join(frame.get("printed", "") for frame in answer["replay"]["frames"])


@pytest.mark.slow
def test_a_trial_gives_the_check_and_a_game_with_prints(server):
    require_sandbox()
    ada = server.account("Ada")
    files = {"bot.py": TRUCKER, "words.py": "GREETING = 'on the road'"}
    answer = attempt(ada, game="truckin", files=files, entry="bot.py", opponent="peddler")
    assert (answer["report"]["problem"], answer["names"], answer["seat"]) == (
        None,
        ["Your bot", "peddler"],
        0,
    )
    assert "never made a trade" in answer["report"]["text"]
    assert "on the road" in printed(answer)

    answer = attempt(ada, FIRST.replace("legal_moves[0]", "1 / 0"))
    assert 'File "bot.py", line 7' in answer["traceback"]
    assert "thinking" in printed(answer)
    assert "nowhere" in attempt(ada, "import nowhere\n" + FIRST)["report"]["text"]


@pytest.mark.slow
def test_a_slow_bots_game_is_cut_short(server):
    require_sandbox()
    thinking = "import time; end = time.process_time() + 0.5\n        while time.process_time() < end: pass"
    source = TRUCKER.replace("from words import GREETING", "").replace("print(GREETING)", thinking)
    answer = attempt(server.account("Ada"), source, game="truckin")
    assert "cut short" in answer["report"]["text"]
    frames = answer["replay"]["frames"]
    assert len(frames) > 2
    assert not any(frame["changes"].get("outcome") for frame in frames)


@pytest.mark.slow
def test_a_game_whose_picture_fails_is_replayed_from_its_log(tmp_path):
    broken = tmp_path / "broken"
    failing = f"assert not __import__('os').path.exists({str(broken)!r})\n        return [\n"
    rules = Path(pig.__file__).read_text().replace("return [\n", failing).replace('"pig"', '"hog"')
    terms = terms_of(Settings(game="hog", game_settings={"goal": 5}), {"hog.py": rules}, sandbox=False)
    game_of(terms, tmp_path)  # A game is tried when it is first opened, and must pass that.
    broken.touch()
    answer = try_bot(terms, read_hand_in("Ada", {"bot.py": FIRST.encode()}).bot, "random", tmp_path)
    assert json.loads(answer)["replay"]["frames"][-1]["view"]["outcome"]


def test_what_cannot_be_tried_is_refused(server):
    ada = server.account("Ada")
    with refused("not_logged_in"):
        attempt(Api(server.url))
    with refused("unknown_game"):
        attempt(ada, game="chess960")
    with refused("unknown_player"):
        attempt(ada, opponent="/etc/bot.py")
    with pytest.raises(CrosstableError, match="at most 1 MiB"):
        attempt(ada, "#" * 2**20)


@pytest.mark.slow
def test_without_a_sandbox_nothing_runs_and_trials_are_limited(tmp_path):
    with ServerProcess(tmp_path, env={"PATH": str(tmp_path)}) as server:
        for _ in range(10):
            with refused("no_sandbox"):
                attempt(server.director)
        with refused("too_often"):
            attempt(server.director)
        new = {"name": "unit", "settings": {"game": "classic"}}
        reference = server.director.call("POST", "/assignments", json=new)["references"][0]["version"]
        with refused("no_sandbox", "apt install bubblewrap"):
            server.director.call("POST", "/assignments/unit/rooms", json={"version": reference})
