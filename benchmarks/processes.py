"""Games of classic between random bots in child processes, beside PettingZoo's between in-process ones.

Needs pettingzoo[classic], and Linux to pin everything to one core. Rates are per second on the wall, so the
children's work counts; the two take turns, to share any noise.
"""

import os
import shlex
import sys
import time
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from comparing import per_second, print_comparison
from referee import pettingzoo_games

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
LINES_BOT = Path(__file__).parents[1] / "src/crosstable/players/languages/starters/bot.py"
seeds = count()


def play_cleanly(bots: list[object]) -> int:
    if faults := faults_in(play("classic", bots, seed=next(seeds))):
        sys.exit(f"A bot failed, so the rate would mean nothing: {faults[0].detail}")
    return 1


def compare(label: str, bot: str) -> None:
    rate = partial(per_second, seconds=SECONDS, clock=time.perf_counter)
    with start_bot(bot) as first, start_bot(bot) as second:
        play_cleanly([first, second])
        rounds = [
            (rate(lambda: play_cleanly([first, second])), rate(lambda: pettingzoo_games(1)))
            for _ in range(ROUNDS)
        ]
    print_comparison(label, "games", "PettingZoo", rounds, TARGET)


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
        compare("Python files", str(bot))
        (hooked := bot.with_name("hooked.py")).write_text(BOT + HOOKS)
        compare("Python files that hear of the start and the end", str(hooked))
        compare("Commands, by JSON lines", f"exec:{shlex.join([sys.executable, str(LINES_BOT)])}")
        time_pairings(str(bot))


if __name__ == "__main__":
    main()
