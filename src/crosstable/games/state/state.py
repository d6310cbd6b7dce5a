"""A state of a game with dice, secrets or any number of players."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, fields
from functools import reduce
from math import inf
from random import Random
from typing import Any, Final, Self, TypeVar

from crosstable.errors import IllegalMoveError, VariationError
from crosstable.games.base import BaseGame
from crosstable.games.immutable import Immutable
from crosstable.games.moves import Move, choose_move
from crosstable.games.outcome import Outcome, check_outcome
from crosstable.games.state.picture import Part, fields_picture

CHANCE: Final = "chance"
Own = TypeVar("Own", bound="State")


class State(Immutable):
    """One state of a game. Immutable and hashable.

    To write a game, subclass this and define `moves`, `after` and `judge`. Each annotated attribute of the
    subclass becomes part of the state: give it an immutable default.

    `seats` is the number of players. `to_move` is a seat, `CHANCE`, or a tuple of seats that move at once.
    Of those, `play` takes one move after another, and keeps them in `sealed` until all are in.
    """

    game: BaseGame
    seats: int
    to_move: Any = 0
    sealed: tuple[Move, ...] = ()
    moves_made: int = field(default=0, compare=False)
    legal_moves: tuple[Move, ...] = field(default=(), compare=False)
    outcome: Outcome | None = field(default=None, compare=False)

    def play(self, move: Move | Sequence[Move]) -> Self:
        """The state after a move or a draw, or a tuple of moves made at once. Raises IllegalMoveError."""
        if isinstance(move, tuple | list) and isinstance(self.to_move, tuple):
            if len(self.sealed) + len(move) != len(self.to_move):
                raise IllegalMoveError(f"Seats {self.to_move} move at once, so give a move for each.")
            return reduce(type(self).play, move, self)
        made: Any = move if type(move) in (int, str) and move in self.legal_moves else self.check(move)
        state = self
        if isinstance(self.to_move, tuple):
            made = (*self.sealed, made)
            if len(made) < len(self.to_move):
                return self.replace(sealed=made)._settle(None)
            state = self.replace(sealed=())
        state = _returned("after", state.after(made), self)
        state = state.replace(moves_made=self.moves_made + (self.to_move != CHANCE))
        return state._settle(state.judge())

    def check(self, move: object) -> Move:
        """The move as `legal_moves` lists it. Raises IllegalMoveError, saying what is wrong."""
        return choose_move(move, self.legal_moves)

    @property
    def mover(self) -> Any:
        """Whose moves `legal_moves` are: a seat or `CHANCE`."""
        return self.to_move[len(self.sealed)] if isinstance(self.to_move, tuple) else self.to_move

    @property
    def probabilities(self) -> dict[Move, float]:
        """Those of chance's outcomes, where it is to move."""
        weights = Counter(self.chances()) if self.to_move == CHANCE and not self.outcome else {}
        try:
            total: float = sum(weights.values())
        except TypeError:
            total = inf
        if not 0 <= total < inf or min(weights.values(), default=0) < 0:
            raise VariationError(f"chances gave {dict(weights)!r:.60}; a weight is a finite number from 0.")
        return {move: weight / total for move, weight in weights.items() if weight}

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in own_fields(self))
        return f"<{type(self).__name__} {values}>"

    # What a game defines

    def begin(self) -> Self:
        """The first state, where it depends on `seats` or on `game.settings`."""
        return self

    def moves(self, seat: int) -> Iterable[Move]:
        """The choices of a seat that is to move: ints or short words."""
        raise NotImplementedError(f"{type(self).__name__} must define moves(self, seat)")

    def chances(self) -> Mapping[Any, float] | Iterable[Move]:
        """What chance can do when it is to move: equally likely outcomes, or a dict of them with weights."""
        raise NotImplementedError(f"{type(self).__name__} must define chances(self)")

    def after(self, move: Any) -> Self:
        """The state after a legal move, an outcome of chance, or the tuple of the moves made at once."""
        raise NotImplementedError(f"{type(self).__name__} must define after(self, move)")

    def judge(self) -> Outcome | None:
        """How the game has ended, if it has."""
        raise NotImplementedError(f"{type(self).__name__} must define judge(self)")

    def seen_by(self, seat: int | None) -> Self:
        """This state with whatever the seat may not see blanked out. None is a spectator."""
        return self

    def move_seen_by(self, seat: int | None, move: Any) -> Move | None:
        """What another seat learns of the move that `to_move` makes here: it, a word, or None."""
        seen: Move = move
        return seen

    def resampled(self, seat: int, random: Random) -> Self | None:
        """A random state that the seat cannot tell from this one. Optional: it speeds up `Player.sample`."""
        return None

    def scores(self) -> Sequence[float]:
        """Points to show beside the players' names. Asked of the state as a seat sees it."""
        return ()

    def picture(self, seat: int | None) -> Sequence[Part]:
        """Parts from `crosstable.picture`. Asked of the state as that seat sees it."""
        return fields_picture(plain(self))

    def _settle(self, outcome: Outcome | None) -> Self:
        """Fill in the outcome and the legal moves of a state that nobody else holds yet."""
        if outcome is None and self.moves_made == self.game.max_moves:
            outcome = Outcome(None, "move_limit", places=(1,) * self.seats)
        vars(self).update(outcome=outcome, legal_moves=())
        if outcome is None:
            vars(self)["legal_moves"] = legal_moves_of(self, self.mover)
        else:
            check_outcome(outcome, self.seats)
        return self


_OURS = frozenset(each.name for each in fields(State))


def first_state(cls: type[State], game: BaseGame, seats: int) -> State:
    blank = cls(game, seats, cls.to_move)  # The subclass may set `to_move` without annotating it.
    return settled(_returned("begin", blank.begin(), blank))


def settled(state: Own) -> Own:
    """A state that the game's code has made, with its outcome and legal moves filled in."""
    return state.replace()._settle(state.judge())


def as_seen(state: State, seat: int | None, own_moves: tuple[Move, ...]) -> State:
    """Whose turn it is and how the game ended are public, and a seat's legal moves are its own."""
    seen = _returned("seen_by", state.seen_by(seat), state)
    return seen.replace(to_move=state.to_move, outcome=state.outcome, legal_moves=own_moves)


def legal_moves_of(state: State, mover: Any) -> tuple[Move, ...]:
    """Raises VariationError where the game cannot go on, and yet has not ended."""
    if mover == CHANCE:
        moves = tuple(state.probabilities)
    elif type(mover) is int and 0 <= mover < state.seats:
        moves = tuple(state.moves(mover))
    else:
        wanted = f"a seat from 0 to {state.seats - 1}, CHANCE or a tuple of seats"
        raise VariationError(f"to_move must be {wanted}, not {state.to_move!r:.40}.")
    if not moves:
        who = "Chance" if mover == CHANCE else f"Seat {mover}"
        raise VariationError(
            f"{who} is to move and has no move, but judge has not ended the game; end it, or correct to_move."
        )
    return moves


def own_fields(state: State) -> tuple[str, ...]:
    """`to_move` and the game's own attributes, but for those that begin with an underscore."""
    return ("to_move", *(name for name in vars(state) if name not in _OURS and not name.startswith("_")))


def plain(state: State) -> dict[str, Any]:
    """The state's own attributes as JSON holds them. `to_move` is None once the game is over."""
    values = {name: _plain(getattr(state, name), name) for name in own_fields(state)}
    return values | {"to_move": None} if state.outcome else values


def _plain(value: object, name: str) -> Any:
    if value is None or type(value) in (int, str, bool, float):
        return value
    if isinstance(value, tuple):
        return [_plain(each, name) for each in value]
    if isinstance(value, frozenset):  # A set's own order differs between processes.
        return sorted((_plain(each, name) for each in value), key=lambda each: (len(repr(each)), repr(each)))
    allowed = "numbers, strings, None, and tuples or frozensets of them"
    raise VariationError(f"The attribute {name} holds a {type(value).__name__}; a state holds {allowed}.")


def _returned(method: str, state: Own, before: State) -> Own:
    if not isinstance(state, State):
        raise VariationError(f"{method} must return a {type(before).__name__}, as from self.replace(...).")
    return state
