"""Queries on versions: what students have handed in, and reference bots."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select, update

from crosstable.assignments.jobs import CHECK, Job
from crosstable.assignments.model import Version
from crosstable.league.model import LeagueEntrant
from crosstable.sandbox.files import Executable, Files
from crosstable.store import accounts, jobs, participants, schema
from crosstable.store.accounts import Account
from crosstable.store.database import in_batches
from crosstable.store.schema import job_players, version_files, versions

_VERSIONS = select(*(versions.c[each.name] for each in fields(Version))).order_by("id")
_IS_CHECK = schema.jobs.c.purpose == "check"


class Check(NamedTuple):
    """The state of a version's check.

    With no `report` yet, `held_up` may say why this machine has failed to run it.
    """

    report: dict[str, Any] | None
    held_up: str | None

    @property
    def explanation(self) -> str | None:
        """Why it failed, in one sentence."""
        problem = self.report and self.report["problem"]
        return problem["explanation"] if problem else None


def find(connection: Connection, *conditions: ColumnElement[bool]) -> list[Version]:
    return [Version(*row) for row in connection.execute(_VERSIONS.where(*conditions))]


def get(connection: Connection, version: int) -> Version | None:
    return next(iter(find(connection, versions.c.id == version)), None)


def active(connection: Connection, assignment: str) -> list[Version]:
    """Each student's active version."""
    ids = select(schema.participants.c.active_version_id).filter_by(assignment_id=assignment)
    return find(connection, versions.c.id.in_(ids))


def references(connection: Connection, assignment: str, *, working: bool = True) -> dict[str, Version]:
    """The latest of each name: by default, the latest that has passed its check."""
    found = find(connection, versions.c.assignment_id == assignment, versions.c.account_id.is_(None))
    return {
        each.reference: each
        for each in found
        if each.reference and (each.status == "accepted" or not working)
    }


def entrants(connection: Connection, ids: Sequence[int]) -> list[LeagueEntrant]:
    """With their files. A student's is named by its id, so that no record has a name to rewrite."""
    files: dict[int, dict[str, bytes]] = {each: {} for each in ids}
    for row in connection.execute(select(version_files).where(version_files.c.version_id.in_(ids))):
        files[row.version_id][row.path] = Executable(row.content) if row.executable else row.content
    found = {
        each.id: LeagueEntrant(
            each.reference or f"version {each.id}", each.main, files[each.id], is_trusted=bool(each.reference)
        )
        for each in find(connection, versions.c.id.in_(ids))
    }
    return [found[each] for each in ids]


def files(connection: Connection, version: int) -> Files:
    return entrants(connection, [version])[0].files


def of_student(connection: Connection, assignment: str, account: int) -> list[Version]:
    return find(connection, versions.c.assignment_id == assignment, versions.c.account_id == account)


def latest(connection: Connection, assignment: str) -> list[Version]:
    """Each student's and each reference bot's, whatever its check found."""
    ids = select(func.max(versions.c.id)).filter_by(assignment_id=assignment)
    return find(connection, versions.c.id.in_(ids.group_by(versions.c.account_id, versions.c.reference)))


def active_among(connection: Connection, ids: Sequence[int]) -> set[int]:
    column = schema.participants.c.active_version_id
    return {
        each
        for some in in_batches(ids)
        for each in connection.scalars(select(column).where(column.in_(some)))
    }


def unchecked(connection: Connection, assignment: str) -> list[Version]:
    """Those still being checked that would count if they passed: no later one has, and none was chosen."""
    column = schema.participants.c
    decided = select(column.decided_up_to).filter_by(assignment_id=assignment)
    decided = decided.where(column.account_id == versions.c.account_id)
    later = versions.alias()
    replaced = select(func.max(later.c.id) - 1).filter_by(assignment_id=assignment)
    replaced = replaced.where(later.c.reference == versions.c.reference)
    return find(
        connection,
        versions.c.assignment_id == assignment,
        versions.c.status == "checking",
        versions.c.id > func.coalesce(decided.scalar_subquery(), replaced.scalar_subquery(), 0),
    )


def author(connection: Connection, version: Version) -> Account | None:
    return next(iter(accounts.find(connection, schema.accounts.c.id == version.account_id)), None)


def players(connection: Connection, ids: Sequence[int]) -> dict[int, Row[Any]]:
    """Each version's `account_id` and `number`, and the `name` that it goes by today."""
    name = func.coalesce(schema.accounts.c.name, versions.c.reference).label("name")
    named = select(*versions.c["id", "account_id", "number"], name).outerjoin(schema.accounts)
    return {row.id: row for row in connection.execute(named.where(versions.c.id.in_(ids)))}


def any_handed_in(connection: Connection, assignment: str) -> bool:
    own = select(versions.c.id).filter_by(assignment_id=assignment).where(versions.c.account_id.is_not(None))
    return connection.scalar(own.limit(1)) is not None


def checks(connection: Connection, ids: Sequence[int]) -> dict[int, Check]:
    found: dict[int, Check] = {}
    for some in in_batches(ids):
        waiting = select(job_players.c.version_id, schema.jobs.c.error).join(schema.jobs)
        waiting = waiting.where(jobs.UNFINISHED, _IS_CHECK, job_players.c.version_id.in_(some))
        errors = {row.version_id: row.error for row in connection.execute(waiting)}
        reports = connection.execute(select(*versions.c["id", "check_report"]).where(versions.c.id.in_(some)))
        found |= {version: Check(report, errors.get(version)) for version, report in reports}
    return found


def failing_game(connection: Connection, version: Version) -> str | None:
    """The record of the game in which its check found a fault."""
    found = jobs.find(connection, *_its_check(version.assignment_id, version.id))
    return next((record for job in found for record in jobs.records(connection, job.id)), None)


def hand_in(
    connection: Connection, assignment: str, account: int, bot: LeagueEntrant, now: float, **facts: Any
) -> int:
    """Stores the version, queues its check, and returns its id. `facts` are its other columns."""
    own = {"assignment_id": assignment, "account_id": account}
    participants.change(connection, assignment, account, in_doubt=False)
    number = 1 + (connection.scalar(select(func.max(versions.c.number)).filter_by(**own)) or 0)
    return _add(connection, bot, now, **own, number=number, **facts)


def add_reference(connection: Connection, assignment: str, bot: LeagueEntrant, now: float) -> int:
    """Returns its id, which is the one that it had if it is unchanged. One with files is checked."""
    known = references(connection, assignment, working=False).get(bot.name)
    if known and known.content == bot.content and known.status != "failed":
        return known.id
    values = {"assignment_id": assignment, "reference": bot.name, "number": known.number + 1 if known else 1}
    return _add(connection, bot, now, **values)


def change(connection: Connection, version: int, **values: Any) -> None:
    connection.execute(update(versions).filter_by(id=version).values(values))


def choose(connection: Connection, version: Version) -> None:
    """Makes it active, now or once it has passed. No check that is under way will undo that."""
    assert version.account_id is not None
    own = (version.assignment_id, version.account_id)
    if version.status == "accepted":
        newest = of_student(connection, *own)[-1].id
        participants.change(connection, *own, active_version_id=version.id, decided_up_to=newest)
    elif version.status == "checking":
        participants.change(connection, *own, decided_up_to=version.id - 1)


def record_check(connection: Connection, version: int, report: dict[str, Any]) -> None:
    """A version that passes becomes the active one, unless a later one has, or one was chosen since."""
    change(connection, version, status="failed" if report["problem"] else "accepted", check_report=report)
    if not report["problem"] and (row := get(connection, version)):
        connection.execute(
            update(schema.participants)
            .filter_by(assignment_id=row.assignment_id, account_id=row.account_id)
            .where(func.coalesce(schema.participants.c.decided_up_to, 0) < version)
            .values(active_version_id=version, decided_up_to=version)
        )


def check_again(connection: Connection, version: Version, now: float) -> None:
    change(connection, version.id, status="checking", check_report=None)
    jobs.remove(connection, *_its_check(version.assignment_id, version.id))
    _queue_check(connection, version.assignment_id, version.id, now)


def reject(connection: Connection, version: Version, report: dict[str, Any]) -> bool:
    """Fails it, and drops its unfinished jobs. If it was active, the student's newest that works takes over.

    False if it has failed already, or is a reference bot that has passed.
    """
    statuses = ["checking", "accepted"] if version.account_id else ["checking"]
    own = update(versions).filter_by(id=version.id).where(versions.c.status.in_(statuses))
    if not connection.execute(own.values(status="failed", check_report=report)).rowcount:
        return False
    its_jobs = select(job_players.c.job_id).filter_by(version_id=version.id)
    jobs.remove(connection, jobs.UNFINISHED, schema.jobs.c.id.in_(its_jobs))
    working = select(func.max(versions.c.id)).filter_by(
        assignment_id=version.assignment_id, account_id=version.account_id, status="accepted"
    )
    was_active = update(schema.participants).filter_by(active_version_id=version.id)
    connection.execute(was_active.values(active_version_id=connection.scalar(working)))
    return True


def _its_check(assignment: str, version: int) -> tuple[ColumnElement[bool], ...]:
    return schema.jobs.c.assignment_id == assignment, schema.jobs.c.key == f"check {version}"


def _queue_check(connection: Connection, assignment: str, version: int, now: float) -> None:
    """It goes behind the checks of students who have fewer waiting, so that nobody can fill the queue."""
    its_author = select(versions.c.account_id).filter_by(id=version).correlate(None).scalar_subquery()
    own = select(func.count()).select_from(versions).filter_by(assignment_id=assignment, status="checking")
    ahead = connection.execute(own.where(versions.c.account_id == its_author, versions.c.id != version))
    job = Job(f"check {version}", "check", CHECK + ahead.scalar_one(), [version])
    jobs.add(connection, assignment, [job], now)


def _add(connection: Connection, bot: LeagueEntrant, now: float, **given: Any) -> int:
    values = {"status": "checking" if bot.files else "accepted", "handed_in_at": now}
    values |= {"main": bot.typed, "content": bot.content, "by_director": False, "late": False, **given}
    version: int = connection.execute(insert(versions).values(values).returning(versions.c.id)).scalar_one()
    rows = [
        {"version_id": version, "path": path, "content": bytes(data), "executable": type(data) is Executable}
        for path, data in bot.files.items()
    ]
    if rows:
        connection.execute(insert(version_files), rows)
        _queue_check(connection, given["assignment_id"], version, now)
    return version
