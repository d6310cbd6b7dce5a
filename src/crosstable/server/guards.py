"""What holds for every request: other sites cannot act with a visitor's login, or run anything in a page."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

MAX_BODY_BYTES = 4 * 2**20
TOO_LARGE = {"reason": "too_large", "message": f"A request can have at most {MAX_BODY_BYTES // 2**20} MiB."}

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_FOREIGN = {"reason": "foreign_origin", "message": "This request came from another site's page."}


class Guards:
    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self._app = app
        self._public_host = urlsplit(public_url).netloc

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        if scope["type"] == "http" and int(Headers(scope=scope).get("content-length", 0)) > MAX_BODY_BYTES:
            await JSONResponse(TOO_LARGE, 413)(
                scope, receive, send
            )  # Starlette's own answer gives no reason.
        elif scope["type"] == "lifespan" or scope.get("method") in ("GET", "HEAD") or self._is_own(scope):
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
        else:
            await (JSONResponse(_FOREIGN, 403) if scope["type"] == "http" else WebSocketClose())(
                scope, receive, send
            )

    def _is_own(self, scope: Scope) -> bool:
        """Only browsers send an origin, and only they send a cookie unasked."""
        headers = HTTPConnection(scope).headers
        origin = headers.get("origin")
        return origin is None or origin.partition("://")[2] in (headers.get("host"), self._public_host)
