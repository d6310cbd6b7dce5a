"""Queries on the queue of assignments' jobs, and on their results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any, NamedTuple, get_args

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, and_, func, insert, or_, select, update

from crosstable.assignments.jobs import Job, Purpose, unpack_record
from crosstable.league.model import Result, Sitting
from crosstable.store.database import in_batches
from crosstable.store.deletion import delete_cascading
from crosstable.store.schema import assignments, job_players, job_records, jobs, nodes

_SITTING, _RESULT = TypeAdapter(Sitting), TypeAdapter(Result)
_MOST_ERRORS = 10
UNFINISHED = jobs.c.finished.is_(False)


class StoredJob(NamedTuple):
    """A job in the queue, with its result once it has finished.

    `node` is set once it is claimed. `error` is why this machine last failed to run it.
    """

    id: int
    assignment: str
    key: str
    purpose: Purpose
    versions: list[int]
    sitting: Sitting | None
    node: str | None
    error: str | None
    result: Result | None
    changed_at: float

    @property
    def games(self) -> int:
        """How many have been played. A round has one for each seat."""
        return len(self.versions) * len(self.result.rounds) if self.result else 0


def of(assignment: str, purpose: Purpose) -> ColumnElement[bool]:
    """The condition for an assignment's jobs of one purpose."""
    return and_(jobs.c.assignment_id == assignment, jobs.c.purpose == purpose)


def add(connection: Connection, assignment: str, new: Sequence[Job], now: float) -> None:
    """Those whose keys are known are passed over."""
    for some in in_batches(new):
        keys = select(jobs.c.key).filter_by(assignment_id=assignment)
        known = set(connection.scalars(keys.where(jobs.c.key.in_([each.key for each in some]))))
        if not (some := list({each.key: each for each in some if each.key not in known}.values())):
            continue
        alike = {"assignment_id": assignment, "retry_at": 0, "finished": False, "changed_at": now}
        rows = [
            {"key": key, "purpose": purpose, "priority": priority, "sitting": sitting and asdict(sitting)}
            | alike
            for key, purpose, priority, _, sitting in some
        ]
        added = connection.execute(insert(jobs).returning(jobs.c.key, jobs.c.id), rows)
        ids = {row.key: row.id for row in added}
        players = [
            {"job_id": ids[each.key], "place": place, "version_id": version}
            for each in some
            for place, version in enumerate(each.versions)
        ]
        connection.execute(insert(job_players), players)


def find(connection: Connection, *conditions: ColumnElement[bool]) -> list[StoredJob]:
    players = defaultdict(list)
    seated = select(*job_players.c["job_id", "version_id"]).join(jobs).order_by("job_id", "place")
    for job, version in connection.execute(seated.where(*conditions)):
        players[job].append(version)
    return [
        StoredJob(
            *(row.id, row.assignment_id, row.key, row.purpose, players[row.id]),
            row.sitting and _SITTING.validate_python(row.sitting),
            *(row.node, row.error),
            row.result and _RESULT.validate_python(row.result),
            row.changed_at,
        )
        for row in connection.execute(select(jobs).where(*conditions).order_by(jobs.c.id))
    ]


def records(connection: Connection, job: int) -> list[str]:
    packed = connection.scalars(select(job_records.c.record).filter_by(job_id=job).order_by("n"))
    return [unpack_record(each) for each in packed]


def remove(connection: Connection, *conditions: ColumnElement[bool]) -> None:
    """The result of one that is under way is dropped when it comes."""
    for some in in_batches(connection.scalars(select(jobs.c.id).where(*conditions)).all()):
        delete_cascading(connection, jobs, jobs.c.id.in_(some))


def claimable(connection: Connection, node: str, checks: int, sittings: int, now: float) -> list[int]:
    """The most urgent, up to so many of each sort."""
    paused = select(assignments.c.id).filter_by(paused=True)
    waiting = (
        select(jobs.c.id)
        .where(_is_free(node), jobs.c.retry_at <= now)
        .where(or_(jobs.c.purpose != "ladder", jobs.c.assignment_id.not_in(paused)))
        .order_by(jobs.c.priority, jobs.c.id)
    )
    sorts = ((jobs.c.purpose == "check", checks), (jobs.c.purpose != "check", sittings))
    return [
        job for sort, most in sorts if most > 0 for job in connection.scalars(waiting.where(sort).limit(most))
    ]


def claim(connection: Connection, ids: Sequence[int], node: str, now: float) -> list[StoredJob]:
    """Those that no other node has claimed meanwhile."""
    taking = update(jobs).where(jobs.c.id.in_(ids), _is_free(node)).values(node=node, changed_at=now)
    return find(connection, jobs.c.id.in_(connection.scalars(taking.returning(jobs.c.id)).all()))


def release_all_but(connection: Connection, node: str, running: Sequence[int]) -> None:
    own = update(jobs).where(UNFINISHED, jobs.c.id.not_in(running)).filter_by(node=node)
    connection.execute(own.values(node=None))


def postpone(connection: Connection, job: int, node: str, error: str, retry_at: float) -> None:
    own = update(jobs).where(UNFINISHED).filter_by(id=job, node=node)
    connection.execute(own.values(node=None, error=error, retry_at=retry_at))


def finish(
    connection: Connection, job: int, node: str, result: Any, packed: Sequence[bytes], now: float
) -> bool:
    """False if the job is no longer this node's, and so nothing is stored."""
    own = update(jobs).where(UNFINISHED).filter_by(id=job, node=node)
    if not connection.execute(own.values(finished=True, result=result, error=None, changed_at=now)).rowcount:
        return False
    if rows := [{"job_id": job, "n": n, "record": each} for n, each in enumerate(packed)]:
        connection.execute(insert(job_records), rows)
    return True


def any_unfinished(connection: Connection) -> bool:
    return connection.scalar(select(jobs.c.id).where(UNFINISHED).limit(1)) is not None


def count_waiting(connection: Connection, assignment: str) -> dict[str, int]:
    """By purpose."""
    waiting = select(jobs.c.purpose, func.count().label("jobs")).where(UNFINISHED).group_by("purpose")
    found = connection.execute(waiting.filter_by(assignment_id=assignment, node=None))
    return dict.fromkeys(get_args(Purpose), 0) | {row.purpose: row.jobs for row in found}


def errors(connection: Connection, assignment: str) -> dict[str, list[int]]:
    """Why the machine has failed to run those that are unfinished, each with the versions that play."""
    failed = select(jobs.c.error, job_players.c.version_id).join(job_players).distinct()
    failed = failed.where(UNFINISHED, jobs.c.error.is_not(None), jobs.c.assignment_id == assignment)
    found = defaultdict(list)
    for error, version in connection.execute(failed.order_by("error", "version_id")):
        found[error].append(version)
    return dict(islice(found.items(), _MOST_ERRORS))


def _is_free(node: str) -> ColumnElement[bool]:
    """Unclaimed, or claimed by a node that has left the hall."""
    is_orphan = and_(jobs.c.node != node, jobs.c.node.not_in(select(nodes.c.id)))
    return and_(UNFINISHED, or_(jobs.c.node.is_(None), is_orphan))
