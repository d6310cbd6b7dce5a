"""One run of a tournament, built from its log alone. A subclass says who meets whom, and what that earns."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from crosstable.games.base import BaseGame
from crosstable.games.rules import Request
from crosstable.games.spec import GameSpec
from crosstable.referee.record import Record
from crosstable.text import counted
from crosstable.tournaments.events import (
    Arrived,
    Begun,
    ByeAttended,
    Closed,
    Drawn,
    Entrant,
    Held,
    Left,
    RunEvent,
)

Status = Literal["drawn", "running", "paused", "finished", "cancelled"]
GONE = ("disconnected", "no_show")
LEAVING = (*GONE, "exited", "kicked")


def forfeits_in(record: Record) -> dict[int, str]:
    """Each one's reason, by seat."""
    return {each.seat_out: vars(each)["reason"] for _, _, each in record.log if each.seat_out is not None}


class RunTable(Protocol):
    """A table of players who meet in one round, for one game or more."""

    number: int

    @property
    def variation(self) -> str: ...

    @property
    def stand_ins(self) -> int:
        """How many house bots, who are not in the run, fill the seats after the players'."""

    @property
    def games_due(self) -> int: ...

    @property
    def games(self) -> Sequence[RunEvent]:
        """The endings of those that have been played."""

    @property
    def opening(self) -> Sequence[Request]: ...

    def seated(self, game: int) -> Sequence[int]:
        """The players of that game, counted from 1, by seat."""

    def spec(self, game: BaseGame) -> GameSpec: ...

    def scoring_seats(self, record: Record) -> Collection[int]:
        """Those that this finished game earns something, if their players were there."""

    def verdict(self) -> dict[str, Any]:
        """Its `result` so far, and whether that was `corrected`, for the wall."""


Table = TypeVar("Table", bound=RunTable)


@dataclass
class Round(Generic[Table]):
    """One round of a run. `bye` is the odd player, who earns it only if `bye_attended`."""

    tables: list[Table]
    bye: int | None = None
    bye_attended: bool = True

    def __post_init__(self) -> None:
        self.table_of = {player: table for table in self.tables for player in table.seated(1)}
        self.unfinished = {table.number for table in self.tables}

    @property
    def has_results(self) -> bool:
        return len(self.unfinished) < len(self.tables)

    @property
    def earned_bye(self) -> int | None:
        return self.bye if self.bye_attended else None


class Run(ABC, Generic[Table]):
    """One run of a tournament, built from its log.

    The methods that decide return events, and change nothing.
    """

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
    def has_results(self) -> bool:
        return bool(self.rounds) and self.rounds[0].has_results

    @property
    def round_note(self) -> str:
        """Anything unusual about the current round's tables, as a sentence."""
        return ""

    @property
    def round_name(self) -> str:
        return f"Round {len(self.rounds)} of {self.drawn.rounds}"

    @property
    def takes_latecomers(self) -> bool:
        """Whether a round is to come that is open to all."""
        return len(self.rounds) < self.drawn.rounds

    @property
    def seats_only_the_present(self) -> bool:
        """Whether someone who is offline sits out the next round. Not where that would end their run."""
        return self.settings.when_gone == "forfeit_round"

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
            case ByeAttended(attended):
                self.rounds[-1].bye_attended = attended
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
    def next_round(self, found: Any, games: Mapping[str, BaseGame]) -> RunEvent:
        """The round made from what `find_tables` found, or else the run's end."""

    @abstractmethod
    def game_ended(self, table: Table, record: Record, absent_seats: Collection[int]) -> list[RunEvent]:
        """`absent_seats` never came to the table, and so win nothing at it."""
