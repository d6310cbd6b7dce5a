"""Truckin': what a game costs, and how often tycoon wins. Name `speed` or `strength` to run only that.

A game's cost is the CPU time to play it, bots included, and to write its record as JSON.
"""

import sys
import time
from collections import Counter
from statistics import mean, median

from crosstable import Record, play
from crosstable.games.truckin.events import SellMade
from crosstable.truckin import Truckin

SEEDS = range(1, 21)
TICKS = 900
TARGET_SECONDS = 0.25
# Ten times the length should cost ten times as much, give or take the machine's noise.
TARGET_GROWTH = 12
BOARDS = range(1_000_000, 1_000_200)
FIELD = ["tycoon", "traveler", "peddler", "highroller"]
TARGET_SHARE = 0.7


def verdict(holds: bool) -> str:
    return "met" if holds else "missed"


def timed_game(ticks: int, seed: int) -> tuple[float, int]:
    """The seconds that it cost, and the number of sales."""
    began = time.process_time()
    record = play(Truckin(duration=ticks), ["peddler"] * 4, seed=seed)
    record.to_json()
    seconds = time.process_time() - began
    return seconds, sum(isinstance(event, SellMade) and event.quantity > 0 for _, _, event in record.log)


def speed() -> None:
    timed_game(10, 0)  # Imports are no part of a game.
    # Short and long games take turns, to share any noise.
    games = [(timed_game(TICKS, seed), timed_game(10 * TICKS, seed)) for seed in SEEDS]
    costs = []
    for ticks, runs in zip((TICKS, 10 * TICKS), zip(*games, strict=True), strict=True):
        seconds, sales = zip(*runs, strict=True)
        costs.append(mean(seconds))
        print(
            f"{ticks:,} ticks: {mean(seconds):.3f} s (mean of {len(SEEDS)} seeds, {min(seconds):.3f} to "
            f"{max(seconds):.3f}), with {mean(sales):.0f} sales a game and at least {min(sales)}"
        )
    growth = costs[1] / costs[0]
    print(f"Target, under {TARGET_SECONDS} s: {verdict(costs[0] < TARGET_SECONDS)}")
    print(f"Ten times the length costs {growth:.1f} times as much")
    print(f"Target, at most {TARGET_GROWTH} times: {verdict(growth <= TARGET_GROWTH)}")


def rotated_game(seed: int) -> Record:
    turn = seed % len(FIELD)
    return play("truckin", FIELD[turn:] + FIELD[:turn], seed=seed)


def strength() -> None:
    wins: Counter[str] = Counter()
    cash: dict[str, list[float]] = {name: [] for name in FIELD}
    for record in map(rotated_game, BOARDS):
        assert record.outcome is not None
        if record.outcome.winner is not None:
            wins[record.players[record.outcome.winner]] += 1
        for name, score in zip(record.players, record.outcome.scores, strict=True):
            cash[name].append(score)
    for name in FIELD:
        print(f"{name}: wins {wins[name]} of {len(BOARDS)}, median cash ${median(cash[name]):,.0f}")
    print(f"Target, {TARGET_SHARE:.0%} for tycoon: {verdict(wins['tycoon'] >= TARGET_SHARE * len(BOARDS))}")


def main() -> None:
    parts = {"speed": speed, "strength": strength}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part called {min(unknown)}; choose speed or strength.")
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
