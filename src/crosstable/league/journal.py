"""A league's results so far, and the file that it resumes from: a line of JSON for each, after a header."""

import json
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import BinaryIO

from pydantic import TypeAdapter

from crosstable.league.model import Faults, Result, Sitting
from crosstable.league.results_folder import lock_folder, read_header
from crosstable.league.schedule import League
from crosstable.players.bot_files import JOURNAL
from crosstable.text import write_text

FORMAT = "crosstable-league"
VERSION = 1
# In the header of every folder but those of 1.0.0, whose seeds follow from the players' names.
_SCHEDULE = 2
# Hidden, so that no copy of a bot's files includes it.
SECRET = ".chance-secret"
_RESULT = TypeAdapter(Result)


class Journal:
    """The results of a league's sittings, as JSON by their keys, wherever they were stored."""

    def __init__(self, results: Mapping[str, str], secret: str = "", by_names: bool = False) -> None:
        self._results, self._secret, self._by_names = results, secret, by_names

    def sittings(self, league: League) -> Iterator[Sitting]:
        """The league's, each with a secret unless chance is to follow from the seed."""
        for sitting in league.sittings(by_names=self._by_names):
            secret = self._secret if sitting.roles else f"{self._secret} {sitting.key}"
            yield sitting if league.is_seeded else replace(sitting, secret=secret)

    def find(self, sitting: Sitting) -> Result | None:
        result = _read(text) if (text := self._text_of(sitting.key)) else None
        return result if result and _fits(result, sitting) else None

    def _text_of(self, key: str) -> str | bytes | None:
        return self._results.get(key)


class FileJournal(Journal):
    """The file of results that a league resumes from.

    A line that a crash has damaged is passed over, and so its sitting is played again.
    """

    def __init__(self, file: BinaryIO, secret: str, by_names: bool) -> None:
        super().__init__({}, secret, by_names)
        self._file = file
        self.offsets: dict[str, int] = {}
        file.seek(0)
        offset, line = 0, b""
        for line in file:
            with suppress(ValueError):
                self.offsets[_read(line).key] = offset
            offset += len(line)
        if not line.endswith(b"\n"):
            file.write(b"\n")

    def _text_of(self, key: str) -> bytes | None:
        if key not in self.offsets:
            return None
        self._file.seek(self.offsets[key])
        return self._file.readline()

    def add(self, result: Result) -> None:
        self.offsets[result.key] = self._file.seek(0, 2)
        self._file.write(f"{json.dumps(asdict(result), separators=(',', ':'))}\n".encode())
        self._file.flush()


@contextmanager
def open_journal(folder: Path, *, fresh: bool = False) -> Iterator[FileJournal]:
    """Locks the folder against other leagues. Raises CrosstableError, and overwrites no other file."""
    path = folder / JOURNAL
    with lock_folder(path, "league"):
        header = read_header(path, "league", FORMAT, VERSION) if path.exists() else None
        if fresh or header is None:
            header = {"format": FORMAT, "version": VERSION, "schedule": _SCHEDULE}
            write_text(path, json.dumps(header) + "\n")
        with path.open("a+b") as file:
            yield FileJournal(file, _secret_in(folder / SECRET, fresh), by_names="schedule" not in header)


def record_names(names: Sequence[str], result: Result) -> list[str]:
    """Where, within the league's folder, the records of a sitting between these players are kept."""
    faulty = [record_name(names[each.player], each, result.key) for each in result.faults]
    return faulty + [f"games/{result.key}-{n}.json" for n in range(len(result.kept))]


def record_name(name: str, faults: Faults, key: str) -> str:
    """Where, within the league's folder, a game with a fault is kept."""
    words = re.findall(r"[A-Za-z0-9]+", f"{name[:40]} {faults.reason} {key[:10]}{faults.player}")
    return f"faults/{'-'.join(words)}.json"


def _secret_in(path: Path, fresh: bool) -> str:
    with suppress(FileNotFoundError):
        if not fresh and re.fullmatch(rb"[0-9a-f]{32}", kept := path.read_bytes().strip()):
            return kept.decode()
    write_text(path, f"{(secret := secrets.token_hex(16))}\n")
    return secret


def _read(line: str | bytes) -> Result:
    # Not pydantic's parser, which refuses the half of a surrogate pair that a bot's words may hold.
    return _RESULT.validate_python(json.loads(line))


def _fits(result: Result, sitting: Sitting) -> bool:
    count = len(sitting.players)
    rows = [result.scores, *result.rounds, *(places for games in result.rounds for places in games)]
    return (
        len(result.rounds) + len(result.void) == len(sitting.openings)
        and result.secret_chance in (None, bool(sitting.secret))
        and all(len(row) == count for row in rows)
        and len(result.times) == count * sitting.is_graded
        and all(0 <= each.player < count for each in result.faults)
    )
