"""/health and /metrics, which are for the operator's tools and no part of the API."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Response
from fastapi.responses import JSONResponse

from crosstable.server.gate import Gate
from crosstable.server.hall import Hall


@asynccontextmanager
async def attached(app: FastAPI, hall: Hall, gate: Gate) -> AsyncIterator[None]:
    @app.api_route("/health", methods=["GET", "HEAD"], include_in_schema=False)
    async def health() -> Response:
        if trouble := hall.services.watchdog.trouble:
            return JSONResponse({"status": "held_up", "message": trouble.message}, 503)
        return JSONResponse({"status": "ok"})

    yield
