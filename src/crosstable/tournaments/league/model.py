"""What travels between the runner and its workers. A worker needs nothing else of the runner's disk."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any

from crosstable.players.limits import Limits

# Contents by relative path, written with forward slashes.
Files = Mapping[str, bytes]
# Each game's places, in the order of a sitting's players. In a round everyone has had every seat once.
Round = tuple[tuple[int, ...], ...]


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:16]


def _digest_of_files(files: Files) -> str:
    return digest(sorted((name, sha256(content).hexdigest()) for name, content in files.items()))


@dataclass(frozen=True)
class Entrant:
    """`typed` is the player as `play` would take it, in a folder that holds the `files`.

    A command runs where it was typed. Only on a cluster is it replaced by the words of `portable`.
    """

    name: str
    typed: str
    files: Files = field(default_factory=dict, repr=False)
    portable: tuple[str, ...] = ()

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.name, self.typed, _digest_of_files(self.files))


@dataclass(frozen=True)
class Terms:
    """What all the games of a league share. `game` is a name, or one of the `files`."""

    game: str
    files: Files = field(repr=False)
    settings: Mapping[str, Any]
    limits: Limits
    release: str

    @cached_property
    def fingerprint(self) -> str:
        settings = sorted(self.settings.items())
        limits = [float(each) for each in astuple(self.limits)]
        return digest(self.game, _digest_of_files(self.files), settings, limits, self.release)


@dataclass(frozen=True)
class Sitting:
    """The games that one set of fresh processes plays: a round for each of the `openings`.

    `players` are indices of entrants. `key` covers all that the result depends on.
    """

    key: str
    players: tuple[int, ...]
    seed: int
    openings: tuple[tuple[str, ...], ...]

    @property
    def games(self) -> int:
        return len(self.players) * len(self.openings)


@dataclass
class Faults:
    """In how many games one player of a sitting failed for one reason, and how it did so first."""

    player: int
    reason: str
    games: int
    detail: str


@dataclass
class Result:
    """`scores` are totals. `repeated` is a digest of the moves if every round had the same ones.

    `idle` are the players who made no move of their own.
    """

    key: str
    rounds: list[Round]
    scores: list[float]
    repeated: str | None
    faults: list[Faults]
    idle: list[int] = field(default_factory=list)


# A result, and for each of its faults the record of the first game with it.
Played = tuple[Result, list[str]]
