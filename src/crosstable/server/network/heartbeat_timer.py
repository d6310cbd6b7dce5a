"""The heartbeats of one connection, by which each end knows that the other is there."""

import asyncio
from collections.abc import Callable
from time import monotonic

from crosstable.protocol.messages import HEARTBEAT_SECONDS, QUIET_SECONDS
from crosstable.server.network.outbox import Outbox
from crosstable.server.tuning import Tuning

# In a large hall heartbeats would cost as much as the moves. So news puts the next one off, until the client
# has been sent nothing, or has itself sent nothing, for this many times the usual interval.
_QUIET_INTERVALS, _UNHEARD_INTERVALS = QUIET_SECONDS / HEARTBEAT_SECONDS, 3


class HeartbeatTimer:
    """The timer that sends one connection's heartbeats, and gives up on a silent client."""

    def __init__(
        self, outbox: Outbox, tuning: Tuning, beat: Callable[[], None], give_up: Callable[[], None]
    ) -> None:
        self._outbox, self._tuning, self._beat, self._give_up = outbox, tuning, beat, give_up
        self._unanswered, self._heard_at = 0, monotonic()
        self._wait(tuning.heartbeat_seconds)

    def heard(self) -> None:
        self._unanswered, self._heard_at = 0, monotonic()

    def stop(self) -> None:
        self._timer.cancel()

    def _wait(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _ring(self) -> None:
        interval, now = self._tuning.heartbeat_seconds, monotonic()
        until_quiet = self._outbox.sent_at + _QUIET_INTERVALS * interval - now
        until_unheard = self._heard_at + _UNHEARD_INTERVALS * interval - now
        if until_quiet > interval and until_unheard > 0 and not self._unanswered:
            self._wait(min(until_quiet, until_unheard))
        elif self._unanswered + 1 < self._tuning.silent_beats:
            self._unanswered += 1
            self._beat()
            self._wait(interval)
        else:
            self._give_up()
