"""Swiss pairing, as a maximum-weight matching."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import rustworkx

from crosstable.tournaments.lots import shuffled
from crosstable.tournaments.results import PLAYED, Line

# Each player is offered this many of those ranked next: the complete graph is far slower in large fields.
WINDOW = 32


@dataclass(frozen=True)
class Candidate:
    """A player to be paired, with what their score sheet says of them."""

    player: int
    sheet: Sequence[Line]

    @cached_property
    def score(self) -> int:
        return sum(line.half_points for line in self.sheet)

    @cached_property
    def meetings(self) -> Counter[int | None]:
        return Counter(line.opponent for line in self.sheet)

    @cached_property
    def sides(self) -> list[int | None]:
        """Sides mean nothing in a forfeit."""
        return [line.side for line in self.sheet if line.mark in PLAYED]

    @cached_property
    def lead(self) -> int:
        """Times first, less times second."""
        return self.sides.count(0) - self.sides.count(1)

    @cached_property
    def twice_running(self) -> bool:
        return self.sides[-2:] in ([0, 0], [1, 1])

    @cached_property
    def due(self) -> int | None:
        """The side that this player should have next."""
        if abs(self.lead) > self.twice_running:  # A lead of one gives way to avoiding three in a row.
            return int(self.lead > 0)
        return int(self.sides[-1] == 0) if self.sides else None

    @cached_property
    def bound(self) -> bool:
        """Whether the other side would make a lead of three, or three in a row."""
        return abs(self.lead) >= 2 or self.twice_running

    def count(self, *marks: str) -> int:
        return sum(line.mark in marks for line in self.sheet)


@dataclass(frozen=True)
class Draw:
    """A round's pairs as (first, second), the leaders' first."""

    pairs: list[tuple[int, int]]
    bye: int | None


def pair(
    candidates: Sequence[Candidate], seed: str, *, limit_sides: bool, allow_rematches: bool
) -> Draw | None:
    """None if fewer than two are left, or if every way to pair needs a rematch and none is allowed."""
    if len(candidates) < 2:
        return None
    ranked = sorted(shuffled(candidates, seed), key=lambda each: -each.score)
    # At a dead end the limits on sides go first, then the preferences about the bye.
    attempts = list(product(_bye_candidates(ranked), [True, False] if limit_sides else [False]))
    for may_rest, limited in attempts:
        window = WINDOW
        while (draw := _match(ranked, window, limited, may_rest)) is None and window < len(ranked):
            window *= 2
        if draw is not None:
            return draw
    if not allow_rematches:
        return None
    meetings = {each.player: each.meetings for each in ranked}
    draws = (_match(ranked, len(ranked), limited, rest, rematches=True) for rest, limited in attempts)
    return min(filter(None, draws), key=lambda draw: sum(b in meetings[a] for a, b in draw.pairs))


def _bye_candidates(ranked: list[Candidate]) -> list[set[int]]:
    """Ever wider choices of who may have the bye. Nobody gets a second before all have had one."""
    if len(ranked) % 2 == 0:
        return [set()]
    objections = {
        each.player: (each.count("absent", "forfeit_loss") > 0, each.count("forfeit_win") > 0)
        for each in ranked
    }
    fewest = min(each.count("pairing_bye") for each in ranked)
    due = [each.player for each in ranked if each.count("pairing_bye") == fewest]
    levels = sorted({objections[player] for player in due})
    return [{player for player in due if objections[player] <= level} for level in levels]


def _match(
    ranked: list[Candidate], window: int, limit_sides: bool, may_rest: set[int], *, rematches: bool = False
) -> Draw | None:
    count = len(ranked)
    # Each kind of cost outweighs all of the later kinds together:
    # a rematch, how often those two have met, the bye's score, score gaps, sides.
    gap_cost = count
    bye_cost = count * gap_cost * (ranked[0].score + 1) ** 2
    meeting_cost = bye_cost * (ranked[0].score + 2)
    rematch_cost = meeting_cost * count * (len(ranked[0].sheet) + 1)
    costs = []
    for index, one in enumerate(ranked):
        for other_index, other in enumerate(ranked[index + 1 : index + 1 + window], start=index + 1):
            clash = one.due is not None and one.due == other.due
            met = one.meetings.get(other.player, 0)
            if (rematches or not met) and not (limit_sides and clash and one.bound and other.bound):
                repetition = met and rematch_cost + met * meeting_cost
                costs.append(
                    (index, other_index, repetition + (one.score - other.score) ** 2 * gap_cost + clash)
                )
        if count % 2 and one.player in may_rest:
            costs.append((index, count, one.score * bye_cost))
    ceiling = max((cost for _, _, cost in costs), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count + count % 2))
    graph.add_edges_from([(one, other, ceiling - cost) for one, other, cost in costs])
    matching = sorted(map(sorted, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)))
    if 2 * len(matching) < count:
        return None
    pairs = [_seat(ranked[one], ranked[other]) for one, other in matching if other < count]
    return Draw(pairs, next((ranked[one].player for one, other in matching if other == count), None))


def _seat(one: Candidate, other: Candidate) -> tuple[int, int]:
    """The one with the stronger claim gets the side that is due; `one` is ranked higher and wins a tie."""
    claimant = max(one, other, key=lambda each: (each.bound, abs(each.lead), each.due is not None))
    rival = other if claimant is one else one
    return (rival.player, claimant.player) if claimant.due else (claimant.player, rival.player)
