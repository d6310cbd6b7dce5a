"""A `State` game as the referee sees it: it draws chance, seals moves, and decides what each seat is told."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from crosstable.errors import CrosstableError, IllegalMoveError, RefusedError, VariationError
from crosstable.games.base import BaseGame
from crosstable.games.dice import Dice
from crosstable.games.moves import Move, choose_move
from crosstable.games.outcome import Outcome
from crosstable.games.rules import WHOLE, Event, Fault, Request, Viewer
from crosstable.games.spec import GameSpec
from crosstable.games.state.events import Drawn, Forfeited, Moved, Revealed, Sealed, SetUp, Step
from crosstable.games.state.game import StateGame
from crosstable.games.state.logged import LoggedRules, MatchState
from crosstable.games.state.state import CHANCE, State, as_seen, legal_moves_of, plain
from crosstable.games.turns import MAX_WRITTEN_MOVE, MoveRequest

MAX_DRAWS_IN_A_ROW = 1000


class StateRules(LoggedRules):
    """The referee's rules for any `State` game.

    Without the `seed` of chance they can follow a whole log, but not referee.
    """

    has_code = True

    def __init__(self, game: StateGame, seats: int, seed: int | None = None) -> None:
        super().__init__(game.spec_for(seats, 0), seats)
        self.game, self._seed = game, seed
        # The events just decided, each with where it leads, so that applying them plays no move again.
        self._decided: dict[int, tuple[Event, MatchState]] = {}

    @classmethod
    def for_match(
        cls, game: BaseGame | None, spec: GameSpec, players: Sequence[tuple[str, bool]], seed: int | None
    ) -> Self | None:
        return cls(game, len(players), seed) if isinstance(game, StateGame) else None

    def describe(self) -> dict[str, Any]:
        return self.describe_game(self.game)

    def position(self, state: MatchState) -> State:
        return state.state or self.game.start(self.seats)

    def begin(self, state: MatchState) -> list[Event]:
        first = self.position(state)
        return self._carry_on(state, SetUp(plain(first)), first)

    def decide(self, state: MatchState, seat: int, request: Request, thought_ms: int = 0) -> list[Event]:
        if seat in state.out:
            raise RefusedError("removed", "You are out of this game.")
        if not isinstance(request, MoveRequest):
            return self._carry_on(state, Forfeited(seat, "resigned"))
        written = request.move[:MAX_WRITTEN_MOVE]
        try:
            move = choose_move(written, self._legal_moves(state, seat))
        except IllegalMoveError as error:
            return self._carry_on(state, Forfeited(seat, "illegal_move", str(error), written))
        return self._carry_on(state, *self._move(state, seat, move))

    def penalise(self, state: MatchState, seat: int, fault: Fault) -> list[Event]:
        return [] if seat in state.out else self._carry_on(state, Forfeited(seat, fault.reason, fault.detail))

    def apply(self, state: MatchState, event: Event) -> MatchState:
        if decided := self._decided.get(id(event)):
            return decided[1]
        following = None
        if isinstance(event, Step):
            following = self.position(state)
            if not isinstance(event, SetUp):
                made: Any = event.moves if isinstance(event, Revealed) else event.move
                following = following.play(made)
        return self._applied(state, event, following)

    def agrees_with_log(self, state: MatchState) -> bool:
        return state.state is None or plain(state.state) == state.shown

    def outcome(self, state: MatchState) -> Outcome | None:
        """Those who forfeited share the last place, whatever became of their seats."""
        ending = state.state.outcome if state.state else None
        if not (state.out and (ending or self.is_given_up(state))):
            return ending
        ranks = ending.places if ending else (1,) * self.seats
        merits = [-self.seats - 1 if seat in state.out else -rank for seat, rank in enumerate(ranks)]
        placed = Outcome.from_scores(merits)
        if ending:
            return replace(ending, winner=placed.winner, places=placed.places)
        reason = "abandoned" if len(state.out) == self.seats > 1 else [*state.out.values()][-1]
        return Outcome(placed.winner, reason, places=placed.places)

    def seen(self, event: Event, before: MatchState, after: MatchState, seat: int | None) -> Event:
        if isinstance(event, Sealed):
            return event if event.seat == seat else replace(event, move=None)
        if isinstance(event, Forfeited):  # Its words may list legal moves, or quote a bot's secrets.
            is_public = not (self.game.hides or isinstance(before.shown["to_move"], list))
            return event if is_public or event.seat == seat else replace(event, detail="", move=None)
        assert isinstance(event, Step)
        told: dict[str, Any] = {"legal_moves": self._written_moves(after, seat)}
        if self.game.hides:
            told["state"] = plain(self._seen_by(after, seat))
            if isinstance(event, Revealed):
                pairs = zip(event.seats, event.moves, strict=True)
                told["moves"] = tuple(self._move_seen_by(before, seat, *pair) for pair in pairs)
            elif not isinstance(event, SetUp):
                told["move"] = self._move_seen_by(before, seat, getattr(event, "seat", CHANCE), event.move)
        return replace(event, **told)

    def view_for(self, state: MatchState, viewer: Viewer) -> dict[str, Any]:
        seat = None if viewer == WHOLE else viewer
        shown = self.position(state) if viewer == WHOLE else self._seen_by(state, seat)
        known = replace(state, shown=plain(shown), legal_moves=self._written_moves(state, seat))
        return self.view(known) | {"picture": list(shown.picture(seat)), "scores": list(shown.scores())}

    def _seen_by(self, state: MatchState, seat: int | None) -> State:
        return as_seen(self.position(state), seat, self._legal_moves(state, seat))

    def _move_seen_by(
        self, before: MatchState, seat: int | None, mover: Any, written: str | None
    ) -> str | None:
        if seat == mover:
            return written
        state = self.position(before)
        move = choose_move(written, state.legal_moves if mover == CHANCE else legal_moves_of(state, mover))
        seen = state.replace(to_move=mover).move_seen_by(seat, move)
        return None if seen is None else str(seen)

    def _legal_moves(self, state: MatchState, seat: int | None) -> tuple[Move, ...]:
        if seat not in self.movers(state):
            return ()
        position = self.position(state)
        return position.legal_moves if seat == position.mover else legal_moves_of(position, seat)

    def _written_moves(self, state: MatchState, seat: int | None) -> tuple[str, ...]:
        return tuple(map(str, self._legal_moves(state, seat)))

    def _move(
        self, state: MatchState, seat: int, move: Move, by_lot: bool = False
    ) -> tuple[Event, State | None]:
        position = self.position(state)
        if isinstance(position.to_move, tuple):
            return Sealed(seat, str(move), by_lot), None
        following = position.play(move)
        return Moved(seat, str(move), plain(following), by_lot=by_lot), following

    def _applied(self, state: MatchState, event: Event, following: State | None) -> MatchState:
        return replace(super().apply(state, event), state=following or state.state)

    def _carry_on(self, state: MatchState, event: Event, following: State | None = None) -> list[Event]:
        """The event, and all that follows from it without a player's choice."""
        decided: dict[int, tuple[Event, MatchState]] = {}
        step: tuple[Event, State | None] | None = (event, following)
        draws = state.draws
        while step:
            state = self._applied(state, *step)
            decided[id(step[0])] = step[0], state
            draws = draws if isinstance(step[0], Drawn) else state.draws
            if state.draws - draws > MAX_DRAWS_IN_A_ROW:
                raise VariationError(f"Chance moved {MAX_DRAWS_IN_A_ROW:,} times in a row; pass the turn on.")
            step = self._unasked_step(state)
        self._decided = decided
        return [event for event, _ in decided.values()]

    def _unasked_step(self, state: MatchState) -> tuple[Event, State | None] | None:
        position, movers = self.position(state), self.movers(state)
        if position.outcome or self.is_given_up(state):
            return None
        if position.to_move == CHANCE:
            move = self._draw(position.probabilities, state.draws)
            following = position.play(move)
            return Drawn(str(move), plain(following)), following
        if not movers:
            moves: Any = tuple(state.sealed[seat] for seat in position.to_move)
            following = position.play(moves)
            return Revealed(position.to_move, moves, plain(following)), following
        for seat in set(movers) & state.out.keys():
            legal = self._legal_moves(state, seat)
            move = self._draw(dict.fromkeys(legal, 1 / len(legal)), f"{state.steps}/{seat}")
            return self._move(state, seat, move, by_lot=True)
        return None

    def _draw(self, probabilities: Mapping[Move, float], occasion: int | str) -> Move:
        if self._seed is None:
            raise CrosstableError("The seed of chance stays secret until the game is over.")
        # Sorted, since a game may list its outcomes from a set, whose order differs between processes.
        ordered = sorted(probabilities.items(), key=lambda each: (isinstance(each[0], str), each[0]))
        return Dice(self._seed, occasion).weighted(dict(ordered))
