"""/health and /metrics, which are for the operator's tools and no part of the API."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client.exposition import choose_encoder

from crosstable.client.address import is_loopback
from crosstable.server.api.access import Anyone
from crosstable.server.hall import Hall
from crosstable.server.network.gate import Gate
from crosstable.server.operations.metrics import Metrics


@asynccontextmanager
async def attached(app: FastAPI, hall: Hall, gate: Gate) -> AsyncIterator[None]:
    metrics = Metrics(hall.services, gate)

    @app.api_route("/health", methods=["GET", "HEAD"], include_in_schema=False)
    async def health() -> Response:
        if trouble := hall.services.watchdog.trouble:
            return JSONResponse({"status": "held_up", "message": trouble.message}, 503)
        return JSONResponse({"status": "ok"})

    @app.get("/metrics", include_in_schema=False)
    async def scrape(request: Request, account: Anyone) -> Response:
        if not _is_from_this_machine(request) and not (
            account and account.role == "director" and not account.is_kicked
        ):
            return PlainTextResponse("Only a director, or the server's own machine, can read metrics.", 403)
        encode, media_type = choose_encoder(request.headers.get("accept", ""))
        return Response(encode(metrics.registry), media_type=media_type)

    sampling = asyncio.create_task(metrics.sample_lag_for_ever())
    try:
        yield
    finally:
        sampling.cancel()


def _is_from_this_machine(request: Request) -> bool:
    """What a proxy on this machine passes on is not, whether or not the proxy has been named."""
    forwarded = any(name in request.headers for name in ("x-forwarded-for", "x-real-ip", "forwarded"))
    return request.client is not None and is_loopback(request.client.host) and not forwarded
