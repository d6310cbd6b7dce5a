"""Games of classic between random bots in child processes, beside PettingZoo's between in-process ones.

Needs pettingzoo[classic], and Linux to pin everything to one core. Rates are per second on the wall, so the
children's work counts; the two take turns, to share any noise.
"""

import os
import random
import shlex
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from pettingzoo.classic.tictactoe import tictactoe

from crosstable import play, start_bot
from crosstable.players.faults import faults_in

ROUNDS = 9
SECONDS = 0.5
TARGET = 0.5
PAIRINGS = 100
BOT = """
from crosstable import Player

class Bot(Player):
    def ask_move(self, state, legal_moves):
        return self.random.choice(legal_moves)
"""
# A bot is not woken at the start or the end of a game unless it has code to run then.
HOOKS = """
    def tell_start_game(self, other_name, mark):
        self.mark = mark

    def tell_winner(self, winner_name, positions):
        self.winner = winner_name
"""
LINES_BOT = Path(__file__).parents[1] / "examples" / "lines_bot.py"
seeds = count()


def games_per_second(play_one: Callable[[], object]) -> float:
    began, games = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < SECONDS:
        play_one()
        games += 1
    return games / spent


def play_cleanly(bots: list[object]) -> None:
    if faults := faults_in(play("classic", bots, seed=next(seeds))):
        sys.exit(f"A bot failed, so the rate would mean nothing: {faults[0].detail}")


def compare(label: str, bot: str) -> float:
    table = tictactoe.env()

    def theirs() -> None:
        table.reset()
        for _ in table.agent_iter():
            observation, _, finished, _, _ = table.last()
            table.step(None if finished else random.choice(observation["action_mask"].nonzero()[0].tolist()))

    with start_bot(bot) as first, start_bot(bot) as second:
        play_cleanly([first, second])
        rounds = [
            (games_per_second(lambda: play_cleanly([first, second])), games_per_second(theirs))
            for _ in range(ROUNDS)
        ]
    ours, pettingzoo = (median(rates) for rates in zip(*rounds, strict=True))
    ratios = [one / other for one, other in rounds]
    print(f"{label}: {ours:,.0f} games/s; PettingZoo: {pettingzoo:,.0f} games/s")
    print(
        f"  Ratio: {median(ratios):.2f} (median of {ROUNDS} rounds, {min(ratios):.2f} to {max(ratios):.2f})"
    )
    return median(ratios)


def time_pairings(bot: str) -> None:
    began = time.perf_counter()
    for _ in range(PAIRINGS):
        with start_bot(bot) as first, start_bot(bot) as second:
            for _ in range(10):
                play_cleanly([first, second])
    each = (time.perf_counter() - began) / PAIRINGS
    print(f"Two fresh processes, ten games and closing: {1000 * each:.0f} ms (mean of {PAIRINGS})")


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # Children inherit it.
    with TemporaryDirectory() as folder:
        bot = Path(folder) / "bot.py"
        bot.write_text(BOT)
        ratio = compare("Python files", str(bot))
        print(f"  Target, {TARGET} times: {'met' if ratio >= TARGET else 'missed'}")
        (hooked := bot.with_name("hooked.py")).write_text(BOT + HOOKS)
        compare("Python files that hear of the start and the end", str(hooked))
        compare("Commands, by JSON lines", f"exec:{shlex.join([sys.executable, str(LINES_BOT)])}")
        time_pairings(str(bot))


if __name__ == "__main__":
    main()
