"""The result of a search, as plain data."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from crosstable.analysis.fitness import fitness
from crosstable.analysis.measures import Measures, between, measure
from crosstable.analysis.playing import SampleGame
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.rules_text import rules_text
from crosstable.games.grid.writing import to_toml
from crosstable.games.moves import Move
from crosstable.inventing.batches import Stage
from crosstable.inventing.likeness import distance, fingerprint
from crosstable.inventing.search import Candidate, Search
from crosstable.inventing.targets import SIMULATIONS, TOO_FEW, Goal, misses
from crosstable.text import counted

FORMAT = "crosstable-finds"
VERSION = 1


@dataclass(frozen=True)
class Find:
    """A finalist, with figures from the games that it played as one."""

    name: str
    definition: dict[str, Any]
    toml: str
    rules: str
    measures: Measures | None
    misses: list[str]
    fitness: str
    sample_game: Sequence[Move]


@dataclass(frozen=True)
class Tried:
    """A game's rough figures, from the strongest of the games that the search gave it."""

    stage: Stage
    balance: float
    length: float


@dataclass(frozen=True)
class Invention:
    """The best finalists, in order. `original` is the game that they were to be like, measured alike."""

    goal: Goal
    seconds: float
    finds: list[Find]
    original: Find | None
    tried: list[Tried]

    @property
    def finalists(self) -> int:
        return sum(each.stage == Stage.FINAL for each in self.tried)

    @property
    def summary(self) -> str:
        words = f"It measured {counted(self.finalists, 'finalist')}, and the best come first."
        if self.finds and TOO_FEW in self.finds[0].misses:
            words += " There was too little time to judge them: give the search more --seconds."
        return words

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "seed": self.goal.seed,
            "seconds": round(self.seconds, 1),
            "tried": len(self.tried),
            "finalists": self.finalists,
            "finds": [asdict(each) for each in self.finds],
            "original": self.original and asdict(self.original),
        }


def summarise(search: Search, seconds: float) -> Invention:
    goal = search.goal

    finalists = {
        each: describe(each.definition, each.final_games, goal)
        for each in search.candidates.values()
        if each.stage == Stage.FINAL
    }

    def rank(candidate: Candidate) -> tuple[float, ...]:
        find, nearness = finalists[candidate], distance(candidate.definition, goal.like) if goal.like else 0
        return find.measures is None, TOO_FEW in find.misses, len(find.misses), nearness, -candidate.merit

    finds = [finalists[each] for each in search.varied(sorted(finalists, key=rank))]
    given = search.original
    original = describe(given.definition, given.final_games, goal) if given else None
    return Invention(goal, seconds, finds, original, [_tried(each) for each in search.candidates.values()])


def describe(definition: Definition, games: Sequence[SampleGame], goal: Goal) -> Find:
    measures = measure(games, SIMULATIONS)
    strong = sorted(between(games, SIMULATIONS, SIMULATIONS), key=lambda each: each.length)
    won = [each for each in strong if each.winner is not None] or strong
    return Find(
        f"find-{fingerprint(definition)[:6]}",
        definition.written(),
        to_toml(definition.written()),
        rules_text(definition),
        measures,
        misses(measures, goal),
        fitness(None, None, measures),
        won[len(won) // 2].moves if won else [],
    )


def _tried(candidate: Candidate) -> Tried:
    strength = max(each.first for each in candidate.games if each.first == each.second)
    games = between(candidate.games, strength, strength)
    return Tried(candidate.stage, fmean(each.score for each in games), fmean(each.length for each in games))
