"""Queries on gradings and their marks. An assignment has a grading for each time that it is graded."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, Text, cast, delete, func, insert, select, update

from crosstable.assignments.grading import SITTING, TRIAL, Candidate
from crosstable.assignments.jobs import Purpose
from crosstable.assignments.model import Assignment
from crosstable.errors import RefusedError
from crosstable.grading.marks import KeptRecord, StudentMark
from crosstable.store import assignments, jobs, schema
from crosstable.store.accounts import NOT_ERASED
from crosstable.store.database import in_batches
from crosstable.store.deletion import delete_cascading
from crosstable.store.schema import gradings, job_records, marks, participants
from crosstable.versions import check_version

# Of a grading's summary, and of its marks and feedback.
FORMAT = 1
# Too many to guess, and few enough for JavaScript.
_SEED_BITS = 53
_MARK = TypeAdapter(StudentMark)
_JOB = schema.jobs.c


class StoredGrading(NamedTuple):
    """One grading of an assignment.

    It is under way until `finished_at`, unless a `problem` has stopped it.
    Its marks are of the class as it was at `frozen_at`. `released_at` stays when they are withdrawn.
    """

    id: int
    assignment_id: str
    format: int
    seed: int
    sittings: int
    students: int
    problem: str | None
    summary: dict[str, Any] | None
    frozen_at: float | None
    finished_at: float | None
    released_at: float | None


class StoredMark(NamedTuple):
    """A student's mark, with what is needed to tell whether it is out of date.

    `content` is that of the version that played. `basis` is the candidate's.
    """

    mark: StudentMark
    content: str | None
    basis: list[object]


class History(NamedTuple):
    """The gradings of an assignment that matter now. `released` is the one that students see."""

    running: StoredGrading | None
    current: StoredGrading | None
    earlier: StoredGrading | None
    released: StoredGrading | None


def history(connection: Connection, assignment: Assignment) -> History:
    found = _all(connection, assignment.id)
    current, earlier, *_ = *(each for each in found if each.finished_at), None, None
    released = next((each for each in found if each.released_at and assignment.released), None)
    return History(next((each for each in found if not each.finished_at), None), current, earlier, released)


def _all(connection: Connection, assignment: str) -> list[StoredGrading]:
    """The latest first."""
    query = select(*gradings.c[StoredGrading._fields]).filter_by(assignment_id=assignment)
    found = [StoredGrading(*row) for row in connection.execute(query.order_by(gradings.c.id.desc()))]
    for each in found:
        check_version("A grading", each.format, FORMAT)
    return found


def is_due(connection: Connection, assignment: Assignment, now: float) -> bool:
    """Whether the deadline has passed, or since the last marks an extension has ended."""
    closes_at = assignment.settings.closes_at
    if assignment.status == "grading" or closes_at is None or now < closes_at:
        return False
    if assignment.status == "open" or not (current := history(connection, assignment).current):
        return assignment.status == "open"
    ended = select(participants.c.account_id).filter_by(assignment_id=assignment.id)
    ended = ended.where(participants.c.deadline > current.frozen_at, participants.c.deadline <= now)
    return connection.scalar(ended.limit(1)) is not None


def follow_deadline(connection: Connection, assignment: str, now: float) -> None:
    """Begins a grading that is due, or opens the assignment again if its deadline has been moved."""
    found = assignments.get_locked(connection, assignment)
    closes_at = found.settings.closes_at
    if found.status != "open" and (closes_at is None or now < closes_at):
        _abandon(connection, assignment)
        assignments.change(connection, assignment, status="open")
    elif is_due(connection, found, now):
        begin(connection, found)


def begin(connection: Connection, assignment: Assignment) -> None:
    """The luck stays the same, unless students have been shown their games and could then hand in again."""
    before = _all(connection, assignment.id)
    is_known = assignment.status == "open" and any(each.released_at for each in before)
    seed = before[0].seed if before and not is_known else secrets.randbits(_SEED_BITS)
    _abandon(connection, assignment.id)
    row = {"assignment_id": assignment.id, "format": FORMAT, "seed": seed, "sittings": 0, "students": 0}
    connection.execute(insert(gradings).values(row))
    assignments.change(connection, assignment.id, status="grading")


def restart(connection: Connection, assignment: Assignment) -> None:
    """A grading that is under way begins again, since its queued games may now be the wrong ones."""
    if assignment.status == "grading":
        begin(connection, assignment)


def _abandon(connection: Connection, assignment: str) -> None:
    """Finished games are kept, but for reference bots' trials: one may have failed by bad luck."""
    is_running = (gradings.c.assignment_id == assignment) & gradings.c.finished_at.is_(None)
    delete_cascading(connection, gradings, is_running)
    jobs.remove(connection, jobs.of(assignment, "grading"), jobs.UNFINISHED | _JOB.key.startswith(TRIAL))


def change(connection: Connection, grading: StoredGrading, /, **values: Any) -> bool:
    """False if it has been abandoned."""
    assignments.lock(connection, grading.assignment_id)
    running = update(gradings).filter_by(id=grading.id, finished_at=None)
    return bool(connection.execute(running.values(values or {"format": FORMAT})).rowcount)


def add_marks(
    connection: Connection, grading: StoredGrading, new: Sequence[tuple[Candidate, StudentMark, bytes]]
) -> bool:
    """With their feedback. An account that has been erased meanwhile gets none."""
    if not change(connection, grading):
        return False
    ids = schema.accounts.c.id
    present = select(ids).where(ids.in_([who.account for who, _, _ in new]), NOT_ERASED)
    accounts = set(connection.scalars(present.with_for_update(read=True)))
    rows = [
        {"grading_id": grading.id, "account_id": who.account, "mark": asdict(mark), "feedback": feedback}
        | {"content": who.version.content if who.version and not who.unplayed else None, "basis": who.basis}
        for who, mark, feedback in new
        if who.account in accounts
    ]
    if rows:
        connection.execute(insert(marks), rows)
    return True


def clear_marks(connection: Connection, grading: StoredGrading, students: int) -> None:
    """Those that were written before a crash may be of other versions."""
    if change(connection, grading, students=students):
        connection.execute(delete(marks).filter_by(grading_id=grading.id))


def finish(
    connection: Connection, grading: StoredGrading, summary: dict[str, Any], frozen_at: float, now: float
) -> None:
    if change(connection, grading, summary=summary, frozen_at=frozen_at, finished_at=now):
        assignments.change(connection, grading.assignment_id, status="graded")
        kept = history(connection, assignments.get(connection, grading.assignment_id))
        others = select(gradings.c.id).filter_by(assignment_id=grading.assignment_id)
        others = others.where(gradings.c.id.not_in([each.id for each in kept if each]))
        connection.execute(delete(marks).where(marks.c.grading_id.in_(others)))


def release(connection: Connection, assignment: str, expected: int | None, now: float) -> int:
    """Shows students the current marks, and returns their grading's id."""
    found = assignments.get_locked(connection, assignment)
    if found.status != "graded" or not (current := history(connection, found).current):
        raise RefusedError(
            "wrong_status", f"{found.name} is {found.status}; release its marks once it is graded."
        )
    if expected not in (None, current.id):
        raise RefusedError("wrong_status", "The marks have changed since you read them; read them again.")
    connection.execute(update(gradings).filter_by(id=current.id).values(released_at=now))
    assignments.change(connection, assignment, released=True)
    return current.id


def marks_of(connection: Connection, grading: StoredGrading | None, **where: int) -> dict[int, StoredMark]:
    """By account."""
    query = select(*marks.c["account_id", "mark", "content", "basis"])
    rows = connection.execute(query.filter_by(grading_id=grading.id, **where)) if grading else ()
    return {row.account_id: StoredMark(_MARK.validate_python(row.mark), *row[2:]) for row in rows}


def feedback_of(connection: Connection, grading: StoredGrading, **where: int) -> dict[int, bytes]:
    query = select(*marks.c["account_id", "feedback"]).filter_by(grading_id=grading.id, **where)
    return {row.account_id: row.feedback for row in connection.execute(query)}


def count_marks(connection: Connection, grading: StoredGrading) -> int:
    query = select(func.count()).select_from(marks).filter_by(grading_id=grading.id)
    return connection.execute(query).scalar_one()


def queued(connection: Connection, assignment: str, purpose: Purpose) -> tuple[int, str | None]:
    """How many such jobs are unfinished, and why the machine has failed one, if it has."""
    query = select(func.count(), func.max(_JOB.error)).where(jobs.UNFINISHED, jobs.of(assignment, purpose))
    count, error = connection.execute(query).one()
    return count, error


def results(connection: Connection, assignment: str) -> dict[str, str]:
    """As JSON, by the keys of their sittings."""
    query = select(_JOB.key, cast(_JOB.result, Text)).where(~jobs.UNFINISHED, jobs.of(assignment, "grading"))
    return {key.partition(" ")[2]: result for key, result in connection.execute(query)}


def records(
    connection: Connection, assignment: str, wanted: Collection[KeptRecord]
) -> dict[tuple[str, int], bytes]:
    """All the packed records of those sittings, by a sitting's key and their number."""
    query = select(_JOB.key, *job_records.c["n", "record"]).join(job_records)
    return {
        (key.removeprefix(SITTING), n): record
        for keys in in_batches([*{SITTING + each.key for each in wanted}])
        for key, n, record in connection.execute(
            query.where(jobs.of(assignment, "grading"), _JOB.key.in_(keys))
        )
    }
