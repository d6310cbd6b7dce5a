"""The league's targets: python benchmarks/league.py [scaling | class | sandbox | memory | coverage]

The first four run the real command and time it on the wall, start and reports included, so they need a
quiet machine. They need Linux and the `test` extra.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NamedTuple

import psutil

sys.path.append(str(Path(__file__).parents[1]))
from tests.league.simulation import coverage, heats

SPEED_UP, CLASS_SECONDS, CLASS_MEGABYTES, FLAT = 1.7, 180, 2000, 1.1
SANDBOX_SLOWDOWN = 1.5
ROUNDS = 3
SECONDS_BETWEEN_SAMPLES = 0.5
QUICK = """
from crosstable import Player
from tactics import choose

class Bot(Player):
    def ask_move(self, state, legal_moves):
        return choose(self.position, self.random, care={care})
"""
TACTICS = """
def choose(position, random, care):
    if random.random() < care:
        for move in position.legal_moves:
            if position.play(move).outcome:
                return move
    return random.choice(position.legal_moves)
"""
# A fixed amount of work, since a bot that thinks by the clock would scale perfectly whatever the runner did.
THINKING = """
from crosstable import Player

class Bot(Player):
    def ask_move(self, state, legal_moves):
        return max(legal_moves, key=lambda move: sum(self.wins(move) for _ in range({playouts})))

    def wins(self, move):
        position = self.position.play(move)
        while position.outcome is None:
            position = position.play(self.random.choice(position.legal_moves))
        return position.outcome.scores[self.position.to_move]
"""
WORLDS: dict[str, tuple[int, int, int, dict[str, Any]]] = {
    "2 players, 10 games": (4000, 2, 200, {}),
    "2 players, 200 games": (4000, 2, 200, {"games": 200}),
    "8 players, 2 games a pair": (500, 8, 200, {"games": 2}),
    "8 players, 10 games a pair": (500, 8, 200, {}),
    "The same, far apart": (500, 8, 600, {}),
    "The same, 70% draws between equals": (500, 8, 200, {"draws": 0.7}),
    "The same, the first move nearly decides": (500, 8, 200, {"sway": 0.8}),
    "The same, each pairing repeats two games": (500, 8, 200, {"repeating": True}),
    "60 players, 10 games a pair": (40, 60, 300, {"draws": 0.3}),
    "A gauntlet of 7, 20 games a pair": (500, 8, 200, {"games": 20, "gauntlet": True}),
    "12 truckers, 20 boards": (300, 12, 200, {"world": heats}),
    "4 truckers, 5 boards": (1000, 4, 200, {"world": heats, "boards": 5}),
}


class Run(NamedTuple):
    """The runner's peak resident memory, and the highest sample of that of all the league's processes."""

    seconds: float
    runner_megabytes: float
    all_megabytes: float
    report: dict[str, Any]


def hand_in(folder: Path, bots: list[str]) -> None:
    for number, bot in enumerate(bots):
        (student := folder / "submissions" / f"student-{number:02}").mkdir(parents=True)
        (student / "bot.py").write_text(bot)
        (student / "tactics.py").write_text(TACTICS)


def run_league(folder: Path, *options: object) -> Run:
    # The runner reports its own peak as it exits, since a sample could miss it.
    code = (
        "import atexit, pathlib; from crosstable.cli import main; status = pathlib.Path('/proc/self/status');"
        "atexit.register(lambda: pathlib.Path('status').write_text(status.read_text())); main()"
    )
    command = [sys.executable, "-c", code, "league", "classic", "submissions", "--fresh", "--json"]
    began, most = time.perf_counter(), 0
    with TemporaryFile() as output:
        runner = psutil.Popen([*command, *map(str, options)], cwd=folder, stdout=output)
        while runner.poll() is None:
            most = max(most, sum(map(resident_bytes, [runner, *runner.children(recursive=True)])))
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                runner.wait(SECONDS_BETWEEN_SAMPLES)
        seconds = time.perf_counter() - began
        output.seek(0)
        report = json.load(output)
    if any(each["faults"] for each in report["standings"]):
        sys.exit("A bot failed, so the figures would mean nothing.")
    peak = int((folder / "status").read_text().partition("VmHWM:")[2].split()[0])
    return Run(seconds, peak / 1024, most / 2**20, report)


def resident_bytes(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0


def verdict(met: bool) -> str:
    return "met" if met else "missed"


def scaling(folder: Path) -> None:
    hand_in(folder, [THINKING.format(playouts=playouts) for playouts in range(40, 80, 5)])
    rounds = [[run_league(folder, "--workers", workers) for workers in (1, 2)] for _ in range(ROUNDS)]
    if any(one.report != two.report for one, two in rounds):
        sys.exit("The number of workers changed the results.")
    one, two = (median(run.seconds for run in runs) for runs in zip(*rounds, strict=True))
    ratios = [first.seconds / second.seconds for first, second in rounds]
    print(f"8 bots, {rounds[0][0].report['games']} games: {one:.1f} s on one worker, {two:.1f} s on two")
    print(
        f"  Ratio: {median(ratios):.2f} (median of {ROUNDS} rounds, {min(ratios):.2f} to {max(ratios):.2f})"
    )
    print(f"  Target, {SPEED_UP} times: {verdict(median(ratios) >= SPEED_UP)}")


def whole_class(folder: Path) -> None:
    hand_in(folder, [QUICK.format(care=number / 59) for number in range(60)])
    run = run_league(folder, "--games", 10)
    print(f"60 bots, {run.report['games']:,} games: {run.seconds:.0f} s")
    print(f"  {run.all_megabytes:.0f} MB in all processes, {run.runner_megabytes:.0f} MB in the runner")
    met = run.seconds < CLASS_SECONDS and run.all_megabytes < CLASS_MEGABYTES
    print(f"  Target, under {CLASS_SECONDS} s and {CLASS_MEGABYTES:,} MB: {verdict(met)}")


def sandbox(folder: Path, bots: int = 60) -> None:
    hand_in(folder, [QUICK.format(care=number / (bots - 1)) for number in range(bots)])
    plain, sandboxed = (run_league(folder, "--games", 10, *more) for more in ([], ["--sandbox"]))
    if plain.report["standings"] != sandboxed.report["standings"]:
        sys.exit("The sandbox changed the results.")
    ratio = sandboxed.seconds / plain.seconds
    print(f"{bots} bots, {plain.report['games']:,} games: {plain.seconds:.1f} s plain")
    print(f"  {sandboxed.seconds:.1f} s sandboxed, with {sandboxed.all_megabytes:.0f} MB in all processes")
    print(f"  Ratio: {ratio:.2f}")
    print(f"  Target, at most {SANDBOX_SLOWDOWN} times: {verdict(ratio <= SANDBOX_SLOWDOWN)}")


def memory(folder: Path) -> None:
    hand_in(folder, [QUICK.format(care=number / 11) for number in range(12)])
    short, long = (run_league(folder, "--games", games) for games in (100, 1000))
    for run in (short, long):
        print(f"12 bots, {run.report['games']:,} games: {run.runner_megabytes:.1f} MB in the runner")
    print(f"  Target, within {FLAT} times: {verdict(long.runner_megabytes <= FLAT * short.runner_megabytes)}")


def intervals(folder: Path) -> None:
    for name, (leagues, players, spread, options) in WORLDS.items():
        held, width = coverage(leagues, players, spread, **options)
        print(
            f"{name}: {held:.1%} of {leagues * players:,} intervals hold the truth; median width {width:.0f}"
        )


def main() -> None:
    parts: dict[str, Callable[[Path], None]] = {
        "scaling": scaling,
        "class": whole_class,
        "sandbox": sandbox,
        "memory": memory,
        "coverage": intervals,
    }
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        with TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
