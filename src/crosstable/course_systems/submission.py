"""What is known of a submission, apart from its files."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from crosstable.class_lists.identity import Identity

Form = Literal["files", "link", "text"]


@dataclass(frozen=True)
class Submission:
    """One student's or group's submission, as a download describes it. None is what it does not say.

    `source` is its file or folder there. An anonymous one has no `authors`. `handed_in` is in the course
    system's time, unless it has a zone. `entrant` is its index in the league, or else `not_entered` says why.
    `note` tells the teacher of anything unusual in how its files were chosen.
    """

    name: str
    source: str
    authors: tuple[Identity, ...]
    system: str | None = None
    late: bool | None = None
    handed_in: datetime | None = None
    attempt: int | None = None
    form: Form = "files"
    not_entered: str | None = None
    entrant: int | None = None
    note: str | None = None
