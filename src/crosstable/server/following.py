"""The games that one connection follows: live at their tables, or else from the archive."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from crosstable.errors import CrosstableError, RefusedError
from crosstable.protocol.messages import Changes, Events, Follow, Mode, ServerMessage, View
from crosstable.server import letters
from crosstable.server.actor import refusal
from crosstable.server.hall import Hall
from crosstable.server.letters import Gone, Sit, Visitor
from crosstable.server.limits.slow_work import giving_way
from crosstable.server.postmaster import Memberships
from crosstable.server.tables.archive import shown, stored_match
from crosstable.server.tables.visibility import Sight, seat_of_bot
from crosstable.store import matches

MAX_MATCHES = 16

News = Events | View | Changes


class Following:
    """The games that one connection follows.

    `latest` has the number of the last event passed on, for each game that is followed at its table.
    """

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
        self._has_left = False

    async def ask_for(self, follow: Follow, *, is_own: bool) -> None:
        """Returns once it is answered, so that catch-ups do not pile up. Others' games are cost-limited."""
        if len({*self.latest, *self._awaited, follow.match}) > MAX_MATCHES:
            error = RefusedError("too_many", f"One connection can follow at most {MAX_MATCHES} games.")
            self._tell(refusal(error, follow.match))
        elif is_own and self._is_live(follow.match):
            await self._catch_up(follow)
        else:
            await asyncio.shield(self._catch_up_in_turn(follow))  # Hanging up would not stop the work.

    def start(self, follow: Follow, seat: int | None = None) -> None:
        """With a `seat`, which a room or a tournament has given, the connection also sits down."""
        if self._is_live(follow.match):
            joined = self._join(follow)
            for message in [joined] if seat is None else [Sit(seat, early=True), joined, Sit(seat)]:
                self._postmaster.forward_to(letters.table_of(follow.match), message, self._visitor)
        else:
            self._stop(follow.match)
            self._hall.services.spawn(self._send_from_archive(follow))

    def note(self, news: News) -> None:
        if news.events and news.match in self.latest:
            if (last := news.events[-1])["type"] == "ended":
                self._stop(news.match)
            else:
                self.latest[news.match] = last["n"]

    def catch_up_after(self, departed: Collection[str]) -> None:
        """For tables that have gone with their node: what they had yet to send is in the log."""
        for match in [match for match in self.latest if letters.table_of(match) in departed]:
            self.start(Follow(match, self.latest[match], self._modes[match]))

    def look_for_tables(self) -> None:
        for follow in list(self._awaited.values()):
            self.start(follow)

    def leave(self, gone: Gone) -> None:
        self._has_left = True
        for table in filter(self._postmaster.knows, map(letters.table_of, self.latest)):
            self._postmaster.forward_to(table, gone, self._visitor)
        self.latest, self._modes, self._awaited = {}, {}, {}

    def _is_live(self, match: str) -> bool:
        return self._postmaster.knows(letters.table_of(match))

    def _stop(self, match: str) -> None:
        self._awaited.pop(match, None)
        if match in self.latest:
            del self.latest[match]
            self._lists.leave(letters.followers_of(match, self._modes.pop(match)))

    def _join(self, follow: Follow) -> Follow:
        match, mode = follow.match, follow.mode or self._usual_mode
        self._stop(match)
        self.latest[match], self._modes[match] = 0, mode
        self._lists.join(letters.followers_of(match, mode))
        return Follow(match, follow.after, mode)

    async def _catch_up_in_turn(self, follow: Follow) -> None:
        try:
            async with self._hall.cost_limiter.turn(self._visitor):
                if not self._has_left:
                    await self._hall.services.watchdog.unless_held_up(self._catch_up(follow))
        except CrosstableError as error:
            self._tell(refusal(error, follow.match))

    async def _catch_up(self, follow: Follow) -> None:
        if self._is_live(follow.match) and not self._has_left:
            with suppress(RefusedError):  # Its table has just closed, or moved.
                table = letters.table_of(follow.match)
                await giving_way(self._postmaster.ask(table, self._join(follow), self._visitor))
                return
        self._stop(follow.match)
        await self._send_from_archive(follow)

    async def _send_from_archive(self, follow: Follow) -> None:
        services, seat = self._hall.services, None
        try:
            match = await stored_match(services, follow.match)
            if match.rules.per_seat:
                seat = seat_of_bot(self._visitor, await services.database.read(matches.holders, follow.match))
        except CrosstableError as error:
            self._tell(refusal(error, follow.match))
            return
        mode = follow.mode or self._usual_mode
        self._tell(
            await shown(
                services, match, lambda each: Sight.of(each, seat, follow.after).catch_up(follow.match, mode)
            )
        )
        if match.outcome is None and follow.match not in self.latest:
            self._awaited[follow.match] = Follow(follow.match, len(match.log), mode)
