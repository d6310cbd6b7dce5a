"""Refereed games of classic between two random players in one process, beside PettingZoo's.

Needs pettingzoo[classic]. Rates are per second of CPU time; the two take turns, to share any noise.
"""

import random

from comparing import per_second, print_comparison
from pettingzoo.classic.tictactoe import tictactoe

from crosstable import play

ROUNDS = 7
SECONDS = 1.0
TARGET = 10
# Games between two readings of the CPU clock, each of which is a system call.
BATCH = 20
TABLE = tictactoe.env()


def ours() -> int:
    for _ in range(BATCH):
        play("classic", ["random", "random"])
    return BATCH


def pettingzoo_games(games: int = BATCH) -> int:
    for _ in range(games):
        TABLE.reset()
        for _ in TABLE.agent_iter():
            observation, _, finished, _, _ = TABLE.last()
            TABLE.step(None if finished else random.choice(observation["action_mask"].nonzero()[0].tolist()))
    return games


def main() -> None:
    rounds = [(per_second(ours, SECONDS), per_second(pettingzoo_games, SECONDS)) for _ in range(ROUNDS)]
    print_comparison("Crosstable", "games", "PettingZoo", rounds, TARGET)


if __name__ == "__main__":
    main()
