"""The clocks of those who are to move at one table."""

from typing import Any

from crosstable.referee.match import Match


class MoverClocks:
    """A clock for each mover, made from the match's one clock by waiving the time that is not a mover's own.

    `running` are the movers whose time is counting, which is from when they are offered the turn.
    """

    def __init__(self, match: Match[Any]) -> None:
        self._match, self._turn = match, match.turn
        self._started: set[int] = set()
        if match.turn_is_shared:  # The log does not say whose the time was that it has for this turn.
            for seat in match.movers:
                self._waive(seat, 0)

    @property
    def running(self) -> set[int]:
        """The match's clock stops at every event, but one mover's event does not end another's turn."""
        match = self._match
        if match.turn != self._turn or match.paused:
            self._started, self._turn = set(), match.turn
        elif match.rules.per_seat:
            self._started &= {*match.movers}
        elif not match.clock.running:
            self._started = set()
        return self._started

    def start(self, ready: set[int], now: float) -> set[int]:
        """Starts the clocks of these movers. Returns those that were standing."""
        self.catch_up(now)
        starting = ready - self.running
        self._started |= starting
        if self._started:
            self._match.start_clock(now)
        return starting

    def catch_up(self, now: float) -> None:
        """Call it before reading a clock: a mover whose own has yet to start has used none of its time."""
        if self._match.turn_is_shared and self._match.clock.running:
            for seat in set(self._match.movers) - self.running:
                self._waive(seat, now)

    def forgive(self, seat: int, now: float) -> None:
        """Stops a mover's clock, and gives it back the time since it started."""
        if seat in self._match.movers:
            self._started.discard(seat)
            if not self.running:
                self._match.clock.forgive()
            if self._match.turn_is_shared:
                self._waive(seat, now)

    def forgive_until(self, seat: int, moment: float) -> None:
        """Its clock runs on, as if it had started no earlier."""
        clock = self._match.clock
        if self._match.turn_is_shared:
            clock.waived[seat] = max(clock.waived.get(seat, 0), clock.turn_ms(moment))
        else:
            clock.forgive_until(moment)

    def out_of_time(self, now: float) -> list[int]:
        return [seat for seat in sorted(self.running) if self._match.seconds_left(now, seat) == 0]

    def deadline(self, now: float) -> float | None:
        if not self._match.turn_is_shared:
            return self._match.deadline(now)
        waits = (self._match.seconds_left(now, seat) for seat in self.running)
        return min((now + wait for wait in waits if wait is not None), default=None)

    def describe(self, now: float) -> list[dict[str, Any]]:
        match, running = self._match, self.running
        return [
            {"seat": seat, "seconds_left": match.seconds_left(now, seat), "running": seat in running}
            for seat in match.movers
        ]

    def _waive(self, seat: int, now: float) -> None:
        self._match.clock.waived[seat] = self._match.clock.turn_ms(now)
