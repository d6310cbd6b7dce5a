"""Checking a log that came from outside: that it can be shown, and that a referee would write it again."""

from collections.abc import Iterator, Sequence
from math import isfinite
from typing import Any

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.kinds import rules_type
from crosstable.games.outcome import Outcome
from crosstable.games.rules import Event, Fault, Request, Rules, State
from crosstable.referee.events import Ended, Entry, Joined, Paused, Resumed, Seat, Started
from crosstable.referee.match import Match


def start_of(log: Sequence[Entry]) -> Started:
    started = log[0].event if log else None
    if not isinstance(started, Started) or not started.seats:
        raise CrosstableError("It does not begin with a started event that seats its players.")
    return started


def check_shape(log: Sequence[Entry]) -> None:
    """Raises CrosstableError unless the log can be shown without its rules."""
    started = start_of(log)
    rules, seats = rules_type(started.game), list(started.seats)
    rules.check_start(started.game, len(seats))
    for expected, (n, _, event) in enumerate(log, start=1):
        if n != expected:
            raise CrosstableError(f"Event {expected} is missing.")
        seat = getattr(event, "seat", 0)
        if isinstance(seat, Seat):
            seats.append(seat)
        elif not 0 <= seat < len(seats):
            raise CrosstableError(f"Event {n} names seat {seat}.")
        rules.check_event(started.game, len(seats), n, event)
        if isinstance(event, Ended):
            outcome = event.outcome
            complete = len(outcome.places) == len(outcome.scores) == len(seats)
            finite = all(map(isfinite, outcome.scores))
            if not (complete and finite) or outcome.winner not in (None, *range(len(seats))):
                raise CrosstableError(f"The outcome in event {n} is not that of {len(seats)} seats.")
    if not all(seat.move_time is None or 0 <= seat.move_time < 2**48 for seat in seats):
        raise CrosstableError("A seat has no sensible move_time.")


def verify(rules: Rules[Any], log: Sequence[Entry]) -> None:
    """Raises CrosstableError at the first entry that the referee would not have written."""
    for _ in judged_steps(rules, log):
        pass
    if not isinstance(log[-1].event, Ended):
        raise CrosstableError("The record stops before the game's end.")


def judged_steps(rules: Rules[State], log: Sequence[Entry]) -> Iterator[Match[State]]:
    """One match, at the start and after each decision, as the referee makes it again."""
    match = Match.from_log(rules.informed(entry.event for entry in log), log[:1])
    if not rules.per_seat:  # Such a game has no state to show until it is set up.
        yield match
    while len(match.log) < len(log):
        entry = log[len(match.log)]
        try:
            judged = _judge_again(match, log)
        except RefusedError as error:
            raise CrosstableError(f"Event {entry.n} could not have happened. {error}") from None
        if not judged:
            raise CrosstableError(f"Event {entry.n} ({entry.event.type}) has no cause.")
        for ours in judged:
            if not (ours.n <= len(log) and _agrees(log[ours.n - 1], ours, rules)):
                ruling = ours.event.narrate(match.names)
                raise CrosstableError(f"Event {ours.n} differs from the referee's ruling: {ruling}")
        yield match


def _agrees(logged: Entry, ours: Entry, rules: Rules[Any]) -> bool:
    if logged != ours and isinstance(ours.event, Ended) and rules.logs_may_lack_scores:
        ending = ours.event.outcome
        return logged == ours._replace(event=Ended(Outcome(ending.winner, ending.reason, ending.line)))
    return logged == ours


def _judge_again(match: Match[Any], log: Sequence[Entry]) -> list[Entry]:
    entry = log[len(match.log)]
    event, now = entry.event, entry.ms / 1000
    if entry.n == 2 and (set_up := match.begin(0)):
        return set_up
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
    cause = _cause(match.rules, event)
    if cause is None:
        # What befalls a request on its way, such as a breakage, is told before the answer to it.
        cause = next(filter(None, (_cause(match.rules, later.event) for later in log[entry.n :])), None)
    if cause and match.turn_is_shared:
        # The log has one clock for the turn, and a mover's own may have started later.
        if cause[1] == Fault("timeout"):
            match.clock.waived = {}
            is_due = cause[0] in match.movers and match.seconds_left(now, cause[0]) == 0
            return match.fault(cause[0], Fault("timeout"), now) if is_due else []
        match.clock.waived = dict.fromkeys(match.movers, match.clock.turn_ms(now))
    if cause is None or cause[1] == Fault("timeout"):
        return match.tick(now)
    seat, action = cause
    if isinstance(action, Fault):
        return match.fault(seat, action, now)
    return match.submit(seat, match.turn, action, now)


def _cause(rules: Rules[Any], event: Event) -> tuple[int, Request | Fault] | None:
    return rules.cause(event) if event.type in rules.events else None
