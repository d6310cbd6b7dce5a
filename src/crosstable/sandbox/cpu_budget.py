"""Judging a bot by its CPU time, so that a busy machine does not make it late."""

# A limit on wall-clock time still stops a bot that sleeps or blocks.
_WALL_FACTOR, _IDLE_FACTOR, _GRACE_SECONDS = 20, 2, 3


class CpuBudget:
    """The CPU seconds that a bot may use from now on. `deadline` is its limit in wall-clock time."""

    def __init__(self, seconds: float, used: float, now: float) -> None:
        self.deadline = now + _WALL_FACTOR * seconds + _GRACE_SECONDS
        self._most, self._longest_idle = used + seconds, _IDLE_FACTOR * seconds + _GRACE_SECONDS
        self._used, self._last_worked = used, now

    def is_spent(self, used: float, now: float) -> bool:
        """`used` is all the CPU time of the bot's life."""
        if used > self._used:
            self._used, self._last_worked = used, now
        return used > self._most or now - self._last_worked > self._longest_idle
