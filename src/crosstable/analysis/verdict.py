"""The verdict on a variation: who wins with best play, how real games go, and whether it is any good."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import zip_longest
from random import Random
from typing import Any

from crosstable.analysis.fitness import fitness
from crosstable.analysis.sampling import Rates, sample
from crosstable.games.game import Game
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.search import best_move, warm_up
from crosstable.search.engines import is_compiled, new_prover
from crosstable.search.solver import VALUES, Solver, Value
from crosstable.search.work import Work, check_budget, give_up_after, race

# Told what is being worked out and the share of the time used, at most ten times a second a stage.
Progress = Callable[[str, float], None]

RANDOM_GAMES = 2_000
STRONG_GAMES = 200
# Fixed, so that "strong" does not depend on the computer. Searches through `Position` are far slower.
COMPILED_SIMULATIONS = 2_000
PLAIN_SIMULATIONS = 200


@dataclass(frozen=True)
class Verdict:
    """`value`, `win_in` and an opening's value are None unless proven; rates are None if too few games ended.

    `openings` maps each first move, as written, to the value of the game after it.
    """

    game: str
    value: Value | None
    win_in: int | None
    openings: dict[str, Value | None]
    random_play: Rates | None
    strong_play: Rates | None
    strong_simulations: int
    fitness: str

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def analyze(
    game: Game,
    seconds: float = 10,
    seed: int | None = 0,
    progress: Progress | None = None,
    *,
    megabytes: float = 256,
) -> Verdict:
    """Takes at most about `seconds`, after any compiling. An exception from `progress` cancels it."""
    check_budget(seconds=seconds, megabytes=megabytes)
    if progress:
        progress("Preparing the search", 0)
    warm_up(game)
    clock, random = _Clock(seconds, progress), Random(seed).random
    simulations = COMPILED_SIMULATIONS if is_compiled(game) else PLAIN_SIMULATIONS
    strong_seeds = Random(int(random() * 2**53)).random

    def at_random(position: Position) -> Move:
        clock.tick("Playing at random")
        return position.legal_moves[int(random() * len(position.legal_moves))]

    def strongly(position: Position) -> Move:
        clock.tick("Playing strongly")
        left, seed = max(clock.at(0.6) - time.monotonic(), 1e-6), int(strong_seeds() * 2**53)
        return best_move(position, simulations=simulations, seconds=left, seed=seed, megabytes=2)

    random_play = sample(game, at_random, RANDOM_GAMES, clock.at(0.15))
    strong_play = sample(game, strongly, STRONG_GAMES, clock.at(0.6))
    proven = _Proven(game, megabytes)
    for _ in proven.work():
        clock.tick("Valuing the openings" if proven.value else "Solving")
        if time.monotonic() >= clock.at(1):
            break
    sentence = fitness(proven.value, proven.win_in, strong_play)
    return Verdict(
        game.name,
        proven.value,
        proven.win_in,
        proven.openings,
        random_play,
        strong_play,
        simulations,
        sentence,
    )


class _Proven:
    """Fills in its attributes as `work` goes on, so that running out of time loses nothing proven."""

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


class _Clock:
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
