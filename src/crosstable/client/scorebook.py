"""The games that a client sits at, and the records of those that it has finished. No I/O."""

from typing import Any

from crosstable.games.kinds import rules_type
from crosstable.protocol.messages import (
    Events,
    Follow,
    Heartbeat,
    Refused,
    Seated,
    ServerMessage,
    View,
    Welcome,
)
from crosstable.referee.codec import decode_entry
from crosstable.referee.events import Ended
from crosstable.referee.record import Record
from crosstable.referee.verification import start_of


class Scorebook:
    """A client's own log of its games, which is kept up however long a player thinks.

    `records` are by match, in the order of play. `unrecorded` has the events so far of the others. `latest`
    is the match at which the client last sat down, unless the server has lost it.
    """

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self.unrecorded: dict[str, list[dict[str, Any]]] = {}
        self.latest: str | None = None
        # The finished games of which a seat was told only its share, and whether to ask again for the whole.
        self._incomplete: dict[str, bool] = {}

    def receive(self, message: ServerMessage) -> list[Follow]:
        match message:
            case Welcome():  # A server that was restored from a backup may have another log.
                self.unrecorded = {match: [] for match in self.unrecorded}
                return [Follow(match) for match in self.unrecorded]
            case Seated(match, int(), True) if match != self.latest:
                self.latest = match
                self.unrecorded = {each: [] for each in self._incomplete}
                if match not in self.records:
                    self.unrecorded[match] = []
            case Refused("not_found", match=str() as match):
                self._close(match)
                self.latest = None if match == self.latest else self.latest
            case Refused(match=str() as match) if match in self._incomplete:
                self._incomplete[match] = True  # A busy server may turn the request away.
            case Heartbeat():
                return [self._ask_for_whole(match) for match, is_due in self._incomplete.items() if is_due]
            case Events(match, events) | View(match, events) if events:
                return self._take_in(match, events)
        return []

    def _take_in(self, match: str, events: list[dict[str, Any]]) -> list[Follow]:
        first, is_over = events[0]["n"], events[-1]["type"] == Ended.type
        if match == self.latest and first == 1 and not is_over:
            # If a restored backup has brought this game back, neither it nor any later one has been played.
            while match in self.records:
                self.records.popitem()
            self._close(match)
            self.unrecorded[match] = []
        log = self.unrecorded.get(match)
        if log is None or first > len(log) + 1:
            return []
        log += events[len(log) + 1 - first :]
        if not is_over:
            return []
        if first > 1 and rules_type(start_of([decode_entry(log[0], {})]).game).per_seat:
            return [] if match in self._incomplete else [self._ask_for_whole(match)]
        self.records[match] = Record.from_events(events if first == 1 else log)
        self._close(match)
        return []

    def _ask_for_whole(self, match: str) -> Follow:
        self._incomplete[match] = False
        return Follow(match)

    def _close(self, match: str) -> None:
        self.unrecorded.pop(match, None)
        self._incomplete.pop(match, None)
