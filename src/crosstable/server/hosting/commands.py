"""What a tournament's host can be asked to do, besides what any owner can."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from crosstable.tournaments.events import Corrected, Entrant


@dataclass(frozen=True)
class Enrol:
    """An order to enter players. With `keep`, someone who is already entered stays as they are."""

    entrants: Sequence[Entrant]
    keep: bool = False


@dataclass(frozen=True)
class EnrolVersions:
    """An order to enter these handed-in bots in place of any others. A run that is under way ignores it."""

    entrants: Sequence[Entrant]


@dataclass(frozen=True)
class RemoveAll:
    """As a `Remove` for each of these, with one commit for all who are not in the live run."""

    identities: Sequence[str]
    reason: str


@dataclass(frozen=True)
class AddHouseBots:
    """An order to enter house bots.

    They take turns from `players`. With no `count`, enough come to fill the field, and one of each.
    """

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
    """An order to change a result. With no `run`, it is for the one that results are given of."""

    run: int | None
    correction: Corrected


@dataclass(frozen=True)
class Erase:
    """Deletes the tournament with its games. Is refused while a run is live."""


@dataclass(frozen=True)
class Inspect:
    """A question, which is answered with the tournament as it stands, as plain data."""
