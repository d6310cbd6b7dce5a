"""How a failed request is answered: as JSON to a caller of the API, and otherwise as a page."""

from collections.abc import Mapping
from contextlib import suppress
from http import HTTPMethod
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.routing import Match

from crosstable.errors import CrosstableError, wrong_setting
from crosstable.server.actor import refusal
from crosstable.server.api.access import anyone
from crosstable.server.limits.throttles import TooOftenError
from crosstable.server.pages.rendering import page
from crosstable.store.database import StoreError

_STATUSES = {
    401: ("not_logged_in", "wrong_login"),
    403: (
        *("not_director", "kicked", "registration_closed", "link_used", "foreign_origin", "old_password"),
        "not_in_class",
    ),
    404: ("not_found",),
    409: (
        "name_taken",
        "wrong_status",
        "still_playing",
        "tournament_full",
        "entry_in_play",
        "other_account",
        "conflict",
        "past_deadline",
    ),
    429: ("too_often",),
    500: ("server_error",),
    503: ("busy", "store_failed", "no_sandbox"),
}
_STATUS_OF = {reason: status for status, reasons in _STATUSES.items() for reason in reasons}

_REFUSAL = {
    "title": "Refusal",
    "type": "object",
    "required": ["reason", "message"],
    "properties": {
        "reason": {"type": "string", "description": "A code that does not change, such as not_found."},
        "message": {"type": "string", "description": "A sentence to show."},
    },
}
# Given as a model, it would be declared with the media type of each route's success.
_AS_JSON = {"application/json": {"schema": _REFUSAL}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
# For OpenAPI. These also replace FastAPI's own 422, whose body is never sent.
ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"content": _AS_JSON, "description": "The request is refused."},
    422: {"content": _AS_JSON, "description": "The body or a parameter has the wrong shape."},
    429: {"content": _AS_JSON, "description": "Too often.", "headers": _RETRY_AFTER},
    "5XX": {"content": _AS_JSON, "description": "The server has failed. After 503, try again."},
}


async def answer_error(request: Request, error: Exception) -> Response:
    status, reason, message = _explain(request, error)
    # Only a browser that follows a link or a form asks for XHTML. Some HTTP libraries ask for HTML.
    is_navigating = "application/xhtml+xml" in request.headers.get("accept", "")
    if request.url.path.startswith("/api/") and not is_navigating:
        response: Response = JSONResponse({"reason": reason, "message": message}, status)
    else:
        if not hasattr(request.state, "account"):  # No route has looked for who is asking.
            with suppress(StoreError):
                await anyone(request, request.app.state.hall)
        template = "login.html" if reason == "not_logged_in" else "error.html"
        response = page(request, template, status, message=message)
    response.headers.update(_headers(request, error, status))
    return response


def _explain(request: Request, error: Exception) -> tuple[int, str, str]:
    """The status, the reason and the message."""
    match error:
        case CrosstableError():
            reason = refusal(error).reason
            return _STATUS_OF.get(reason, 400), reason, str(error)
        case RequestValidationError():
            problems = [{**each, "loc": each["loc"][1:] or each["loc"]} for each in error.errors()]
            return 422, "bad_request", wrong_setting(problems)
        case HTTPException(status_code=404):
            return 404, "not_found", "There is nothing at this address."
        # An empty name leaves the address of the whole collection.
        case HTTPException(status_code=405) if request.method in _methods(request, f"{request.url.path}/x"):
            return 405, "bad_request", "The name is missing. It cannot be empty, or only spaces."
        case HTTPException(status_code=405):
            allowed = " or ".join(_methods(request, request.url.path))
            return 405, "bad_request", f"This address takes {allowed}, not {request.method}."
        case HTTPException(status_code=status):
            return status, "too_large" if status == 413 else "bad_request", f"{error.detail}."
    return 500, "server_error", "The server has failed; its log says why."


def _headers(request: Request, error: Exception, status: int) -> Mapping[str, str]:
    if status == 405:
        return {"Allow": ", ".join(_methods(request, request.url.path))}
    if isinstance(error, TooOftenError):
        return {"Retry-After": str(error.seconds)}
    return {"Retry-After": "1"} if status == 503 else {}


def _methods(request: Request, path: str) -> list[str]:
    """Those that an address takes. Starlette would name only those of its first route."""
    if path.startswith("/static/"):
        return ["GET", "HEAD"]

    def is_served(method: str) -> bool:
        scope = {"type": "http", "path": path, "method": method, "headers": []}
        return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)

    return [method.value for method in HTTPMethod if is_served(method.value)]
