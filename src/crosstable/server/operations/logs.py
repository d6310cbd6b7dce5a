"""The server's log: one line an entry, with no secret in it, and no flood."""

import logging
from dataclasses import dataclass
from textwrap import indent

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crosstable.text import printable

REPEATS_A_MINUTE = 10
_LOGIN_ROUTES = ("/api/login", "/api/setup", "/slip/{code}")
_LIMIT_STATUSES = (413, 429, 503)

logger = logging.getLogger(__name__)


def log_to_standard_error(level: str) -> None:
    """Libraries stay at warnings whatever the level: below that they log addresses and whole messages."""
    handler = logging.StreamHandler()
    handler.setFormatter(PlainLines("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(FloodFilter())
    handler.setLevel(level.upper())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("crosstable").setLevel(level.upper())


class PlainLines(logging.Formatter):
    """A log formatter.

    Users' text can neither steer a terminal nor pass for an entry: further lines are indented.
    """

    def format(self, record: logging.LogRecord) -> str:
        first, newline, rest = printable(super().format(record)).partition("\n")
        left_out = getattr(record, "left_out", 0)
        note = f" ({left_out} more like this were left out.)" if left_out else ""
        return first + note + newline + indent(rest, "    ")


@dataclass
class _Minute:
    began: float
    entries: int = 0


class FloodFilter(logging.Filter):
    """A log filter.

    Lets through a few warnings of each kind a minute. The next after that says how many were left out.
    """

    def __init__(self) -> None:
        super().__init__()
        self._minutes: dict[object, _Minute] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        # A message without arguments may have been formatted already, and differ each time.
        kind = (record.pathname, record.lineno, record.msg if record.args else None)
        minute = self._minutes.setdefault(kind, _Minute(record.created))
        if not 0 <= record.created - minute.began < 60:
            record.left_out = max(0, minute.entries - REPEATS_A_MINUTE)
            minute = self._minutes[kind] = _Minute(record.created)
        minute.entries += 1
        return minute.entries <= REPEATS_A_MINUTE


class RequestLog:
    """ASGI middleware that logs each request.

    Names a request by its route, since the addresses of slips and set-up links are secrets.

    A failed login is logged without its name, where people type passwords by mistake.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_and_log(message: Message) -> None:
            if message["type"] == "http.response.start":
                _log(scope, message["status"])
            await send(message)

        try:
            await self._app(scope, receive, send_and_log)
        except ClientDisconnect:
            logger.debug("A client hung up in the middle of its request.")


def _log(scope: Scope, status: int) -> None:
    route = getattr(scope.get("route"), "path", "(no route)")
    details = (scope["method"], route, (scope["client"] or ("nowhere",))[0], status)
    if route in _LOGIN_ROUTES and status in (401, 403):
        logger.warning("A login failed: %s %s from %s, status %d.", *details)
    elif status in _LIMIT_STATUSES:
        logger.warning("Refused %s %s from %s, status %d.", *details)
    else:
        logger.debug("%s %s from %s, status %d.", *details)
