"""Queries on ladders: who is on one, their ratings, and the sittings that are kept."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import (
    Connection,
    Row,
    bindparam,
    delete,
    exists,
    insert,
    select,
    update,
)

from crosstable.assignments.jobs import LADDER, PLACEMENT
from crosstable.assignments.ladder import Field, Ladder, Rated
from crosstable.assignments.model import Assignment
from crosstable.store import jobs as stored_jobs
from crosstable.store import versions as stored_versions
from crosstable.store.database import in_batches
from crosstable.store.jobs import UNFINISHED, StoredJob
from crosstable.store.schema import (
    accounts,
    assignments,
    job_players,
    job_records,
    jobs,
    participants,
    ratings,
    versions,
)

_HAS_RECORDS = exists().where(job_records.c.job_id == jobs.c.id)
_FIGURES = ratings.c["rating", "low", "high", "games"]


def references(connection: Connection, assignment: Assignment) -> dict[str, int]:
    """The version of each that is in force."""
    working = stored_versions.references(connection, assignment.id)
    return {name: working[name].id for name in assignment.settings.references if name in working}


def field(connection: Connection, assignment: Assignment) -> Field:
    active = select(*participants.c["active_version_id", "account_id"]).filter_by(assignment_id=assignment.id)
    rows = connection.execute(active.where(participants.c.active_version_id.is_not(None))).all()
    return Field({row[0]: row[1] for row in sorted(rows)}, [*references(connection, assignment).values()])


def load(connection: Connection, assignment: str) -> tuple[Ladder, list[StoredJob], set[int]]:
    """The ladder without its results, its jobs, and the ids of those that have records."""
    own = versions.c.assignment_id == assignment
    rows = connection.execute(select(ratings, versions.c.account_id).join(versions).where(own)).all()
    ladder = Ladder(
        {row.version_id: Rated(row.rating, row.low, row.high, row.games, row.history) for row in rows},
        {row.version_id: row.forgotten_games for row in rows},
    )
    owners = select(*versions.c["id", "account_id"]).where(own, versions.c.account_id.is_not(None))
    ladder.owners.update({row.id: row.account_id for row in connection.execute(owners)})
    recorded = connection.scalars(select(jobs.c.id).where(stored_jobs.of(assignment, "ladder"), _HAS_RECORDS))
    return ladder, stored_jobs.find(connection, stored_jobs.of(assignment, "ladder")), set(recorded)


def progress(
    connection: Connection, assignment: str, keys: Sequence[str]
) -> tuple[dict[str, str | None], list[StoredJob]]:
    """Of these jobs, the unfinished ones' errors by their keys, and those that have finished."""
    queue = select(*jobs.c["assignment_id", "key", "error"]).where(
        UNFINISHED, jobs.c.priority.in_([PLACEMENT, LADDER])
    )
    waiting = {row.key: row.error for row in connection.execute(queue) if row.assignment_id == assignment}
    gone = [each for each in keys if each not in waiting]
    finished = [
        job
        for some in in_batches(gone)
        for job in stored_jobs.find(connection, jobs.c.assignment_id == assignment, jobs.c.key.in_(some))
    ]
    return waiting, finished


def is_playing(connection: Connection, assignment: str) -> bool:
    """From before a sitting is queued until the last result has been counted."""
    return bool(connection.scalar(select(assignments.c.ladder_playing).filter_by(id=assignment)))


def set_playing(connection: Connection, assignment: str, playing: bool) -> None:
    connection.execute(update(assignments).filter_by(id=assignment).values(ladder_playing=playing))


def cancel(connection: Connection, assignment: str, keys: Sequence[str], *, under_way: bool) -> None:
    """Those that have finished stay, and so do those `under_way` unless that is set."""
    unclaimed = [] if under_way else [jobs.c.node.is_(None)]
    stored_jobs.remove(
        connection, stored_jobs.of(assignment, "ladder"), jobs.c.key.in_(keys), UNFINISHED, *unclaimed
    )


def save(connection: Connection, changed: Sequence[tuple[int, Rated]]) -> None:
    """A version that has been erased meanwhile is passed over."""
    rows: Mapping[int, dict[str, Any]] = {version: vars(rated) for version, rated in changed}
    found = select(versions.c.id, ratings.c.version_id).outerjoin(ratings).where(versions.c.id.in_(rows))
    is_known = {version: bool(known) for version, known in connection.execute(found)}
    if new := [rows[each] | {"version_id": each} for each, known in is_known.items() if not known]:
        connection.execute(insert(ratings).values(forgotten_games=0), new)
    if old := [rows[each] | {"version": each} for each, known in is_known.items() if known]:
        connection.execute(update(ratings).filter_by(version_id=bindparam("version")), old)


def forget(connection: Connection, ids: Sequence[int]) -> None:
    """Their games still count in each version's total."""
    games: Counter[int] = Counter()
    for job in stored_jobs.find(connection, jobs.c.id.in_(ids)):
        games.update(dict.fromkeys(job.versions, job.games))
    more = update(ratings).values(forgotten_games=ratings.c.forgotten_games + bindparam("more"))
    if rows := [{"version": version, "more": count} for version, count in games.items()]:
        connection.execute(more.filter_by(version_id=bindparam("version")), rows)
    stored_jobs.remove(connection, jobs.c.id.in_(ids))


def forget_records(connection: Connection, ids: Sequence[int]) -> None:
    connection.execute(delete(job_records).where(job_records.c.job_id.in_(ids)))


def standings(connection: Connection, assignment: str) -> list[dict[str, Any]]:
    """Each student whose active version has a rating, best first."""
    rated = (
        select(accounts.c.name, ratings.c.version_id, *_FIGURES)
        .select_from(participants.join(accounts))
        .join(ratings, ratings.c.version_id == participants.c.active_version_id)
        .where(participants.c.assignment_id == assignment)
        .order_by(ratings.c.rating.desc(), accounts.c.name)
    )
    return [{"name": row.name, **_figures(row)} for row in connection.execute(rated)]


def unrated(connection: Connection, assignment: str) -> list[str]:
    """The students whose active version has yet to finish a game."""
    active = participants.c.active_version_id
    waiting = select(accounts.c.name).join(participants).filter_by(assignment_id=assignment)
    waiting = waiting.where(active.is_not(None), ~exists().where(ratings.c.version_id == active))
    return sorted(connection.scalars(waiting))


def reference_standings(connection: Connection, assignment: Assignment) -> list[dict[str, Any]]:
    """The reference bots that have a rating, as in the standings."""
    names = {version: name for name, version in references(connection, assignment).items()}
    rated = select(ratings.c.version_id, *_FIGURES).where(ratings.c.version_id.in_(names))
    rows = connection.execute(rated.order_by(ratings.c.rating.desc()))
    return [{"name": names[row.version_id], **_figures(row)} for row in rows]


def _figures(row: Row[Any]) -> dict[str, int]:
    rounded = {name: round(getattr(row, name)) for name in ("rating", "low", "high", "games")}
    return rounded | {"version": row.version_id}


def rated_versions(connection: Connection, assignment: str, account: int) -> list[dict[str, Any]]:
    """A student's, oldest first, each with its history."""
    own = (
        select(ratings, versions.c.number)
        .join(versions)
        .filter_by(assignment_id=assignment, account_id=account)
    )
    return [
        {
            **_figures(row),
            "number": row.number,
            "history": [
                dict(zip(("time", "rating", "low", "high"), each, strict=True)) for each in row.history
            ],
        }
        for row in connection.execute(own.order_by(versions.c.number))
    ]


def sittings_of(connection: Connection, ids: Sequence[int], *, recorded: bool = False) -> list[StoredJob]:
    """The finished ones in which any of these versions played, oldest first."""
    played = jobs.c.id.in_(
        select(job_players.c.job_id).where(job_players.c.version_id.in_(ids)).correlate(None)
    )
    found = stored_jobs.find(connection, played, jobs.c.purpose == "ladder", *[_HAS_RECORDS] * recorded)
    return [each for each in found if each.result]


def latest_recorded(connection: Connection, assignment: str, count: int) -> list[int]:
    """The ids of jobs, the last planned first. The `+ ""` keeps SQLite from reading all of them by key."""
    latest = select(jobs.c.id).where(jobs.c.assignment_id + "" == assignment, jobs.c.purpose == "ladder")
    return [*connection.scalars(latest.where(_HAS_RECORDS).order_by(jobs.c.id.desc()).limit(count))]


def recorded(connection: Connection, assignment: str, job: int) -> tuple[StoredJob, list[str]] | None:
    found = stored_jobs.find(connection, jobs.c.id == job, stored_jobs.of(assignment, "ladder"), _HAS_RECORDS)
    return (found[0], stored_jobs.records(connection, job)) if found else None


def recent_faults(connection: Connection, assignment: str) -> dict[str, list[str]]:
    """By nickname, how each active version has failed in the sittings that still have their records."""
    faults = jobs.c.result["faults"]
    played = (
        select(accounts.c.name, job_players.c.place, faults)
        .select_from(participants.join(accounts))
        .join(job_players, job_players.c.version_id == participants.c.active_version_id)
        .join(jobs, jobs.c.id == job_players.c.job_id)
        .where(participants.c.assignment_id == assignment, jobs.c.purpose == "ladder", _HAS_RECORDS)
        .where(jobs.c.result["faults", 0, "player"].as_integer().is_not(None))
        .order_by(jobs.c.id)
    )
    latest: dict[str, dict[str, str]] = {}
    for name, place, found in connection.execute(played):
        for each in found:
            if each["player"] == place:
                latest.setdefault(name, {})[each["reason"]] = each["detail"] or each["reason"]
    return {name: [*details.values()] for name, details in latest.items()}
