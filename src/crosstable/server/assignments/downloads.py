"""A course system's download, handed in for the whole class."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection

from crosstable.assignments.checking import check_report
from crosstable.assignments.hand_ins import MAX_MEGABYTES, HandIn, guess_note
from crosstable.assignments.model import Assignment
from crosstable.class_lists.reading import ClassListRow
from crosstable.course_systems.matching import match_submissions
from crosstable.course_systems.submission import Submission
from crosstable.errors import CrosstableError
from crosstable.grading.students import Student
from crosstable.league.model import LeagueEntrant
from crosstable.league.submissions import Intake, read_submissions
from crosstable.players.bot_files import check_size
from crosstable.sandbox.files import temporary_folder
from crosstable.server.assignments.hand_ins import has_files_of
from crosstable.store import accounts, classes, participants, versions
from crosstable.store.participants import Participant
from crosstable.text import printable


class Match(NamedTuple):
    """What the download has of a student. `problem` is why their files cannot play, or may not be theirs."""

    student: Participant
    source: str | None = None
    hand_in: HandIn | None = None
    problem: str | None = None


def candidates(connection: Connection, assignment: str) -> list[Participant]:
    """The assignment's class, or else the hall's students, or else every player."""
    roster = {each.account.id: each for each in participants.roster(connection, assignment)}
    if members := [each for each in roster.values() if each.in_class]:
        return members
    everyone = classes.students(connection) or [a for a in accounts.find(connection) if a.role == "player"]
    return [roster.get(each.id) or Participant(each) for each in everyone]


def read_download(
    content: bytes, filename: str, entry: str | None, assignment: Assignment, students: Sequence[Participant]
) -> tuple[list[Match], list[dict[str, str]]]:
    """A match for every student, and the submissions that count for nobody. Raises CrosstableError."""
    intake, rows = Intake(rivals=()), [_row(n, each) for n, each in enumerate(students)]
    with temporary_folder() as folder:
        # GitHub Classroom's folders are known by the name of what holds them.
        stem = "".join(each for each in Path(filename).stem if each.isalnum() or each in "-_ ")[:60]
        (path := folder / f"{stem or 'download'}.zip").write_bytes(content)
        read_submissions(path, entry, intake)
    if not intake.submissions:
        raise CrosstableError(f"{filename} holds no source files, folders or zip files.")
    matched, matches = match_submissions(rows, intake.submissions), []
    for student, (row, submission, doubt) in zip(students, matched.students, strict=True):
        if submission is None:
            matches.append(Match(student, problem=doubt))
            continue
        bot, problem = _bot_of(submission, intake)
        guesses = [main for main, names in intake.guesses.items() if submission.name in names]
        note = " ".join(filter(None, [submission.note, *map(guess_note, guesses)]))
        late = Student(None, "", row.identity, submission).is_late(_deadline(assignment, student))
        matches.append(
            Match(student, submission.source, HandIn(bot, printable(note) or None, bool(late)), problem)
        )
    return matches, [{"source": each.source, "reason": reason} for each, reason in matched.unmatched]


def store(connection: Connection, assignment: str, match: Match, now: float) -> dict[str, Any]:
    """Returns its line of the report. Files that count already, or came in a download, make no version."""
    account, new = match.student.account, match.hand_in
    exists = accounts.lock(connection, account.id)
    own = versions.of_student(connection, assignment, account.id)
    line = {"name": account.name, "real_name": account.real_name, "student_id": account.student_id}
    described: dict[str, Any] = line | {"source": match.source, "problem": match.problem}
    described |= {"version": None, "late": False, "note": None}
    if new is None or not exists:
        if match.problem and not own and exists:
            participants.change(connection, assignment, account.id, in_doubt=True)
        return described | {"outcome": "in doubt" if match.problem else "nothing"}
    # The files of a version that its student had replaced do make one, since they now want those marked.
    active = participants.get(connection, assignment, account).active_version_id
    counting = [each for each in own if each.id == active or (each is own[-1] and each.status != "accepted")]
    known = [*counting, *(each for each in reversed(own) if each.by_director)]
    if same := next((each for each in known if has_files_of(connection, each, new.bot)), None):
        version, late, outcome = same.id, new.late and same.by_director, "unchanged"
        versions.change(connection, version, late=late)
    else:
        facts = {"by_director": True, "late": new.late, "note": new.note}
        version = versions.hand_in(connection, assignment, account.id, new.bot, now, **facts)
        late, outcome = new.late, "replaces their own" if any(not a.by_director for a in own) else "handed in"
    if match.problem:
        versions.record_check(connection, version, check_report(match.problem, match.problem))
    outcome = "cannot play" if match.problem else outcome
    return described | {"version": version, "late": late, "note": new.note, "outcome": outcome}


def _row(line: int, student: Participant) -> ClassListRow:
    account = student.account
    return ClassListRow(
        line, account.student_id, account.real_name or account.name, described=student.identity
    )


def _bot_of(submission: Submission, intake: Intake) -> tuple[LeagueEntrant, str | None]:
    """One that cannot play has no files, and becomes a version that has failed."""
    try:
        if submission.entrant is None:
            raise CrosstableError(submission.not_entered)
        bot = intake.entrants[submission.entrant]
        check_size(map(len, bot.files.values()), "this submission", MAX_MEGABYTES)
    except CrosstableError as error:
        return LeagueEntrant("", ""), str(error)
    return replace(bot, name=""), None


def _deadline(assignment: Assignment, student: Participant) -> datetime | None:
    """For a download that only gives times, which are taken to be in the assignment's time zone."""
    late, closes_at = assignment.settings.rubric_in_force.late, assignment.closes_at(student.deadline)
    if late and late.deadline and not student.deadline:
        return late.deadline
    return None if closes_at is None else assignment.settings.local_time(closes_at)
