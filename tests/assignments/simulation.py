"""A ladder between bots of known strength, whose results are drawn by lot and follow Elo's curve."""

from itertools import combinations, count

import numpy as np

from crosstable.assignments.ladder import Field, Ladder
from crosstable.assignments.matchmaking import next_pairings
from crosstable.league.model import Result, digest
from crosstable.league.ratings import POINTS_A_LOGIT


class Simulation:
    """`truths` has each version's real rating. Bots that are `repeating` always play the same games."""

    def __init__(self, seed, references=(), size=2, repeating=False):
        self.random, self.size, self.repeating = np.random.default_rng(seed), size, repeating
        self.truths = dict(enumerate(references, 1))
        self.ladder = Ladder({}, {})
        self.ladder.set_field(Field({}, list(self.truths)))
        self.games, self.now, self.least_room = 0, 0.0, 6
        self.results, self.records = {}, set()
        self._jobs = count(1)

    def hand_in(self, student, truth):
        self.truths[version := len(self.truths) + 1] = truth
        others = {each: account for each, account in self.ladder.field.students.items() if account != student}
        self.ladder.set_field(self.ladder.field._replace(students=others | {version: student}))
        return version

    def plan(self):
        return next_pairings(
            self.ladder, self.size, max(len(self.ladder.field.versions) // 4, self.least_room)
        )

    def play(self, lineup, rounds):
        strengths = np.array([self.truths[each] for each in lineup]) / POINTS_A_LOGIT
        if self.repeating:
            luck = np.random.default_rng(lineup).gumbel(size=(1, self.size, self.size)).repeat(rounds, axis=0)
        else:
            luck = self.random.gumbel(size=(rounds, self.size, self.size))
        places = 1 + np.argsort(np.argsort(-(strengths + luck)))
        played = [tuple(map(tuple, each)) for each in places.tolist()]
        result = Result("", played, [], digest(lineup) if self.repeating else None, [])
        self.ladder.add(job := next(self._jobs), lineup, result)
        self.results[job] = lineup, result
        self.records.add(job)
        self.games += rounds * self.size

    def refit(self):
        self.ladder.refit(self.now)
        results, records = self.ladder.forget()
        self.records.difference_update(results, records)
        for job in results:
            del self.results[job]

    def run(self, most_games=None):
        """Until the ladder rests, or its next sitting would make more than `most_games` in all."""
        while pairings := self.plan():
            for lineup, rounds, _ in pairings:
                if most_games and self.games + rounds * self.size > most_games:
                    self.refit()
                    return
                self.play(lineup, rounds)
            self.refit()

    def misordered(self):
        """The share of the pairs of students that are in the wrong order."""
        pairs = [*combinations(self.ladder.field.students, 2)]
        rated, truths = self.ladder.ratings, self.truths
        wrong = [(rated[a].rating > rated[b].rating) != (truths[a] > truths[b]) for a, b in pairs]
        return float(np.mean(wrong))

    def errors(self):
        """Each current version's rating, less its real one."""
        return {
            each: self.ladder.ratings[each].rating - self.truths[each] for each in self.ladder.field.versions
        }


def a_class(seed, students, spread, with_references=True, **options):
    """One reference bot is weak, and the other as strong as the class."""
    simulation = Simulation(seed, (1500 - 2 * spread, 1500) * with_references, **options)
    for student, truth in enumerate(simulation.random.normal(1500, spread, students)):
        simulation.hand_in(student, truth)
    return simulation


def round_robin(simulation, games):
    """The same students, with so many games for each pair."""
    league = Simulation(simulation.random.integers(2**32))
    for version, student in simulation.ladder.field.students.items():
        league.hand_in(student, simulation.truths[version])
    for pair in combinations(league.truths, 2):
        league.play(pair, games // 2)
    league.refit()
    return league
