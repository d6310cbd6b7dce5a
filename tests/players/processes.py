"""What the tests of bots in processes share."""

import shlex
import sys
from dataclasses import replace
from pathlib import Path

from crosstable import Limits
from crosstable.players.kinds import bots_for

BAD = Path(__file__).with_name("bad_bots")
EXAMPLES = Path(__file__).parents[2] / "examples"
# So that only a bot that never answers runs out of time, however busy the machine.
PATIENT = Limits(start_time=120, move_time=120, stop_time=120)
HASTY = replace(PATIENT, move_time=0.2)
PATIENT_OPTIONS = ["--move-time", "120", "--start-time", "120"]
load_player, load_trucker = bots_for("board").load, bots_for("truckin").load


def bad(name, file="players"):
    return f"{BAD / file}.py:{name}"


def command(*words):
    return f"exec:{shlex.join(map(str, words))}"


def bad_lines(way):
    return command(sys.executable, "-S", BAD / "lines.py", way)


def write_bot(folder, body, before="", name="bot.py"):
    """A file whose bot runs `body` as its ask_move."""
    lines = "".join(f"        {line}\n" for line in body.splitlines())
    (folder / name).write_text(
        f"from crosstable import Player\n{before}\n"
        f"class Bot(Player):\n    def ask_move(self, state, legal_moves):\n{lines}",
        encoding="utf-8",
    )
    return str(folder / name)
