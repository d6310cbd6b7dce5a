"""A client's WebSocket. Once it is accepted, its frames skip ASGI's queues and tasks, which are costly."""

import asyncio
from typing import Protocol

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import State

CLOSING_SECONDS = 1.0
_SLICE_BYTES = 4096
_EXTENSION = "crosstable.line"


class Listener(Protocol):
    def receive(self, frame: bytes | None) -> None:
        """None stands for a ping, or for a part of a message that is not yet whole."""

    def drained(self) -> None:
        """The client has read enough to be sent more."""

    def hung_up(self) -> None: ...


class Line(WebSocketsSansIOProtocol):
    """uvicorn does the handshake as for any route, so that the application's guards hold."""

    _listener: Listener | None = None
    _bytes_after_close = 0

    @classmethod
    def behind(cls, socket: WebSocket) -> "Line":
        line: Line = socket.scope["extensions"][_EXTENSION]
        return line

    @property
    def backed_up(self) -> bool:
        return not self.writable.is_set()

    async def serve(self, listener: Listener) -> None:
        """Returns once the connection is lost."""
        self._listener, self._parts, self._lost = listener, bytearray(), asyncio.Event()
        if self in self.connections:
            await self._lost.wait()
        else:
            listener.hung_up()

    def send_text(self, text: str) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            self.transport.write(Frame(Opcode.TEXT, text.encode()).serialize(mask=False))

    def close(self) -> None:
        """Without the closing handshake, a reset could overtake the notice that says why."""
        if self.conn.state is State.OPEN:
            self.close_sent = True
            self.conn.send_close(CloseCode.NORMAL_CLOSURE)
            self._write()
        self.loop.call_later(CLOSING_SECONDS, self.abort)

    def abort(self) -> None:
        self.transport.abort()

    def pass_to(self, holder: str) -> None:
        """Says whose share of the server's connections this one counts against."""
        self.app_state["place"].pass_to(holder)

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = self  # type: ignore[assignment]
        await super().run_asgi()

    def data_received(self, data: bytes) -> None:
        """In slices, since a limit on frames acts only once they are parsed, and one read can hold 40,000."""
        if not self.handshake_initiated:  # These are the request's headers, and nothing more.
            super().data_received(data)
            return
        if self._listener is None:  # A client must wait to be accepted.
            self.abort()
        for start in range(0, len(data), _SLICE_BYTES):
            if self.transport.is_closing():
                return
            piece = data[start : start + _SLICE_BYTES]
            if self.close_sent:
                self._bytes_after_close += len(piece)
                if self._bytes_after_close > 2 * _SLICE_BYTES:
                    self.transport.pause_reading()
                    return
            super().data_received(piece)

    def handle_events(self) -> None:
        if (listener := self._listener) is None:
            return super().handle_events()
        for frame in self.conn.events_received():
            assert isinstance(frame, Frame)
            if frame.opcode is Opcode.CLOSE:
                self._write()
                self.transport.close()
            elif frame.opcode not in DATA_OPCODES:
                if self.backed_up:  # Pongs that nobody reads would pile up past the outbox's bound.
                    self.conn.data_to_send()
                self._write()
                listener.receive(None)
            elif frame.fin and not self._parts:
                listener.receive(bytes(frame.data))
            else:
                self._parts += frame.data
                listener.receive(bytes(self._parts) if frame.fin else None)
                if frame.fin:
                    self._parts.clear()
        return None

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._listener:
            self._listener.drained()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if listener := self._listener:
            self._listener = None
            self._lost.set()
            listener.hung_up()

    def _write(self) -> None:
        data = b"".join(self.conn.data_to_send())
        if not self.transport.is_closing():
            self.transport.write(data)
