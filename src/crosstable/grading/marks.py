"""A class's marks and how they came about, as plain data for gradebooks, reports and feedback."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from crosstable.referee.record import Record

Status = Literal[
    "marked",
    "does not run",
    "not entered",
    "nothing handed in",
    "needs a decision",
    # Only in an assignment.
    "failed its check",
    "waiting",
]


@dataclass(frozen=True)
class Part:
    """What one line of the rubric gave a student. `why` is in sentences that name no classmate."""

    title: str
    earned: float
    out_of: float
    why: str


@dataclass
class StudentMark:
    """One student's mark, which is None if only the teacher can decide it.

    `parts` add up to the mark, and `reason` sums them up. Both are for the student too.
    `flags` and `twins`, the classmates whose files are the same, are for the teacher alone.
    """

    student_id: str | None
    name: str
    status: Status
    mark: float | None
    out_of: float
    reason: str
    parts: list[Part] = field(default_factory=list)
    submission: str | None = None
    late: bool = False
    flags: list[str] = field(default_factory=list)
    twins: list[str] = field(default_factory=list)

    def earned(self, title: str) -> float | None:
        """The marks for the part with that title, if the student has it."""
        return next((part.earned for part in self.parts if part.title == title), None)


def part_titles(students: Sequence[StudentMark]) -> list[str]:
    """The titles of all the parts that anyone has, in the rubric's order."""
    return list(dict.fromkeys(part.title for each in students for part in each.parts))


@dataclass(kw_only=True)
class Grades:
    """The marks of a class, in the order of its list. `unmatched` tells of each stray submission."""

    game: str
    title: str
    out_of: float
    rubric: list[str]
    students: list[StudentMark]
    unmatched: list[str]
    notes: list[str]


class SeatedGame(NamedTuple):
    """A game of one student's, whose record has that seat's prints and tracebacks alone."""

    record: Record
    seat: int


class KeptRecord(NamedTuple):
    """Where a game of one student's is kept: as the `n`th record of a sitting, or the file of that `name`."""

    key: str
    n: int
    name: str
    seat: int


Game = TypeVar("Game")


class StudentFault(NamedTuple, Generic[Game]):
    """A bot's faults of one reason: in how many games, and the first such game if it is still kept."""

    reason: str
    games: int
    detail: str
    first: Game | None


@dataclass(frozen=True)
class Timing:
    """The seconds that a bot's moves took, and that one move may take."""

    moves: int
    mean: float
    longest: float
    allowed: float


@dataclass(frozen=True)
class StudentGames(Generic[Game]):
    """What a student's bot did in all its games.

    `losses` are a few of those against reference bots, and `example` is one such game, lost or not.
    """

    games: int
    timing: Timing
    faults: list[StudentFault[Game]]
    losses: list[Game]
    example: Game | None = None

    @property
    def kept(self) -> list[Game]:
        games: list[Game | None] = [each.first for each in self.faults]
        return [each for each in (*games, *self.losses, self.example) if each]
