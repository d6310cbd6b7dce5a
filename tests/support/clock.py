"""A clock for the server that moves only when a test says so."""

from dataclasses import dataclass


@dataclass(eq=False)
class Alarm:
    when: float
    callback: object
    alarms: set

    def cancel(self):
        self.alarms.discard(self)


class ManualClock:
    """Use it only on the server's event loop; `LocalServer.advance` does."""

    stall_seconds = float("inf")  # Its jumps are no stalls, unless a test says so.

    def __init__(self):
        self._now = 1000.0
        self.alarms = set()
        self.suspended_for = 0

    def now(self):
        return self._now

    def time_of_day(self):
        return self._now + self.suspended_for

    def call_at(self, when, callback):
        alarm = Alarm(when, callback, self.alarms)
        self.alarms.add(alarm)
        self._ring()
        return alarm

    def advance(self, seconds):
        self._now += seconds
        self._ring()

    def _ring(self):
        for alarm in sorted(self.alarms, key=lambda each: each.when):
            if alarm.when <= self._now and alarm in self.alarms:  # A callback may have rung it already.
                alarm.cancel()
                alarm.callback()
