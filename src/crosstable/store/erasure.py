"""Queries that empty accounts and delete tournaments."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, select, update

from crosstable.protocol.names import likeness
from crosstable.store import accounts, assignments, gradings, jobs, schema
from crosstable.store.accounts import NOT_ERASED, Account
from crosstable.store.deletion import delete_cascading
from crosstable.store.schema import (
    audit_log,
    class_lists,
    credentials,
    guest_kicks,
    matches,
    seats,
    throttles,
)

PLACEHOLDER = "Erased player"

_VERSIONS_AT_ONCE = 5
_COLUMN = schema.accounts.c
_EMPTY = dict.fromkeys(("password_hash", "real_name", "student_id", "kicked_until", "kick_reason"))


def empty_accounts(connection: Connection, players: Sequence[Account]) -> list[str]:
    """Returns their placeholders. Whoever has meanwhile been erased or made a director is passed over."""
    wanted = select(_COLUMN.id).where(_COLUMN.id.in_([each.id for each in players]), _COLUMN.role == "player")
    still_players = set(connection.scalars(wanted.with_for_update()))
    ids = [each.id for each in players if each.id in still_players]
    rows = [
        {"account": each, "name": name, "likeness": likeness(name)}
        for each, name in zip(ids, _free_placeholders(connection), strict=False)
    ]
    if rows:
        emptying = update(schema.accounts).values(role="erasing", created_at=0, **_EMPTY)
        connection.execute(emptying.where(_COLUMN.id == bindparam("account")), rows)
    for table in (credentials, class_lists, schema.workshop_files):
        connection.execute(delete(table).where(table.c.account_id.in_(ids)))
    _withdraw_from_assignments(connection, ids)
    return [str(row["name"]) for row in rows]


def _withdraw_from_assignments(connection: Connection, ids: Sequence[int]) -> None:
    """A grading that is under way begins again without them, and keeps its other games."""
    participants = schema.participants
    theirs = select(participants.c.assignment_id).where(participants.c.account_id.in_(ids))
    grading = assignments.find(
        connection, schema.assignments.c.id.in_(theirs), schema.assignments.c.status == "grading"
    )
    for table in (participants, schema.marks):
        connection.execute(delete(table).where(table.c.account_id.in_(ids)))
    for each in grading:
        gradings.begin(connection, each)


def empty_some_versions(connection: Connection) -> bool:
    """Of accounts that are being erased: files, checks and games. False if none was left.

    Their rows stay, since a running ladder may still write ratings for them.
    """
    versions, erasing = schema.versions, select(_COLUMN.id).filter_by(role="erasing")
    full = select(versions.c.id).where(versions.c.account_id.in_(erasing), versions.c.main != "")
    ids = connection.scalars(full.limit(_VERSIONS_AT_ONCE)).all()
    played = select(schema.job_players.c.job_id).where(schema.job_players.c.version_id.in_(ids))
    jobs.remove(connection, schema.jobs.c.id.in_(played))
    connection.execute(delete(schema.version_files).where(schema.version_files.c.version_id.in_(ids)))
    empty = {"main": "", "content": "", "status": "failed", "check_report": None, "note": None}
    connection.execute(update(versions).where(versions.c.id.in_(ids)).values(**empty, handed_in_at=0))
    return bool(ids)


def count_versions(connection: Connection, players: Sequence[Account]) -> int:
    theirs = schema.versions.c.account_id.in_([each.id for each in players])
    return connection.execute(select(func.count()).where(theirs)).scalar_one()


def seated_names(connection: Connection) -> list[tuple[str, str]]:
    """Each identity with each name that it has played under."""
    query = select(seats.c.identity, seats.c.name).where(seats.c.house_bot.is_(None))
    return [(row.identity, row.name) for row in connection.execute(query.distinct())]


def redact_audit_log(connection: Connection, lines: Sequence[dict[str, Any]]) -> None:
    rows = [
        {"line": each["id"]} | {key: each[key] for key in ("director", "subject", "details")}
        for each in lines
    ]
    connection.execute(update(audit_log).where(audit_log.c.id == bindparam("line")), rows)


def redact_kicks(connection: Connection, likenesses: Collection[str], redacted: Callable[[str], str]) -> None:
    """Deletes guests' kicks under those names, and redacts the reasons that all others were given."""
    for column in (_COLUMN.kick_reason, guest_kicks.c.reason):
        for reason in connection.scalars(select(column).where(column != "").distinct()).all():
            if (shown := redacted(reason)) != reason:
                connection.execute(update(column.table).where(column == reason).values({column: shown}))
    for name in set(connection.scalars(select(guest_kicks.c.likeness))).intersection(likenesses):
        connection.execute(delete(guest_kicks).filter_by(likeness=name))


def half_erased(connection: Connection) -> list[Account]:
    return accounts.find(connection, _COLUMN.role == "erasing")


def forget_throttles(connection: Connection, identities: Collection[str]) -> None:
    """Their keys can hold the addresses from which an account's password was tried."""
    for key in connection.scalars(select(throttles.c.key)).all():
        if any(part in identities for part in key.split("/")):
            connection.execute(delete(throttles).filter_by(key=key))


def mark_erased(connection: Connection, erased: Sequence[Account]) -> None:
    ids = [each.id for each in erased]
    connection.execute(update(schema.accounts).where(_COLUMN.id.in_(ids)).values(role="erased"))


def matches_of(connection: Connection, tournament: str) -> list[str]:
    return list(connection.scalars(select(matches.c.id).filter_by(tournament_id=tournament)))


def delete_matches(connection: Connection, ids: Sequence[str]) -> None:
    delete_cascading(connection, matches, matches.c.id.in_(ids))


def delete_tournament(connection: Connection, tournament: str) -> None:
    """Delete its matches first, a few at a time, or this commit is long."""
    delete_cascading(connection, schema.tournaments, schema.tournaments.c.id == tournament)


def _free_placeholders(connection: Connection) -> Iterator[str]:
    alike = _COLUMN.likeness.startswith(likeness(PLACEHOLDER))
    taken = set(connection.scalars(select(_COLUMN.likeness).where(alike)))
    numbers = count(1 + connection.execute(select(func.count()).where(~NOT_ERASED)).scalar_one())
    return (name for number in numbers if likeness(name := f"{PLACEHOLDER} {number}") not in taken)
