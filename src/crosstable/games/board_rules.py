"""The adapter that lets the referee run any board game, and the requests and events of those games."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, ClassVar

from crosstable.errors import CrosstableError, IllegalMoveError
from crosstable.games.description import describe_game
from crosstable.games.game import Game, GameSpec
from crosstable.games.grid.engine import has_few_positions
from crosstable.games.moves import read_move, split_move
from crosstable.games.outcome import Outcome
from crosstable.games.position import Position
from crosstable.games.rules import Event, Fault, Request, Rules

MAX_WRITTEN_MOVE = 40

_FORFEITS = {
    "resigned": "{} resigns.",
    "timeout": "{} ran out of time.",
    "illegal_move": "{} made an illegal move.",
    "crashed": "{} crashed.",
    "disconnected": "{} was disconnected for too long.",
    "no_show": "{} did not show up.",
    "exited": "{} left the tournament.",
    "kicked": "{} was removed by the director.",
}


@dataclass(frozen=True)
class MoveRequest(Request):
    type = "move"
    move: str


@dataclass(frozen=True)
class ResignRequest(Request):
    type = "resign"
    needs_turn = False


@dataclass(frozen=True)
class Moved(Event):
    """`state` is the picture after the move, so that a game can be shown without its rules."""

    type = "moved"
    seat: int
    move: str
    state: str

    def narrate(self, names: Sequence[str]) -> str:
        cell, target, symbol = split_move(read_move(self.move) or 0)
        if target is not None:
            return f"{names[self.seat]} slides from {cell} to {target}."
        return f"{names[self.seat]} plays {f'{symbol.upper()} at ' if symbol else ''}{cell}."


@dataclass(frozen=True)
class Forfeited(Event):
    """`move` is the attempt, where the reason is an illegal move."""

    type = "forfeited"
    seat: int
    reason: str
    detail: str = ""
    move: str | None = None

    def narrate(self, names: Sequence[str]) -> str:
        sentence = _FORFEITS.get(self.reason, "{} forfeits.").format(names[self.seat])
        return f"{sentence[:-1]}: {self.detail}" if self.detail else sentence


# On a small board the same moves come up again and again, so each is judged once. Classic has 16,167.
_rulings: dict[tuple[object, ...], tuple[Moved, Position]] = {}
_MAX_RULINGS = 20_000


class BoardRules(Rules[Position]):
    requests: ClassVar = {each.type: each for each in (MoveRequest, ResignRequest)}
    events: ClassVar = {each.type: each for each in (Moved, Forfeited)}

    def __init__(self, game: Game) -> None:
        self.game = game
        self.spec = game.spec
        self._keeps_rulings = has_few_positions(game)
        # The move just decided, kept so that applying it does not play it a second time.
        self._decided: tuple[Event | None, Position] = (None, game.start())

    @classmethod
    def check_start(cls, spec: GameSpec, seats: int) -> None:
        if seats != 2:
            raise CrosstableError("It does not begin with a started event that seats two players.")
        if len(spec.size) not in (2, 3) or not all(1 <= side <= 100 for side in spec.size):
            raise CrosstableError("Its board has no sensible size.")

    @classmethod
    def check_event(cls, spec: GameSpec, number: int, event: Event) -> None:
        if isinstance(event, Moved) and len(event.state) != prod(spec.size):
            raise CrosstableError(f"The state in event {number} does not fit the board.")
        if isinstance(event, Moved) and read_move(event.move) is None:
            raise CrosstableError(f"The move in event {number} cannot be read.")

    def describe(self) -> dict[str, Any]:
        return describe_game(self.game)

    def start(self) -> Position:
        return self.game.start()

    def awaited(self, state: Position) -> int | None:
        return None if state.outcome else state.to_move

    def decide(self, state: Position, seat: int, request: Request, thought_ms: int = 0) -> list[Event]:
        if not isinstance(request, MoveRequest):
            return [Forfeited(seat, "resigned")]
        key = (self.game.key, state.cells, state.to_move, state.moves_left, request.move)
        ruling = _rulings.get(key)
        if ruling is None:
            written = request.move[:MAX_WRITTEN_MOVE]
            try:
                move = state.check(written)
            except IllegalMoveError as error:
                return [Forfeited(seat, "illegal_move", str(error), written)]
            following = state.play(move)
            ruling = (Moved(seat, str(move), following.cells), following)
            if self._keeps_rulings and request.move == str(move):
                if len(_rulings) >= _MAX_RULINGS:
                    _rulings.clear()
                _rulings[key] = ruling
        self._decided = ruling
        return [ruling[0]]

    def penalise(self, state: Position, seat: int, fault: Fault) -> list[Event]:
        return [Forfeited(seat, fault.reason, fault.detail)]

    def apply(self, state: Position, event: Event) -> Position:
        if event is self._decided[0]:
            return self._decided[1]
        if isinstance(event, Moved):
            ruling = _rulings.get((self.game.key, state.cells, state.to_move, state.moves_left, event.move))
            return ruling[1] if ruling and not state.outcome else state.play(event.move)
        assert isinstance(event, Forfeited)
        return state.replace(outcome=Outcome(1 - event.seat, event.reason), legal_moves=())

    def cause(self, event: Event) -> tuple[int, Request | Fault] | None:
        assert isinstance(event, Moved | Forfeited)
        if event.move is not None:
            return event.seat, MoveRequest(event.move)
        assert isinstance(event, Forfeited)
        return event.seat, Fault(event.reason, event.detail)

    def view(self, state: Position) -> dict[str, Any]:
        return {
            "state": state.cells,
            "legal_moves": list(map(str, state.legal_moves)),
            "last_cell": state.last_cell if state.last_cell >= 0 else None,
            "moves_left": state.moves_left,
            "scores": state.scores(),
            "faded": list(state.faded_cells()),
            "regions": [vars(region) for region in state.regions()],
        }

    def outcome(self, state: Position) -> Outcome | None:
        return state.outcome
