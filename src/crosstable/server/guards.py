"""What holds for every request: other sites cannot act with a visitor's login, or run anything in a page."""

from fnmatch import fnmatchcase
from urllib.parse import unquote_to_bytes, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from crosstable.assignments.hand_ins import MAX_MEGABYTES
from crosstable.server.api.access import login_secret
from crosstable.server.hall import Hall
from crosstable.server.limits.turnstile import Turnstile

MAX_BODY_BYTES = 16 * 2**10
MAX_DIRECTORS_BODY_BYTES = 4 * 2**20
MAX_HAND_IN_BYTES = MAX_MEGABYTES * 2**20 * 3 // 2  # Base64 takes a third more.
# What an account or its bot may send to the routes whose paths match. JSON can take six bytes for one.
# The last two read their bodies only once they have admitted the sender.
_LARGER_BODIES = {
    "/api/workshop/files/*": (2**20, "This request can have at most 1 MiB"),
    "/api/trials": (2**20, "This request can have at most 1 MiB"),
    "/api/assignments/*/versions": (
        MAX_HAND_IN_BYTES,
        f"The files of a hand-in can come to at most {MAX_MEGABYTES} MB",
    ),
    "/api/assignments/*/submissions": (
        200 * 2**20,
        "A course system's download can have at most 200 MB; send it in parts",
    ),
}
CONFINEMENT = "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

_HEADERS = {
    "Content-Security-Policy": f"default-src 'self'; img-src 'self' data:; {CONFINEMENT}",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_FOREIGN = {"reason": "foreign_origin", "message": "This request came from another site's page."}
_NUL = {"reason": "bad_request", "message": "An address cannot have a NUL character."}
_TOO_LARGE = (
    f"A request can have at most {MAX_BODY_BYTES // 2**10} KiB, "
    f"or a director's {MAX_DIRECTORS_BODY_BYTES // 2**20} MiB"
)


def sandbox_policy(nonce: str) -> str:
    """For the workshop's frame, whose workers run students' code and inherit this. It allows no address.

    Its origin is opaque even where it is opened by itself, so it has no cookies and no storage.
    """
    return (
        f"sandbox allow-scripts; default-src 'none'; script-src 'nonce-{nonce}' blob: 'wasm-unsafe-eval'; "
        "worker-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    )


def comes_from_elsewhere(connection: HTTPConnection, public_url: str) -> bool:
    """Only browsers say where a request comes from, and only they send a cookie unasked."""
    headers = connection.headers
    if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        return True
    if (source := headers.get("origin", headers.get("referer"))) is None:
        return False
    scheme, _, rest = source.partition("://")
    # Anyone on the network can forge a page that comes over plain HTTP.
    forgeable = scheme != "https" and connection.scope["scheme"] in ("https", "wss")
    return forgeable or rest.partition("/")[0] not in (headers.get("host"), urlsplit(public_url).netloc)


class Guards:
    """ASGI middleware that refuses foreign and oversized requests, and sets the security headers."""

    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self._app, self._hall = app, hall
        self._turnstile = Turnstile(hall.services.database)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        connection, app = HTTPConnection(scope), self._app
        changes_nothing = scope.get("method") in ("GET", "HEAD")
        is_foreign = not changes_nothing and comes_from_elsewhere(connection, self._hall.url)
        if scope["type"] == "websocket":
            await (WebSocketClose() if is_foreign or scope["path"] != "/ws" else app)(scope, receive, send)
            return
        if is_foreign:
            app = JSONResponse(_FOREIGN, 403)
        elif "\0" in scope["path"] or b"\0" in unquote_to_bytes(scope["query_string"]):
            app = JSONResponse(_NUL, 422)
        await self._turnstile.wait()
        await app(scope, self._within_the_limit(connection, receive), send_with_headers)

    async def _body_limit(self, connection: HTTPConnection) -> tuple[int, str]:
        """The most bytes that this sender may send to this path, and the words that refuse more."""
        accounts, secret = self._hall.accounts, login_secret(connection)
        account = await accounts.holder("login", secret)
        for pattern, larger in _LARGER_BODIES.items():
            if fnmatchcase(connection.scope["path"], pattern) and (
                account or await accounts.holder("bot", secret)
            ):
                return larger
        return MAX_DIRECTORS_BODY_BYTES if account and account.may_direct else MAX_BODY_BYTES, _TOO_LARGE

    def _within_the_limit(self, connection: HTTPConnection, receive: Receive) -> Receive:
        """Most routes read the body before they ask who sent it."""
        received, limit = 0, MAX_BODY_BYTES

        async def require_room_for(size: int) -> None:
            nonlocal limit
            if size > limit:
                limit, refusal = await self._body_limit(connection)
                if size > limit:
                    raise HTTPException(413, refusal)
                connection.state.socket.body_limit = limit

        async def limited() -> Message:
            nonlocal received
            await require_room_for(int(connection.headers.get("content-length", 0)))
            message = await receive()
            received += len(message.get("body", b""))
            await require_room_for(received)
            return message

        return limited
