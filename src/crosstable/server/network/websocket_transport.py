"""A client's WebSocket. Only its handshake goes through ASGI, whose queues and tasks are costly."""

import asyncio
import logging
import struct
from http import HTTPStatus
from typing import Any, Protocol, cast
from urllib.parse import unquote

import uvicorn
from starlette.types import Message, Scope
from starlette.websockets import WebSocket
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from crosstable.protocol.wire import MAX_CLIENT_FRAME_BYTES
from crosstable.server.network.tracked_socket import TrackedSocket

CLOSING_SECONDS = 1.0
_SLICE_BYTES = 4096

logger = logging.getLogger(__name__)
# The library would log each connection, and at debug level each frame with any token in it.
_frame_logger = logger.getChild("frames")
_frame_logger.setLevel(logging.WARNING)


class Listener(Protocol):
    def receive(self, frame: bytes | None) -> None:
        """None stands for a ping, or for a part of a message that is not yet whole."""

    def drained(self) -> None:
        """The client has read enough to be sent more."""

    def hung_up(self) -> None: ...


class WebSocketTransport(asyncio.Protocol):
    """One client's WebSocket, on the sans-I/O layer of `websockets`. It is uvicorn's `ws` option.

    The application accepts or refuses it as for any route, so that its guards hold, and then calls `listen`.
    """

    def __init__(self, config: uvicorn.Config, app_state: dict[str, Any], **_: object) -> None:
        self.backed_up = False
        self._app = config.loaded_app
        self._tracked: TrackedSocket = app_state["socket"]
        self._protocol = ServerProtocol(max_size=MAX_CLIENT_FRAME_BYTES, logger=_frame_logger)
        self._handshake: asyncio.Task[None] | None = None
        self._listener: Listener | None = None
        self._parts = bytearray()
        self._bytes_after_close = 0

    @classmethod
    def behind(cls, socket: WebSocket) -> "WebSocketTransport":
        transport: WebSocketTransport = socket.state.transport
        return transport

    def listen(self, listener: Listener) -> None:
        if self._transport.is_closing():
            listener.hung_up()
        else:
            self._listener = listener
            self._tracked.upgrade()

    def send_text(self, text: str) -> None:
        if self._protocol.state is State.OPEN and not self._transport.is_closing():
            self._transport.write(_text_frame(text.encode()))

    def close(self) -> None:
        """Without the closing handshake, a reset could overtake the notice that says why."""
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._write()
        asyncio.get_running_loop().call_later(CLOSING_SECONDS, self.abort)

    def abort(self) -> None:
        self._transport.abort()

    def pass_to(self, holder: str) -> None:
        """Says whose share of the server's connections this one counts against."""
        self._tracked.pass_to(holder)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if listener := self._listener:
            self._listener = None
            listener.hung_up()

    def pause_writing(self) -> None:
        self.backed_up = True

    def resume_writing(self) -> None:
        self.backed_up = False
        if self._listener:
            self._listener.drained()

    def data_received(self, data: bytes) -> None:
        if self._listener:
            # In slices, since a limit on frames acts only once they are parsed, and one read can hold 40,000.
            for start in range(0, len(data), _SLICE_BYTES):
                self._read_frames(self._listener, data[start : start + _SLICE_BYTES])
        elif self._handshake:  # A client must wait to be accepted.
            self.abort()
        else:
            self._handshake = asyncio.create_task(self._shake_hands(data))

    def _read_frames(self, listener: Listener, data: bytes) -> None:
        if self._transport.is_closing():
            return
        if self._protocol.state is not State.OPEN:
            self._bytes_after_close += len(data)
            if self._bytes_after_close > 2 * _SLICE_BYTES:
                self._transport.pause_reading()
                return
        self._protocol.receive_data(data)
        for frame in cast("list[Frame]", self._protocol.events_received()):
            if frame.opcode not in DATA_OPCODES:
                listener.receive(None)
            elif frame.fin and not self._parts:
                listener.receive(bytes(frame.data))
            else:
                self._parts += frame.data
                listener.receive(bytes(self._parts) if frame.fin else None)
                if frame.fin:
                    self._parts.clear()
        if self.backed_up and self._protocol.state is State.OPEN:
            self._protocol.data_to_send()  # Pongs that nobody reads would pile up past the outbox's bound.
        self._write()

    def _write(self) -> None:
        for data in self._protocol.data_to_send():
            if not data:  # The protocol's sign for the end of the stream.
                self._transport.close()
            elif not self._transport.is_closing():
                self._transport.write(data)

    async def _shake_hands(self, head: bytes) -> None:
        async def receive() -> Message:
            return {"type": "websocket.connect"}

        async def send(message: Message) -> None:
            if self._protocol.state is State.CONNECTING and not self._transport.is_closing():
                is_accepted = message["type"] == "websocket.accept"
                self._answer(response if is_accepted else self._protocol.reject(HTTPStatus.FORBIDDEN, ""))

        self._protocol.receive_data(head)
        try:
            match self._protocol.events_received():
                case [Request() as request]:
                    response = self._protocol.accept(request)
                    if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                        await self._app(self._scope(request), receive, send)
                    else:
                        self._answer(response)
                case _:
                    answer = self._protocol.reject(
                        HTTPStatus.BAD_REQUEST, "This is no WebSocket handshake.\n"
                    )
                    self._transport.write(answer.serialize())
        except Exception:
            logger.exception("A WebSocket's handshake failed.")
        if not self._listener:
            self._transport.close()

    def _answer(self, response: Response) -> None:
        self._protocol.send_response(response)
        self._write()

    def _scope(self, request: Request) -> Scope:
        path, _, query = request.path.partition("?")
        return {
            "type": "websocket",
            "asgi": {"version": "3.0"},
            "scheme": "wss" if self._transport.get_extra_info("sslcontext") else "ws",
            "server": self._transport.get_extra_info("sockname")[:2],
            "client": (self._tracked.address, 0),
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [
                (name.lower().encode(), value.encode("latin-1", "surrogateescape"))
                for name, value in request.headers.raw_items()
            ],
            "state": {"transport": self},
        }


def _text_frame(payload: bytes) -> bytes:
    """As in RFC 6455, section 5.2. The library's general way takes several times as long."""
    if (size := len(payload)) < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload
