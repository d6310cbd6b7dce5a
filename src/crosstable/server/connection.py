"""One client's WebSocket: it passes messages on to their owners, and letters back to the client."""

import asyncio
import logging
from collections import deque
from contextlib import suppress

from crosstable.errors import CrosstableError, RefusedError
from crosstable.protocol import messages
from crosstable.protocol.messages import (
    Alive,
    Changes,
    ClientMessage,
    Follow,
    Hello,
    Mode,
    Seated,
    Submit,
    YourTurn,
)
from crosstable.protocol.wire import read_client_frame
from crosstable.server import letters
from crosstable.server.actor import refusal
from crosstable.server.following import Following, News
from crosstable.server.hall import Hall
from crosstable.server.letters import Answer, Departed, Dismiss, Gone, Letter, Reclaim, Visitor
from crosstable.server.limits.throttles import Allowance
from crosstable.server.network.heartbeat_timer import HeartbeatTimer
from crosstable.server.network.outbox import Outbox
from crosstable.server.network.websocket_transport import WebSocketTransport
from crosstable.server.people.admissions import guest_identity
from crosstable.server.postmaster import MOVED, Memberships

MAX_TOURNAMENTS = 16
# What the server has called for is free, so that bots can play as fast as it goes.
FREE_FOR_EACH_GAME = 4
MAX_REDIRECTIONS = 8

_MOVING = Dismiss("moved", "Play is moving to another of the hall's servers.")
_FLOODING = "A connection can send at most {:g} messages a second."
_TOO_MANY_QUERIES = "Besides its moves, a connection can ask for at most {:g} things a second."

logger = logging.getLogger(__name__)


class Connection:
    """One client's WebSocket session: authenticates it, routes its requests and queues its replies.

    `login` is the secret in the browser's cookie.
    """

    def __init__(self, hall: Hall, transport: WebSocketTransport, login: str | None, address: str) -> None:
        self.visitor = Visitor(hall.new_nickname(), address=address)
        self._hall = hall
        self._postmaster = hall.services.postmaster
        self._tuning, self._now = hall.services.tuning, hall.services.clock.wall.now
        self._login = login
        self._transport, self._outbox = transport, Outbox(transport)
        self._lists = Memberships(self._postmaster, self.visitor.nickname, self)
        self._following = self._follow_in("views")
        self._playing_at = self._guest_key = ""
        self._gone = Gone()
        self._hosts: set[str] = set()
        self._lobbies: set[str] = set()
        self._backlog: deque[ClientMessage | CrosstableError] = deque()
        self._working: asyncio.Task[None] | None = None
        self._frames, self._queries = Allowance(*self._tuning.frames), Allowance(*self._tuning.queries)
        self._greeted = False
        self._heartbeats = HeartbeatTimer(self._outbox, self._tuning, self._beat, self._close)

    @property
    def waiting(self) -> int:
        return len(self._outbox.texts)

    def receive(self, frame: bytes | None) -> None:
        if self._outbox.closed:  # Whoever is dismissed has no more say.
            return
        if not self._frames.take(self._now()) or len(self._backlog) > self._tuning.frames[0]:
            logger.warning(
                "Closed a connection of %r that sent too fast.", self.visitor.name or "a spectator"
            )
            self._dismiss(Dismiss("too_fast", _FLOODING.format(self._tuning.frames[1])))
        elif frame is not None:
            self._take_in(frame)

    def drained(self) -> None:
        self._outbox.flush()

    def hung_up(self) -> None:
        self._outbox.abort()
        self._heartbeats.stop()
        self._leave()

    def deliver(self, letter: Letter) -> None:
        message = letter.message
        if isinstance(message, News):
            self._outbox.put(text := letter.text)
            self._following.note(message)
            queries = len(text) // self._tuning.characters_in_a_query
            if queries and not isinstance(message, Changes):
                # Never all of them: whoever returns to a long game has yet to ask for their seats.
                self._queries.add(-min(queries, self._tuning.queries[0] // 2))
        elif isinstance(message, Dismiss):
            self._dismiss(message)
        elif isinstance(message, Departed):
            self._hear_of_departure(message.nicknames)
        elif letter.reply_to:
            self._postmaster.forward_to(letter.reply_to, Answer(None))
        elif self._greeted:  # Before its welcome, a client takes any notice for a refusal.
            self._outbox.put(letter.text)
            if isinstance(message, YourTurn):
                self._frames.add(1)
            elif isinstance(message, Seated):
                self._take_seat(message)

    def _hear_of_departure(self, nicknames: frozenset[str]) -> None:
        if nicknames & (self._hosts | self._lobbies):
            self._dismiss(_MOVING)  # A client that dials again asks the new owner for all that it needs.
        else:
            self._following.catch_up_after(nicknames)

    def _follow_in(self, mode: Mode) -> Following:
        return Following(self._hall, self.visitor, mode, self._lists, lambda each: self.deliver(Letter(each)))

    def _take_in(self, frame: bytes) -> None:
        message: ClientMessage | CrosstableError
        try:
            message = read_client_frame(frame)
        except CrosstableError as error:
            message = error
        if self._greeted:  # Nothing but a greeting keeps a stranger's connection open.
            self._heartbeats.heard()
            if isinstance(message, Alive):
                return
            if isinstance(message, Submit) and (not self._backlog or message.match == self._playing_at):
                self._submit(message)
                return
        self._backlog.append(message)
        if len(self._backlog) == 1:
            self._working = asyncio.create_task(self._work_through_backlog())

    async def _work_through_backlog(self) -> None:
        while self._backlog:
            try:
                if isinstance(message := self._backlog[0], CrosstableError):
                    raise message
                await (self._route(message) if self._greeted else self._greet(message))
            except CrosstableError as error:
                self._refuse(refusal(error))
            except Exception:
                logger.exception("A connection failed on %s.", type(message).__name__)
                self._say(messages.Refused("server_error", "The server failed; its log says why."))
                self._close()
            if self._outbox.closed:
                return
            self._backlog.popleft()

    def _refuse(self, refused: messages.Refused) -> None:
        if not self._greeted:
            logger.warning("Refused a hello from %s: %s.", self.visitor.address, refused.reason)
            self._say(refused)
            self._close()
        elif refused.reason in messages.PASSING_TROUBLES:  # Dialling again is how every client tries again.
            self._dismiss(Dismiss("busy", refused.message))
        else:
            self._say(refused)

    def _beat(self) -> None:
        if self._greeted:
            self._say(messages.Heartbeat(self._following.latest))
            self._following.look_for_tables()

    def _dismiss(self, why: Dismiss) -> None:
        self._say(messages.Notice(why.reason, why.message))
        self._gone = Gone(sent_away=why.reason in (messages.STOPPING, _MOVING.reason))
        self._close()

    def _close(self) -> None:
        self._outbox.close()
        self._leave()

    def _leave(self) -> None:
        if self._working:
            self._working.cancel()
        if self._hall.services.watchdog.has_just_stalled:
            self._gone = Gone(sent_away=True)
        self._lists.leave_all()
        self._hall.admissions.inside.pop(self.visitor.nickname, None)
        self._following.leave(self._gone)
        self._tell_of_leaving(self._hosts | self._lobbies)
        self._hosts, self._lobbies, self._working = set(), set(), None

    def _tell_of_leaving(self, owners: set[str]) -> None:
        for owner in filter(self._postmaster.knows, owners):
            self._send_to(owner, self._gone)

    async def _greet(self, hello: ClientMessage) -> None:
        if not isinstance(hello, Hello):
            raise RefusedError("no_hello", 'The first message must be of type "hello".')
        if hello.protocol != messages.VERSION:
            message = f"This server speaks version {messages.VERSION} of the protocol, not {hello.protocol}."
            raise RefusedError("wrong_protocol", message)
        admission = await self._hall.admissions.admit(self.visitor, hello, self._login, self._lists)
        self.visitor, self._greeted = admission.visitor, True
        self._following, self._guest_key = self._follow_in(hello.mode), hello.guest_key or ""
        self._transport.pass_to(self.visitor.identity if self.visitor.has_account else "")
        self._heartbeats.heard()
        self._say(messages.Welcome(messages.VERSION, self.visitor.name or None, admission.guest_key))
        if trouble := self._hall.services.watchdog.trouble:
            self._say(trouble)

    async def _route(self, message: ClientMessage) -> None:
        match message:
            case Submit():
                self._submit(message)
            case Alive():
                pass
            case Hello():
                raise RefusedError("second_hello", "This connection has already said hello.")
            case _ if not self._queries.take(self._now()):
                words = _TOO_MANY_QUERIES.format(self._tuning.queries[1])
                self._say(messages.Refused("too_fast", words, getattr(message, "match", None)))
            case Follow():
                await self._following.ask_for(message, is_own=message.match == self._playing_at)
            case messages.Seek():
                await self._seek(message)
            case messages.RoomRequest():
                self._send_to(next(iter(self._lobbies), letters.lobby_of(self._postmaster.node)), message)
            case messages.Enter() | messages.Attend() | messages.Watch():
                await self._visit_tournament(message)

    def _submit(self, message: Submit) -> None:
        if self._postmaster.knows(table := letters.table_of(message.match)):
            self._send_to(table, message)
        else:
            self._say(messages.Refused("game_over", "That game is not being played.", message.match))

    def _take_seat(self, seated: Seated) -> None:
        is_new = seated.match not in self._following.latest
        seat = seated.seat if seated.playing else None
        self._following.start(Follow(seated.match), seat)
        if seated.match in self._following.latest:
            for allowance in (self._frames, self._queries) if is_new else ():
                allowance.add(FREE_FOR_EACH_GAME)
            if seat is not None:
                self._playing_at = seated.match

    async def _seek(self, seek: messages.Seek) -> None:
        """Afterwards `_lobbies` has only the one whose room the client is in."""
        letter: object = seek
        if seek.former_name and self.visitor.identity:
            letter = Reclaim(seek, guest_identity(self._guest_key, seek.former_name))
        if seek.game:
            # A new file can take seconds to try, and everyone shares the lobby. It repeats any refusal.
            with suppress(RefusedError):
                await self._hall.services.variations.find(seek.game)
        before = set(self._lobbies)
        lobby = next(iter(before if seek.room else ()), None)
        lobby = lobby or letters.lobby_of(self._postmaster.next_node("room"))
        for _ in range(MAX_REDIRECTIONS):
            self._lobbies = before | {lobby}
            try:
                elsewhere = await self._postmaster.ask(lobby, letter, self.visitor)
            except RefusedError:
                self._lobbies = before
                raise
            if not elsewhere:
                self._tell_of_leaving(before - {lobby})
                self._lobbies = {lobby}
                return
            lobby = elsewhere
        raise RefusedError(MOVED.reason, MOVED.message)

    async def _visit_tournament(self, message: messages.Enter | messages.Attend | messages.Watch) -> None:
        watches = isinstance(message, messages.Watch)
        if not watches and not self.visitor.has_account:
            raise RefusedError("not_logged_in", "A tournament needs an account: log in, or give a bot token.")
        tournament = await self._hall.open_tournament(message.tournament)
        if len(self._hosts | {letters.host_of(tournament)}) > MAX_TOURNAMENTS:
            raise RefusedError(
                "too_many", f"One connection can follow at most {MAX_TOURNAMENTS} tournaments."
            )
        self._lists.join(letters.audience_of(tournament))
        if watches:
            self._lists.join(letters.walls_of(tournament))
        self._hosts.add(letters.host_of(tournament))
        if watches:  # A large wall takes long to paint, so one is asked for at a time.
            await self._postmaster.ask(letters.host_of(tournament), message, self.visitor)
        else:
            self._send_to(letters.host_of(tournament), message)

    def _send_to(self, owner: str, message: object) -> None:
        self._postmaster.forward_to(owner, message, self.visitor)

    def _say(self, message: messages.ServerMessage) -> None:
        self._outbox.put(Letter(message).text)
