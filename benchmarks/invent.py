"""`crosstable invent` on two workers, against its targets and against random sampling for as long.

python benchmarks/invent.py [--seconds 300] [--seed 0] takes 2.4 times the seconds, after any compiling.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import combinations, repeat
from random import Random
from statistics import fmean

from crosstable.analysis.playing import SampleGame
from crosstable.analysis.sampling import moves, percent
from crosstable.games.grid.definition import Definition
from crosstable.inventing.batches import Stage, play_batch
from crosstable.inventing.finds import Find, Invention, describe
from crosstable.inventing.likeness import are_unlike, open_cells
from crosstable.inventing.running import FINDS, run
from crosstable.inventing.search import Request, Search
from crosstable.inventing.space import random_definition
from crosstable.inventing.targets import Goal
from crosstable.league.workers import Workers, local_executor

WORKERS = 2
TARGET_TRIED, TARGET_FINDS = 2_000, 5


class RandomSampling(Search):
    """No screening, halving or breeding. Hopeless games still end early, and the finals are alike."""

    def explore(self, random: Random, scale: int) -> Iterator[Request]:
        for _ in range(32 * scale):
            definition = random_definition(random)
            if self.goal.min_cells <= open_cells(definition) <= self.goal.max_cells:
                yield from ((definition, Stage.MEDIUM), (definition, Stage.WEAK))


def report(title: str, finds: list[Find]) -> int:
    """Returns the size of the largest set of finds that are on target and all unlike each other."""
    print(title)
    for find in finds:
        print(f"  {', '.join(find.toml.splitlines()[1:])}")
        if found := find.measures:
            steps = ", ".join(percent(each.score) if each.score else "?" for each in found.ladder)
            print(f"    {found.balance.games} games: first {percent(found.balance)},", end=" ")
            print(f"drawn {percent(found.draws)}, {moves(found.length)} moves; steps {steps}")
        print(f"    Misses: {', '.join(find.misses) or 'none'}")
    edges = [abs(each.measures.balance.mean - 0.5) for each in finds if each.measures]
    good = [Definition(**each.definition) for each in finds if not each.misses]
    sets = (each for size in range(len(good) + 1) for each in combinations(good, size))
    most = max(len(each) for each in sets if all(are_unlike(*pair) for pair in combinations(each, 2)))
    print(f"  On target and unlike: {most} of {len(finds)}.", flush=True)
    if edges:
        print(f"  They are {100 * fmean(edges):.1f} points from even, on average.", flush=True)
    return most


def summary(title: str, invention: Invention) -> int:
    tried = f"{len(invention.tried):,} different games and {invention.finalists} finalists"
    return report(f"{title}: {tried} in {invention.seconds:.0f} s", invention.finds)


def measure_again(invention: Invention, workers: Workers, seconds: float) -> None:
    """The finds are the best of the finalists, which flatters their figures. These games choose nothing."""
    games = {Definition(**find.definition): list[SampleGame]() for find in invention.finds}
    random, deadline = Random(f"again/{invention.goal.seed}"), time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0 and games:
        seeds = [random.random() for _ in games]
        for batch in workers.executor.map(play_batch, games, repeat(Stage.FINAL), seeds, repeat(left)):
            games[batch.definition] += batch.games
    finds = [describe(definition, played, invention.goal) for definition, played in games.items()]
    report("The search's finds, measured once more", finds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    goal, seconds = Goal(options.seed), options.seconds
    print(f"crosstable invent --seconds {seconds:g} --seed {goal.seed} --workers {WORKERS}", flush=True)
    with local_executor(WORKERS) as workers:
        invention = run(Search(goal, FINDS), workers, seconds)
        found = summary("Search", invention)
        measure_again(invention, workers, 0.35 * seconds)
    with local_executor(WORKERS) as workers:
        sampled = summary("Random sampling", run(RandomSampling(goal, FINDS), workers, seconds))
    for target, met in (
        (f"{TARGET_TRIED:,} games looked at", len(invention.tried) >= TARGET_TRIED),
        (f"{TARGET_FINDS} unlike finds", found >= TARGET_FINDS),
        ("more finds than random sampling", found > sampled),
    ):
        print(f"Target, {target}: {'met' if met else 'missed'}")


if __name__ == "__main__":
    main()
