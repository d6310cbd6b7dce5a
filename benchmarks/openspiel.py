"""How many of OpenSpiel's games, with their default parameters, pass the conformance suite's exam.

Run it from the project's folder, as `python -m benchmarks.openspiel`. Each game is examined in a process of
its own, since a fault in C++ can end one.
"""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pyspiel

from crosstable import CrosstableError, load_game, play
from tests.support.exam import examine_state_game


def examine(name: str) -> tuple[str, str]:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # OpenSpiel prints each error that it raises.
    try:
        game = load_game(f"openspiel:{name}")
    except CrosstableError as error:
        return "refused", str(error)
    try:
        examine_state_game(game)
        play(game, ["random"] * game.seats[0], seed=1).verify()
    except Exception as error:
        return "failed", repr(error)[:300]
    return "passed", ""


def main() -> None:
    verdicts = Counter[str]()
    for name in pyspiel.registered_names():
        with ProcessPoolExecutor(1) as pool:
            try:
                verdict, reason = pool.submit(examine, name).result()
            except BrokenProcessPool:
                verdict, reason = "failed", "It ended its process."
        verdicts[verdict] += 1
        if reason:
            print(f"{name}: {verdict}. {reason}", flush=True)
    print(f"Of {verdicts.total()}: " + ", ".join(f"{n} {verdict}" for verdict, n in verdicts.most_common()))


if __name__ == "__main__":
    main()
