"""Bounds on the time and the memory that an HTTP request may take, checked before uvicorn is given it."""

import asyncio
from typing import cast

import httptools

from crosstable.server.network.socket_limits import MAX_HEAD_BYTES, MAX_PIPELINED_REQUESTS, SocketLimits
from crosstable.server.network.tracked_socket import TrackedSocket
from crosstable.server.network.turning_away import refusal

# A body that was refused is still read for a while, so that its sender gets to see why.
_MOST_BYTES_READ = 16 * 2**20
# A piece costs about the same to parse however small it is.
_LEAST_PIECE_BYTES = 1024
_TOO_LARGE = f"A request's address and headers can have at most {MAX_HEAD_BYTES // 2**10} KiB."


class _OverLimitError(Exception):
    """Stops the parser in the middle of what it was fed."""


class BoundedHttp(asyncio.Protocol):
    """A protocol in front of the one that serves HTTP. It parses requests only to measure and time them."""

    def __init__(self, http: asyncio.Protocol, tracked: TrackedSocket, limits: SocketLimits) -> None:
        self._http, self._tracked, self._limits = http, tracked, limits
        self._parser = httptools.HttpRequestParser(self)
        self._is_first, self._wants_websocket = True, False
        # The parser hoards a header until it ends, so what it has been fed is counted too.
        self._hoarded = self._head_bytes = self._body_bytes = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = self._tracked.transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._http.connection_lost(exc)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def data_received(self, data: bytes) -> None:
        self._hoarded += len(data)
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade:
            # An answer under way would lose its flow control, and the WebSocket would begin without any.
            is_answering = self._tracked.unanswered > 1 or self._transport.get_write_buffer_size()
            if self._wants_websocket and is_answering:
                return self._tracked.cut_off()
        except httptools.HttpParserError:
            return self._refuse()
        return self._refuse() if self._hoarded > MAX_HEAD_BYTES else self._http.data_received(data)

    def on_message_begin(self) -> None:
        if self._tracked.unanswered > MAX_PIPELINED_REQUESTS:
            raise _OverLimitError
        if not self._is_first:  # The first request's time runs from the moment of connecting.
            self._tracked.allow(self._limits.head_seconds)
        self._is_first = False
        self._head_bytes = self._body_bytes = self._tracked.body_limit = 0

    def on_url(self, url: bytes) -> None:
        self._head_bytes += len(url)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._head_bytes += len(name) + len(value) + 4
        if name.lower() == b"upgrade":
            self._wants_websocket = b"websocket" in value.lower()

    def on_headers_complete(self) -> None:
        self._hoarded = self._head_bytes
        if self._hoarded > MAX_HEAD_BYTES:
            raise _OverLimitError
        self._hoarded = 0
        self._tracked.unanswered += 1
        self._tracked.allow(self._limits.body_seconds)

    def on_body(self, body: bytes) -> None:
        self._hoarded = 0
        self._body_bytes += max(len(body), _LEAST_PIECE_BYTES)
        if self._body_bytes > _MOST_BYTES_READ + self._tracked.body_limit:
            raise _OverLimitError

    def on_message_complete(self) -> None:
        self._tracked.allow(self._limits.answer_seconds)

    def _refuse(self) -> None:
        if self._hoarded > MAX_HEAD_BYTES:
            self._tracked.note_refusal("headers")
            answer = refusal(431, "too_large", _TOO_LARGE)
        else:
            answer = refusal(400, "bad_request", "This is not a request that the server can read.")
        self._transport.write(answer)
        self._transport.close()
