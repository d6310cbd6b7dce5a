"""From a class list to accounts, entries and login slips."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from crosstable.class_lists.identity import Identity
from crosstable.class_lists.reading import ClassListRow, LineProblem
from crosstable.errors import RefusedError
from crosstable.protocol.names import likeness, name_key
from crosstable.referee.events import Kind
from crosstable.server.hall import Hall
from crosstable.server.hosting.commands import Enrol
from crosstable.server.people.aliases import made_up_names, name_for, words_of
from crosstable.store import accounts, classes, participants, tournaments
from crosstable.store import hall as hall_store
from crosstable.store.accounts import Account
from crosstable.store.classes import Student
from crosstable.store.database import Database, in_batches
from crosstable.tournaments.events import Entrant

SLIP_SECONDS = 365 * 86_400
SLIP_LABEL = "login slip"


@dataclass(frozen=True)
class Placement:
    """What importing one row comes to. `account` is None for a student who has none yet."""

    row: ClassListRow
    name: str
    account: Account | None

    @property
    def student(self) -> Student:
        """The stored ID stays: a spreadsheet may have dropped zeros from the row's."""
        student_id = (self.account and self.account.student_id) or self.row.student_id
        return Student(self.name, self.row.real_name, student_id)


@dataclass(frozen=True)
class ImportPlan:
    """What importing a class list would do.

    The lines with `problems` are left out. Those with `warnings` are not.
    """

    placements: list[Placement] = field(default_factory=list)
    problems: list[LineProblem] = field(default_factory=list)
    warnings: list[LineProblem] = field(default_factory=list)


@dataclass(frozen=True)
class Slip:
    student: Account
    code: str
    token: str

    @property
    def spaced_code(self) -> str:
        return "-".join(self.code[start : start + 4] for start in range(0, len(self.code), 4))


def plan(connection: Connection, rows: Sequence[ClassListRow], rename: bool) -> ImportPlan:
    """A student is known again by ID, or by name where either side has no ID.

    Only with `rename` does an account take the name of somebody else who is listed under its ID.
    """
    everyone, planned = accounts.find(connection), ImportPlan()
    owners = _owners_of_ids(rows, everyone)
    students, placed = [account for account in everyone if account.real_name], set(owners.values())
    unplaced = _by_name([account for account in students if account not in placed])
    namesakes, lines = _by_name(students), dict[Account, int]()
    taken, aliases = (
        {likeness(account.name) for account in everyone},
        made_up_names(hall_store.secret(connection)),
    )
    for row in rows:
        account = owners.get(row) or _namesake(row, unplaced)
        if account and (objection := _objection(row, account, lines.get(account), rename)):
            planned.problems.append(LineProblem(row.line, objection))
            continue
        name, why_made_up = (account.name, None) if account else name_for(row, taken, aliases)
        taken.add(likeness(name))
        planned.placements.append(Placement(row, name, account))
        if account:
            lines[account] = row.line
        warnings = (_warning(row, account, namesakes[name_key(row.real_name)]), why_made_up)
        planned.warnings.extend(LineProblem(row.line, each) for each in warnings if each)
    return planned


async def import_rows(database: Database, rows: Sequence[ClassListRow], rename: bool) -> ImportPlan:
    """Returns the plan that was followed, so `account` is None where one has now been made.

    It takes several commits. After a failure, importing again adds the students who are missing.
    """
    made: set[str] = set()
    while True:
        planned = await database.read(plan, rows, rename)
        for new in in_batches([each.student for each in planned.placements if not each.account]):
            if not await database.write(classes.add_students, new):
                break  # Someone has taken a name or an ID since the plan was made.
            made.update(each.name for each in new)
        else:
            break
    known = [(each.account, each.student) for each in planned.placements if each.account]
    changes = [(was, now) for was, now in known if (was.name, was.real_name, was.student_id) != now]
    for some in in_batches(changes):
        await database.write(classes.change_students, some)
    placements = [replace(each, account=None) if each.name in made else each for each in planned.placements]
    return replace(planned, placements=placements)


async def enter_class(hall: Hall, tournament: str, students: Sequence[Account], kind: Kind) -> int:
    """Puts them in the tournament's class, and returns how many are newly entered.

    Whoever is in that class already is left alone, since they may have exited.
    """
    database = hall.services.database
    members = {each.id for each in await database.read(classes.students, tournament)}
    entered = {each.identity for each in await database.read(tournaments.entrants, tournament)}
    joining = [each for each in students if each.id not in members]
    entrants = [Entrant(each.identity, each.name, kind) for each in joining if not each.is_kicked]
    await hall.ask_host(tournament, Enrol(entrants, keep=True))
    await database.write(classes.add_to_class, tournament, joining)
    return sum(each.identity not in entered for each in entrants)


async def add_to_assignment(
    database: Database, assignment: str, students: Mapping[Account, Identity | None]
) -> None:
    """Puts them in its class, with all that a class list has said of them."""
    for some in in_batches([*students], 50):
        await database.write(
            participants.add_to_class, assignment, {each.id: students[each] for each in some}
        )


async def issue_slips(database: Database, students: Sequence[Account]) -> list[Slip]:
    """Slips printed earlier keep working: they may be in the students' hands."""

    def issue(connection: Connection, some: Sequence[Account]) -> list[Slip]:
        codes = accounts.issue_to_each(connection, "slip", some, lifetime=SLIP_SECONDS)
        return list(map(Slip, some, codes, accounts.issue_to_each(connection, "bot", some, SLIP_LABEL)))

    in_order = sorted(students, key=lambda each: (each.real_name or each.name).casefold())
    return [slip for some in in_batches(in_order) for slip in await database.write(issue, some)]


def _by_name(students: Sequence[Account]) -> dict[str, list[Account]]:
    named = defaultdict(list)
    for student in students:
        named[name_key(student.real_name or "")].append(student)
    return named


def _owners_of_ids(rows: Sequence[ClassListRow], everyone: Sequence[Account]) -> dict[ClassListRow, Account]:
    """IDs that differ in their leading zeros count as one only if the names agree."""
    by_id = defaultdict(list)
    for account in everyone:
        if account.student_id:
            by_id[account.student_id.casefold().lstrip("0")].append(account)
    owners = {}
    for row in rows:
        listed_id = (row.student_id or "").casefold()
        alike = by_id[listed_id.lstrip("0")] if listed_id else []
        exact = [account for account in alike if (account.student_id or "").casefold() == listed_id]
        if found := [account for account in exact + alike if _same_person(row, account)] or exact:
            owners[row] = found[0]
    # An earlier import may have taken its IDs from another column, which was fuller then.
    for row in rows:
        others = filter(None, (*row.identity.other_ids, row.identity.system_id))
        alike = [account for other in others for account in by_id[other.casefold().lstrip("0")]]
        if found := [account for account in alike if _same_person(row, account)]:
            owners.setdefault(row, found[0])
    return owners


def _same_person(row: ClassListRow, student: Account) -> bool:
    """Names agree whatever their order and accents, and with or without a middle name."""
    stored = student.real_name or ""
    shorter, longer = sorted((set(words_of(row.real_name)), set(words_of(stored))), key=len)
    return (
        name_key(row.real_name) == name_key(stored)
        or shorter == longer
        or (len(shorter) > 1 and shorter < longer)
    )


def _objection(row: ClassListRow, account: Account, earlier_line: int | None, rename: bool) -> str | None:
    if earlier_line:
        return f"{account.real_name} is already on line {earlier_line}."
    if rename or _same_person(row, account):
        return None
    return (
        f"The ID {row.student_id} belongs to {account.real_name}, not {row.real_name}; "
        "correct the ID, or ask to rename if they are one person."
    )


def _warning(row: ClassListRow, account: Account | None, namesakes: Sequence[Account]) -> str | None:
    if account and not _same_person(row, account):
        return f"{account.real_name} is renamed {row.real_name}, and keeps the account and its logins."
    if namesakes and not account:
        other = f" with the ID {namesakes[0].student_id}" if namesakes[0].student_id else ""
        return f"There is already a student called {row.real_name}{other}; this makes a second account."
    return None


def _namesake(row: ClassListRow, by_name: dict[str, list[Account]]) -> Account | None:
    namesakes = by_name.get(name_key(row.real_name), [])
    candidates = [account for account in namesakes if not (account.student_id and row.student_id)]
    if len(candidates) > 1:
        message = (
            f"Line {row.line}: several students are called {row.real_name}; add a column of student IDs."
        )
        raise RefusedError("ambiguous_student", message)
    return namesakes.pop(namesakes.index(candidates[0])) if candidates else None
