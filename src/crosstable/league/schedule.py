"""A league's schedule. Sittings are generated lazily, so that a long league takes no more memory."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, cycle, permutations, product
from typing import Any

from crosstable.course_systems.submission import Submission
from crosstable.games.base import BaseGame
from crosstable.league.model import LeagueEntrant, Sitting, Terms, digest
from crosstable.tournaments.heats import deal, heat_count
from crosstable.tournaments.lots import number_by_lot, shuffled
from crosstable.tournaments.variations import draw_opening

# A longer pairing is split, so that even two bots use every core and an interruption loses little.
ROUNDS_A_SITTING = 10
SEEDS = 2**63


@dataclass(frozen=True)
class League:
    """A league's game, entrants and schedule.

    The first `challengers` entrants run a gauntlet of the others; with none it is a round robin.

    `rounds` is how many pairs of games each pairing plays, or with a `heat_size` the number of boards.
    In a league that `is_seeded`, chance too follows from the `seed`.
    """

    game: BaseGame
    terms: Terms
    entrants: Sequence[LeagueEntrant]
    not_entered: Sequence[str]
    guesses: Mapping[str, Sequence[str]]
    challengers: int
    rounds: int
    opening_moves: int
    heat_size: int | None
    seed: int
    is_seeded: bool
    submissions: Sequence[Submission] = ()

    def sittings(self, *, by_names: bool = False) -> Iterator[Sitting]:
        """With `by_names`, seeds follow from names and not from files, as in release 1.0.0."""
        return self._heats(self.heat_size, by_names) if self.heat_size else self._pairings(by_names)

    def openings(self, rounds: range) -> tuple[tuple[str, ...], ...]:
        game: Any = self.game
        return tuple(draw_opening(game, self.opening_moves, (self.seed, n)) for n in rounds)

    def _pairings(self, by_names: bool) -> Iterator[Sitting]:
        """Seeds follow from the two players alone, so a late entry changes nobody else's games."""
        everyone = range(len(self.entrants))
        for first in range(0, self.rounds, ROUNDS_A_SITTING):
            openings = self.openings(range(self.rounds)[first : first + ROUNDS_A_SITTING])
            gauntlet = product(everyone[: self.challengers], everyone[self.challengers :])
            for pair in gauntlet if self.challengers else combinations(everyone, 2):
                roles = {} if by_names else self._roles(pair)
                if len(set(roles.values())) < 2:  # Identical bots that meet differ only by name.
                    roles = {}
                lots = roles or {n: self.entrants[n].name for n in pair}
                players = sorted(pair, key=lots.__getitem__)
                seed = number_by_lot(SEEDS, self.seed, first, [lots[n] for n in players])
                yield self._sitting(players, seed, openings, roles)

    def _roles(self, players: Sequence[int]) -> dict[int, str]:
        """What stands for each player in seeds. All challengers share seeds, as do identical files."""
        entrants = {n: self.entrants[n] for n in players}
        roles = {n: each.content if each.files else each.name for n, each in entrants.items()}
        return roles | {n: "challenger" for n in players if n < self.challengers}

    def _heats(self, heat_size: int, by_names: bool) -> Iterator[Sitting]:
        """All the heats of a board share its seed, and so in Truckin' its road."""
        field = self._by_name(range(self.challengers, len(self.entrants)))
        for board, heat in self.deal_boards(field, heat_size, self.challengers):
            roles = self._roles(heat) if self.challengers and not by_names else {}
            yield self._sitting(heat, number_by_lot(SEEDS, self.seed, board), ((),), roles)

    def deal_boards(
        self, field: Sequence[int], heat_size: int, challengers: int = 0
    ) -> Iterator[tuple[int, list[int]]]:
        """Each heat, after the number of its board. Each challenger joins each heat of the field."""
        seats, seated = self.game.seats, bool(challengers)
        met: Counter[tuple[int, int]] = Counter()
        for board in range(self.rounds):
            drawn = shuffled(field, self.seed, board)
            heats = self._dealt(
                drawn, heat_size - seated, range(seats.start - seated, seats.stop - seated), met
            )
            met.update(pair for heat in heats for pair in permutations(heat, 2))
            if challengers:
                heats = [[each, *heat] for each in range(challengers) for heat in heats]
            yield from ((board, heat) for heat in heats)

    @staticmethod
    def _dealt(drawn: list[int], size: int, allowed: range, met: Counter[tuple[int, int]]) -> list[list[int]]:
        """Where the field does not divide into heats of a size that is allowed, a few play in two."""
        if size == 1:
            return [[each] for each in drawn]
        heats = deal(drawn, heat_count(len(drawn), size, allowed[0], allowed[-1]), met)
        spare = cycle(drawn)
        for heat in heats:
            while len(heat) < allowed[0]:
                heat.append(next(each for each in spare if each not in heat))
        return heats

    def _by_name(self, players: Sequence[int]) -> list[int]:
        return sorted(players, key=lambda n: self.entrants[n].name)

    def _sitting(
        self, players: list[int], seed: int, openings: tuple[tuple[str, ...], ...], roles: Mapping[int, str]
    ) -> Sitting:
        fingerprints = [self.entrants[n].fingerprint for n in players]
        seated = tuple(roles[n] for n in players if roles)
        key = digest(self.terms.fingerprint, fingerprints, seed, openings, *seated)
        return Sitting(key, tuple(players), seed, openings, bool(self.heat_size), roles=seated)
