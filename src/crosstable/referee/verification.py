"""Checking a log that came from outside: that it can be shown, and that a referee would write it again."""

from collections.abc import Sequence
from math import prod
from typing import Any

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.board_rules import Forfeited, Moved
from crosstable.games.moves import read_move
from crosstable.games.rules import Fault, Rules
from crosstable.referee.events import Ended, Entry, Joined, Paused, Resumed, Started
from crosstable.referee.match import Match


def check_shape(log: Sequence[Entry]) -> None:
    """Raises CrosstableError unless the log of a board game can be shown without its rules."""
    started = log[0].event if log else None
    if not isinstance(started, Started) or len(started.seats) != 2:
        raise CrosstableError("It does not begin with a started event that seats two players.")
    size = started.game.size
    if len(size) not in (2, 3) or not all(1 <= side <= 100 for side in size):
        raise CrosstableError("Its board has no sensible size.")
    if not all(seat.move_time is None or 0 <= seat.move_time < 2**48 for seat in started.seats):
        raise CrosstableError("A seat has no sensible move_time.")
    for expected, (n, _, event) in enumerate(log, start=1):
        if n != expected:
            raise CrosstableError(f"Event {expected} is missing.")
        if isinstance(event, Moved | Forfeited) and event.seat not in (0, 1):
            raise CrosstableError(f"Event {n} names seat {event.seat}.")
        if isinstance(event, Moved) and len(event.state) != prod(size):
            raise CrosstableError(f"The state in event {n} does not fit the board.")
        if isinstance(event, Moved) and read_move(event.move) is None:
            raise CrosstableError(f"The move in event {n} cannot be read.")
        if isinstance(event, Ended) and (
            event.outcome.winner not in (0, 1, None) or event.outcome.places[2:]
        ):
            raise CrosstableError(f"The outcome in event {n} is not that of two seats.")


def verify(rules: Rules[Any], log: Sequence[Entry]) -> None:
    """Raises CrosstableError at the first entry that the referee would not have written."""
    match = Match.from_log(rules, log[:1])
    while len(match.log) < len(log):
        entry = log[len(match.log)]
        try:
            judged = _judge_again(match, entry)
        except RefusedError as error:
            raise CrosstableError(f"Event {entry.n} could not have happened. {error}") from None
        if not judged:
            raise CrosstableError(f"Event {entry.n} ({entry.event.type}) has no cause.")
        for ours in judged:
            if list(log[ours.n - 1 : ours.n]) != [ours]:
                ruling = ours.event.narrate(match.names)
                raise CrosstableError(f"Event {ours.n} differs from the referee's ruling: {ruling}")
    if match.outcome is None:
        raise CrosstableError("The record stops before the game's end.")


def _judge_again(match: Match[Any], entry: Entry) -> list[Entry]:
    event, now = entry.event, entry.ms / 1000
    match.start_clock(0)
    if isinstance(event, Paused):
        return match.pause(now)
    if isinstance(event, Resumed) and match.paused:
        match.apply(entry)
        return [entry]
    if isinstance(event, Joined):
        return match.join(event.seat, now)
    if isinstance(event, Ended) and event.outcome.reason == "cancelled":
        return match.cancel(now)
    cause = match.rules.cause(event) if event.type in match.rules.events else None
    if cause is None or cause[1] == Fault("timeout"):
        return match.tick(now)
    seat, action = cause
    if isinstance(action, Fault):
        return match.fault(seat, action, now)
    return match.submit(seat, match.turn, action, now)
