"""The games that one connection follows: live at their tables, or else from the archive."""

import asyncio
from collections.abc import Callable, Collection

from crosstable.errors import CrosstableError, RefusedError
from crosstable.protocol.messages import Changes, Events, Follow, Mode, ServerMessage, View
from crosstable.referee.views import view_of
from crosstable.server import letters
from crosstable.server.archive import stored_match
from crosstable.server.hall import Hall
from crosstable.server.letters import Gone, Visitor
from crosstable.server.owner import refusal
from crosstable.server.postmaster import Memberships
from crosstable.server.visibility import catch_up

MAX_MATCHES = 16

News = Events | View | Changes


class Following:
    """`latest` has the number of the last event passed on, for each game that is followed at its table."""

    def __init__(
        self,
        hall: Hall,
        visitor: Visitor,
        mode: Mode,
        lists: Memberships,
        tell: Callable[[ServerMessage], None],
    ) -> None:
        self.latest: dict[str, int] = {}
        self._hall, self._postmaster = hall, hall.services.postmaster
        self._visitor, self._usual_mode, self._lists, self._tell = visitor, mode, lists, tell
        self._modes: dict[str, Mode] = {}
        # Unfinished games that are between two nodes, and so at no table.
        self._awaited: dict[str, Follow] = {}

    async def ask_for(self, follow: Follow) -> None:
        if len({*self.latest, *self._awaited, follow.match}) > MAX_MATCHES:
            error = RefusedError("too_many", f"One connection can follow at most {MAX_MATCHES} games.")
            self._tell(refusal(error, follow.match))
        elif self._is_live(follow.match):
            self.start(follow)
        else:
            await asyncio.shield(self._send_rationed(follow))  # Hanging up would not stop the thread's work.

    def start(self, follow: Follow) -> None:
        match, mode = follow.match, follow.mode or self._usual_mode
        self._stop(match)
        if self._is_live(match):
            self.latest[match], self._modes[match] = 0, mode
            self._lists.join(letters.followers_of(match, mode))
            self._postmaster.forward_to(
                letters.table_of(match), Follow(match, follow.after, mode), self._visitor
            )
        else:
            self._hall.services.spawn(self._send_from_archive(follow))

    def note(self, news: News) -> None:
        if news.events and news.match in self.latest:
            if (last := news.events[-1])["type"] == "ended":
                self._stop(news.match)
            else:
                self.latest[news.match] = last["n"]

    def make_good(self, departed: Collection[str]) -> None:
        """What a table did not live to send is in the log."""
        for match in [match for match in self.latest if letters.table_of(match) in departed]:
            self.start(Follow(match, self.latest[match], self._modes[match]))

    def look_for_tables(self) -> None:
        for follow in list(self._awaited.values()):
            self.start(follow)

    def leave(self) -> None:
        for table in filter(self._postmaster.knows, map(letters.table_of, self.latest)):
            self._postmaster.forward_to(table, Gone(), self._visitor)
        self.latest, self._modes, self._awaited = {}, {}, {}

    def _is_live(self, match: str) -> bool:
        return self._postmaster.knows(letters.table_of(match))

    def _stop(self, match: str) -> None:
        self._awaited.pop(match, None)
        if match in self.latest:
            del self.latest[match]
            self._lists.leave(letters.followers_of(match, self._modes.pop(match)))

    async def _send_rationed(self, follow: Follow) -> None:
        try:
            async with self._hall.rations.turn(self._visitor):
                await self._send_from_archive(follow)
        except CrosstableError as error:
            self._tell(refusal(error, follow.match))

    async def _send_from_archive(self, follow: Follow) -> None:
        try:
            match = await stored_match(self._hall.services, follow.match)
        except CrosstableError as error:
            self._tell(refusal(error, follow.match))
            return
        mode = follow.mode or self._usual_mode
        self._tell(catch_up(follow.match, match, mode, follow.after, view_of(match)))
        if match.outcome is None and follow.match not in self.latest:
            self._awaited[follow.match] = Follow(follow.match, len(match.log), mode)
