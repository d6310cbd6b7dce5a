"""The heartbeats of one connection, by which each end knows that the other is there."""

import asyncio
from collections.abc import Callable
from time import monotonic

from crosstable.protocol import messages
from crosstable.server.network.outbox import Outbox

# A client that has sent nothing for this many heartbeats, about 8 s, is gone.
SILENT_BEATS = 5
# In a large hall heartbeats would cost as much as the moves, so one that has lately had news is spared some.
MOST_BEATS_SKIPPED, _LATELY = 2, 2 / 3


class Pulse:
    def __init__(self, outbox: Outbox, beat: Callable[[], None], give_up: Callable[[], None]) -> None:
        self._outbox, self._beat, self._give_up = outbox, beat, give_up
        self._unanswered = self._skipped = 0
        self._wait()

    def heard(self) -> None:
        self._unanswered = self._skipped = 0

    def stop(self) -> None:
        self._timer.cancel()

    def _wait(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(messages.HEARTBEAT_SECONDS, self._ring)

    def _ring(self) -> None:
        has_had_news = monotonic() - self._outbox.sent_at < messages.HEARTBEAT_SECONDS * _LATELY
        if has_had_news and not self._unanswered and self._skipped < MOST_BEATS_SKIPPED:
            self._skipped += 1
        elif self._unanswered + 1 < SILENT_BEATS:
            self._unanswered += 1
            self._beat()
        else:
            self._give_up()
            return
        self._wait()
