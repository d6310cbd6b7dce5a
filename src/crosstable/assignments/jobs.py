"""The work that assignments give to workers: a version's check, or a sitting."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal, NamedTuple

from crosstable.assignments.checking import check_version
from crosstable.league.model import LeagueEntrant, Sitting, Terms
from crosstable.league.sitting import play_sitting
from crosstable.referee.record import Record

Purpose = Literal["check", "ladder", "grading"]
# Lower ones are claimed first. Checks are compared only with checks, and go before all others.
CHECK, PLACEMENT, GRADING, LADDER = range(4)


class Job(NamedTuple):
    """A check or a sitting that is to be queued.

    `key` is unique within the assignment, so a job that is queued twice is done once.
    `versions` are the ids of those that play, in the sitting's order. A check has one, and no sitting.
    """

    key: str
    purpose: Purpose
    priority: int
    versions: Sequence[int]
    sitting: Sitting | None = None


def run_job(
    terms: Terms, sitting: Sitting | None, entrants: Sequence[LeagueEntrant], scratch: Path | None
) -> tuple[dict[str, Any], list[bytes]]:
    """Returns the result as JSON, and the packed records. A worker of a cluster is given no `scratch`."""
    remote, scratch = scratch is None, own_scratch(terms, scratch)
    if sitting is None:
        result, records = check_version(terms, entrants[0], scratch, remote)
    else:
        played, records = play_sitting(terms, sitting, entrants, scratch, remote)
        result = asdict(played)
    return result, [zlib.compress(each.encode(errors="surrogatepass")) for each in records]


def own_scratch(terms: Terms, scratch: Path | None) -> Path:
    if scratch is None:
        from crosstable.league.cluster import worker_scratch  # It needs an extra.

        scratch = worker_scratch(terms)
    scratch.mkdir(exist_ok=True)
    return scratch


def unpack_record(packed: bytes) -> str:
    return zlib.decompress(packed).decode(errors="surrogatepass")


def read_record(text: str) -> Record:
    return Record.from_events(json.loads(text)["events"])
