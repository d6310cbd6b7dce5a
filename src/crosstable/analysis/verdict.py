"""The verdict on a variation: who wins with best play, how real games go, and whether it is any good."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import zip_longest
from random import Random
from typing import Any

from crosstable.analysis.fitness import fitness
from crosstable.analysis.measures import Measures, between, measure
from crosstable.analysis.playing import SampleGame, sample, schedule
from crosstable.analysis.sampling import Rates, rates_of
from crosstable.games.game import Game
from crosstable.search import warm_up
from crosstable.search.engines import is_compiled, new_prover
from crosstable.search.solver import VALUES, Solver, Value
from crosstable.search.work import Work, check_budget, give_up_after, race

# Told what is being worked out and the share of the time used, at most ten times a second a stage.
Progress = Callable[[str, float], None]

STRONG_GAMES = 200
RANDOM_TO_STRONG = 10
# Fixed, so that "strong" does not depend on the computer. Searches through `Position` are far slower.
COMPILED_SIMULATIONS = 2_000
PLAIN_SIMULATIONS = 200


@dataclass(frozen=True)
class Verdict:
    """The analysis of a variation.

    `value`, `win_in` and an opening's value are None unless proven; rates and measures, if too few ended.

    `openings` maps each first move, as written, to the value of the game after it.
    """

    game: str
    value: Value | None
    win_in: int | None
    openings: dict[str, Value | None]
    random_play: Rates | None
    strong_play: Rates | None
    strong_simulations: int
    measures: Measures | None
    fitness: str

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def analyze(
    game: Game,
    seconds: float = 10,
    seed: int | None = 0,
    progress: Progress | None = None,
    megabytes: float = 256,
    games: int = STRONG_GAMES,
    simulations: int | None = None,
) -> Verdict:
    """Takes at most about `seconds`, after any compiling. An exception from `progress` cancels it."""
    simulations = simulations or (COMPILED_SIMULATIONS if is_compiled(game) else PLAIN_SIMULATIONS)
    check_budget(seconds=seconds, megabytes=megabytes, games=games, simulations=simulations)
    if progress:
        progress("Preparing the search", 0)
    warm_up(game)
    clock, random = AnalysisTimer(seconds, progress), Random(seed)
    strong_random = Random(random.random())
    at_random = [("random", "random")] * (RANDOM_TO_STRONG * games)
    random_play = sample(game, at_random, random, clock.at(0.08), lambda: clock.tick("Playing at random"))
    pairings = schedule(simulations, games)
    played = sample(game, pairings, strong_random, clock.at(0.85), lambda: clock.tick("Playing strongly"))
    proven = _Proven(game, megabytes)
    for _ in proven.work():
        clock.tick("Valuing the openings" if proven.value else "Solving")
        if time.monotonic() >= clock.at(1):
            break
    measures = measure(played, simulations)
    return Verdict(
        game.name,
        proven.value,
        proven.win_in,
        proven.openings,
        _rates(random_play),
        _rates(between(played, simulations, simulations)),
        simulations,
        measures,
        fitness(proven.value, proven.win_in, measures),
    )


def _rates(games: list[SampleGame]) -> Rates | None:
    return rates_of([each.winner for each in games], [each.length for each in games])


class _Proven:
    """What the solver has proven of a variation so far.

    Fills in its attributes as `work` goes on, so that running out of time loses nothing proven.
    """

    def __init__(self, game: Game, megabytes: float) -> None:
        self._solver, self._start = Solver(new_prover(game, megabytes)), game.start()
        self.value: Value | None = None
        self.win_in: int | None = None
        self.openings: dict[str, Value | None] = dict.fromkeys(map(str, self._start.legal_moves))

    def work(self) -> Work[None]:
        winner = yield from self._solver.winner(self._start)
        self.value = VALUES[winner]
        if winner == 1 - self._start.to_move:
            self.openings = dict.fromkeys(self.openings, self.value)
        # By turns, as either can be much the harder.
        yield from (None for _ in zip_longest(self._value_openings(), self._time_the_win(winner)))

    def _time_the_win(self, winner: int | None) -> Work[None]:
        if winner is not None:
            self.win_in = yield from self._solver.win_in(self._start, winner)

    def _value_openings(self) -> Work[None]:
        patience = 32  # Easy ones first.
        while unknown := [move for move, value in self.openings.items() if value is None]:
            for move in unknown:
                self.openings[move] = yield from race(self._value_after(move), give_up_after(patience))
            patience *= 8

    def _value_after(self, move: str) -> Work[Value]:
        return VALUES[(yield from self._solver.winner(self._start.play(move)))]


class AnalysisTimer:
    """The time of one analysis, which also tells of its progress."""

    def __init__(self, seconds: float, progress: Progress | None) -> None:
        self._seconds, self._progress = seconds, progress
        self._began = time.monotonic()
        self._told = ("", 0)

    def at(self, share: float) -> float:
        """The moment when this share of the time is used."""
        return self._began + share * self._seconds

    def tick(self, stage: str) -> None:
        spent = time.monotonic() - self._began
        if self._progress and self._told != (stage, int(spent * 10)):
            self._told = (stage, int(spent * 10))
            self._progress(stage, min(spent / self._seconds, 1))
