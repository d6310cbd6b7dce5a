"""One client's WebSocket: it passes messages on to their owners, and letters back to the client."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket

from crosstable.errors import CrosstableError, RefusedError
from crosstable.protocol import messages
from crosstable.protocol.messages import Changes, ClientMessage, Events, Follow, Hello, Mode, Seated, View
from crosstable.protocol.wire import read_client_frame
from crosstable.referee.views import view_of
from crosstable.server import letters
from crosstable.server.archive import stored_match
from crosstable.server.hall import Hall
from crosstable.server.letters import Dismiss, Gone, Letter, Sit, Visitor
from crosstable.server.outbox import CLOSING_SECONDS, SEND_FAILURES, Outbox
from crosstable.server.owner import refusal
from crosstable.server.postmaster import Memberships
from crosstable.server.visibility import catch_up

# A client that has sent nothing for this many heartbeats, about 8 s, is gone.
SILENT_BEATS = 5
MAX_MATCHES = 16
MAX_TOURNAMENTS = 16


class Connection:
    def __init__(self, hall: Hall, socket: WebSocket) -> None:
        self.visitor = Visitor(hall.new_nickname())
        self._hall = hall
        self._postmaster = hall.services.postmaster
        self._socket = socket
        self._outbox = Outbox(socket.send_text)
        self._lists = Memberships(self._postmaster, self.visitor.nickname, self)
        self._mode: Mode = "views"
        self._following: dict[str, tuple[Mode, int]] = {}
        self._owners: set[str] = set()
        self._silent_beats = 0
        self._greeted = False

    async def serve(self, login: str | None) -> None:
        """Returns when either side is done. `login` is the secret in the browser's cookie."""
        listening = asyncio.create_task(self._listen(login))
        beating = asyncio.create_task(self._beat())
        try:
            await self._outbox.send_until_closed()
        finally:
            listening.cancel()
            beating.cancel()
            self._lists.leave_all()
            self._hall.door.inside.pop(self.visitor.nickname, None)
            for owner in [*self._owners, *map(letters.table_of, self._following)]:
                if self._postmaster.knows(owner):
                    self._postmaster.forward_to(owner, Gone(), self.visitor)
        # Without the closing handshake, a reset could overtake the notice that says why.
        with suppress(*SEND_FAILURES):
            await asyncio.wait_for(self._socket.close(), CLOSING_SECONDS)

    def deliver(self, letter: Letter) -> None:
        message = letter.message
        if isinstance(message, Dismiss):
            self._say(messages.Notice(message.reason, message.message))
            self._outbox.close()
            return
        self._outbox.put(letter.text)
        if isinstance(message, Events | View | Changes) and message.events:
            self._note_progress(message)
        elif isinstance(message, Seated):
            self._follow(Follow(message.match))
            if message.playing and message.seat is not None and message.match in self._following:
                self._send_to(letters.table_of(message.match), Sit(message.seat))

    async def _listen(self, login: str | None) -> None:
        try:
            while (frame := await self._socket.receive())["type"] == "websocket.receive":
                if self._outbox.closed:  # Whoever is dismissed has no more say.
                    return
                self._silent_beats = 0
                try:
                    message = read_client_frame(frame.get("text") or frame.get("bytes") or "")
                    await (self._route(message) if self._greeted else self._greet(message, login))
                except CrosstableError as error:
                    self._say(refusal(error))
                    if not self._greeted:
                        return
        finally:
            self._outbox.close()

    async def _beat(self) -> None:
        while self._silent_beats < SILENT_BEATS:
            await asyncio.sleep(messages.HEARTBEAT_SECONDS)
            self._silent_beats += 1
            if self._greeted:
                self._say(messages.Heartbeat({match: n for match, (_, n) in self._following.items()}))
        self._outbox.abort()

    async def _greet(self, hello: ClientMessage, login: str | None) -> None:
        if not isinstance(hello, Hello):
            raise RefusedError("no_hello", 'The first message must be of type "hello".')
        if hello.protocol != messages.VERSION:
            message = f"This server speaks version {messages.VERSION} of the protocol, not {hello.protocol}."
            raise RefusedError("wrong_protocol", message)
        admission = await self._hall.door.admit(self.visitor.nickname, hello, login, self._lists)
        self.visitor, self._mode, self._greeted = admission.visitor, hello.mode, True
        self._say(messages.Welcome(messages.VERSION, self.visitor.name or None, admission.guest_key))
        if trouble := self._hall.services.watchdog.trouble:
            self._say(trouble)

    async def _route(self, message: ClientMessage) -> None:
        match message:
            case messages.Submit(match_id):
                if self._postmaster.knows(table := letters.table_of(match_id)):
                    self._send_to(table, message)
                else:
                    self._say(messages.Refused("game_over", "That game is not being played.", match_id))
            case Follow():
                await self._follow_on_request(message)
            case messages.Seek() | messages.DepotRequest():
                self._owners.add(letters.LOBBY)
                self._send_to(letters.LOBBY, message)
            case messages.Enter() | messages.Attend() | messages.Watch():
                await self._visit_tournament(message)
            case Hello():
                raise RefusedError("second_hello", "This connection has already said hello.")

    async def _visit_tournament(self, message: messages.Enter | messages.Attend | messages.Watch) -> None:
        watches = isinstance(message, messages.Watch)
        if not watches and not self.visitor.has_account:
            raise RefusedError("not_logged_in", "A tournament needs an account: log in, or give a bot token.")
        tournament = await self._hall.open_tournament(message.tournament)
        if len(self._owners | {letters.host_of(tournament)}) > MAX_TOURNAMENTS:
            raise RefusedError(
                "too_many", f"One connection can follow at most {MAX_TOURNAMENTS} tournaments."
            )
        self._lists.join(letters.audience_of(tournament))
        if watches:
            self._lists.join(letters.walls_of(tournament))
        self._owners.add(letters.host_of(tournament))
        self._send_to(letters.host_of(tournament), message)

    async def _follow_on_request(self, follow: Follow) -> None:
        if not self._postmaster.knows(letters.table_of(follow.match)):
            await self._send_from_archive(follow)  # Awaited, so that a client cannot pile these up.
        elif len(self._following.keys() | {follow.match}) > MAX_MATCHES:
            message = f"One connection can follow at most {MAX_MATCHES} games."
            self._say(messages.Refused("too_many", message, follow.match))
        else:
            self._follow(follow)

    def _follow(self, follow: Follow) -> None:
        match, mode = follow.match, follow.mode or self._mode
        if not self._postmaster.knows(letters.table_of(match)):
            self._hall.services.spawn(self._send_from_archive(follow))
            return
        self._stop_following(match)
        self._following[match] = (mode, 0)
        self._lists.join(letters.followers_of(match, mode))
        self._send_to(letters.table_of(match), Follow(match, follow.after, mode))

    async def _send_from_archive(self, follow: Follow) -> None:
        try:
            match = await stored_match(self._hall.services, follow.match)
        except CrosstableError as error:
            self._say(refusal(error, follow.match))
        else:
            mode = follow.mode or self._mode
            self._say(catch_up(follow.match, match, mode, follow.after, view_of(match)))

    def _note_progress(self, message: Events | View | Changes) -> None:
        last = message.events[-1]
        if last["type"] == "ended":
            self._stop_following(message.match)
        elif message.match in self._following:
            self._following[message.match] = (self._following[message.match][0], last["n"])

    def _stop_following(self, match: str) -> None:
        if match in self._following:
            self._lists.leave(letters.followers_of(match, self._following.pop(match)[0]))

    def _send_to(self, owner: str, message: object) -> None:
        self._postmaster.forward_to(owner, message, self.visitor)

    def _say(self, message: messages.ServerMessage) -> None:
        self._outbox.put(Letter(message).text)
