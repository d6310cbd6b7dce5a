"""The events of a `State` game.

Each that leads to a new state carries it as plain data, so that a game can be followed and shown without
its code. In the log, `state` is whole. In what a seat is told, it is that seat's view, a move that the seat
may not learn is None, and `legal_moves` are its own if it is now to move.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from crosstable.games import turns
from crosstable.games.rules import Event
from crosstable.text import listed


@dataclass(frozen=True)
class SetUp(Event):
    type = "set_up"
    state: dict[str, Any]
    legal_moves: tuple[str, ...] = ()

    @property
    def routine(self) -> bool:
        return True

    def narrate(self, names: Sequence[str]) -> str:
        return "The game is set up."


@dataclass(frozen=True)
class Moved(Event):
    """A seat's move. `by_lot` is for one that the referee drew for a seat that has forfeited."""

    type = "moved"
    seat: int
    move: str | None
    state: dict[str, Any]
    legal_moves: tuple[str, ...] = ()
    by_lot: bool = False

    def narrate(self, names: Sequence[str]) -> str:
        deed = "moves" if self.move is None else f"plays {_label(self.state, 0, self.move)}"
        return f"{names[self.seat]} {deed}{', by lot' * self.by_lot}."


@dataclass(frozen=True)
class Drawn(Event):
    """An outcome of chance."""

    type = "drawn"
    move: str | None
    state: dict[str, Any]
    legal_moves: tuple[str, ...] = ()

    @property
    def routine(self) -> bool:
        return self.move is None

    def narrate(self, names: Sequence[str]) -> str:
        return f"Chance draws {'in secret' if self.move is None else _label(self.state, 0, self.move)}."


@dataclass(frozen=True)
class Sealed(Event):
    """One of several moves that are made at once. The others' turn goes on."""

    type = "sealed"
    ends_turn = False
    seat: int
    move: str | None
    by_lot: bool = False

    @property
    def routine(self) -> bool:
        return True

    def narrate(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} has chosen{', by lot' * self.by_lot}."


@dataclass(frozen=True)
class Revealed(Event):
    """The sealed moves of these seats, once all are in."""

    type = "revealed"
    seats: tuple[int, ...]
    moves: tuple[str | None, ...]
    state: dict[str, Any]
    legal_moves: tuple[str, ...] = ()

    def narrate(self, names: Sequence[str]) -> str:
        told = [
            f"{names[seat]} plays {_label(self.state, n, move)}"
            for n, (seat, move) in enumerate(zip(self.seats, self.moves, strict=True))
            if move is not None
        ]
        return f"{listed(told)}." if told else "All have chosen."


@dataclass(frozen=True)
class Forfeited(turns.Forfeited):
    """A seat's fault or resignation. Among three or more, the others play on, and keep their turn."""

    ends_turn = False


def _label(state: dict[str, Any], index: int, move: str) -> str:
    """The move, or the game's words for it. They are in the state, so `seen_by` has kept any secret."""
    labels = state.get("move_labels")
    label = labels[index] if isinstance(labels, list) and index < len(labels) else None
    return label if isinstance(label, str) and label.isprintable() and label else move


Step = SetUp | Moved | Drawn | Revealed
EVENTS = (SetUp, Moved, Drawn, Sealed, Revealed, Forfeited)
