"""Truckin': what a driver who always takes the page's advice ends with, and what the advice costs.

Give the number of seeds, or it takes 20.
"""

import sys
import time
from statistics import mean, median
from typing import Any

from crosstable import play
from crosstable.games.truckin.events import GameOver
from crosstable.games.truckin.figures import START_CASH
from crosstable.games.truckin.rules import TruckinRules
from crosstable.players.trucking.advice import advise
from crosstable.referee.codec import decode
from crosstable.truckin import Trucker, Truckin

HEAT = ["tycoon", "peddler", "highroller"]
GAMES: dict[str, tuple[list[str], dict[str, Any]]] = {
    "alone": ([], {}),
    "a heat of four": (HEAT, {}),
    "a room of eight": ([*HEAT, *HEAT, "traveler"], {}),
    "four in rounds": (HEAT, {"game_type": "rounds"}),
    "four on the short road": (HEAT, {"board": "ColorTruckin"}),
}


class Newcomer(Trucker):
    truck_type = "PeterBiltTruck"

    def __init__(self, seconds: list[float]) -> None:
        self.seconds = seconds

    def take_turn(self) -> None:
        context = self._crosstable_context
        while context.send:
            began = time.process_time()
            advice = advise(self.world, context.seat)
            self.seconds.append(time.process_time() - began)
            context.send(decode(advice["request"], TruckinRules.requests))


def main() -> None:
    seeds = range(1, 1 + int(sys.argv[1] if sys.argv[1:] else 20))
    seconds: list[float] = []
    for title, (rivals, settings) in GAMES.items():
        cash: dict[str, list[float]] = {name: [] for name in ("newcomer", *rivals)}
        doubled = wins = 0
        for seed in seeds:
            seat = seed % (1 + len(rivals))  # The order of seats matters in the race for Alice's.
            record = play(Truckin(**settings), [*rivals[:seat], Newcomer(seconds), *rivals[seat:]], seed=seed)
            assert record.outcome is not None
            for name, score in zip(
                (*rivals[:seat], "newcomer", *rivals[seat:]), record.outcome.scores, strict=True
            ):
                cash[name].append(score)
            doubled += any(
                isinstance(event, GameOver) and seat in event.doubled for _, _, event in record.log
            )
            wins += record.outcome.winner == seat
        gains = sum(score > 2 * START_CASH for score in cash["newcomer"])
        print(f"{title}: of {len(seeds)} games, {doubled} end at Alice's, {gains} make money, {wins} are won")
        print("  median cash:", ", ".join(f"{name} ${median(each):,.0f}" for name, each in cash.items()))
    print(f"One piece of advice takes {1000 * mean(seconds):.1f} ms of CPU time")


if __name__ == "__main__":
    main()
