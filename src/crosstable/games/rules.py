"""All that the referee knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Generic, Literal, Self, TypeVar

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.base import BaseGame
from crosstable.games.outcome import Outcome
from crosstable.games.spec import GameSpec

State = TypeVar("State")

# Who looks at a match: a seat, a spectator (None), or someone who may see the WHOLE of it.
Viewer = int | None | Literal["whole"]
WHOLE: Final = "whole"


class DriftError(CrosstableError):
    """An event does not fit this copy of the game, which must be built again from the log."""


@dataclass(frozen=True)
class Request:
    """What a player asks for. `type` names it on the wire."""

    type: ClassVar[str]
    needs_turn: ClassVar[bool] = True


@dataclass(frozen=True)
class Event:
    """Something that happened in a match. `type` names it on the wire and in records.

    An event that does not end the turn, such as an arrival, leaves the awaited seat's reply valid
    and its clock as it was.
    """

    type: ClassVar[str]
    ends_turn: ClassVar[bool] = True

    @property
    def routine(self) -> bool:
        """Whether it is bookkeeping, which a commentary leaves out."""
        return False

    @property
    def seat_out(self) -> int | None:
        """The seat that it puts out of the game, by a fault or by giving up."""
        return None

    def narrate(self, names: Sequence[str]) -> str:
        """One sentence for the log at the table."""
        raise NotImplementedError


@dataclass(frozen=True)
class Fault:
    """A failure outside the rules, such as a clock running out. The rules say what it costs."""

    reason: str
    detail: str = ""


class Rules(ABC, Generic[State]):
    """The interface through which the referee runs any game.

    Pure: states are immutable, and nothing here reads a clock, a socket or a global generator.
    """

    requests: ClassVar[Mapping[str, type[Request]]]
    events: ClassVar[Mapping[str, type[Event]]]
    spec: GameSpec
    # Only rules that set this are told how long a player thought.
    charges_thought = False
    # Whether seats are told different things, and several may move at once.
    per_seat = False
    # False for the rules that `without_code` makes.
    has_code = True
    # Whether 1.0.0 may have logged 1, 0.5 and 0 in place of the scores that the game gave.
    logs_may_lack_scores = False

    @classmethod
    def for_match(
        cls, game: BaseGame | None, spec: GameSpec, players: Sequence[tuple[str, bool]], seed: int | None
    ) -> "Rules[Any] | None":
        """None if the game's code is needed and not given. `players` are names, and whether of people."""
        raise NotImplementedError

    @classmethod
    def without_code(cls, spec: GameSpec, seats: int) -> "Rules[Any]":
        """Rules that follow or show a match from its events alone, and cannot referee it."""
        raise NotImplementedError

    @classmethod
    def check_start(cls, spec: GameSpec, seats: int) -> None:
        """Raises CrosstableError unless a log from outside that starts so can be shown."""

    @classmethod
    def check_event(cls, spec: GameSpec, seats: int, number: int, event: Event) -> None:
        """The same for each of its events."""

    @classmethod
    def describe_game(cls, game: BaseGame) -> dict[str, Any]:
        """What a page needs in order to present a game of this kind before any match of it."""
        return {"name": game.name, "title": game.title, "rules": game.rules, "settings": dict(game.settings)}

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The facts that never change during a match, for clients with no copy of the rules."""

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def awaited(self, state: State) -> int | None:
        """The seat whose turn it is."""

    @abstractmethod
    def decide(self, state: State, seat: int, request: Request, thought_ms: int = 0) -> list[Event]:
        """What a request brings about. Raises RefusedError for one that is to change nothing."""

    @abstractmethod
    def penalise(self, state: State, seat: int, fault: Fault) -> list[Event]: ...

    @abstractmethod
    def apply(self, state: State, event: Event) -> State:
        """The same on the referee and on every follower. It may raise DriftError."""

    @abstractmethod
    def cause(self, event: Event) -> tuple[int, Request | Fault] | None:
        """The seat and the request or fault that an event answers, to judge the decision again."""

    @abstractmethod
    def view(self, state: State) -> dict[str, Any]:
        """The state as plain data. Where there are secrets, `view_for` keeps them."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    def position(self, state: State) -> Any:
        """The state as users' programs know it: a `Position`, a `State` or a world."""
        return state

    def begin(self, state: State) -> list[Event]:
        """What happens before anyone is asked, such as a deal."""
        return []

    def movers(self, state: State) -> tuple[int, ...]:
        """All the seats that may move now."""
        seat = self.awaited(state)
        return () if seat is None else (seat,)

    def mover_of(self, event: Event) -> int | None:
        """The seat whose own move one of these rules' events is. A fault or giving up is no move."""
        cause = self.cause(event)
        return cause[0] if cause and event.seat_out is None else None

    def seen(self, event: Event, before: State, after: State, seat: int | None) -> Event:
        """The event as a seat or a spectator is told it. Only rules that are `per_seat` are asked."""
        return event

    def view_for(self, state: State, viewer: Viewer) -> dict[str, Any]:
        return self.view(state)

    def agrees_with_log(self, state: State) -> bool:
        """False if the game's code has made something else of the log than the log says."""
        return True

    def admit(self, state: State, seat: int, name: str, person: bool) -> list[Event]:
        """What happens when a new seat joins in mid-game."""
        raise RefusedError("room_full", "Nobody can join this game once it has started.")

    def seats_out(self, state: State) -> frozenset[int]:
        """Those without whom the game goes on."""
        return frozenset()

    def essentials(self, view: Mapping[str, Any]) -> dict[str, Any]:
        """The part of a view that followers must agree on. It never grows, or older clients would differ."""
        return {}

    def informed(self, events: Iterable[Event]) -> Self:
        """These rules, knowing whatever secret the events give away, such as a finished game's dice."""
        return self
