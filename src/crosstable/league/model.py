"""The data that a league sends to its workers, and their results. A worker needs no shared disk."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from crosstable.players.bot_files import imports_in
from crosstable.players.limits import Limits
from crosstable.sandbox.files import Files as Files

# The later limits count in a fingerprint only if they are set, so that older results are still found.
_LIMITS_OF_1_0 = 4
# Part of every result's key. Raise it only to discard the results of earlier releases.
_RESULTS_SINCE = "1.0.0"
# Each game's places, in the order of a sitting's players. In a round everyone has had every seat once.
Round = tuple[tuple[int, ...], ...]
# A place behind everyone, which is a loss even beside another such.
UNPLACED = 1000


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:16]


def _digest_of_files(files: Files) -> str:
    return digest(sorted((name, sha256(content).hexdigest()) for name, content in files.items()))


@dataclass(frozen=True)
class LeagueEntrant:
    """A player in a league.

    `typed` is the player as `play` would take it, in a folder that holds the `files`.

    A command runs where it was typed. Only on a cluster is it replaced by the words of `portable`.
    A teacher's bot `is_trusted`, and may import what the league denies.
    """

    name: str
    typed: str
    files: Files = field(default_factory=dict, repr=False)
    portable: tuple[str, ...] = ()
    is_trusted: bool = False

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.name, self.typed, _digest_of_files(self.files))

    @cached_property
    def content(self) -> str:
        """The same for identical files, whoever handed them in and whatever the main one is called."""
        main = Path(self.main_file)
        sources = (content for name, content in self.files.items() if name.endswith(".py"))
        # The name matters to Java, and where it is imported, as that of random.py would be.
        if main.suffix == ".java" or any(main.stem in imports_in(each) for each in sources):
            return digest(self.typed, _digest_of_files(self.files))
        files = {main.suffix if name == self.main_file else name: self.files[name] for name in self.files}
        return digest(self.typed.removeprefix(self.main_file), _digest_of_files(files))

    @property
    def main_file(self) -> str:
        """A command or a house bot has none."""
        return next((name for name in self.files if name == self.typed.partition(":")[0]), "")


@dataclass(frozen=True)
class Terms:
    """The game, settings and limits that all of a league's games share.

    `game` is a name, or one of the `files`. `release` is Crosstable's version, which workers must share.
    """

    game: str
    files: Files = field(repr=False)
    settings: Mapping[str, Any]
    limits: Limits
    release: str

    @cached_property
    def fingerprint(self) -> str:
        settings = sorted(self.settings.items())
        values, defaults = astuple(self.limits), astuple(Limits())
        limits: list[object] = [float(each) for each in values[:_LIMITS_OF_1_0]]
        if values[_LIMITS_OF_1_0:] != defaults[_LIMITS_OF_1_0:]:
            limits += values[_LIMITS_OF_1_0:]
        return digest(self.game, _digest_of_files(self.files), settings, limits, _RESULTS_SINCE)


@dataclass(frozen=True)
class Sitting:
    """The games that one set of fresh processes plays: a round for each of the `openings`.

    `players` are indices of entrants. `key` covers all that the result depends on, but for the `secret`,
    from which chance's seeds follow. Without one they follow from `seed`, as the bots' own seeds do.

    `roles` stand for the players' names in every seed, so that two sittings with the same `seed` and roles
    have the same luck. In one that `is_graded` the bots know each other only by their roles.
    `games_to_keep` is how many of the first player's worst games are recorded.
    """

    key: str
    players: tuple[int, ...]
    seed: int
    openings: tuple[tuple[str, ...], ...]
    is_heat: bool = False
    secret: str = field(default="", repr=False)
    roles: tuple[str, ...] = ()
    is_graded: bool = False
    games_to_keep: int = 0

    def names(self, players: Sequence[LeagueEntrant]) -> Sequence[str]:
        """Those under which its players are seated."""
        return self.roles if self.is_graded else [each.name for each in players]

    @property
    def games(self) -> int:
        return len(self.players) * len(self.openings)


@dataclass
class Faults:
    """One player's faults of one reason in a sitting: in how many games, and the first one's detail."""

    player: int
    reason: str
    games: int
    detail: str
    seat: int = 0


class KeptGame(NamedTuple):
    """Where a sitting's first player sat in a game that is recorded, and whether anyone beat it."""

    seat: int
    lost: bool


class Times(NamedTuple):
    """How many moves a player was asked for, and the seconds that they took."""

    moves: int
    total: float
    longest: float


@dataclass
class Result:
    """What came of one sitting.

    `scores` are totals, of which `forfeit_points` came from games that a forfeit ended with no score.
    `repeated` is a digest of the moves if every round had the same ones.

    `idle` are the players who made no move of their own. `void` has a sentence for each round in which the
    game's own code failed, and which `rounds` therefore lacks. `secret_chance` says whether the dice came
    from the league's secret, and is None for a game without chance. Only a graded sitting has `times`.
    """

    key: str
    rounds: list[Round]
    scores: list[float]
    repeated: str | None
    faults: list[Faults]
    idle: list[int] = field(default_factory=list)
    void: list[str] = field(default_factory=list)
    secret_chance: bool | None = None
    times: list[Times] = field(default_factory=list)
    kept: list[KeptGame] = field(default_factory=list)
    forfeit_points: list[float] = field(default_factory=list)


# A result and its records: the first game with each of its faults, and then the games that it kept.
Played = tuple[Result, list[str]]
