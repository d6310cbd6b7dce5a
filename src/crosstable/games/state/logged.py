"""Following a `State` game by its events alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from crosstable.errors import CrosstableError
from crosstable.games.base import MAX_SEATS
from crosstable.games.outcome import Outcome
from crosstable.games.rules import WHOLE, Event, Fault, Request, Rules, Viewer
from crosstable.games.spec import GameSpec
from crosstable.games.state.events import EVENTS, Forfeited, Moved, Revealed, Sealed, Step
from crosstable.games.state.picture import fields_picture
from crosstable.games.state.state import State
from crosstable.games.turns import NO_RULES, REQUESTS, MoveRequest

# The forfeits that are no failure to move.
_DELIBERATE = ("resigned", "exited", "kicked")


@dataclass(frozen=True)
class MatchState:
    """How far a match of a `State` game has come.

    `shown` and `legal_moves` are as the latest event had them. `out` has each forfeit's reason, by seat.
    `state` is None without the game's code. `steps` counts the states so far, and `draws` those of chance.
    """

    shown: Mapping[str, Any] = field(default_factory=lambda: {"to_move": None})
    legal_moves: tuple[str, ...] = ()
    sealed: Mapping[int, str | None] = field(default_factory=dict)
    out: Mapping[int, str] = field(default_factory=dict)
    state: State | None = None
    steps: int = 0
    draws: int = 0


class LoggedRules(Rules[MatchState]):
    """The rules of a `State` game as far as its events tell them.

    They follow what one seat is told, or show a finished game. They cannot referee. Nor can they tell what is
    secret, so a seat or a spectator gets nothing from them: ask for the WHOLE of what the log holds.
    """

    requests: ClassVar = REQUESTS
    events: ClassVar = {each.type: each for each in EVENTS}
    per_seat = True
    has_code = False

    def __init__(self, spec: GameSpec, seats: int) -> None:
        self.spec, self.seats = spec, seats

    @classmethod
    def without_code(cls, spec: GameSpec, seats: int) -> "LoggedRules":
        return LoggedRules(spec, seats)

    @classmethod
    def check_start(cls, spec: GameSpec, seats: int) -> None:
        if seats > MAX_SEATS:
            raise CrosstableError(f"It seats more than {MAX_SEATS} players.")

    @classmethod
    def check_event(cls, spec: GameSpec, seats: int, number: int, event: Event) -> None:
        if not isinstance(event, Step):
            return
        to_move = event.state.get("to_move", -1)
        named = [] if to_move in (None, "chance") else list(_as_seats(to_move)) or [-1]
        if isinstance(event, Revealed):
            named += event.seats if len(event.seats) == len(event.moves) else [-1]
        if not all(type(seat) is int and 0 <= seat < seats for seat in named):
            raise CrosstableError(f"Event {number} does not name its seats properly.")

    def describe(self) -> dict[str, Any]:
        name = self.spec.name
        return {"name": name, "title": name, "rules": NO_RULES, "settings": self.spec.settings}

    def start(self) -> MatchState:
        return MatchState()

    def movers(self, state: MatchState) -> tuple[int, ...]:
        if self.is_given_up(state):
            return ()
        return tuple(seat for seat in _as_seats(state.shown["to_move"]) if seat not in state.sealed)

    def awaited(self, state: MatchState) -> int | None:
        return next(iter(self.movers(state)), None)

    def is_given_up(self, state: MatchState) -> bool:
        """Among moves made at once, failing last is no merit: the last seat left must make its own."""
        if not state.out or len(state.out) < self.seats - 1:
            return False
        to_move = state.shown["to_move"]
        owing = set(to_move if isinstance(to_move, list) else ()) - {*state.sealed, *state.out}
        return not owing or [*state.out.values()][-1] in _DELIBERATE

    def decide(self, state: MatchState, seat: int, request: Request, thought_ms: int = 0) -> list[Event]:
        raise CrosstableError(NO_RULES)

    def penalise(self, state: MatchState, seat: int, fault: Fault) -> list[Event]:
        raise CrosstableError(NO_RULES)

    def apply(self, state: MatchState, event: Event) -> MatchState:
        if isinstance(event, Sealed):
            return replace(state, sealed={**state.sealed, event.seat: event.move})
        if isinstance(event, Forfeited):
            return replace(state, out={**state.out, event.seat: event.reason})
        assert isinstance(event, Step)
        draws = state.draws + (event.type == "drawn")
        return MatchState(event.state, event.legal_moves, {}, state.out, None, state.steps + 1, draws)

    def cause(self, event: Event) -> tuple[int, Request | Fault] | None:
        if isinstance(event, Forfeited):
            return event.cause
        if isinstance(event, Moved | Sealed) and not event.by_lot:
            return event.seat, MoveRequest(event.move or "")
        return None

    def seen(self, event: Event, before: MatchState, after: MatchState, seat: int | None) -> Event:
        blanks: dict[str, Any] = {"move": None, "detail": "", "state": {"to_move": after.shown["to_move"]}}
        blanks["moves"] = (None,) * len(getattr(event, "moves", ()))
        return replace(event, **{name: blanks[name] for name in blanks.keys() & vars(event)})

    def view(self, state: MatchState) -> dict[str, Any]:
        return {
            "state": state.shown,
            "legal_moves": list(state.legal_moves),
            "picture": fields_picture(state.shown),
            "scores": [],
            "movers": list(self.movers(state)),
            "out": list(state.out),
        }

    def view_for(self, state: MatchState, viewer: Viewer) -> dict[str, Any]:
        blank = replace(state, shown={"to_move": state.shown["to_move"]}, legal_moves=())
        return self.view(state if viewer == WHOLE else blank)

    def outcome(self, state: MatchState) -> Outcome | None:
        return None


def _as_seats(to_move: Any) -> tuple[int, ...]:
    return tuple(to_move) if isinstance(to_move, list) else (to_move,) if type(to_move) is int else ()
