"""The trial of a game that is written as a `State`."""

import json
from collections.abc import Callable, Sequence
from dataclasses import fields
from inspect import get_annotations, isfunction, signature
from itertools import count
from random import Random
from typing import Any

from crosstable.errors import VariationError
from crosstable.games.grid.soundness import require
from crosstable.games.moves import Move, as_listed
from crosstable.games.source import describe_crash
from crosstable.games.state.game import MAX_MOVES, StateGame
from crosstable.games.state.rules import MAX_DRAWS_IN_A_ROW
from crosstable.games.state.state import CHANCE, State, as_seen, legal_moves_of, plain
from crosstable.games.trial import Trial, check_words
from crosstable.games.turns import MAX_WRITTEN_MOVE

_PARTS = ("board", "cards", "dice", "counters", "text", "buttons")
# Short games are played until they have had this many positions, for each number of seats.
_LEAST_POSITIONS = 40
# They go on to this many while only one seat has had a turn.
_MOST_POSITIONS = 1000
# In a long game, only every tenth of the later positions is shown to every seat.
_ALWAYS_SHOWN = 30


class StateTrial(Trial):
    """The test of a `State` subclass, for each number of seats."""

    game: StateGame
    _draws = 0
    _hides_state = _hides_moves = False

    def run(self, twin: StateGame) -> None:
        _check_class(self.game.state_type)
        for seats in self.game.seats:
            positions, seeds = 0, count()
            self._have_moved = set[int]()
            try:
                while positions < (_MOST_POSITIONS if self._is_solo(seats) else _LEAST_POSITIONS):
                    positions += self.play(twin, next(seeds), seats)
                require(
                    not self._is_solo(seats),
                    f"Only seat {min(self._have_moved, default=0)} ever had a turn; "
                    "in after, set to_move to whoever is next.",
                )
            except Exception as error:
                if seats == self.game.seats[0]:
                    raise
                said = error if isinstance(error, VariationError) else f"{describe_crash(error)}."
                raise VariationError(f"With {seats} seats: {said}") from error
        require(
            self._hides_moves or not self._hides_state,
            "seen_by hides something, but every move and draw is told to all, so any bot can work it out; "
            "define move_seen_by(self, seat, move) to return None for a secret one.",
        )

    def _is_solo(self, seats: int) -> bool:
        return len(self._have_moved) == 1 < seats

    def check(self, position: State, number: int) -> None:
        self._draws = self._draws + 1 if number and position.to_move == CHANCE else 0
        require(
            self._draws <= MAX_DRAWS_IN_A_ROW,
            f"Chance moved {MAX_DRAWS_IN_A_ROW:,} times in a row; pass the turn on.",
        )
        require(number or not position.outcome, "judge ends the game before its first move.")
        require(
            position.moves_made < MAX_MOVES or self.game.has_own_limit,
            f"A trial game had not ended after {MAX_MOVES:,} moves: have judge end it, or set max_moves.",
        )
        _check_attributes(position)
        if not position.outcome:
            _check_moves(position)
            self._have_moved.update(seat for seat in _movers(position) if seat != CHANCE)
            self._hides_moves |= _hides_a_move(position)
            if self.game.hides and number < _ALWAYS_SHOWN:
                _check_secrets(position)
        if not position.sealed and (number < _ALWAYS_SHOWN or number % 10 == 0 or position.outcome):
            for seat in (*range(position.seats), None):
                self._check_view(position, seat)

    def facts(self, position: State) -> object:
        ending = position.outcome and vars(position.outcome)
        return plain(position), position.legal_moves, position.probabilities, ending

    def choose(self, position: State, random: Random) -> Move | None:
        if position.moves_made >= MAX_MOVES:
            return None
        if chances := position.probabilities:
            return random.choices(list(chances), list(chances.values()))[0]
        return super().choose(position, random)

    def _check_view(self, state: State, seat: int | None) -> None:
        movers = () if state.outcome else _movers(state)
        own = legal_moves_of(state, seat) if seat in movers else ()
        seen = _asked("seen_by", seat, lambda: as_seen(state, seat, own))
        self._hides_state |= plain(seen) != plain(state)
        scores = _asked("scores", seat, lambda: list(seen.scores()))
        require(
            len(scores) in (0, state.seats) and all(isinstance(each, int | float) for each in scores),
            f"scores must return a number for each seat, or none, not {scores!r:.60}.",
        )
        parts = _asked("picture", seat, seen.picture, seat)
        _check_picture(parts, state.seats)
        json.dumps([plain(seen), scores, parts], allow_nan=False)


def _check_class(cls: type[State]) -> None:
    """The game must leave State's own names alone, but for `to_move` and the methods that it defines."""
    taken = {*(each.name for each in fields(State)), *vars(State), "replace", "seat"} - {"to_move"}
    for base in (base for base in cls.__mro__ if base not in State.__mro__):
        for name in sorted(taken & {*vars(base), *get_annotations(base)}):
            if name.startswith("__") or (name == "seat" and name not in get_annotations(base)):
                continue
            require(
                isfunction(ours := getattr(State, name, None)) and callable(getattr(base, name, None)),
                f"{base.__name__} cannot have an attribute called {name}, a name that "
                f"{'a bot is told its seat by' if name == 'seat' else 'State uses'}; choose another.",
            )
            assert ours is not None
            wanted = list(signature(ours).parameters)
            try:
                signature(getattr(base, name)).bind(*wanted[not isfunction(vars(base)[name]) :])
            except TypeError:
                raise VariationError(f"Define {name} as {name}({', '.join(wanted)}).") from None


def _check_attributes(state: State) -> None:
    plain(state)
    for name in (each.name for each in fields(state) if each.compare):
        try:
            hash(getattr(state, name))
        except TypeError as error:
            raise VariationError(
                f"The attribute {name} is of an {error}; use tuples or frozensets."
            ) from None


def _check_moves(state: State) -> None:
    is_chance, movers = state.to_move == CHANCE, _movers(state)
    method, moves = "chances" if is_chance else "moves", state.legal_moves
    require(len(set(movers)) == len(movers), f"to_move names a seat twice: {state.to_move!r:.40}.")
    for move in moves:
        if type(move) not in (int, str) or not _is_short(str(move)):
            wanted = f"an int, or a word of up to {MAX_WRITTEN_MOVE} characters"
            weights = ", and weights are given as a dict" * is_chance
            raise VariationError(f"{method} gave {move!r:.50}; a move is {wanted}{weights}.")
        if as_listed(str(move)) != move:
            raise VariationError(f"{method} gave the text {move!r}, which reads as a number; give the int.")
    if any(isinstance(move, str) for move in moves):
        require(
            not isinstance(state.chances() if is_chance else state.moves(state.mover), set | frozenset),
            f"{method} gave a set of words, whose order differs from run to run; return them sorted.",
        )
    if not is_chance:
        if len(set(moves)) < len(moves):
            raise VariationError(f"moves gave {max(moves, key=moves.count)!r} more than once.")
        check_words(moves)


def _some_moves(state: State) -> Sequence[Move]:
    return state.legal_moves[:: 1 + len(state.legal_moves) // 10]


def _is_told(state: State, seat: int | None) -> bool:
    """Whether the seat learns exactly which move or draw is made here."""
    acting = state.replace(to_move=state.mover)
    return seat == state.mover or all(
        str(_asked("move_seen_by", seat, acting.move_seen_by, seat, move)) == str(move)
        for move in _some_moves(state)
    )


def _hides_a_move(state: State) -> bool:
    return not all(_is_told(state, seat) for seat in (*range(state.seats), None))


def _check_secrets(state: State) -> None:
    """A secret is kept only if `seen_by` and `move_seen_by` agree on whose it is."""
    told = [seat for seat in range(state.seats) if _is_told(state, seat)]
    what, is_secret = "draw" if state.to_move == CHANCE else "move", len(told) < state.seats
    require(
        not (is_secret and _is_told(state, None)),
        f"move_seen_by tells a spectator a {what} that it keeps from a player, who can see the wall; "
        "return None where seat is None.",
    )
    blanks_nothing = type(state).seen_by is State.seen_by
    if state.to_move != CHANCE or not (told or blanks_nothing):
        return
    drawn = [state.play(move) for move in _some_moves(state)]
    showing = [seat for seat in range(state.seats) if _differ(drawn, seat)]
    require(
        not (is_secret and showing and blanks_nothing),
        "move_seen_by keeps a draw secret, but the state shows it to all; "
        "define seen_by(self, seat) to blank out what that seat may not see.",
    )
    if showing and (wrong := [seat for seat in told if seat not in showing]):
        raise VariationError(
            f"move_seen_by tells seat {wrong[0]} a draw that seen_by hides from it and shows to seat "
            f"{showing[0]}. Define move_seen_by(self, seat, move) to return None for it; self is the state "
            "before the draw. If the draw is public, keep it in an attribute that all see."
        )


def _differ(states: Sequence[State], seat: int) -> bool:
    views = [plain(_asked("seen_by", seat, as_seen, each, seat, ())) for each in states]
    return any(view != views[0] for view in views)


def _check_picture(parts: Any, seats: int) -> None:
    if not isinstance(parts, list | tuple) or not all(map(_is_part, parts)):
        wanted = "a list of parts from crosstable.picture, such as [picture.text(...)]"
        raise VariationError(f"picture must return {wanted}, not {parts!r:.60}.")
    for part in parts:
        for seat in (each.get("seat") for each in (part, *part["items"])):
            if seat is not None and not (type(seat) is int and 0 <= seat < seats):
                kind = part["part"]
                raise VariationError(f"picture has {kind} for seat {seat!r:.20}; seats are 0 to {seats - 1}.")
        columns = part.get("columns")
        require(
            part["part"] != "board" or (type(columns) is int and columns > 0),
            f"picture has a board of {columns!r:.20} columns; it needs a whole number from 1.",
        )


def _is_part(part: Any) -> bool:
    items = part.get("items") if isinstance(part, dict) and part.get("part") in _PARTS else None
    return isinstance(items, list) and all(isinstance(item, dict) and "face" in item for item in items)


def _is_short(word: str) -> bool:
    return 0 < len(word) <= MAX_WRITTEN_MOVE and word.isprintable() and word == word.strip()


def _movers(state: State) -> Sequence[Any]:
    return state.to_move if isinstance(state.to_move, tuple) else (state.to_move,)


def _asked(method: str, seat: int | None, call: Callable[..., Any], *given: object) -> Any:
    try:
        return call(*given)
    except VariationError:
        raise
    except Exception as error:
        viewer = "a spectator, whose seat is None" if seat is None else f"seat {seat}"
        blanks = " It is asked of the state as seen_by has blanked it." * (method in ("picture", "scores"))
        raise VariationError(f"{method} failed for {viewer}: {describe_crash(error)}.{blanks}") from error


KIND = StateTrial
