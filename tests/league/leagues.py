"""What the tests of leagues share."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from crosstable import Limits
from crosstable.league.journal import SECRET, open_journal
from crosstable.league.planning import plan_league
from crosstable.league.report import report_on
from crosstable.league.running import play_the_rest
from crosstable.league.sitting import play_sitting
from crosstable.league.workers import WorkerPool
from tests.players.commands import crosstable
from tests.players.processes import PATIENT, PATIENT_OPTIONS
from tests.support.servers import eventually

# A sitting's key depends on the limits, and the command has no option for this one.
AS_BY_COMMAND = replace(PATIENT, stop_time=Limits().stop_time)


def bot(move="self.random.choice(legal_moves)", before=""):
    return (
        f"from crosstable import Player\n{before}\n"
        f"class Bot(Player):\n    def ask_move(self, state, legal_moves):\n        return {move}\n"
    )


def gated_bot(gate):
    """While the gate's file exists it stalls against "zed", and leaves the ids of its process and worker."""
    before = f"""
import os, pathlib, psutil, time
GATE = pathlib.Path({str(gate)!r})
class Gated(Player):
    def tell_start_game(self, other_name, mark):
        if other_name == "zed" and GATE.exists():
            worker = psutil.Process().parent().ppid() if os.name == "posix" else os.getppid()
            GATE.with_suffix(".tmp").write_text(f"{{os.getpid()}} {{worker}}")
            GATE.with_suffix(".tmp").replace(GATE.with_suffix(".ids"))
            while GATE.exists():
                time.sleep(0.02)
    def ask_move(self, state, legal_moves):
        return self.random.choice(legal_moves)
"""
    return f"from crosstable import Player\n{before}"


def stalled_at(gate):
    eventually(gate.with_suffix(".ids").exists)
    return [int(each) for each in gate.with_suffix(".ids").read_text().split()]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def by_command(folder, *arguments):
    return json.loads(crosstable(folder, "league", *arguments, *PATIENT_OPTIONS, "--json").stdout)


def seeded_folder(name):
    """A league's folder. A new one gets a secret from its name, so that a test always meets the same dice."""
    if not (folder := Path(name).resolve()).exists():
        folder.mkdir(parents=True)
        (folder / SECRET).write_text(sha256(folder.name.encode()).hexdigest()[:32])
    return folder


def in_process(game, *players, out="out", limits=AS_BY_COMMAND, **options):
    """The report, and how many games had to be played. Bots have their processes; only workers are spared."""
    league, folder, played = plan_league(game, players, limits=limits, **options), seeded_folder(out), []
    with open_journal(folder) as journal, ThreadPoolExecutor(1) as pool:

        def submit(sitting):
            entrants = [league.entrants[n] for n in sitting.players]
            return pool.submit(play_sitting, league.terms, sitting, entrants, folder)

        play_the_rest(league, journal, folder, WorkerPool(submit, 1), played.append)
        return report_on(league, journal), sum(played)


def standing(report, name):
    return next(each for each in report.standings if each.name == name)
