"""The application as asyncio protocols. This is all that the server asks of uvicorn."""

import asyncio
from collections.abc import Sequence
from email.utils import formatdate
from typing import Any

import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crosstable.server.network.bounded_http import BoundedHttp
from crosstable.server.network.socket_limits import SocketLimits
from crosstable.server.network.tracked_socket import TrackedSocket
from crosstable.server.network.websocket_transport import WebSocketTransport

_SECONDS_TO_FINISH = 5


class AsgiServer:
    """The maker of each connection's protocol, which keeps track of the requests under way."""

    def __init__(self, app: ASGIApp, limits: SocketLimits, proxies: Sequence[str]) -> None:
        self._app, self._limits = app, limits
        self._requests: set[asyncio.Task[Any]] = set()
        self._config = uvicorn.Config(
            self._serve,
            interface="asgi3",
            http="httptools",
            ws=WebSocketTransport,
            log_config=None,
            log_level="warning",
            timeout_keep_alive=5,
            access_log=False,  # Addresses of slips and set-up links are secrets.
            proxy_headers=bool(proxies),
            forwarded_allow_ips=list(proxies),
        )
        self._config.load()
        self._state = uvicorn.Server(self._config).server_state

    def protocol_for(self, tracked: TrackedSocket) -> asyncio.Protocol:
        # These are the arguments that uvicorn gives to any class that is its `http` option.
        make: Any = self._config.http_protocol_class
        http = make(config=self._config, server_state=self._state, app_state={"socket": tracked})
        return BoundedHttp(http, tracked, self._limits)

    async def finish_requests(self) -> None:
        """Those that take too long are cancelled."""
        if self._requests:
            for late in (await asyncio.wait(self._requests, timeout=_SECONDS_TO_FINISH))[1]:
                late.cancel()

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_date(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *message.get("headers", ()),
                    (b"date", formatdate(usegmt=True).encode()),
                ]
            await send(message)

        task = asyncio.current_task()
        assert task is not None
        self._requests.add(task)
        try:
            await self._app(scope, receive, send_with_date)
        finally:
            self._requests.remove(task)
            if scope["type"] == "http":
                scope["state"]["socket"].unanswered -= 1
