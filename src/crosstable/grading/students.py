"""Who is to be marked, and for what."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from operator import countOf
from typing import NamedTuple

from crosstable.class_lists.identity import Identity
from crosstable.class_lists.reading import ClassList
from crosstable.course_systems.matching import match_submissions
from crosstable.course_systems.submission import Submission


class Student(NamedTuple):
    """Someone who is to get a mark. With no `submission`, `doubt` says why one may be theirs all the same."""

    student_id: str | None
    name: str
    identity: Identity
    submission: Submission | None
    doubt: str | None = None

    @property
    def entrant(self) -> int | None:
        return self.submission.entrant if self.submission else None

    def is_late(self, deadline: datetime | None) -> bool | None:
        """None if nothing says. The course system's word comes first, since it knows of extensions."""
        if self.submission is None:
            return False
        late, handed_in = self.submission.late, self.submission.handed_in
        if late is not None or not (deadline and handed_in):
            return late
        if not (deadline.tzinfo and handed_in.tzinfo):
            deadline, handed_in = deadline.replace(tzinfo=None), handed_in.replace(tzinfo=None)
        return handed_in > deadline


def find_students(
    submissions: Sequence[Submission], class_list: ClassList | None
) -> tuple[list[Student], list[str]]:
    """The students, and a sentence for each submission that counts for none of them."""
    if class_list is None:
        return [
            _author(who, each) for each in submissions for who in each.authors or [Identity(each.name)]
        ], []
    matched = match_submissions(class_list.rows, submissions)
    students = [
        Student(row.student_id or row.identity.any_id, row.real_name, row.identity, submission, doubt)
        for row, submission, doubt in matched.students
    ]
    return students, [f"{each.source}: {reason}" for each, reason in matched.unmatched]


def _author(who: Identity, submission: Submission) -> Student:
    return Student(who.any_id, who.name or submission.name, who, submission)


def distinct_name(name: str, student_id: str | None, everyone: Iterable[str]) -> str:
    """With the ID, if a classmate has the same name."""
    return f"{name} ({student_id})" if student_id and countOf(everyone, name) > 1 else name
