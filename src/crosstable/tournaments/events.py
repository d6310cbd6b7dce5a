"""The log of one run of a tournament. Lots and pairings are logged, never worked out again."""

from dataclasses import dataclass
from typing import ClassVar

from crosstable.games.game import GameSpec
from crosstable.referee.events import Kind
from crosstable.tournaments.results import Result
from crosstable.tournaments.settings import Settings


@dataclass(frozen=True)
class Entrant:
    """`identity` tells entrants apart across runs. `house_bot` is set where the server plays the entry."""

    identity: str
    name: str
    kind: Kind
    house_bot: str | None = None


@dataclass(frozen=True)
class TableDraw:
    first: int
    second: int
    variation: str
    opening: tuple[str, ...] = ()


@dataclass(frozen=True)
class RunEvent:
    type: ClassVar[str]


@dataclass(frozen=True)
class Drawn(RunEvent):
    """Begins a run, or begins it again before round 1. Entrants are numbered from 1 in this order."""

    type = "drawn"
    seed: int
    date: str
    settings: Settings
    games: tuple[GameSpec, ...]
    entrants: tuple[Entrant, ...]
    not_selected: Entrant | None
    rounds: int


@dataclass(frozen=True)
class Paired(RunEvent):
    type = "paired"
    tables: tuple[TableDraw, ...]
    bye: int | None


@dataclass(frozen=True)
class Begun(RunEvent):
    type = "begun"


@dataclass(frozen=True)
class GameEnded(RunEvent):
    """The next game of a table in the current round. `winner`, `movers` and `absent` name players."""

    type = "game_ended"
    table: int
    winner: int | None
    reason: str
    moves: tuple[str, ...]
    movers: tuple[int, ...]
    absent: tuple[int, ...] = ()


@dataclass(frozen=True)
class Dealt(RunEvent):
    """A round of Truckin'. Every heat drives the road that this seed builds, with dice of its own."""

    type = "dealt"
    heats: tuple[tuple[int, ...], ...]
    seed: int


@dataclass(frozen=True)
class HeatEnded(RunEvent):
    """`cash` is by seat, and None for one who did not finish."""

    type = "heat_ended"
    table: int
    cash: tuple[int | None, ...]


@dataclass(frozen=True)
class Left(RunEvent):
    type = "left"
    player: int
    reason: str


@dataclass(frozen=True)
class Arrived(RunEvent):
    """A latecomer, or a player who had left, is paired from the next round."""

    type = "arrived"
    entrant: Entrant


@dataclass(frozen=True)
class Corrected(RunEvent):
    type = "corrected"
    round: int
    table: int
    result: Result


@dataclass(frozen=True)
class Held(RunEvent):
    type = "held"
    paused: bool


@dataclass(frozen=True)
class Closed(RunEvent):
    """`note` says why, where the run did not simply reach its last round."""

    type = "closed"
    cancelled: bool = False
    note: str = ""


RUN_EVENTS = {each.type: each for each in RunEvent.__subclasses__()}
