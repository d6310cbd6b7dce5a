"""Whom a director means by a name in the hall, a real name or a student ID."""

from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.protocol.names import likeness, name_key
from crosstable.server.people.aliases import words_of
from crosstable.store import accounts, classes
from crosstable.store.accounts import Account
from crosstable.text import counted, listed


def identify(connection: Connection, typed: str, exact: bool = False) -> Account:
    """With `exact`, `typed` is only a name in the hall. Raises RefusedError unless one account fits."""
    if (account := accounts.named(connection, typed)) and not account.is_erased:
        if not exact:
            require_no_classmate(connection, typed, account)
        return account
    students = [] if exact else classes.students(connection)
    found = [each for each in students if name_key(typed) in map(name_key, each.private_names)]
    if len(found) > 1:
        names = listed(each.name for each in found)
        message = f"{typed} could mean {len(found)} students, who play as {names}; give one of those names."
        raise RefusedError("ambiguous_student", message)
    if not found:
        raise RefusedError("not_found", f"Nobody is registered as {typed}.")
    return found[0]


def require_no_classmate(connection: Connection, name: str, holder: Account | None) -> None:
    """Anyone may take a classmate's real name or ID as their name. `holder` is None for a guest."""
    students = (each for each in classes.students(connection) if each != holder)
    wanted, words = spellings(name), set(words_of(name))

    def could_be(student: Account) -> bool:
        lacks_a_middle_name = len(words) > 1 and words < set(words_of(student.real_name or ""))
        return lacks_a_middle_name or any(wanted & spellings(own) for own in student.private_names)

    if found := list(filter(could_be, students)):
        message = (
            f"{name} could mean the {'account' if holder else 'guest'} of that name, or "
            f"{counted(len(found), 'student')} with that real name or ID, playing as "
            f"{listed(each.name for each in found)}. For a student, give the name that they play under; "
            "for the other, add --exact."
        )
        raise RefusedError("ambiguous_student", message)


def spellings(name: str) -> set[str]:
    """Two names share one if they look alike, or differ only in accents, word order or leading zeros."""
    return {likeness(name), " ".join(sorted(words_of(name)))} - {""}
