"""The manual, for students and others who have no clone."""

import asyncio

from fastapi import APIRouter, Depends, Request, Response

from crosstable.errors import RefusedError
from crosstable.server.api.access import Text, anyone
from crosstable.server.pages.rendering import page
from crosstable.web.manual import manual_files, manual_page, manual_url

router = APIRouter(include_in_schema=False, dependencies=[Depends(anyone)])


@router.get("/manual/{name:path}")
async def manual(request: Request, name: Text) -> Response:
    files = await asyncio.to_thread(manual_files)
    path = {manual_url(each): each for each in files}.get(f"/manual/{name}")
    if path is None:
        raise RefusedError("not_found", "The manual has no such page; its contents are at /manual/.")
    if path.endswith(".md"):
        return page(request, "manual.html", shown=await asyncio.to_thread(manual_page, path))
    # Examples and schemas are shown as text, so that none can run as a script of this site.
    media_type = "image/webp" if path.endswith(".webp") else "text/plain"
    return Response(files[path], media_type=media_type, headers={"Cache-Control": "max-age=3600"})
