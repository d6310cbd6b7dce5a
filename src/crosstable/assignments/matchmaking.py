"""Who plays next on a ladder: new versions first, and then the pairings that give the most information."""

from collections import Counter
from collections.abc import Iterator
from heapq import heapify, heappop, heappush, nlargest
from itertools import chain, cycle, islice
from math import exp

from crosstable.assignments.ladder import Ladder, Lineup, Pairing
from crosstable.league.ratings import AVERAGE, POINTS_A_LOGIT

# A version asks for no more games once its interval is this narrow, or it has had this many sittings.
SETTLED_WIDTH, MOST_SITTINGS = 70, 80
REFERENCE_ROUNDS = 10
# Bots start afresh for each sitting, so longer ones waste less. But new versions wait for those under way.
_FIRST_ROUNDS, _MOST_ROUNDS, _SITTING_SECONDS = 3, 5, 10
# Opponents are chosen from this many on each side, in the order of ratings.
_NEIGHBOURS = 15
# A game that the favourite wins 49 times in 50 gives too little information.
_LEAST_INFORMATION = 0.02
# Each earlier meeting counts against another, since a bot may just happen to suit one opponent.
_REPEAT_PENALTY = 0.03
_MOST_QUEUED = 3
_UNKNOWN_WIDTH, _DEVIATIONS_A_WIDTH = 1600, 3.92


def next_pairings(ladder: Ladder, size: int, room: int) -> list[Pairing]:
    """Every placement, and up to `room` other sittings of `size` seats. With none, the ladder rests."""
    if not ladder.field.students or len(ladder.field.versions) < 2:
        return []
    matchmaker = _Matchmaker(ladder, size)
    placements = [*matchmaker.placements()]
    # Students wait for these scores, but the ratings must not stand still meanwhile.
    scores = matchmaker.scores()
    others = chain(islice(scores, room // 2), matchmaker.most_informative(), scores)
    return [*placements, *islice(others, room)]


class _Matchmaker:
    """The planner of one batch. Each pairing lowers its players' expected variances for the next.

    Strengths and variances are in logits, where a game won with chance p has the Fisher information p(1 - p).
    """

    def __init__(self, ladder: Ladder, size: int) -> None:
        self._ladder, self._size = ladder, size
        self._students, self._references = ladder.field
        self._strength, self._variance = {}, {}
        for version in ladder.field.versions:
            fitted, old = ladder.fitted.get(version), ladder.ratings.get(version)
            width = fitted.high - fitted.low if fitted else _UNKNOWN_WIDTH
            rating = fitted.value if fitted else old.rating if old else AVERAGE
            self._strength[version], self._variance[version] = rating / POINTS_A_LOGIT, _variance_of(width)
        order = sorted(self._strength, key=self._strength.__getitem__)
        self._neighbours = {
            version: order[max(n - _NEIGHBOURS, 0) : n] + order[n + 1 : n + 1 + _NEIGHBOURS]
            for n, version in enumerate(order)
        }
        self._crowding = {
            one: sum(self._overlap(one, each) for each in self._neighbours[one]) for one in order
        }
        self._queued: Counter[int] = Counter()
        self._queued_rounds: Counter[Lineup] = Counter()
        for pairing in ladder.queued.values():
            if all(each in self._strength for each in pairing.lineup):
                self._schedule(pairing)

    def placements(self) -> Iterator[Pairing]:
        """One round, so that even a slow bot soon has a rating. Everyone's first comes before any second."""
        for reference in self._references:
            for version in self._students:
                if not self._rounds(lineup := self._against(version, reference)):
                    yield self._schedule(Pairing(lineup, 1, is_placement=True))
        for version in self._students:
            is_new = not (self._ladder.sittings[version] or self._queued[version])
            if is_new and (nearest := self._best_lineup(version)):
                yield self._schedule(Pairing(nearest, 1, is_placement=True))

    def scores(self) -> Iterator[Pairing]:
        """The rounds that a score against each reference bot needs."""
        for version in sorted(self._students, key=self._ladder.sittings.__getitem__):
            for lineup in (self._against(version, each) for each in self._references):
                lacking = REFERENCE_ROUNDS - self._rounds(lineup)
                if lacking > 0 and not self._queued_rounds[lineup]:
                    yield self._schedule(Pairing(lineup, self._rounds_that_fit(lineup, lacking)))

    def most_informative(self) -> Iterator[Pairing]:
        waiting = [(-self._priority(each), each) for each in self._strength]
        heapify(waiting)
        while waiting:
            priority, version = heappop(waiting)
            if -priority > self._priority(version):  # It has since been chosen as an opponent.
                heappush(waiting, (-self._priority(version), version))
            elif self._wants_games(version) and (lineup := self._best_lineup(version)):
                rounds = _MOST_ROUNDS if self._ladder.rounds(lineup) else _FIRST_ROUNDS
                yield self._schedule(
                    Pairing(lineup, 1 if self._size > 2 else self._rounds_that_fit(lineup, rounds))
                )
                heappush(waiting, (-self._priority(version), version))

    def _wants_games(self, version: int) -> bool:
        sittings, queued = self._ladder.sittings[version], self._queued[version]
        if queued >= _MOST_QUEUED or (queued and not sittings):  # Their results may call for other opponents.
            return False
        return sittings + queued < MOST_SITTINGS and self._variance[version] > _variance_of(SETTLED_WIDTH)

    def _priority(self, version: int) -> float:
        """How fast information about it would lessen the number of pairs that are in the wrong order."""
        return self._variance[version] ** 2 * self._crowding[version]

    def _overlap(self, one: int, other: int) -> float:
        """How much their order would gain by a smaller variance. It is never quite nothing."""
        variance = self._variance[one] + self._variance[other]
        return exp(-((self._strength[one] - self._strength[other]) ** 2) / variance / 2) / variance + 0.03

    def _information(self, one: int, other: int) -> float:
        chance = 1 / (1 + exp(self._strength[other] - self._strength[one]))
        return chance * (1 - chance)

    def _best_lineup(self, version: int) -> Lineup | None:
        """Reference bots fill any seats that are left."""

        def value(other: int) -> float:
            repeats = 1 + _REPEAT_PENALTY * self._ladder.met[version, other]
            own_order = 2 * self._overlap(version, other) * self._variance[version] * self._variance[other]
            priorities = self._priority(version) + self._priority(other) + own_order
            return self._information(version, other) * priorities / repeats

        def is_informative(other: int) -> bool:
            pair = self._canonical([version, other])
            return not (self._queued_rounds[pair] or self._ladder.is_exhausted(pair))

        opponents = nlargest(self._size - 1, filter(is_informative, self._neighbours[version]), key=value)
        if not any(self._information(version, each) >= _LEAST_INFORMATION for each in opponents):
            return None
        seated = chain([version], opponents, cycle(self._references or opponents))
        return self._canonical([*islice(seated, self._size)])

    def _canonical(self, versions: list[int]) -> Lineup:
        """A fixed order, so that repeated games are recognised. The first has its worst game recorded."""
        return tuple(sorted(versions, key=lambda each: (each in self._students, each), reverse=True))

    def _against(self, version: int, reference: int) -> Lineup:
        """As for a mark, the reference bot has all the other seats."""
        return (version, *[reference] * (self._size - 1))

    def _rounds(self, lineup: Lineup) -> int:
        return self._ladder.rounds(lineup) + self._queued_rounds[lineup]

    def _rounds_that_fit(self, lineup: Lineup, rounds: int) -> int:
        seconds = self._size * sum(self._ladder.seconds_a_game.get(each, 0) for each in lineup)
        return rounds if rounds * seconds <= _SITTING_SECONDS else max(int(_SITTING_SECONDS / seconds), 1)

    def _schedule(self, pairing: Pairing) -> Pairing:
        self._queued_rounds[pairing.lineup] += pairing.rounds
        self._queued.update(players := set(pairing.lineup))
        for version in players:
            gain = 2 * pairing.rounds * sum(self._information(version, each) for each in players - {version})
            self._variance[version] /= 1 + gain * self._variance[version]
        return pairing


def _variance_of(width: float) -> float:
    return (width / _DEVIATIONS_A_WIDTH / POINTS_A_LOGIT) ** 2
