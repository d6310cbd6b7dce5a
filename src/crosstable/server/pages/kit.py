"""The page that says how to install the hall's own wheel, and the kit's downloads."""

import mimetypes
from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from crosstable.errors import RefusedError
from crosstable.server.api.access import Text, TheHall, anyone
from crosstable.server.kit import WHEEL_NAME, install_command, load_kit
from crosstable.server.pages.rendering import page

_CHUNK_BYTES = 64 * 2**10

router = APIRouter(prefix="/kit", include_in_schema=False)


@router.get("/", dependencies=[Depends(anyone)])
async def kit_page(request: Request, hall: TheHall) -> Response:
    return page(request, "kit.html", install=await install_command(hall.url), wheel=WHEEL_NAME)


@router.api_route("/{name}.whl", methods=["GET", "HEAD"])
async def wheel(request: Request, name: Text) -> Response:
    if f"{name}.whl" != WHEEL_NAME:
        raise RefusedError("not_found", f"This hall's wheel is now /kit/{WHEEL_NAME}.")
    # Installers keep the bytes as they come, so these are never compressed.
    return _stream(request, (await load_kit()).wheel.content, "application/zip", {})


@router.get("/{stamp}/{name:path}")
async def browser_file(request: Request, stamp: Text, name: Text) -> Response:
    kit = await load_kit()
    download = kit.files.get(name)
    if download is None or kit.base != f"/kit/{stamp}/":
        raise RefusedError("not_found", "The hall has no such file; if it was upgraded, reload the page.")
    content = download.content
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = await download.compressed(), "gzip"
    return _stream(request, content, mimetypes.guess_type(name)[0] or "text/plain", headers)


def _stream(request: Request, content: bytes, media_type: str, headers: dict[str, str]) -> Response:
    async def chunks() -> AsyncIterator[bytes]:
        for start in range(0, len(content), _CHUNK_BYTES):
            await request.app.state.downloads.wait()
            yield content[start : start + _CHUNK_BYTES]

    return StreamingResponse(chunks(), 200, headers | {"Content-Length": str(len(content))}, media_type)
