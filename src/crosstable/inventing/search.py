"""Which games to play next: successive halving, in which the survivors also breed by mutation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from math import prod, sqrt
from random import Random
from statistics import fmean

from crosstable.analysis.measures import FAIR, between
from crosstable.analysis.playing import SampleGame
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.registry import game_names, open_game
from crosstable.inventing.batches import Batch, Stage
from crosstable.inventing.likeness import are_unlike, distance, family, fingerprint, open_cells
from crosstable.inventing.space import mutated, random_definition
from crosstable.inventing.targets import ENOUGH_GAMES, SIMULATIONS, Goal, promise

Request = tuple[Definition, Stage]

# For every two workers, in each round of exploring.
_NEW_CANDIDATES, _PROMOTED = 128, {Stage.MEDIUM: 3, Stage.WEAK: 12}
_FINAL_BATCHES = 4
_MUTANTS = 0.5
_PARENTS = 24
_TRIES_A_CANDIDATE = 10
# Penalties on a game's merit: for each key, for each unit of distance from `like`, and for better relatives.
_SIMPLICITY, _NEARNESS, _VARIETY = 0.93, 0.3, 0.6
# What a rule multiplies the time of a simulation by, as measured.
_SLOWNESS = {"marks": 3, "losing_k": 1.6, "exact": 1.4, "gravity": 0.6}


@dataclass(eq=False)
class Candidate:
    """A game that was tried. Its `games` may have been lucky, so only `final_games` are reported."""

    definition: Definition
    stage: Stage = Stage.SCREEN
    merit: float = 0.0
    games: list[SampleGame] = field(default_factory=list)
    final_games: list[SampleGame] = field(default_factory=list)

    @property
    def cost(self) -> float:
        """In proportion to the time of a strong game. An estimate, since a clock would not repeat."""
        searched = 1 + fmean([each.undecided for each in self.games + self.final_games] or [0])
        slowness = prod(factor for rule, factor in _SLOWNESS.items() if getattr(self.definition, rule))
        return searched * sqrt(open_cells(self.definition)) * slowness

    @property
    def prospect(self) -> float:
        """Its merit as a finalist. One that has begun unevenly is less worth more games than one untested."""
        scores = [each.score for each in between(self.final_games, SIMULATIONS, SIMULATIONS)]
        uneven = len(scores) >= ENOUGH_GAMES // 2 and not FAIR[0] <= fmean(scores) <= FAIR[1]
        return self.merit / 2 if uneven else self.merit


class Search:
    """The state of a search: every candidate so far, and which to play next. It plays no games itself."""

    def __init__(self, goal: Goal, finds: int) -> None:
        self.goal, self._finds = goal, finds
        self.candidates: dict[Definition, Candidate] = {}
        self.original = Candidate(goal.like) if goal.like else None
        self._fingerprints: dict[Definition, str] = {}
        # A game that the user has already is no find.
        known = [game.definition for game in map(open_game, game_names()) if isinstance(game, DeclaredGame)]
        self._seen = {fingerprint(each) for each in (*known, goal.like) if each}

    def add(self, batch: Batch) -> None:
        definition, stage, games = batch
        if self.original and definition == self.original.definition:
            self.original.final_games += games
            return
        if stage == Stage.SCREEN:
            self._seen.add(self._fingerprints.pop(definition, "") or fingerprint(definition))
        if not games:
            return
        candidate = self.candidates.setdefault(definition, Candidate(definition))
        (candidate.final_games if stage == Stage.FINAL else candidate.games).extend(games)
        candidate.stage = max(candidate.stage, stage)
        candidate.merit = promise(candidate.games + candidate.final_games, self.goal) * self._preference(
            candidate
        )

    def explore(self, random: Random, scale: int) -> Iterator[Request]:
        """The best of each stage move up, and new games enter. Long batches go first, to end in time."""
        for stage, count in _PROMOTED.items():
            yield from self._promote(stage, count * scale)
        for definition in islice(
            self._new_candidates(random, _NEW_CANDIDATES * scale), _NEW_CANDIDATES * scale
        ):
            yield definition, Stage.SCREEN

    def measure(self, random: Random, scale: int) -> Iterator[Request]:
        """The leaders play at full strength. One whose chances fade gives its place to the next."""
        ranked = sorted(
            self.candidates.values(), key=lambda each: (each.stage < Stage.MEDIUM, -each.prospect)
        )
        leaders = [*self.varied(ranked), *filter(None, [self.original])]
        leaders.sort(key=lambda each: len(each.final_games))
        playing = islice(cycle(leaders), _FINAL_BATCHES * scale)
        # The slowest start first, so that the workers finish together.
        return ((each.definition, Stage.FINAL) for each in sorted(playing, key=lambda each: -each.cost))

    def varied(self, ranked: Iterable[Candidate]) -> list[Candidate]:
        """The first few, passing over any that is like an earlier one. Near `like`, less will do."""

        def differ(one: Definition, other: Definition) -> bool:
            return distance(one, other) >= 0.5 if self.goal.like else are_unlike(one, other)

        chosen: list[Candidate] = []
        for each in ranked:
            if len(chosen) == self._finds:
                break
            if all(differ(each.definition, other.definition) for other in chosen):
                chosen.append(each)
        return chosen

    def _preference(self, candidate: Candidate) -> float:
        """A factor that favours games near `like`, or else simple ones that are quick to measure."""
        definition = candidate.definition
        if self.goal.like:
            return float(_NEARNESS ** distance(definition, self.goal.like))
        return float(_SIMPLICITY ** len(definition.parameters()) / candidate.cost**0.7)

    def _promote(self, stage: Stage, count: int) -> Iterator[Request]:
        waiting = (each for each in self._ranked(stage - 1) if each.stage == stage - 1)
        return ((each.definition, stage) for each in islice(waiting, count))

    def _ranked(self, stage: int) -> list[Candidate]:
        """Those that have reached the stage, best first, and each marked down for its better relatives."""
        reached = [each for each in self.candidates.values() if each.stage >= stage]
        relatives, worth = Counter[object](), {}
        for each in sorted(reached, key=lambda each: -each.merit):
            its_family = family(each.definition)
            worth[each] = each.merit / (1 + relatives[its_family]) ** (0 if self.goal.like else _VARIETY)
            relatives[its_family] += 1
        return sorted(worth, key=lambda each: -worth[each])

    def _new_candidates(self, random: Random, wanted: int) -> Iterator[Definition]:
        parents = [each.definition for each in self._ranked(Stage.WEAK)[:_PARENTS]]
        goal = self.goal
        for _ in range(_TRIES_A_CANDIDATE * wanted):
            if parents and random.random() < _MUTANTS:
                definition = mutated(random.choice(parents), random)
            else:
                definition = mutated(goal.like, random) if goal.like else random_definition(random)
            if (
                not goal.min_cells <= open_cells(definition) <= goal.max_cells
                or definition in self.candidates
            ):
                continue
            if (digest := fingerprint(definition)) not in self._seen:
                self._seen.add(digest)
                self._fingerprints[definition] = digest
                yield definition
