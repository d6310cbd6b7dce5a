"""The clock of a match. It keeps durations, never moments, so that a log means the same after a restart."""


class TurnClock:
    """The clock of the turn in progress."""

    def __init__(self) -> None:
        self.running = False
        self._since = 0.0
        self._charged_ms = 0
        # Where several move at once: by seat, the milliseconds of this turn that are not charged to it.
        self.waived: dict[int, int] = {}

    def start(self, now: float) -> None:
        if not self.running:
            self.running, self._since = True, now

    def stop(self, now: float) -> int:
        """The milliseconds since it started, which count only once they are logged and charged."""
        ms = self._uncharged_ms(now)
        self.running = False
        return ms

    def forgive(self) -> None:
        """Stops it, and the time since it started will never be charged."""
        self.running = False

    def forgive_until(self, moment: float) -> None:
        """It runs on, as if it had started no earlier."""
        self._since = max(self._since, moment)

    def charge(self, ms: int) -> None:
        self._charged_ms += ms

    def next_turn(self, spent_ms: int) -> None:
        self._charged_ms = spent_ms
        if self.waived:
            self.waived = {}

    def turn_ms(self, now: float) -> int:
        return self._charged_ms + self._uncharged_ms(now)

    def _uncharged_ms(self, now: float) -> int:
        return round((now - self._since) * 1000) if self.running and now > self._since else 0
