"""The file that a league resumes from: a line of JSON for each finished sitting, after a header."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from crosstable.errors import CrosstableError
from crosstable.text import write_text
from crosstable.tournaments.league.luggage import JOURNAL
from crosstable.tournaments.league.model import Faults, Result, Sitting
from crosstable.versions import check_version

FORMAT = "crosstable-league"
VERSION = 1
_RESULT = TypeAdapter(Result)


class Journal:
    """A line that a crash has damaged is passed over, and so its sitting is played again."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets: dict[str, int] = {}
        file.seek(0)
        offset, line = 0, b""
        for line in file:
            with suppress(ValueError):
                self._offsets[_read(line).key] = offset
            offset += len(line)
        if not line.endswith(b"\n"):
            file.write(b"\n")

    def find(self, sitting: Sitting) -> Result | None:
        if sitting.key not in self._offsets:
            return None
        self._file.seek(self._offsets[sitting.key])
        result = _read(self._file.readline())
        return result if _fits(result, sitting) else None

    def add(self, result: Result) -> None:
        self._offsets[result.key] = self._file.seek(0, 2)
        self._file.write(f"{json.dumps(asdict(result), separators=(',', ':'))}\n".encode())
        self._file.flush()


@contextmanager
def open_journal(folder: Path, *, fresh: bool = False) -> Iterator[Journal]:
    """Holds the folder against other leagues. Raises CrosstableError, and leaves a strange file as it is."""
    path = folder / JOURNAL
    if (
        folder.exists()
        and not path.exists()
        and any(not each.name.startswith(".") for each in folder.iterdir())
    ):
        raise CrosstableError(f"{folder} holds other files than a league's; give --out a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise CrosstableError(
            f"Another league is running in {folder}; wait, or give another --out."
        ) from None
    with lock:
        if path.exists():
            _check_header(path)
        if fresh or not path.exists():
            write_text(path, json.dumps({"format": FORMAT, "version": VERSION}) + "\n")
        with path.open("a+b") as file:
            yield Journal(file)


def record_name(name: str, faults: Faults, key: str) -> str:
    """Where, within the league's folder, a game with a fault is kept."""
    words = re.findall(r"[A-Za-z0-9]+", f"{name[:40]} {faults.reason} {key[:10]}{faults.player}")
    return f"faults/{'-'.join(words)}.json"


def _check_header(path: Path) -> None:
    header = None
    with path.open("rb") as file, suppress(ValueError):
        header = json.loads(file.readline(1000))
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise CrosstableError(f"{path} is not a league's results; give --out a new folder.")
    check_version(path, header.get("version"), VERSION)


def _read(line: bytes) -> Result:
    # Not pydantic's parser, which refuses the half of a surrogate pair that a bot's words may hold.
    return _RESULT.validate_python(json.loads(line))


def _fits(result: Result, sitting: Sitting) -> bool:
    count = len(sitting.players)
    rows = [result.scores, *result.rounds, *(places for games in result.rounds for places in games)]
    return (
        len(result.rounds) == len(sitting.openings)
        and all(len(row) == count for row in rows)
        and all(0 <= each.player < count for each in result.faults)
    )
