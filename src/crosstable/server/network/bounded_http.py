"""uvicorn's HTTP protocol, with bounds on the time and the memory that a request may take."""

import asyncio
from typing import TYPE_CHECKING

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from crosstable.server.network.socket_limits import MAX_HEAD_BYTES, MAX_PIPELINED_REQUESTS, SocketLimits
from crosstable.server.network.turning_away import refusal

if TYPE_CHECKING:
    from crosstable.server.network.gate import Place

# A body that was refused is still read for a while, so that its sender gets to see why.
_MOST_BYTES_READ = 16 * 2**20
# A piece costs about the same to parse however small it is.
_LEAST_PIECE_BYTES = 1024
_TOO_LARGE = f"A request's address and headers can have at most {MAX_HEAD_BYTES // 2**10} KiB."


class _OverLimitError(Exception):
    """Stops the parser in the middle of what it was fed. uvicorn then calls `send_400_response`."""


class BoundedHttp(HttpToolsProtocol):
    def __init__(self, server: uvicorn.Server, place: "Place", limits: SocketLimits) -> None:
        super().__init__(server.config, server.server_state, {"place": place})
        self._place, self._limits = place, limits
        # The parser hoards a header until it ends, so what it has been fed is counted here.
        self._hoarded = self._body_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._place.transport = transport
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._hoarded += len(data)
        super().data_received(data)
        if self._hoarded > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(_TOO_LARGE)

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED_REQUESTS:
            raise _OverLimitError
        if self.cycle:  # The first request's time runs from the moment of connecting.
            self._place.allow(self._limits.head_seconds)
        self._body_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._hoarded = len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)
        if self._hoarded > MAX_HEAD_BYTES:
            raise _OverLimitError
        self._hoarded = 0
        self._place.allow(self._limits.body_seconds)
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._hoarded = 0
        self._body_bytes += max(len(body), _LEAST_PIECE_BYTES)
        if self._body_bytes > _MOST_BYTES_READ:
            raise _OverLimitError
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._place.allow(self._limits.answer_seconds)
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        self._place.upgrade()
        super().handle_websocket_upgrade()

    def send_400_response(self, msg: str) -> None:
        if self._hoarded > MAX_HEAD_BYTES:
            self._place.note_refusal("headers")
            self.transport.write(refusal(431, "too_large", _TOO_LARGE))
        else:
            self.transport.write(
                refusal(400, "bad_request", "This is not a request that the server can read.")
            )
        self.transport.close()
