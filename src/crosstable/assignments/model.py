"""An assignment, and the versions that are handed in for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Literal

from crosstable.assignments.settings import Settings
from crosstable.games.base import BaseGame
from crosstable.league.model import LeagueEntrant, Terms
from crosstable.league.planning import BOARDS, GRADED_GAMES, heat_size_for
from crosstable.league.schedule import SEEDS, League
from crosstable.tournaments.lots import number_by_lot

Status = Literal["open", "grading", "graded"]
VersionStatus = Literal["checking", "accepted", "failed"]
_RELEASE = version("crosstable")


@dataclass(frozen=True)
class Assignment:
    """A task for which students hand in bots.

    `rules` has the text of the game's file by its name, and is empty for a shipped game.
    The dice of its games follow from the `secret`.
    """

    id: str
    name: str
    settings: Settings
    rules: dict[str, str] = field(repr=False)
    secret: str = field(repr=False)
    status: Status
    paused: bool
    released: bool
    created_at: float

    def closes_at(self, extension: float | None) -> float | None:
        """For a student. An extension counts only if it is later than the class's deadline."""
        usual = self.settings.closes_at
        return None if usual is None else max(usual, extension or usual)

    def terms(self, *, sandbox: bool) -> Terms:
        return terms_of(self.settings, self.rules, sandbox=sandbox)


@dataclass(frozen=True)
class Version:
    """A student's hand-in, or else the `reference` bot of that name.

    `main` is the bot as `play` would take it, among its files. `content` is the same for identical files.
    `note` says what was unusual in how they were chosen.
    """

    id: int
    assignment_id: str
    account_id: int | None
    number: int
    reference: str | None
    main: str
    content: str
    status: VersionStatus
    handed_in_at: float
    by_director: bool = False
    late: bool = False
    note: str | None = None


def terms_of(settings: Settings, rules: dict[str, str], *, sandbox: bool) -> Terms:
    """What a worker needs to play the game: its file or name, its settings, and the bots' limits."""
    files = {name: text.encode() for name, text in rules.items()}
    game = next(iter(files), settings.game)
    return Terms(game, files, settings.game_settings, settings.limits(sandbox=sandbox), _RELEASE)


def league_of(
    assignment: Assignment,
    game: BaseGame,
    *,
    sandbox: bool,
    entrants: Sequence[LeagueEntrant] = (),
    purpose: str = "grading",
) -> League:
    """Its openings and roads differ with the `purpose`, so that the ladder does not give away the marks'."""
    settings = assignment.settings
    size = heat_size_for(game, settings.heat_size)
    rounds = (settings.games or BOARDS) if size else (settings.games or GRADED_GAMES) // 2
    seed = number_by_lot(SEEDS, assignment.secret, purpose)
    terms = assignment.terms(sandbox=sandbox)
    return League(
        game, terms, entrants, (), {}, 0, rounds, settings.opening_moves, size, seed, is_seeded=False
    )
