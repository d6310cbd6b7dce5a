"""From a class list to accounts, entries and login slips."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, product

from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.protocol.names import name_key
from crosstable.server.accounts import own_name
from crosstable.store import classes, users
from crosstable.store.users import User
from crosstable.tournaments.lots import shuffled
from crosstable.tournaments.roster import RosterRow

SLIP_SECONDS = 365 * 86_400
SLIP_LABEL = "login slip"

_COLOURS = (
    "Amber Azure Bronze Cobalt Copper Coral Crimson Golden Hazel Indigo Jade Lilac Olive Ruby Silver Teal"
)
_ANIMALS = (
    "Badger Bison Crane Dolphin Falcon Finch Fox Gecko Heron Ibis Jaguar Kestrel Koala Lynx Marten Orca "
    "Otter Owl Panda Puffin Raven Robin Seal Swift Tiger Wolf Wren Zebra"
)


@dataclass(frozen=True)
class Placement:
    """What importing one row comes to. `account` is None for a student who has none yet."""

    row: RosterRow
    name: str
    account: User | None


@dataclass(frozen=True)
class Slip:
    student: User
    code: str
    token: str

    @property
    def spaced_code(self) -> str:
        return "-".join(self.code[start : start + 4] for start in range(0, len(self.code), 4))


def plan(connection: Connection, rows: Sequence[RosterRow]) -> list[Placement]:
    """A student is known again by ID, or by name where either side has no ID."""
    everyone = users.find(connection)
    by_id = {user.student_id.casefold(): user for user in everyone if user.student_id}
    placed = {by_id[key].id for row in rows if (key := (row.student_id or "").casefold()) in by_id}
    by_name: dict[str, list[User]] = {}
    for user in everyone:
        if user.real_name and user.id not in placed:
            by_name.setdefault(name_key(user.real_name), []).append(user)
    taken = {name_key(user.name) for user in everyone}
    aliases, placements = _aliases(len(everyone)), []
    for row in rows:
        account = by_id.get((row.student_id or "").casefold()) or _namesake(row, by_name)
        name = account.name if account else _wished_name(row)
        while not name or (not account and name_key(name) in taken):
            name = next(aliases)
        taken.add(name_key(name))
        placements.append(Placement(row, name, account))
    return placements


def carry_out(connection: Connection, rows: Sequence[RosterRow], tournament: str | None) -> list[Placement]:
    """Returns the plan that was followed, so `account` is None where one has now been made."""
    placements = plan(connection, rows)
    for each in placements:
        account = each.account or users.add(connection, each.name, "player")
        student_id = each.row.student_id or account.student_id
        users.change(connection, account, real_name=each.row.real_name, student_id=student_id)
    if tournament:
        classes.add_to_class(
            connection, tournament, [users.get(connection, each.name) for each in placements]
        )
    return placements


def issue_slips(connection: Connection, students: Sequence[User]) -> list[Slip]:
    """Slips printed earlier keep working: they may be in the students' hands."""
    return [
        Slip(
            student,
            users.issue(connection, "slip", student, lifetime=SLIP_SECONDS),
            users.issue(connection, "bot", student, SLIP_LABEL),
        )
        for student in sorted(students, key=lambda each: (each.real_name or each.name).casefold())
    ]


def _namesake(row: RosterRow, by_name: dict[str, list[User]]) -> User | None:
    namesakes = by_name.get(name_key(row.real_name), [])
    candidates = [user for user in namesakes if not (user.student_id and row.student_id)]
    if len(candidates) > 1:
        message = (
            f"Line {row.line}: several students are called {row.real_name}; add a column of student IDs."
        )
        raise RefusedError("ambiguous_student", message)
    return namesakes.pop(namesakes.index(candidates[0])) if candidates else None


def _wished_name(row: RosterRow) -> str | None:
    """Everyone sees a user name, so it may give away neither the real name nor the ID."""
    with suppress(RefusedError):
        name = own_name(row.user_name or "")
        if name_key(name) not in (name_key(row.real_name), name_key(row.student_id or "")):
            return name
    return None


def _aliases(seed: int) -> Iterator[str]:
    names = shuffled([" ".join(words) for words in product(_COLOURS.split(), _ANIMALS.split())], seed)
    for number in count(1):
        yield from (name if number == 1 else f"{name} {number}" for name in names)
