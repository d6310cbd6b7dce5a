"""Stored marks and feedback, with today's names put in."""

import io
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import starmap
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import TypeAdapter
from sqlalchemy import Connection

from crosstable.assignments.model import Assignment
from crosstable.class_lists.identity import Identity
from crosstable.course_systems.gradebooks import MarkedGradebook, write_marks
from crosstable.errors import RefusedError
from crosstable.feedback.model import Feedback
from crosstable.feedback.pages import feedback_files
from crosstable.grading import exports
from crosstable.grading.marks import StudentMark
from crosstable.server.assignments import freezing
from crosstable.sheets.writing import Cell
from crosstable.store import accounts, gradings, participants, schema
from crosstable.store.accounts import NOT_ERASED, Account
from crosstable.store.gradings import History, StoredGrading, StoredMark
from crosstable.store.participants import Participant
from crosstable.text import counted, listed, one_line

_FEEDBACK = TypeAdapter(Feedback)
_MOST_TWINS_NAMED = 10
_CORRECTED = "Their version, extension or place in the class has changed since; grade again."
_JOINED_LATER = "They were not yet taking part when the class was graded."
Named = TypeVar("Named", StudentMark, Feedback)


@dataclass
class GradebookRow(StudentMark):
    """A student's line in the gradebook.

    `earlier` is the mark from the grading before, and `released` the one that the student can see.
    Only someone from a class list has an `identity`: anyone can choose a student's name as a nickname.
    """

    nickname: str = ""
    identity: Identity | None = None
    earlier: float | None = None
    released: float | None = None
    changed: bool = False


@dataclass
class Gradebook:
    """An assignment's latest marks. They are `out_of_date` if grading again would take in a correction."""

    grading: int
    graded_at: float | None
    seed: int
    released: bool
    out_of_date: bool
    out_of: float
    rubric: list[str]
    students: list[GradebookRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def rows(self) -> list[list[Cell]]:
        nicknames = ["Nickname", *(one_line(each.nickname) for each in self.students)]
        return [[*row, name] for row, name in zip(exports.gradebook(self.students), nicknames, strict=True)]

    def written_into(self, export: bytes, filename: str, column: str | None) -> MarkedGradebook:
        marks = [
            (each.identity, each.mark) for each in self.students if each.identity and each.mark is not None
        ]
        copy = write_marks(export, filename, marks, column=column, out_of=self.out_of)
        unknown = [each.name for each in self.students if not each.identity]
        left_out = [f"On no class list, so left out: {listed(unknown)}."] if unknown else []
        return replace(copy, notes=[*self.notes, *left_out, *copy.notes])


def gradebook(connection: Connection, assignment: Assignment) -> Gradebook:
    """Raises RefusedError."""
    history, current = gradings.history(connection, assignment), _current(connection, assignment)
    assert current.summary is not None
    rows, rubric = list(_rows(connection, assignment, history)), current.summary["rubric"]
    has_new_rules = current.summary["rules"] != freezing.rules_now(connection, assignment)
    corrected = sum(_CORRECTED in each.flags for each in rows)
    book = Gradebook(
        *(current.id, current.finished_at, current.seed, history.released == current),
        *(has_new_rules or bool(corrected), current.summary["out_of"], rubric, rows),
    )
    if history.running:
        book.notes.append("These marks are being replaced.")
    if assignment.status == "open":
        book.notes.append("The assignment is open again, and will be graded again at its deadline.")
    if has_new_rules:
        book.notes.append("The rubric, a limit or a reference bot has changed since; grade again.")
    if corrected:
        book.notes.append(f"Something has changed for {counted(corrected, 'student')} since; grade again.")
    if waiting := sum(each.status == "waiting" for each in rows):
        book.notes.append(
            f"An extension keeps {counted(waiting, 'student')} waiting. When one ends the class is "
            "graded again, which can move everyone's marks for rank."
        )
    if undecided := sum(each.status == "needs a decision" for each in rows):
        book.notes.append(f"There is no mark for {counted(undecided, 'student')} until you decide.")
    if history.released not in (None, current):
        book.notes.append("Students see earlier marks until you release these.")
    if not current.summary["sandbox"]:
        book.notes.append("With no sandbox, bots could read and change each other's files and the results.")
    return book


def _rows(connection: Connection, assignment: Assignment, history: History) -> Iterator[GradebookRow]:
    _, current, *compared = history
    assert current is not None
    assert current.summary is not None
    assert current.frozen_at is not None
    marks, earlier, released = (gradings.marks_of(connection, each) for each in (current, *compared))
    present = {each.account: each for each in freezing.candidates(connection, assignment, current.frozen_at)}
    roster = {each.account.id: each for each in participants.roster(connection, assignment.id)}
    people, copies = _people(connection, {*marks, *present}), defaultdict(list)
    in_class = {account for account, each in roster.items() if each.in_class}
    in_class = in_class or {each.id for each in people if each.real_name}
    for account in people:
        if account.id in marks and (content := marks[account.id].content):
            copies[content].append(account)
    unmarked = StudentMark(None, "", "needs a decision", None, current.summary["out_of"], _JOINED_LATER)
    for account in people:
        mark, content, basis = marks.get(account.id, StoredMark(unmarked, None, []))
        candidate, participant = present.get(account.id), roster.get(account.id, Participant(account))
        row = GradebookRow(**vars(_named(mark, account)), nickname=account.name)
        row.identity = candidate.identity if candidate and account.real_name else None
        row.twins = _twins(account, copies[content or ""])
        row.earlier, row.released = (
            each[account.id].mark.mark if account.id in each else None for each in (earlier, released)
        )
        row.changed = bool(history.earlier) and row.earlier != row.mark
        note = candidate.version.note if candidate and candidate.version else None
        row.flags = [
            *mark.flags,
            *filter(None, [note if candidate and basis == candidate.basis else _CORRECTED]),
            *[freezing.OUTSIDE] * (bool(in_class) and account.id not in in_class),
            *["A submission in the course system's download may be theirs."] * bool(participant.in_doubt),
        ]
        yield row


def _twins(account: Account, copies: list[Account]) -> list[str]:
    """A whole class may hand in the starter."""
    names = [
        str(freezing.identity_of(each)) for each in copies[: _MOST_TWINS_NAMED + 1] if each is not account
    ]
    return names if len(copies) <= _MOST_TWINS_NAMED + 1 else [names[0], f"{len(copies) - 2} others"]


def _named(mark: Named, account: Account) -> Named:
    return replace(mark, name=account.real_name or account.name, student_id=account.student_id)


def released_mark(connection: Connection, assignment: Assignment, account: Account) -> StudentMark:
    """Without the flags, which are for directors. Raises RefusedError."""
    found = gradings.marks_of(connection, _released(connection, assignment), account_id=account.id)
    if not found:
        raise RefusedError("not_found", f"You have no mark for {assignment.name}; ask your teacher.")
    return replace(_named(found[account.id].mark, account), flags=[])


def feedback_for(
    connection: Connection, assignment: Assignment, account: Account, *, latest: bool
) -> Feedback:
    """That which is released, unless the `latest` is wanted. Raises RefusedError."""
    grading = (_current if latest else _released)(connection, assignment)
    if not (found := gradings.feedback_of(connection, grading, account_id=account.id)):
        raise RefusedError("not_found", f"{account.name} has no mark for {assignment.name}.")
    return _unpacked(found[account.id], account)


def everyones_feedback(connection: Connection, assignment: Assignment) -> list[tuple[bytes, Account]]:
    packed = gradings.feedback_of(connection, _current(connection, assignment))
    return [(packed[each.id], each) for each in _people(connection, packed)]


def feedback_zip(everyone: list[tuple[bytes, Account]]) -> bytes:
    """Call it in another process, since a large class's pages would hold the GIL for seconds."""
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, page in feedback_files(starmap(_unpacked, everyone)):
            archive.writestr(name, page)
    return data.getvalue()


def _unpacked(packed: bytes, account: Account) -> Feedback:
    return _named(_FEEDBACK.validate_python(json.loads(zlib.decompress(packed))), account)


def _people(connection: Connection, ids: Iterable[int]) -> list[Account]:
    found = accounts.find(connection, schema.accounts.c.id.in_(list(ids)), NOT_ERASED)
    return sorted(
        found, key=lambda each: (not each.real_name, (each.real_name or each.name).casefold(), each.id)
    )


def _current(connection: Connection, assignment: Assignment) -> StoredGrading:
    if current := gradings.history(connection, assignment).current:
        return current
    why = "is being graded" if assignment.status == "grading" else "is still open"
    raise RefusedError("wrong_status", f"There are no marks yet: {assignment.name} {why}.")


def _released(connection: Connection, assignment: Assignment) -> StoredGrading:
    if released := gradings.history(connection, assignment).released:
        return released
    raise RefusedError("wrong_status", f"The marks for {assignment.name} have not been released.")
