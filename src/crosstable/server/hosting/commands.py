"""What a tournament's host can be asked to do, besides what any owner can."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from crosstable.tournaments.events import Corrected, Entrant


@dataclass(frozen=True)
class Enrol:
    """With `keep`, someone who is already entered stays as they are."""

    entrants: Sequence[Entrant]
    keep: bool = False


@dataclass(frozen=True)
class AddHouseBots:
    """They take turns from `players`. With no `count`, enough come to fill the field, and one of each."""

    players: Sequence[str] | None
    count: int | None


@dataclass(frozen=True)
class RemoveHouseBots:
    pass


@dataclass(frozen=True)
class Configure:
    name: str | None
    changes: dict[str, Any]


@dataclass(frozen=True)
class DrawTables:
    pass


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class Correct:
    """With no `run`, it is for the one that results are given of."""

    run: int | None
    correction: Corrected


@dataclass(frozen=True)
class Inspect:
    """Is answered with the tournament as it stands, as plain data."""
