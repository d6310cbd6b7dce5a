"""The referee. It does no I/O and is handed the time, in seconds from any fixed moment."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any, Generic, Self

from crosstable.errors import RefusedError
from crosstable.games.outcome import Outcome
from crosstable.games.rules import Event, Fault, Request, Rules, State, Viewer
from crosstable.referee.clock import TurnClock
from crosstable.referee.events import Ended, Entry, Joined, Paused, Resumed, Seat, Started, cancellation


class Match(Generic[State]):
    """A numbered log of events, and the state that they lead to.

    Each deciding method appends to the log and returns the new entries. After a decision the clock
    stands until the driver calls `start_clock`, so that nobody is charged for saving or pacing.
    """

    def __init__(self, rules: Rules[State], started: Started) -> None:
        self.rules = rules
        self.started = started
        self.seats = started.seats
        self.log = [Entry(1, 0, started)]
        self.state = rules.start()
        self.awaited = rules.awaited(self.state)
        self.turn = 1
        # Whether several seats were to move when this turn began.
        self.turn_is_shared = False
        self.paused = False
        self.outcome: Outcome | None = None
        self.clock = TurnClock()
        self._paused_at: float | None = None
        # The time already spent on each turn that a newcomer has interrupted.
        self._interrupted: dict[int, int] = {}
        # The state after each entry, where a seat's share of an event depends on it.
        self._states = [self.state]

    @classmethod
    def from_log(cls, rules: Rules[State], log: Sequence[Entry]) -> Self:
        started = log[0].event
        assert isinstance(started, Started)
        match = cls(rules, started)
        for entry in log[1:]:
            match.apply(entry)
        return match

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def movers(self) -> tuple[int, ...]:
        """All the seats that may move now. Of several, `awaited` is the one whose time runs out first."""
        return () if self.outcome else self.rules.movers(self.state)

    def begin(self, now: float) -> list[Entry]:
        """Whoever referees a new match calls this first, for any set-up and deal."""
        return self._record(self.rules.begin(self.state), now)

    def submit(self, seat: int, turn: int | None, request: Request, now: float) -> list[Entry]:
        """Judge a request. Raises RefusedError, changing nothing, if it is stale or out of turn."""
        if seat != self.awaited:  # An awaited seat is playing.
            self._require_playing(seat)
        if request.needs_turn:
            if self.paused:
                raise RefusedError("paused", "Play is paused.")
            if turn != self.turn:
                raise RefusedError(
                    "stale_turn", f"That reply is for turn {turn}, but this is turn {self.turn}."
                )
            if seat != self.awaited and seat not in self.movers:
                raise RefusedError("not_your_turn", "It is not your turn.")
        if self.clock.running and (overdue := self.tick(now)):
            self.start_clock(now)
            with suppress(RefusedError):  # Only a request that needs no turn can outlive a timeout.
                overdue += self.submit(seat, turn, request, now)
            self.clock.stop(now)
            return overdue
        thought_ms = self.clock.turn_ms(now) if self.rules.charges_thought else 0
        return self._record(self.rules.decide(self.state, seat, request, thought_ms), now)

    def fault(self, seat: int, fault: Fault, now: float) -> list[Entry]:
        self._require_playing(seat)
        return self._record(self.rules.penalise(self.state, seat, fault), now)

    def join(self, seat: Seat, now: float) -> list[Entry]:
        """The newcomer takes the last of `seats`. Raises RefusedError, changing nothing, if it is denied."""
        self._require_playing()
        welcome = self.rules.admit(self.state, len(self.seats), seat.name, seat.kind == "person")
        return self._record([Joined(seat), *welcome], now)

    def tick(self, now: float) -> list[Entry]:
        """The timeout of the awaited seat, if its clock has run out."""
        if self.clock.running and self.awaited is not None and self.seconds_left(now) == 0:
            return self.fault(self.awaited, Fault("timeout"), now)
        return []

    def pause(self, now: float) -> list[Entry]:
        if self.paused or self.outcome:
            return []
        self._paused_at = now
        return self._record([Paused()], now)

    def resume(self, now: float) -> list[Entry]:
        if not self.paused or self.outcome:
            return []
        since = now if self._paused_at is None else self._paused_at
        return self._record([Resumed(max(0, round((now - since) * 1000)))], now)

    def cancel(self, now: float) -> list[Entry]:
        return [] if self.outcome else self._record([cancellation(len(self.seats))], now)

    def start_clock(self, now: float) -> None:
        if not self.paused and not self.outcome:
            self.clock.start(now)

    def seconds_left(self, now: float, mover: int | None = None) -> float | None:
        """On a mover's clock, by default the awaited one's; None if it has none."""
        seat = self.awaited if mover is None else mover
        if seat is None or (allowed := self.seats[seat].move_time) is None:
            return None
        spent, waived = self.clock.turn_ms(now), self.clock.waived
        if seat in waived:
            spent = max(0, spent - waived[seat])
        return max(0, round(allowed * 1000) - spent) / 1000

    def deadline(self, now: float) -> float | None:
        """When `tick` next has something to do."""
        wait = self.seconds_left(now) if self.clock.running else None
        return None if wait is None else now + wait

    def apply(self, entry: Entry) -> None:
        """Take in the next entry of the log. Followers and recovery call this, and nothing else."""
        ms, event, rules = entry.ms, entry.event, self.rules
        self.log.append(entry)
        if ms:
            self.clock.charge(ms)
        if event.type in rules.events:
            self.state = rules.apply(self.state, event)
            if rules.per_seat:  # Those who move at once share a turn, whichever of them is awaited.
                movers = rules.movers(self.state)
                self.awaited = awaited = min(movers, key=self._move_time, default=None)
                self.turn_is_shared = len(movers) > 1 if event.ends_turn else self.turn_is_shared
            else:
                awaited = rules.awaited(self.state)
            if event.ends_turn or awaited != self.awaited:
                self.awaited = awaited
                self.turn += 1
                self.clock.next_turn(self._spent_before(event) if self._interrupted else 0)
        elif isinstance(event, Ended):
            self.outcome, self.awaited, self.paused = event.outcome, None, False
        elif isinstance(event, Joined):
            self.seats = (*self.seats, event.seat)
            if self.awaited is not None:
                self._interrupted[self.awaited] = self.clock.turn_ms(0)
        else:
            self.paused = isinstance(event, Paused)
        if rules.per_seat:
            self._states.append(self.state)

    def view(self, viewer: Viewer = None) -> dict[str, Any]:
        """The match as plain data, as a seat or a spectator may see it."""
        view = self.rules.view_for(self.state, viewer)
        view.update(turn=self.turn, to_move=self.awaited, paused=self.paused, outcome=None, verdict=None)
        if self.outcome:
            view.update(outcome=vars(self.outcome), verdict=self.outcome.describe(self.names))
        return view

    def seen_by(self, seat: int | None, after: int = 0) -> list[Entry]:
        """The entries that follow that number, as a seat or a spectator is told them.

        This and `view` are the only ways by which a secret leaves the referee.
        """
        entries, rules, states = self.log[after:], self.rules, self._states
        if rules.per_seat:
            entries = [
                Entry(n, ms, rules.seen(event, states[n - 2], states[n - 1], seat))
                if event.type in rules.events
                else Entry(n, ms, event)
                for n, ms, event in entries
            ]
        if after == 0:
            entries[0] = entries[0]._replace(event=replace(self.started, seed=None))
        return entries

    def _move_time(self, seat: int) -> float:
        allowed = self.seats[seat].move_time
        return inf if allowed is None else allowed

    def _spent_before(self, event: Event) -> int:
        """Of the turn that begins after this event. Without it, joining would give a staller a new clock."""
        if cause := self.rules.cause(event):
            self._interrupted.pop(cause[0], None)
        return 0 if self.awaited is None else self._interrupted.get(self.awaited, 0)

    def _require_playing(self, seat: int = 0) -> None:
        if self.outcome:
            raise RefusedError("game_over", "The game is over.")
        if not 0 <= seat < len(self.seats):
            raise RefusedError("not_seated", f"This table has no seat {seat}.")

    def _record(self, events: list[Event], now: float) -> list[Entry]:
        log = self.log
        first, ms = len(log), self.clock.stop(now) if self.clock.running else 0
        for event in events:
            self.apply(Entry(len(log) + 1, ms, event))
            ms = 0
        if self.outcome is None and (outcome := self.rules.outcome(self.state)):
            self.apply(Entry(len(log) + 1, 0, Ended(outcome)))
        return log[first:]
