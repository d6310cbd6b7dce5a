"""The file that a search resumes from: a header, and then a line of JSON for each round."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pydantic import TypeAdapter

from crosstable.errors import CrosstableError
from crosstable.inventing.batches import Batch
from crosstable.inventing.targets import Goal
from crosstable.league.results_folder import lock_folder, read_header
from crosstable.text import listed, write_text

FORMAT = "crosstable-invention"
VERSION = 1
FILE = "search.jsonl"


class SearchRound(NamedTuple):
    """The batches of one round of a search. `seconds` is the time from the search's start to its end."""

    seconds: float
    batches: list[Batch]


_ROUND, _GOAL = TypeAdapter(SearchRound), TypeAdapter(Goal)


class SearchJournal:
    """The rounds of one search. A line that a crash has damaged is passed over."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def rounds(self) -> Iterator[SearchRound]:
        self._file.seek(0)
        for line in self._file:
            with suppress(ValueError):
                yield _ROUND.validate_json(line)

    def add(self, played: SearchRound) -> None:
        # The line break comes first, so that it also ends a damaged line.
        self._file.write(b"\n" + _ROUND.dump_json(played, exclude_defaults=True))
        self._file.flush()


@contextmanager
def open_journal(folder: Path, goal: Goal) -> Iterator[SearchJournal]:
    """Locks the folder against other searches. Raises CrosstableError unless it is empty or this one's."""
    path, wanted = folder / FILE, _GOAL.dump_python(goal, mode="json", exclude_defaults=True)
    with lock_folder(path, "search"):
        if not path.exists():
            write_text(path, json.dumps({"format": FORMAT, "version": VERSION, "goal": wanted}))
        header = read_header(path, "search", FORMAT, VERSION)
        found = header["goal"] if isinstance(header.get("goal"), dict) else {}
        if changed := [key for key in found | wanted if found.get(key) != wanted.get(key)]:
            options = listed(f"--{key.replace('_', '-')}" for key in changed)
            raise CrosstableError(
                f"The search in {folder} had a different {options}; give --out a new folder."
            )
        with path.open("a+b") as file:
            yield SearchJournal(file)
