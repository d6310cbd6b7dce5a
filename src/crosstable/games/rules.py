"""All that the referee knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from crosstable.errors import RefusedError
from crosstable.games.game import GameSpec
from crosstable.games.outcome import Outcome

State = TypeVar("State")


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

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The facts that never change during a match, for clients with no copy of the rules."""

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def awaited(self, state: State) -> int | None:
        """The seat whose turn it is."""

    @abstractmethod
    def decide(self, state: State, seat: int, request: Request) -> list[Event]:
        """What a request brings about. Raises RefusedError for one that is to change nothing."""

    @abstractmethod
    def penalise(self, state: State, seat: int, fault: Fault) -> list[Event]: ...

    @abstractmethod
    def apply(self, state: State, event: Event) -> State:
        """The same on the referee and on every follower."""

    @abstractmethod
    def cause(self, event: Event) -> tuple[int, Request | Fault] | None:
        """The seat and the request or fault behind the first event of a decision, to judge it again."""

    @abstractmethod
    def view(self, state: State) -> dict[str, Any]:
        """What may be seen of the state, as plain data."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    def admit(self, state: State, seat: int) -> list[Event]:
        """What happens when a new seat joins in mid-game."""
        raise RefusedError("table_full", "Nobody can join this game once it has started.")

    def next_deadline(self, state: State) -> int | None:
        """When `elapse` is next due, in milliseconds of play."""
        return None

    def elapse(self, state: State) -> list[Event]:
        """What happens at the deadline: at least one event, after which the deadline is later or gone."""
        return []
