"""The adapter that lets the referee run any board game, and the requests and events of those games."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, ClassVar, Self

from crosstable.errors import CrosstableError, IllegalMoveError
from crosstable.games.base import BaseGame
from crosstable.games.board import Board
from crosstable.games.description import describe_board
from crosstable.games.game import Game
from crosstable.games.moves import SWAP, is_word, read_move, split_move
from crosstable.games.outcome import Outcome
from crosstable.games.position import Position, view_of
from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.games.spec import GameSpec
from crosstable.games.turns import MAX_WRITTEN_MOVE, NO_RULES, REQUESTS, Forfeited, MoveRequest

_VERBS = {"pass": "passes", SWAP: "swaps"}


@dataclass(frozen=True)
class Moved(Event):
    """A legal move of a board game.

    `state` is the picture after the move, so that a game can be shown without its rules.
    """

    type = "moved"
    seat: int
    move: str
    state: str

    def narrate(self, names: Sequence[str]) -> str:
        if self.move.isdecimal() or is_word(self.move):
            return f"{names[self.seat]} {_VERBS.get(self.move, f'plays {self.move}')}."
        cell, target, symbol = split_move(read_move(self.move) or 0)
        if target is not None:
            return f"{names[self.seat]} slides from {cell} to {target}."
        return f"{names[self.seat]} plays {f'{symbol.upper()} at ' if symbol else ''}{cell}."


class BoardRules(Rules[Position]):
    """The referee's rules for any board game."""

    logs_may_lack_scores = True
    requests: ClassVar = REQUESTS
    events: ClassVar = {each.type: each for each in (Moved, Forfeited)}

    def __init__(self, game: Game) -> None:
        self.game = game
        self.spec = game.spec
        # The move just decided, kept so that applying it does not play it a second time.
        self._decided: tuple[Event | None, Position] = (None, game.start())

    @classmethod
    def for_match(
        cls, game: BaseGame | None, spec: GameSpec, players: Sequence[tuple[str, bool]], seed: int | None
    ) -> Self | None:
        return cls(game) if isinstance(game, Game) and game.kind == Game.kind else None

    @classmethod
    def without_code(cls, spec: GameSpec, seats: int) -> "PicturesOnly":
        game = Game(spec.name, rules=NO_RULES, size=spec.size, version=spec.version)
        game.board = Board.shaped_like(spec)
        return PicturesOnly(game)

    @classmethod
    def check_start(cls, spec: GameSpec, seats: int) -> None:
        if seats != 2:
            raise CrosstableError("It does not begin with a started event that seats two players.")
        if len(spec.size) not in (2, 3) or not all(1 <= side <= 100 for side in spec.size):
            raise CrosstableError("Its board has no sensible size.")

    @classmethod
    def check_event(cls, spec: GameSpec, seats: int, number: int, event: Event) -> None:
        if isinstance(event, Moved) and len(event.state) != prod(spec.size):
            raise CrosstableError(f"The state in event {number} does not fit the board.")
        if isinstance(event, Moved) and read_move(event.move) is None and not is_word(event.move):
            raise CrosstableError(f"The move in event {number} cannot be read.")

    @classmethod
    def describe_game(cls, game: Any) -> dict[str, Any]:
        return describe_board(game)

    def describe(self) -> dict[str, Any]:
        return describe_board(self.game)

    def start(self) -> Position:
        return self.game.start()

    def awaited(self, state: Position) -> int | None:
        return None if state.outcome else state.to_move

    def decide(self, state: Position, seat: int, request: Request, thought_ms: int = 0) -> list[Event]:
        if not isinstance(request, MoveRequest):
            return [Forfeited(seat, "resigned")]
        written = request.move[:MAX_WRITTEN_MOVE]
        try:
            move = state.check(written)
        except IllegalMoveError as error:
            return [Forfeited(seat, "illegal_move", str(error), written)]
        following = state.play(move)
        moved = Moved(seat, f"{move}", following.cells)
        self._decided = moved, following
        return [moved]

    def penalise(self, state: Position, seat: int, fault: Fault) -> list[Event]:
        return [Forfeited(seat, fault.reason, fault.detail)]

    def apply(self, state: Position, event: Event) -> Position:
        if event is self._decided[0]:
            return self._decided[1]
        if isinstance(event, Moved):
            return state.play(event.move)
        assert isinstance(event, Forfeited)
        return state.replace(outcome=Outcome(1 - event.seat, event.reason), legal_moves=())

    def cause(self, event: Event) -> tuple[int, Request | Fault] | None:
        assert isinstance(event, Moved | Forfeited)
        return event.cause if isinstance(event, Forfeited) else (event.seat, MoveRequest(event.move))

    def view(self, state: Position) -> dict[str, Any]:
        return view_of(state)

    def outcome(self, state: Position) -> Outcome | None:
        return state.outcome


class PicturesOnly(BoardRules):
    """The rules of a board game whose code is not here, as far as the pictures in its log tell them."""

    has_code = False

    def start(self) -> Position:
        return super().start().replace(legal_moves=())

    def apply(self, state: Position, event: Event) -> Position:
        if isinstance(event, Moved):
            return state.replace(cells=event.state, legal_moves=())
        return super().apply(state, event)
