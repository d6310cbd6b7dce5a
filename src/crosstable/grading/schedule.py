"""The games that a rubric needs. Which they are depends on the results so far, and on no name."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from math import ceil
from typing import Any

from crosstable.grading.rubric import Rubric
from crosstable.grading.scores import Sample
from crosstable.league.journal import Journal
from crosstable.league.model import LeagueEntrant, Result, Sitting, digest
from crosstable.league.schedule import ROUNDS_A_SITTING, SEEDS, League
from crosstable.tournaments.lots import number_by_lot

_GAMES_TO_KEEP = 3
# A heat's record is long, and each board is a sitting of its own.
_BOARDS_TO_KEEP = 5


@dataclass(frozen=True)
class ListedLeague(League):
    """A league whose sittings are given as a list."""

    listed: Sequence[Sitting] = ()

    def sittings(self, *, by_names: bool = False) -> Iterator[Sitting]:
        return iter(self.listed)


class Schedule:
    """The sittings of a graded league. Its players are indices of `entrants`, of which the `bots` come first.

    The bots are the students' distinct submissions: identical ones play once, and so share every result.
    In heats each reference bot fills all the other seats. There is always one, to test running against.
    """

    def __init__(
        self,
        league: League,
        rubric: Rubric,
        bots: Sequence[LeagueEntrant],
        references: Sequence[LeagueEntrant],
        filler: LeagueEntrant,
    ) -> None:
        self.rubric, self.bots, self._league = rubric, range(len(bots)), league
        self.entrants, self._size = list(bots), league.heat_size or 2
        self._references = [self._enter(each, self._size - 1) for each in references or [filler]]
        self._openings = cache(league.openings)
        self._fillers = self._enter(filler, self._size - 1)
        self._files = [(each.content, each.typed, each.is_trusted) for each in self.entrants]

    def league(self, sittings: Iterable[Sitting]) -> ListedLeague:
        values: dict[str, Any] = vars(self._league) | {"entrants": self.entrants, "challengers": 0}
        return ListedLeague(**values, listed=list(sittings))

    def needed(self, journal: Journal) -> ListedLeague:
        """Once all of these are in the journal, ask again: the marks are ready when it adds no more."""
        sittings = self.against_all(journal)
        first = [each for bot in self.bots for each in self.first_sittings(bot)]
        if len(self.results(first, journal)) == len(first):
            sittings += self.for_rank(journal)
        return self.league(sittings)

    def trials(self) -> Iterator[Sitting]:
        """A round for each reference bot, which shows whether it runs."""
        for players in self._references:
            yield self._sitting([players[0], *self._fillers], "trial", range(1))

    def first_sittings(self, bot: int) -> list[Sitting]:
        """Those that every bot plays, whatever its results."""
        rounds = range(self._league.rounds)
        return [each for players in self._references for each in self._meetings([bot, *players], rounds)]

    def against(self, bot: int, reference: int, journal: Journal) -> list[Sitting]:
        """The games are doubled for as long as the score is within sampling error of a threshold."""
        players, rounds = [bot, *self._references[reference]], self._league.rounds
        sittings = self._meetings(players, range(rounds))
        thresholds = self.rubric.against[reference].marks if self.rubric.against else {}
        limit = self.rubric.game_limit(rounds * self._size) // self._size
        while rounds < limit and len(results := self.results(sittings, journal)) == len(sittings):
            if never_moved(results) or not Sample.of(results).undecided(thresholds):
                break
            more = range(rounds, min(2 * rounds, limit))
            sittings, rounds = sittings + self._meetings(players, more), more.stop
        return sittings

    def against_all(self, journal: Journal, bots: Iterable[int] | None = None) -> list[Sitting]:
        return [
            sitting
            for bot in bots or self.bots
            for reference in range(len(self._references))
            for sitting in self.against(bot, reference, journal)
        ]

    def working(self, journal: Journal) -> list[int]:
        return [bot for bot in self.bots if not never_moved(self.results(self.first_sittings(bot), journal))]

    def for_rank(self, journal: Journal) -> list[Sitting]:
        """Two bots meet twice over with their places exchanged, so each has every deal from both sides."""
        if not self.rubric.rank or len(field := self.working(journal)) < 2:
            return []
        if not self._league.heat_size:
            rounds = range(ceil(self._league.rounds / 2))
            return [each for pair in permutations(field, 2) for each in self._meetings(pair, rounds)]
        field += self._fillers[: max(self._league.game.seats[0] - len(field), 0)]
        return [
            self._sitting(heat, "rank", range(board, board + 1))
            for board, heat in self._league.deal_boards(field, self._size)
        ]

    def results(self, sittings: Iterable[Sitting], journal: Journal) -> list[Result]:
        """Of those that have been played."""
        return [result for each in journal.sittings(self.league(sittings)) if (result := journal.find(each))]

    def _enter(self, entrant: LeagueEntrant, copies: int) -> range:
        first = len(self.entrants)
        names = [entrant.name, *(f"{entrant.name} ({n + 1})" for n in range(1, copies))]
        self.entrants += [replace(entrant, name=name, is_trusted=True) for name in names]
        return range(first, len(self.entrants))

    def _meetings(self, players: Sequence[int], rounds: range) -> list[Sitting]:
        step = 1 if self._league.heat_size else ROUNDS_A_SITTING
        purpose = "rank" if players[-1] in self.bots else "score"
        return [self._sitting(players, purpose, rounds[n : n + step]) for n in range(0, len(rounds), step)]

    def _sitting(self, players: Sequence[int], purpose: str, rounds: range) -> Sitting:
        league, is_heat = self._league, bool(self._league.heat_size)
        if purpose == "score":
            roles = ["student", *(self.entrants[n].name for n in players[1:])]
        else:
            roles = [f"player {n + 1}" for n in range(len(players))]
        kept = int(rounds.start < _BOARDS_TO_KEEP) if is_heat else _GAMES_TO_KEEP * (rounds.start == 0)
        seed, openings = number_by_lot(SEEDS, league.seed, roles[1], rounds.start), self._openings(rounds)
        return Sitting(
            digest(league.terms.fingerprint, [self._files[n] for n in players], roles, seed, openings),
            tuple(players),
            seed,
            openings,
            is_heat,
            roles=tuple(roles),
            is_graded=True,
            games_to_keep=kept * (purpose == "score"),
        )


def faults_of(player: int, results: Iterable[Result]) -> Counter[str]:
    """By reason, for the player at this place in each sitting."""
    found = (each for result in results for each in result.faults if each.player == player)
    return sum((Counter({each.reason: each.games}) for each in found), Counter[str]())


def never_moved(results: Sequence[Result]) -> bool:
    """Whether the first player only ever failed."""
    return all(0 in each.idle for each in results) and bool(faults_of(0, results))
