"""Plays each bot of a folder once in the sandbox, and prints what came of it. Tests run it as each user."""

import json
import os
import sys
from pathlib import Path

from crosstable import Limits, play, start_bot
from crosstable.players.faults import faults_in

SMALL = {"megabytes": 128, "processes": 8, "disk_megabytes": 4, "output_megabytes": 1}
limits = Limits(start_time=120, move_time=120, stop_time=120, sandbox=sys.argv[1] == "sandbox", **SMALL)
results = {"user": os.geteuid()}
for folder in sys.argv[2:]:
    with start_bot("bot.py", limits=limits, folder=folder) as bot:
        record = play("classic", [bot, "random"], seed=1)
    printed = "".join(each.printed for each in record.output)
    results[Path(folder).name] = {"faults": [each.detail for each in faults_in(record)], "printed": printed}
print(json.dumps(results))
