"""The log of one run of a tournament. Lots and pairings are logged, never worked out again."""

from dataclasses import dataclass
from typing import ClassVar, Self

from crosstable.games.base import BaseGame
from crosstable.games.spec import GameSpec
from crosstable.referee.events import Kind
from crosstable.tournaments.results import Result
from crosstable.tournaments.settings import Settings


@dataclass(frozen=True)
class Entrant:
    """A player who is entered in a tournament.

    `identity` tells entrants apart across runs. `house_bot` is set where the server plays the entry: to
    the name of one of our own bots, or to `version:` and the id of a handed-in one.
    """

    identity: str
    name: str
    kind: Kind
    house_bot: str | None = None

    @property
    def version(self) -> int | None:
        """The id of the handed-in bot that plays the entry."""
        name, _, number = (self.house_bot or "").partition(":")
        return int(number) if name == "version" else None

    @property
    def is_house_bot(self) -> bool:
        return bool(self.house_bot) and not self.version


@dataclass(frozen=True)
class TableDraw:
    first: int
    second: int
    variation: str
    opening: tuple[str, ...] = ()


@dataclass(frozen=True)
class HeatGame:
    """What a run of heats needs to know of its game. It is logged, so that results outlive its file."""

    fewest_seats: int
    most_seats: int
    score_name: str = "score"
    score_unit: str = ""

    @classmethod
    def of(cls, game: BaseGame) -> Self:
        # A heat has points of its own.
        name = "game points" if game.score_name.lower() == "points" else game.score_name
        return cls(game.seats[0], game.seats[-1], name, game.score_unit)

    def written(self, score: float) -> str:
        return f"{'-' * (score < 0)}{self.score_unit}{abs(score):,.2f}".rstrip("0").rstrip(".")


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
    heat_game: HeatGame | None = None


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

    @property
    def both_lost(self) -> bool:
        """Whether both forfeited a move that they were to make at once."""
        return self.winner is None and self.reason == "abandoned"


@dataclass(frozen=True)
class Dealt(RunEvent):
    """A round of heats. `seed` is public: it builds what they share, such as a road, but no chance."""

    type = "dealt"
    heats: tuple[tuple[int, ...], ...]
    seed: int


@dataclass(frozen=True)
class HeatEnded(RunEvent):
    """The result of a heat, by seat. `cash` has the scores of any game; logs have always called them so.

    One who did not finish has neither a score nor a place. In a game cut short nobody has a score.
    Release 1.0.0 logged no `places`: they follow from the scores.
    """

    type = "heat_ended"
    table: int
    cash: tuple[int | float | None, ...]
    places: tuple[int | None, ...] = ()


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
class ByeAttended(RunEvent):
    """Whether the holder of the current round's bye is there for it. They are, until this says otherwise."""

    type = "bye_attended"
    attended: bool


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
    """The end of a run. `note` says why, where the run did not simply reach its last round."""

    type = "closed"
    cancelled: bool = False
    note: str = ""


RUN_EVENTS = {each.type: each for each in RunEvent.__subclasses__()}
