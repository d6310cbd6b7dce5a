"""The web application: the routes, and how their errors are told."""

import mimetypes
from importlib.metadata import version

from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from crosstable.errors import CrosstableError, first_problem
from crosstable.server.api import (
    accounts,
    class_list,
    downloads,
    monitoring,
    people,
    tournaments,
    trucking,
    variations,
)
from crosstable.server.api.access import address_of, cookie_name
from crosstable.server.connection import Connection
from crosstable.server.guards import Guards
from crosstable.server.hall import Hall
from crosstable.server.limits.throttles import TooOftenError
from crosstable.server.network.line import Line
from crosstable.server.owner import refusal
from crosstable.server.pages import console, public
from crosstable.server.pages.rendering import WEB, page

_API = (accounts, tournaments, downloads, people, class_list, variations, trucking)
ROUTE_MODULES = (*_API, monitoring, public, console)

# Windows' registry often calls a script plain text, and a browser then refuses to run it.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES = {
    401: ("not_logged_in", "wrong_login"),
    403: ("not_director", "kicked", "registration_closed", "link_used", "foreign_origin", "old_password"),
    404: ("not_found",),
    409: ("name_taken", "wrong_status", "still_playing", "tournament_full", "entry_in_play", "other_account"),
    429: ("too_often",),
    500: ("server_error",),
    503: ("busy", "store_failed"),
}
_STATUS_OF = {reason: status for status, reasons in _STATUSES.items() for reason in reasons}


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
    for module in ROUTE_MODULES:
        app.include_router(module.router)
    app.add_api_websocket_route("/ws", _connect)
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=WEB / "static"))
    for error in (CrosstableError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _tell_error)
    app.add_middleware(Guards, hall=hall)
    return app


async def _connect(socket: WebSocket) -> None:
    await socket.accept()
    line, login = Line.behind(socket), socket.cookies.get(cookie_name(socket))
    await line.serve(Connection(socket.app.state.hall, line, login, address_of(socket)))


async def _tell_error(request: Request, error: Exception) -> Response:
    if isinstance(error, CrosstableError):
        reason, message = refusal(error).reason, str(error)
        status = _STATUS_OF.get(reason, 400)
    elif isinstance(error, HTTPException):
        status = error.status_code
        reason = {404: "not_found", 413: "too_large"}.get(status, "bad_request")
        message = "There is nothing at this address." if status == 404 else f"{error.detail}."
    else:
        assert isinstance(error, RequestValidationError)
        problems = [{**problem, "loc": problem["loc"][1:] or problem["loc"]} for problem in error.errors()]
        status, reason, message = 422, "bad_request", f"Wrong value for {first_problem(problems)}."
    template = "login.html" if reason == "not_logged_in" else "error.html"
    response = (
        JSONResponse({"reason": reason, "message": message}, status)
        if request.url.path.startswith("/api/")
        else page(request, template, status, message=message)
    )
    if isinstance(error, TooOftenError) or status == 503:
        response.headers["Retry-After"] = str(error.seconds if isinstance(error, TooOftenError) else 1)
    return response
