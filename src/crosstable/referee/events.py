"""The events that every match has, whatever its game, and the numbered entries of a log."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from crosstable.games.outcome import Outcome
from crosstable.games.rules import Event
from crosstable.games.spec import GameSpec
from crosstable.text import counted, listed

Kind = Literal["person", "bot", "house"]


@dataclass(frozen=True)
class Seat:
    """One player's place in a match.

    `move_time` is the seconds allowed for each move; None means no clock.
    """

    name: str
    kind: Kind = "bot"
    move_time: float | None = None


@dataclass(frozen=True)
class Started(Event):
    """The first event of every match.

    `seed` decides a match's dice, and so is withheld from followers until the end.

    `opening` is how many of the first moves were drawn by lot, not chosen by the players.
    """

    type = "started"
    game: GameSpec
    seats: tuple[Seat, ...]
    seed: int | None = None
    opening: int = 0

    def narrate(self, names: Sequence[str]) -> str:
        by_lot = f" The opening, {counted(self.opening, 'move')}, is drawn by lot." if self.opening else ""
        start = "starts" if len(self.seats) == 1 else "start"
        return f"{listed(seat.name for seat in self.seats)} {start} a game of {self.game.name}.{by_lot}"


@dataclass(frozen=True)
class Joined(Event):
    type = "joined"
    seat: Seat

    def narrate(self, names: Sequence[str]) -> str:
        return f"{self.seat.name} joins."


@dataclass(frozen=True)
class Paused(Event):
    type = "paused"

    def narrate(self, names: Sequence[str]) -> str:
        return "Play is paused, and the clocks stand still."


@dataclass(frozen=True)
class Resumed(Event):
    type = "resumed"
    paused_ms: int

    def narrate(self, names: Sequence[str]) -> str:
        return "Play goes on."


@dataclass(frozen=True)
class Ended(Event):
    type = "ended"
    outcome: Outcome

    def narrate(self, names: Sequence[str]) -> str:
        return self.outcome.describe(names)


def cancellation(seats: int) -> Ended:
    return Ended(Outcome(None, "cancelled", places=(1,) * seats, scores=(0.0,) * seats))


class Entry(NamedTuple):
    """Event number `n` of a match, counting from 1. The clock ran for `ms` since the entry before."""

    n: int
    ms: int
    event: Event


MATCH_EVENTS: dict[str, type[Event]] = {each.type: each for each in (Started, Joined, Paused, Resumed, Ended)}


def distinct_names(names: Sequence[str]) -> list[str]:
    """Players are told the winner's name, so no two at a table may share one."""
    distinct: list[str] = []
    for seat, name in enumerate(names):
        while name in distinct:
            name = f"{name} ({seat + 1})"
        distinct.append(name)
    return distinct
