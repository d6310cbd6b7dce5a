"""The class as it is to be marked: who is listed, which version counts, and how far grading has come."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, select

from crosstable.assignments.grading import Candidate, FrozenClass
from crosstable.assignments.model import Assignment, Version
from crosstable.class_lists.identity import Identity
from crosstable.errors import CrosstableError
from crosstable.grading.marks import Status
from crosstable.league.model import digest
from crosstable.store import assignments, gradings, participants, schema, versions
from crosstable.store.accounts import Account
from crosstable.store.gradings import StoredGrading
from crosstable.text import one_line

OUTSIDE = "This account is not in the class."
_IRRELEVANT_TO_MARKS = {
    "instructions",
    "deadline",
    "time_zone",
    "hand_ins_a_day",
    "class_only",
    "references",
    "rubric",
}


class Progress(NamedTuple):
    """How far a grading has come.

    `total` counts checks, sittings or students. That of sittings grows while close scores get more games.
    `stopped` is why it needs a correction, and `trouble` why the machine is trying a job again.
    """

    grading: int
    stage: Literal["checks", "games", "feedback"]
    done: int
    total: int
    stopped: str | None
    trouble: str | None = None


def progress(connection: Connection, assignment: str, now: float) -> Progress | None:
    found = assignments.get(connection, assignment)
    if not (running := gradings.history(connection, found).running):
        return None
    unplayed, error = gradings.queued(connection, assignment, "grading")
    if checks := _pending_checks(connection, assignment, now):
        return Progress(
            running.id,
            "checks",
            0,
            checks,
            running.problem,
            gradings.queued(connection, assignment, "check")[1],
        )
    if running.students and not unplayed:
        written = gradings.count_marks(connection, running)
        return Progress(running.id, "feedback", written, running.students, running.problem)
    total = max(running.sittings, unplayed)
    return Progress(running.id, "games", total - unplayed, total, running.problem, error)


def _pending_checks(connection: Connection, assignment: str, now: float) -> int:
    """The class waits for no student who still has time, or whose check this hall has failed to run."""
    extended = select(schema.participants.c.account_id).filter_by(assignment_id=assignment)
    excused = set(connection.scalars(extended.where(schema.participants.c.deadline > now)))
    unchecked = versions.unchecked(connection, assignment)
    checks = versions.checks(connection, [each.id for each in unchecked])
    return sum(
        not each.account_id or not (each.account_id in excused or checks[each.id].held_up)
        for each in unchecked
    )


def freeze(
    connection: Connection, grading: StoredGrading, filler: str, sandbox: bool, now: float
) -> FrozenClass | None:
    """None while a version that may count is being checked. Raises CrosstableError for a broken reference."""
    if _pending_checks(connection, grading.assignment_id, now):
        return None
    assignment = assignments.get(connection, grading.assignment_id)
    references = _references(connection, assignment)
    for each in references:
        if each.status == "failed":
            why = _explanations(connection, [each.id])[each.id]
            raise CrosstableError(
                f"The reference bot {each.reference} failed its check, so nobody is marked: {why}"
            )
    listed = list(candidates(connection, assignment, now))
    house = versions.references(connection, assignment.id)
    return FrozenClass(assignment, sandbox, grading.seed, listed, references, house[filler])


def candidates(connection: Connection, assignment: Assignment, now: float) -> Iterator[Candidate]:
    """Each student who is to have a line in the gradebook, with the version that counts."""
    settings, roster = assignment.settings, participants.expected(connection, assignment)
    active = {each.account_id: each for each in versions.active(connection, assignment.id)}
    last = {each.account_id: each for each in versions.latest(connection, assignment.id)}
    failures = _explanations(connection, [each.id for who, each in last.items() if who not in active])
    unchecked = {each.account_id: each for each in versions.unchecked(connection, assignment.id)}
    checks = versions.checks(connection, [each.id for each in unchecked.values()])
    # An outsider's place would move the marks of the class.
    is_exclusive = settings.rubric_in_force.rank and any(each.in_class for each in roster)
    for each in roster:
        account, extension = each.account.id, each.deadline or 0
        version = active.get(account) or last.get(account)
        unplayed: tuple[Status, str] | None = None
        if extension > now:
            version, until = None, settings.in_words(extension)
            unplayed = "waiting", f"The extension lasts until {until}, and the mark follows then."
        elif account in unchecked:
            version = unchecked[account]
            why = f"Version {version.number} is not checked. {checks[version.id].held_up or ''}"
            unplayed = "needs a decision", f"{one_line(why)} Mend that or reject it, and grade again."
        elif each.in_doubt and account not in active:
            unplayed = "needs a decision", "It is not clear which submission counts."
        elif version and account not in active:
            why = f"No version passed its check. Version {version.number}: {failures[version.id]}"
            unplayed = "failed its check", why
        elif version and is_exclusive and not each.in_class:
            unplayed = "needs a decision", f"{OUTSIDE} It is not played, since it would take a place in rank."
        late = bool(version and version.late and version.handed_in_at > extension)
        yield Candidate(account, identity_of(each.account, each.identity), version, late, unplayed)


def identity_of(account: Account, listed: Identity | None = None) -> Identity:
    """`listed` is what the class list said, which may include an email address and a user name."""
    return replace(
        listed or Identity(""), name=account.real_name or account.name, student_id=account.student_id
    )


def summary(frozen: FrozenClass) -> dict[str, Any]:
    """What is stored with the marks."""
    rubric, rules = frozen.assignment.settings.rubric_in_force, _rules(frozen.assignment, frozen.references)
    return {
        "out_of": rubric.out_of,
        "rubric": [*rubric.in_words()],
        "sandbox": frozen.sandbox,
        "rules": rules,
    }


def rules_now(connection: Connection, assignment: Assignment) -> str:
    return _rules(assignment, _references(connection, assignment))


def _rules(assignment: Assignment, references: Sequence[Version]) -> str:
    """A digest of all that every mark follows from."""
    settings, bots = assignment.settings, [each.content for each in references]
    return digest(
        settings.model_dump(exclude=_IRRELEVANT_TO_MARKS), settings.rubric_in_force.model_dump(), bots
    )


def _references(connection: Connection, assignment: Assignment) -> list[Version]:
    latest = versions.references(connection, assignment.id, working=False)
    return [latest[each.bot] for each in assignment.settings.rubric_in_force.against]


def _explanations(connection: Connection, ids: Sequence[int]) -> dict[int, str]:
    """Why each of these versions failed its check."""
    checks = versions.checks(connection, ids)
    return {version: one_line(each.explanation or "") for version, each in checks.items()}
