"""The web application: its routes, static files and middleware."""

import mimetypes
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI, WebSocket
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute

from crosstable.errors import CrosstableError
from crosstable.server.api import (
    accounts,
    assignments,
    class_list,
    downloads,
    finals,
    grades,
    inventions,
    jobs,
    ladder,
    monitoring,
    people,
    students,
    tournaments,
    trials,
    trucking,
    variations,
    versions,
)
from crosstable.server.api import workshop as workshop_files
from crosstable.server.api.access import address_of, cookie_name
from crosstable.server.connection import Connection
from crosstable.server.error_answers import ERROR_RESPONSES, answer_error
from crosstable.server.guards import Guards
from crosstable.server.hall import Hall
from crosstable.server.limits.turnstile import Turnstile
from crosstable.server.network.websocket_transport import WebSocketTransport
from crosstable.server.pages import assignments as assignment_pages
from crosstable.server.pages import (
    console,
    console_assignments,
    crosstable,
    games,
    kit,
    manual,
    public,
    rooms,
    workshop,
)
from crosstable.server.pages import tournaments as tournament_pages
from crosstable.server.pages import variations as variation_pages
from crosstable.server.static_files import StaticFilesInMemory
from crosstable.web.templating import WEB

_API = (
    accounts,
    tournaments,
    downloads,
    people,
    class_list,
    variations,
    inventions,
    trucking,
    workshop_files,
    assignments,
    finals,
    trials,
    versions,
    students,
    grades,
    ladder,
    jobs,
)
_PAGES = (
    public,
    kit,
    manual,
    games,
    rooms,
    tournament_pages,
    crosstable,
    console,
    console_assignments,
    variation_pages,
    workshop,
    assignment_pages,
)
ROUTE_MODULES = (*_API, monitoring, *_PAGES)

# Windows' registry often calls a script plain text, and a browser then refuses to run it.
_STATIC_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def create_app(hall: Hall) -> FastAPI:
    # FastAPI's pages of documentation load scripts from the internet, so only the schema is served.
    app = FastAPI(
        title="Crosstable",
        version=version("crosstable"),
        docs_url=None,
        redoc_url=None,
        openapi_url="/api/openapi.json",
    )
    app.state.hall = hall
    app.state.downloads = Turnstile(hall.services.database)
    app.router.routes += _routes()
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    for error in (CrosstableError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(error, answer_error)
    app.add_middleware(Guards, hall=hall)
    return app


@cache
def _routes() -> list[BaseRoute]:
    """They know no hall, and each is costly at its first use, so all the servers of a process share them."""
    app = FastAPI(openapi_url=None, responses=ERROR_RESPONSES)
    for module in ROUTE_MODULES:
        app.include_router(module.router)
    app.add_api_websocket_route("/ws", _connect)
    app.mount("/static", StaticFilesInMemory(WEB / "static"))
    return app.routes


async def _connect(socket: WebSocket) -> None:
    await socket.accept()
    transport, login = WebSocketTransport.behind(socket), socket.cookies.get(cookie_name(socket))
    transport.listen(Connection(socket.app.state.hall, transport, login, address_of(socket)))
