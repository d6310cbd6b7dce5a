"""One student's feedback as plain data. Nothing in it names a classmate."""

from dataclasses import dataclass, field
from typing import Any

from crosstable.grading.marks import Part, Status, Timing
from crosstable.replays.kinds import Accounting


@dataclass(frozen=True)
class FaultExample:
    """One time that a bot failed. `position` is a picture in text, and any field may be empty."""

    explanation: str
    detail: str
    position: str = ""
    printed: str = ""
    traceback: str = ""


@dataclass(frozen=True)
class FaultGroup:
    """A bot's faults of one reason: in how many games, and an example of each different cause."""

    reason: str
    games: int
    examples: list[FaultExample]


@dataclass(frozen=True)
class ShownGame:
    """A game to replay. `note` tells of its losing move, or why none is marked.

    `replay` is what a page's `showReplay` takes, with the bot's own prints in its frames.
    """

    title: str
    note: str
    replay: dict[str, Any]
    accounting: Accounting | None


@dataclass(frozen=True, kw_only=True)
class Feedback:
    """What one student is told. `reason` says why there are no `parts`, and `kind` is the game's."""

    name: str
    student_id: str | None
    title: str
    kind: str
    status: Status
    mark: float | None
    out_of: float
    reason: str
    parts: list[Part]
    rubric: list[str]
    games: int = 0
    timing: Timing | None = None
    faults: list[FaultGroup] = field(default_factory=list)
    shown: list[ShownGame] = field(default_factory=list)
