"""A batch of sample games of one definition: what a worker is asked for, and what it plays."""

import time
from enum import IntEnum
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from crosstable.analysis.ideas import IDEAS
from crosstable.analysis.playing import (
    Pairing,
    SampleGame,
    both_sides,
    ideas_opponent,
    rungs,
    sample,
    schedule,
)
from crosstable.errors import VariationError
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.soundness import sound_game
from crosstable.inventing.targets import SIMULATIONS


class Stage(IntEnum):
    """A stage of the search. Its players have four times the simulations of the stage before."""

    SCREEN = 0
    WEAK = 1
    MEDIUM = 2
    FINAL = 3


def _self_play(simulations: int, games: int) -> list[Pairing]:
    return [(simulations, simulations)] * games


_SCREEN, _WEAK, _MEDIUM, _STRONG = rungs(SIMULATIONS)[-4:]
_IDEAS = [pairing for idea in IDEAS for pairing in both_sides(idea, ideas_opponent(SIMULATIONS))]
# Each batch is played in parts, and ends after any part that leaves little hope.
_PARTS: dict[Stage, list[list[Pairing]]] = {
    Stage.SCREEN: [_self_play(_SCREEN, 2)] * 2,
    Stage.WEAK: [_self_play(_WEAK, 4)] * 4 + [both_sides(_WEAK, _SCREEN) * 4],
    Stage.MEDIUM: [_self_play(_MEDIUM, 7)] * 3 + [both_sides(_MEDIUM, _WEAK) * 4 + _IDEAS],
    # Balance has the narrowest target, so it gets more games than `analyze` gives it.
    Stage.FINAL: [
        schedule(SIMULATIONS, 4)
        + _self_play(_STRONG, 10)
        + [pairing for step in pairwise(rungs(SIMULATIONS)[:-1]) for pairing in both_sides(*step) * 2]
    ],
}
_EARLY = 6  # Moves. A game that weak search sees through so soon is solved by strong search.


class Batch(NamedTuple):
    """The games that a worker played of one definition. There are none if the definition is unsound."""

    definition: Definition
    stage: Stage
    games: list[SampleGame]


def play_batch(definition: Definition, stage: Stage, seed: float, seconds: float) -> Batch:
    try:
        game = sound_game("find", definition)
    except VariationError:
        return Batch(definition, stage, [])
    random, deadline, games = Random(seed), time.monotonic() + seconds, list[SampleGame]()
    for pairings in _PARTS[stage]:
        if games and _is_hopeless(games):
            break
        games += sample(game, pairings, random, deadline)
    return Batch(
        definition, stage, games if stage == Stage.FINAL else [each._replace(moves=()) for each in games]
    )


def _is_hopeless(games: list[SampleGame]) -> bool:
    """Two standard errors from even, mostly drawn, or decided at once."""
    return (
        abs(fmean(each.score for each in games) - 0.5) >= 1 / sqrt(len(games))
        or fmean(each.winner is None for each in games) > 0.5
        or fmean(each.undecided for each in games) < _EARLY
    )
