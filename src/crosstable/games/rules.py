"""All that the referee knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.game import GameSpec
from crosstable.games.outcome import Outcome

State = TypeVar("State")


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

    def narrate(self, names: Sequence[str]) -> str:
        """One sentence for the log at the table."""
        raise NotImplementedError


@dataclass(frozen=True)
class Fault:
    """A failure outside the rules, such as a clock running out. The rules say what it costs."""

    reason: str
    detail: str = ""


class Rules(ABC, Generic[State]):
    """Pure: states are immutable, and nothing here reads a clock, a socket or a global generator."""

    requests: ClassVar[Mapping[str, type[Request]]]
    events: ClassVar[Mapping[str, type[Event]]]
    spec: GameSpec
    # Only rules that set this are told how long a player thought.
    charges_thought = False

    @classmethod
    def check_start(cls, spec: GameSpec, seats: int) -> None:
        """Raises CrosstableError unless a log from outside that starts so can be shown."""

    @classmethod
    def check_event(cls, spec: GameSpec, number: int, event: Event) -> None:
        """The same for each of its events."""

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
        """What may be seen of the state, as plain data."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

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
