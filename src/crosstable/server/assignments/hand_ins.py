"""Who may hand in and choose a version, and when. Each function is a query, so that it decides atomically."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Any

from sqlalchemy import Connection

from crosstable.assignments.hand_ins import HandIn
from crosstable.assignments.model import Assignment, Version
from crosstable.errors import RefusedError
from crosstable.league.model import LeagueEntrant
from crosstable.server.limits.throttles import TooOftenError
from crosstable.store import accounts, assignments, participants, versions
from crosstable.store.accounts import Account
from crosstable.text import counted

# Until then, the same files again are a double click or a retry. Later a version that failed is tried anew.
RETRY_SECONDS = 60


def closes_at(connection: Connection, assignment: Assignment, student: Account) -> float | None:
    return assignment.closes_at(participants.get(connection, assignment.id, student).deadline)


def require_in_time(connection: Connection, assignment: Assignment, student: Account, now: float) -> None:
    if (deadline := closes_at(connection, assignment, student)) is not None and now >= deadline:
        when = assignment.settings.in_words(deadline)
        message = f"The deadline of {assignment.name} was {when}; only the director can extend it."
        raise RefusedError("past_deadline", message)


def left_today(assignment: Assignment, own: Sequence[Version], now: float) -> int:
    """A day ends at midnight in the assignment's time zone."""
    settings, today = assignment.settings, assignment.settings.local_time(now).date()
    made = sum(
        not each.by_director and settings.local_time(each.handed_in_at).date() == today for each in own
    )
    return max(0, settings.hand_ins_a_day - made)


def has_files_of(connection: Connection, version: Version, bot: LeagueEntrant) -> bool:
    """`content` alone passes over the main file's name and the run bits, which a student may be mending."""

    def kinds(files: Any) -> dict[str, type]:
        return {path: type(content) for path, content in files.items()}

    is_alike = (version.content, version.main) == (bot.content, bot.typed)
    return is_alike and kinds(versions.files(connection, version.id)) == kinds(bot.files)


def admit(
    connection: Connection,
    assignment: str,
    student: Account,
    bot: LeagueEntrant,
    now: float,
    by_director: bool,
) -> Version | None:
    """Returns the version that this only repeats, if any. Raises RefusedError, and changes nothing."""
    found, own = (
        assignments.get(connection, assignment),
        versions.of_student(connection, assignment, student.id),
    )
    if own and has_files_of(connection, last := own[-1], bot):
        if now - last.handed_in_at < RETRY_SECONDS:
            return last
        if last.status != "failed":
            if not by_director:
                require_in_time(connection, found, student, now)
            return last
    if by_director:
        return None
    require_in_time(connection, found, student, now)
    if not left_today(found, own, now):
        settings, local = found.settings, found.settings.local_time(now)
        midnight = datetime.combine(local.date() + timedelta(days=1), time(), local.tzinfo).timestamp()
        cause = f"You have used today's {counted(settings.hand_ins_a_day, 'hand-in')}"
        raise TooOftenError(f"{cause}, and the day ends at {settings.in_words(midnight)}", midnight - now)
    return None


def store(
    connection: Connection, assignment: str, student: Account, new: HandIn, now: float, by_director: bool
) -> tuple[int, bool]:
    """The version's id, and whether it is new. Sending the latest again chooses it. Raises RefusedError."""
    if not accounts.lock(connection, student.id):
        raise RefusedError("not_found", "That account has been erased.")
    if not (same := admit(connection, assignment, student, new.bot, now, by_director)):
        facts = {"by_director": by_director, "late": new.late, "note": new.note}
        return versions.hand_in(connection, assignment, student.id, new.bot, now, **facts), True
    deadline = closes_at(connection, assignments.get(connection, assignment), student)
    if by_director or deadline is None or now < deadline:
        versions.choose(connection, same)
    if by_director:
        versions.change(connection, same.id, late=same.late and new.late)
    return same.id, False


def describe(connection: Connection, listed: Sequence[Version]) -> list[dict[str, Any]]:
    """For their author and directors only."""
    checks, described = versions.checks(connection, [each.id for each in listed]), []
    active = versions.active_among(connection, [each.id for each in listed])
    for each in listed:
        check = checks[each.id]
        described.append(
            {"id": each.id, "number": each.number, "status": each.status, "active": each.id in active}
            | {"main": each.main, "handed_in_at": each.handed_in_at, "by_director": each.by_director}
            | {"late": each.late, "note": each.note, "explanation": check.explanation}
            | {"check": (check.report or {}).get("text"), "held_up": check.held_up}
        )
    return described


def describe_one(connection: Connection, version: int) -> dict[str, Any]:
    if not (found := versions.get(connection, version)):
        raise RefusedError("not_found", "That version has been deleted.")
    return describe(connection, [found])[0]


def history(connection: Connection, assignment: Assignment, student: Account, now: float) -> dict[str, Any]:
    """A student's versions, the newest first, and whether they may hand in another."""
    own = versions.of_student(connection, assignment.id, student.id)
    deadline = closes_at(connection, assignment, student)
    return {
        "name": student.name,
        "closes_at": deadline,
        "open": deadline is None or now < deadline,
        "left_today": left_today(assignment, own, now),
        "versions": describe(connection, own[::-1]),
    }
