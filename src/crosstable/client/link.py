"""A client's WebSocket, which answers heartbeats and notices a server that has fallen silent."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import connect

from crosstable.client.address import fingerprint_in, http_url, is_secure, socket_url
from crosstable.client.tls import refuse_if_untrusted, trust_for
from crosstable.errors import CrosstableError, RefusedError
from crosstable.protocol.messages import (
    PASSING_TROUBLES,
    SILENCE_SECONDS,
    STOPPING,
    Alive,
    ClientMessage,
    Heartbeat,
    Hello,
    Notice,
    Refused,
    ServerMessage,
    Welcome,
)
from crosstable.protocol.wire import encode, read_server_frame

_POLLS = 8


class ServerGoneError(CrosstableError):
    """The server cannot be reached, or no longer answers."""


def _refusal(reason: str, message: str) -> CrosstableError:
    """A server that is full, held up or stopping is worth dialling again."""
    return (
        ServerGoneError(message) if reason in (*PASSING_TROUBLES, STOPPING) else RefusedError(reason, message)
    )


def _pass_on_refusal(error: InvalidStatus) -> None:
    """Raises what the server gave as its reason, unless the answer is a proxy's or a stranger's."""
    with suppress(ValueError, KeyError, TypeError):
        answer = json.loads(error.response.body)
        raise _refusal(answer["reason"], answer["message"]) from None


class Link:
    """A client's WebSocket to a hall. One thread receives; any may send or close."""

    def __init__(self, server: str, hello: Hello) -> None:
        self._url = http_url(server)
        try:
            dialling = connect(
                socket_url(server),
                ssl=trust_for(server) if fingerprint_in(server) or is_secure(server) else None,
                open_timeout=SILENCE_SECONDS,
                close_timeout=0.2,
                ping_interval=None,
                compression=None,
                proxy=None,  # A school's web proxy cannot reach a hall on the classroom's network.
                max_size=2**26,
            )
            self._socket = ExitStack().enter_context(dialling)  # It outlives this call, until `close`.
        except (OSError, WebSocketException) as error:
            refuse_if_untrusted(server, error)
            if isinstance(error, InvalidStatus):
                _pass_on_refusal(error)
            cause = getattr(error, "strerror", None) or error
            raise ServerGoneError(f"No Crosstable server answers at {self._url} ({cause}).") from None
        self.send(hello)
        self._messages = self._read()
        try:
            greeting = self.receive()
        except (ValueError, KeyError, TypeError):
            greeting = None
        if not isinstance(greeting, Welcome):
            self.close()
            if isinstance(greeting, Refused | Notice):
                raise _refusal(greeting.reason, greeting.message)
            raise CrosstableError(f"What answers at {self._url} is not Crosstable.")
        self.welcome = greeting

    def send(self, message: ClientMessage) -> None:
        with suppress(ConnectionClosed):  # The receiving thread reports it.
            self._socket.send(encode(message))

    def receive(self) -> ServerMessage:
        message = next(self._messages)
        if isinstance(message, Heartbeat):
            self.send(Alive())
        return message

    def close(self) -> None:
        self._socket.close()

    def _read(self) -> Iterator[ServerMessage]:
        try:
            while True:
                yield from read_server_frame(self._next_frame())
        except (ConnectionClosed, TimeoutError):
            self.close()
            raise ServerGoneError(f"The server at {self._url} is gone.") from None

    def _next_frame(self) -> str | bytes:
        """Silence is counted in polls, so that a pause of this process does not pass for a lost server."""
        for _ in range(_POLLS):
            with suppress(TimeoutError):
                return self._socket.recv(timeout=SILENCE_SECONDS / _POLLS)
        raise TimeoutError
