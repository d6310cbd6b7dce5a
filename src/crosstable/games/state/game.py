"""A game whose rules are a `State` subclass."""

from typing import Any

from crosstable.errors import VariationError
from crosstable.games.base import BaseGame
from crosstable.games.state.state import State, first_state

# Two bots that never take a risk must not play for ever.
MAX_MOVES = 2000


class StateGame(BaseGame):
    """A game whose rules are a `State` subclass. `Game(name, cls, ...)` makes one."""

    kind = "state"

    def __init__(
        self, name: str, position: type[State], *, max_moves: int | None = None, **facts: Any
    ) -> None:
        self.score_name = str(facts.pop("score_name", self.score_name))
        if on_a_board := facts.keys() - {"rules", "title", "version", "seats", "settings"}:
            raise VariationError(f"A game that is written as a State takes no {min(on_a_board)}.")
        super().__init__(name, **facts)
        if max_moves is not None and not (type(max_moves) is int and max_moves > 0):
            raise VariationError(f"max_moves is a whole number from 1, not {max_moves!r:.40}.")
        self.max_moves, self.has_own_limit = max_moves or MAX_MOVES, max_moves is not None
        self.hides = position.seen_by is not State.seen_by or position.move_seen_by is not State.move_seen_by
        self.state_type = position

    def start(self, seats: int | None = None) -> State:
        """The first state, by default for the fewest players. Raises VariationError."""
        seats = self.seats[0] if seats is None else seats
        self.spec_for(seats, 0)
        return first_state(self.state_type, self, seats)
