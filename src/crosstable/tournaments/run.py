"""One run of a tournament, built from its log alone. A subclass says who meets whom, and what that earns."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from crosstable.games.game import Game, GameSpec
from crosstable.games.rules import Request
from crosstable.referee.record import Record
from crosstable.text import counted
from crosstable.tournaments.events import Arrived, Begun, Closed, Drawn, Entrant, Held, Left, RunEvent

Status = Literal["drawn", "running", "paused", "finished", "cancelled"]
GONE = ("disconnected", "no_show")
LEAVING = (*GONE, "exited", "kicked")


class RunTable(Protocol):
    """Those who meet in one round, for one game or more."""

    number: int

    @property
    def variation(self) -> str: ...

    @property
    def games_due(self) -> int: ...

    @property
    def games(self) -> Sequence[RunEvent]:
        """The endings of those that have been played."""

    @property
    def opening(self) -> Sequence[Request]: ...

    def seated(self, game: int) -> Sequence[int]:
        """The players of that game, counted from 1, by seat."""

    def spec(self, games: Mapping[str, Game]) -> GameSpec: ...

    def verdict(self) -> dict[str, Any]:
        """Its `result` so far, and whether that was `corrected`, for the wall."""


Table = TypeVar("Table", bound=RunTable)


@dataclass
class Round(Generic[Table]):
    tables: list[Table]
    bye: int | None = None

    def __post_init__(self) -> None:
        self.table_of = {player: table for table in self.tables for player in table.seated(1)}
        self.unfinished = {table.number for table in self.tables}


class Run(ABC, Generic[Table]):
    """The methods that decide return events, and change nothing."""

    def __init__(self, drawn: Drawn) -> None:
        self.drawn = drawn
        self.settings = drawn.settings
        self.status: Status = "drawn"
        self.note = ""
        self.entrants: dict[int, Entrant] = dict(enumerate(drawn.entrants, start=1))
        self.numbers = {entrant.identity: player for player, entrant in self.entrants.items()}
        self.away: dict[int, str] = {}
        self.rounds: list[Round[Table]] = []

    @property
    def under_way(self) -> bool:
        return self.status in ("running", "paused")

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def active(self) -> list[int]:
        return [player for player in self.entrants if player not in self.away]

    @property
    def round_name(self) -> str:
        return f"Round {len(self.rounds)} of {self.drawn.rounds}"

    @property
    def takes_latecomers(self) -> bool:
        """Whether a round is to come that is open to all."""
        return len(self.rounds) < self.drawn.rounds

    @property
    def seats_only_the_present(self) -> bool:
        """Whether the next round has too few places to give one to an empty chair."""
        return False

    def apply(self, event: RunEvent) -> None:
        match event:
            case Begun():
                self.status = "running"
            case Left(player, reason):
                self.away[player] = reason
            case Arrived(entrant):
                player = self.numbers.setdefault(entrant.identity, len(self.entrants) + 1)
                self.entrants[player] = entrant
                self.away.pop(player, None)
            case Held(paused):
                self.status = "paused" if paused else "running"
            case Closed(cancelled, note):
                self.status, self.note = "cancelled" if cancelled else "finished", note

    def end_early(self, cause: str) -> Closed:
        cause = "fewer than two players are left" if len(self.active) < 2 else cause
        return Closed(note=f"It ended after {counted(len(self.rounds), 'round')}: {cause}.")

    @abstractmethod
    def points(self, player: int) -> float: ...

    @abstractmethod
    def ranking(self) -> list[dict[str, Any]]:
        """The best first, each with `player`, `rank`, `points` and the tie-breaks."""

    @abstractmethod
    def find_tables(self) -> Any:
        """The slow half of setting up a round, which can be sent to another process."""

    @abstractmethod
    def next_round(self, found: Any, games: Mapping[str, Game]) -> RunEvent:
        """The round made from what `find_tables` found, or else the run's end."""

    @abstractmethod
    def game_ended(self, table: Table, record: Record, absent_seats: Collection[int]) -> list[RunEvent]:
        """`absent_seats` never came to the table."""
