"""The folder in which a league, or a search for games, keeps the journal that it resumes from."""

import json
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from crosstable.errors import CrosstableError
from crosstable.versions import check_version

_MAX_HEADER_BYTES = 10**6


def lock_folder(journal: Path, noun: str) -> AbstractContextManager[object]:
    """Makes the journal's folder, and locks it against other processes. `noun` is "league" or "search".

    Raises CrosstableError if the folder is locked already, or has other files and no such journal.
    """
    folder = journal.parent
    folder.mkdir(parents=True, exist_ok=True)
    if not journal.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
        raise CrosstableError(f"{folder} holds other files than a {noun}'s; give --out a new folder.")
    try:
        return FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise CrosstableError(
            f"Another {noun} is running in {folder}; wait, or give --out a new folder."
        ) from None


def read_header(journal: Path, noun: str, format_name: str, version: int) -> dict[str, Any]:
    """The journal's first line. Raises CrosstableError unless it states this format and version."""
    header = None
    with journal.open("rb") as file, suppress(ValueError, RecursionError):
        header = json.loads(file.readline(_MAX_HEADER_BYTES))
    if not isinstance(header, dict) or header.get("format") != format_name:
        raise CrosstableError(f"{journal} is not a {noun}'s journal; give --out a new folder.")
    check_version(journal, header.get("version"), version)
    return header
