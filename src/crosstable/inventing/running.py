"""Runs the search on workers, in rounds, for a given time."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from random import Random
from typing import NamedTuple

from crosstable.inventing.batches import Batch, play_batch
from crosstable.inventing.finds import Invention, summarise
from crosstable.inventing.journal import SearchJournal, SearchRound
from crosstable.inventing.search import Request, Search
from crosstable.league.workers import Workers
from crosstable.search import warm_up

FINDS = 6
_EXPLORING = 0.4  # Of the time.
_POLL_SECONDS = 0.25


class Progress(NamedTuple):
    """What the search is doing, the share of its time that is used, and how many games it has looked at."""

    phase: str
    done: float
    tried: int


def run(
    search: Search,
    workers: Workers,
    seconds: float,
    progress: Callable[[Progress], None] = lambda _: None,
    journal: SearchJournal | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Invention:
    """Takes about `seconds` after any compiling, less what the journal's rounds took.

    The workers play all the games. `progress` is called four times a second, and an exception from it
    cancels the search.
    """
    spent, rounds = 0.0, 0

    def take(played: SearchRound) -> None:
        nonlocal spent, rounds
        spent, rounds = played.seconds, rounds + 1
        for batch in played.batches:
            search.add(batch)

    for played in journal.rounds() if journal else ():
        take(played)
    if spent < seconds:
        preparing = [workers.executor.submit(warm_up) for _ in range(max(1, workers.size))]
        while wait(preparing, _POLL_SECONDS).not_done:
            progress(Progress("Preparing", spent / seconds, len(search.candidates)))
    began, scale = clock() - spent, max(1, workers.size // 2)

    def play(phase: str, requests: Iterable[Request], random: Random, end: float) -> list[Batch]:
        """The batches that end in time, in the order asked for, so that the seed decides the search."""
        futures = [
            workers.executor.submit(play_batch, *each, random.random(), end - spent) for each in requests
        ]
        try:
            while True:
                progress(Progress(phase, min(1, (clock() - began) / seconds), len(search.candidates)))
                if not wait(futures, _POLL_SECONDS).not_done or clock() - began >= end:
                    return [each.result() for each in futures if each.done()]
        finally:
            for each in futures:
                each.cancel()

    for phase, plan, share in (
        ("Exploring", search.explore, _EXPLORING),
        ("Measuring the finalists", search.measure, 1),
    ):
        while spent < share * seconds:
            random = Random(f"{search.goal.seed}/{rounds}")
            batches = play(phase, plan(random, scale), random, share * seconds)
            take(played := SearchRound(clock() - began, batches))
            if journal:
                journal.add(played)
            if not batches:
                break
    return summarise(search, spent)
