"""Sending a bot's files to an assignment, and waiting for their check."""

import base64
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from crosstable.assignments.hand_ins import MAX_MEGABYTES, to_zip
from crosstable.client.api import Api
from crosstable.course_systems.archives import is_zip, list_folder, read_folder
from crosstable.errors import CrosstableError, RefusedError
from crosstable.players import bot_files
from crosstable.players.languages.folders import bot_at_file
from crosstable.players.languages.recognition import is_built, is_source
from crosstable.players.loading import split_file

POLL_SECONDS = 0.3
# Long enough for a server to restart.
PATIENCE_SECONDS = 60


def pack(typed: Sequence[str]) -> tuple[str, str | None]:
    """A zip in Base64, and the bot's main file if that is known. A source file takes along what it uses."""
    files, entries = dict[str, bytes](), []
    for each in typed:
        path, class_name = split_file(each) or (Path(each), None)
        if path.is_dir():
            found = read_folder(list_folder(path), each, MAX_MEGABYTES)
            # Beside other files it is one of the bot's own folders.
            prefix = f"{path.resolve().name}/" * (len(typed) > 1)
            files |= {prefix + name: content for name, content in found.items()}
        elif len(typed) == 1 and is_built(path.name):
            main, found = bot_at_file(path)
            files, entries = dict(found), [main]
        else:
            files |= bot_files.with_what_it_names(path)
            if class_name or (len(typed) == 1 and is_source(path.name)):
                entries.append(f"{path.name}:{class_name}" if class_name else path.name)
    bot_files.check_size(map(len, files.values()), typed[0], MAX_MEGABYTES)
    is_packed = len(files) == 1 and is_zip(typed[0])
    content = files.popitem()[1] if is_packed else to_zip(files)
    return base64.b64encode(content).decode(), next(iter(entries), None)


def send(api: Api, assignment: str, typed: Sequence[str], **more: Any) -> Any:
    """`assignment` is its path in the API."""
    content, entry = pack(typed)
    name = Path(typed[0]).name if len(typed) == 1 and is_zip(typed[0]) else "files.zip"
    return api.call("POST", f"{assignment}/versions", json={"files": {name: content}, "entry": entry, **more})


def await_check(api: Api, assignment: str, version: Any) -> Any:
    """Until it has ended, or the server says that it cannot run it for now."""
    heard = time.monotonic()
    while version["status"] == "checking" and not version["held_up"]:
        time.sleep(POLL_SECONDS)
        try:
            version, heard = (
                version | api.call("GET", f"{assignment}/versions/{version['id']}"),
                time.monotonic(),
            )
        except CrosstableError as error:
            is_final = isinstance(error, RefusedError) and error.reason not in ("busy", "store_failed")
            if is_final or time.monotonic() - heard > PATIENCE_SECONDS:
                raise CrosstableError(f"It is handed in, but its check cannot be fetched. {error}") from None
    return version
