"""The pages' scripts and styles, served from memory."""

import mimetypes
from hashlib import sha256
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope


class StaticFilesInMemory(StaticFiles):
    """A class opens a page of forty files at once, and reading each on a thread would slow every game.

    So a file that is edited shows only after a restart.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder)
        found = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.*")}
        self._files = {name: (body, f'"{sha256(body).hexdigest()[:32]}"') for name, body in found.items()}

    async def get_response(self, path: str, scope: Scope) -> Response:
        if path not in self._files or scope["method"] != "GET":
            return await super().get_response(path, scope)
        body, etag = self._files[path]
        response = Response(body, headers={"ETag": etag}, media_type=mimetypes.guess_type(path)[0])
        is_known = self.is_not_modified(response.headers, Headers(scope=scope))
        return NotModifiedResponse(response.headers) if is_known else response
