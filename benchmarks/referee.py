"""Refereed games of classic between two random players in one process, beside PettingZoo's.

Needs pettingzoo[classic]. Rates are per second of CPU time; the two take turns, to share any noise.
"""

import random
import time
from collections.abc import Callable
from statistics import median

from pettingzoo.classic.tictactoe import tictactoe

from crosstable import play

ROUNDS = 7
SECONDS = 1.0
TARGET = 10


def games_per_second(play_one: Callable[[], object]) -> float:
    began, games = time.process_time(), 0
    while (spent := time.process_time() - began) < SECONDS:
        for _ in range(20):
            play_one()
        games += 20
    return games / spent


def main() -> None:
    table = tictactoe.env()

    def theirs() -> None:
        table.reset()
        for _ in table.agent_iter():
            observation, _, finished, _, _ = table.last()
            table.step(None if finished else random.choice(observation["action_mask"].nonzero()[0].tolist()))

    def ours() -> None:
        play("classic", ["random", "random"])

    rounds = [(games_per_second(ours), games_per_second(theirs)) for _ in range(ROUNDS)]
    ratios = [crosstable / pettingzoo for crosstable, pettingzoo in rounds]
    for name, rates in zip(("Crosstable", "PettingZoo"), zip(*rounds, strict=True), strict=True):
        print(f"{name}: {median(rates):,.0f} games/s")
    print(f"Ratio: {median(ratios):.1f} (median of {ROUNDS} rounds, {min(ratios):.1f} to {max(ratios):.1f})")
    print(f"Target, {TARGET} times: {'met' if median(ratios) >= TARGET else 'missed'}")


if __name__ == "__main__":
    main()
