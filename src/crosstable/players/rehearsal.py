"""Putting a bot back in a position of a record, in this process, where a debugger can follow it."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import takewhile
from typing import Any, NamedTuple

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import Moved
from crosstable.games.game import Game
from crosstable.games.position import MARKS, Position
from crosstable.games.rules import Request
from crosstable.players.attendant import attendant_for
from crosstable.players.faults import faults_in
from crosstable.players.loading import load_player, load_trucker
from crosstable.players.player import hush
from crosstable.players.processes.seeding import seed_globals
from crosstable.referee.events import Joined, Paused
from crosstable.referee.record import Record, rules_of
from crosstable.referee.verification import judged_steps

_MOST_MOVES_SHOWN = 30


class Turn(NamedTuple):
    """The seat was awaited in this state, and event `n` came next."""

    n: int
    seat: int
    state: Any


def picture(state: Any, seat: int) -> str:
    """What the player at the seat faces, in a board game or in Truckin'."""
    if isinstance(state, Position):
        moves = state.legal_moves
        shown = (
            repr(moves)
            if len(moves) <= _MOST_MOVES_SHOWN
            else f"{repr(moves[:_MOST_MOVES_SHOWN])[:-1]}, ...)"
        )
        board = state.game.board.draw(state.cells)
        return f"{board}\nIt plays {MARKS[seat].upper()}; state = {state.cells!r}, legal_moves = {shown}"
    truck = state.trucks[seat]
    if not truck.stop:
        return "It has yet to choose a truck."
    cargo = ", ".join(f"{lot.quantity} {lot.goods}" for lot in truck.cargo) or "nothing"
    return (
        f"At time {state.clock} it is at stop {truck.stop}, {state.stop(truck.stop).sign}, with "
        f"${truck.cash:,}, {truck.fuel} fuel and a max_move of {truck.max_move}, carrying {cargo}."
    )


def turn_before(record: Record, seat: int, n: int, game: Game | None = None) -> Turn | None:
    """The seat's turn that led to event `n`, if that came of a turn of its own."""
    turns = list(takewhile(lambda turn: turn.n <= n, _turns(record, game)))
    return turns[-1] if turns and turns[-1].seat == seat else None


def find_turn(record: Record, seat: int | None, at: int | None, game: Game | None) -> Turn:
    """The seat's first turn after `at` moves, ticks or rounds. With no `at`, its first fault or last turn."""
    if seat is not None and not 0 <= seat < len(record.players):
        raise CrosstableError(f"This game has seats 0 to {len(record.players) - 1}.")
    turns = [turn for turn in _turns(record, game) if seat in (None, turn.seat)]
    fault = next((each for each in faults_in(record) if seat in (None, each.seat)), None)
    if at is not None:
        turns = [turn for turn in turns if _time_of(turn, record) >= at][:1]
    elif fault:
        # A bot can also fail while it is only being told something, and then it is asked nothing.
        return turn_before(record, fault.seat, fault.n, game) or Turn(fault.n, fault.seat, None)
    if not turns:
        whose = "no turn" if seat is None else f"no turn of seat {seat}"
        raise CrosstableError(f"This record has {whose}{'' if at is None else f' at {at:,} or later'}.")
    return turns[-1]


class Rehearsal:
    """The bot is seeded as it was in a local game. Raises CrosstableError if it does not load."""

    def __init__(self, record: Record, player: str, turn: Turn, game: Game | None) -> None:
        self._record, self._turn, self._game = record, turn, game
        self._seed = len(record.started.seats) * (record.started.seed or 0) + turn.seat
        seed_globals(self._seed)
        self._bot: object
        if record.game.size:
            self._bot = bot = load_player(player)
            hush(bot)
        else:
            self._bot = load_trucker(player)

    def run(self, *, fresh: bool) -> Request | None:
        """Tell it the game so far, and ask it. Exceptions from its code pass through.

        Unless `fresh`, it is first asked on each of its earlier turns, so that its own state is as it was.
        """
        record, target = self._record, self._turn
        rules = rules_of(record, self._game)
        asked = {turn.n for turn in _turns(record, self._game) if turn.seat == target.seat and not fresh}
        seed_globals(self._seed)
        attendant = attendant_for(self._bot, target.seat, record.started, rules, self._seed)
        state, by_lot = rules.start(), 1 + record.started.opening
        for n, _, event in record.log[: target.n - 1]:
            if n in asked and n > by_lot:
                with _unobserved(), suppress(Exception):
                    attendant.answer(state)
            if event.type in rules.events:
                state = rules.apply(state, event)
            attendant.tell(event, state)
        return None if target.state is None else attendant.answer(state)


@contextmanager
def _unobserved() -> Iterator[None]:
    hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            yield
    finally:
        sys.breakpointhook = hook


def _turns(record: Record, game: Game | None) -> Iterator[Turn]:
    """Each time that a seat was awaited and something came of it."""
    for match in judged_steps(rules_of(record, game), record.log):
        for n, _, event in record.log[len(match.log) : len(match.log) + 1]:
            if match.awaited is not None and not match.paused and not isinstance(event, Paused | Joined):
                yield Turn(n, match.awaited, match.state)


def _time_of(turn: Turn, record: Record) -> int:
    if isinstance(turn.state, Position):
        return sum(isinstance(entry.event, Moved) for entry in record.log[: turn.n - 1])
    return int(turn.state.clock) if turn.state.phase == "playing" else -1
