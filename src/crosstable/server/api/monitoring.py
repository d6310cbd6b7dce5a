"""/health and /metrics, which are for the operator's tools and no part of the API."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client.exposition import choose_encoder

from crosstable.client.address import is_loopback
from crosstable.server.api.access import Anyone, TheHall

router = APIRouter(include_in_schema=False)


@router.api_route("/health", methods=["GET", "HEAD"])
async def health(hall: TheHall) -> Response:
    if trouble := hall.services.watchdog.trouble:
        return JSONResponse({"status": "held_up", "message": trouble.message}, 503)
    return JSONResponse({"status": "ok"})


@router.get("/metrics")
async def scrape(request: Request, account: Anyone) -> Response:
    if not ((account and account.may_direct) or _is_from_this_machine(request)):
        return PlainTextResponse("Only a director, or the server's own machine, can read metrics.", 403)
    encode, media_type = choose_encoder(request.headers.get("accept", ""))
    return Response(encode(request.app.state.metrics.registry), media_type=media_type)


def _is_from_this_machine(request: Request) -> bool:
    """What a proxy on this machine passes on is not, whether or not the proxy has been named."""
    forwarded = any(name in request.headers for name in ("x-forwarded-for", "x-real-ip", "forwarded"))
    return request.client is not None and is_loopback(request.client.host) and not forwarded
