"""Who sits down with whom. Sittings are made as they are needed, so that a long league takes no more room."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product
from typing import TYPE_CHECKING

from crosstable.games.game import Game
from crosstable.tournaments.heats import deal
from crosstable.tournaments.league.model import Entrant, Sitting, Terms, digest
from crosstable.tournaments.lots import number_by_lot, shuffled
from crosstable.tournaments.variations import draw_opening

if TYPE_CHECKING:
    from crosstable.games.truckin.game import Truckin

# A longer pairing is split, so that even two bots use every core and an interruption loses little.
ROUNDS_A_SITTING = 10
_SEEDS = 2**63


@dataclass(frozen=True)
class League:
    """The first `challengers` entrants run a gauntlet of the others; with none it is a round robin.

    `rounds` is how many pairs of games each pairing plays, or in Truckin' the number of boards.
    """

    game: "Game | Truckin"
    terms: Terms
    entrants: Sequence[Entrant]
    not_entered: Sequence[str]
    guesses: Mapping[str, Sequence[str]]
    challengers: int
    rounds: int
    opening_moves: int
    heat_size: int
    seed: int

    def sittings(self) -> Iterator[Sitting]:
        return self._pairings(self.game) if isinstance(self.game, Game) else self._heats()

    def _pairings(self, game: Game) -> Iterator[Sitting]:
        """Seeds follow from names, so a late entry changes nobody else's games."""
        everyone = range(len(self.entrants))
        for first in range(0, self.rounds, ROUNDS_A_SITTING):
            rounds = range(self.rounds)[first : first + ROUNDS_A_SITTING]
            openings = tuple(draw_opening(game, self.opening_moves, (self.seed, n)) for n in rounds)
            gauntlet = product(everyone[: self.challengers], everyone[self.challengers :])
            for pair in gauntlet if self.challengers else combinations(everyone, 2):
                players = self._by_name(pair)
                seed = number_by_lot(_SEEDS, self.seed, first, [self.entrants[n].name for n in players])
                yield self._sitting(players, seed, openings)

    def _heats(self) -> Iterator[Sitting]:
        """All the heats of a board share its seed, and so its road."""
        field = self._by_name(range(self.challengers, len(self.entrants)))
        size = self.heat_size - bool(self.challengers)
        met: Counter[tuple[int, int]] = Counter()
        for board in range(self.rounds):
            drawn = shuffled(field, self.seed, board)
            heats = deal(drawn, size, met) if size > 1 else [[each] for each in drawn]
            met.update(pair for heat in heats for pair in permutations(heat, 2))
            if self.challengers:
                heats = [[each, *heat] for each in range(self.challengers) for heat in heats]
            for heat in heats:
                yield self._sitting(heat, number_by_lot(_SEEDS, self.seed, board), ((),))

    def _by_name(self, players: Sequence[int]) -> list[int]:
        return sorted(players, key=lambda n: self.entrants[n].name)

    def _sitting(self, players: list[int], seed: int, openings: tuple[tuple[str, ...], ...]) -> Sitting:
        key = digest(self.terms.fingerprint, [self.entrants[n].fingerprint for n in players], seed, openings)
        return Sitting(key, tuple(players), seed, openings)
