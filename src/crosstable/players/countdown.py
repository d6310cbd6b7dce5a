"""The time that a bot has left for its move."""

import time

from crosstable.players.limits import DEFAULT_LIMITS

# The process of a bot that is judged by its CPU time replaces this.
now = time.monotonic


class Countdown:
    """The part of what a bot knows of its game that says when its move is due."""

    _due = 0.0

    def start_clock(self, seconds: float | None) -> None:
        """With no clock it gets the usual time, so that a bot that thinks until time is up still answers."""
        self._due = now() + (DEFAULT_LIMITS.move_time if seconds is None else seconds)

    def seconds_left(self) -> float:
        return max(0.0, self._due - now())


class SecondsLeft:
    """A descriptor for the seconds left for this move.

    Unlike a property it gives way to an attribute of the same name, which older bots may have.
    """

    def __init__(self, countdown: str) -> None:
        self._countdown = countdown

    def __get__(self, bot: object, owner: type) -> float:
        countdown: Countdown = getattr(owner if bot is None else bot, self._countdown)
        return countdown.seconds_left()
