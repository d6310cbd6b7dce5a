"""Queries on the files that students write in the workshop.

A change names the revision that it was made from, or 0 for none, and is refused if the file has moved on.
"""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, func, insert, select

from crosstable.errors import RefusedError
from crosstable.store import accounts
from crosstable.store.schema import workshop_files

MAX_FILES = 100
MAX_FILE_BYTES = 128 * 2**10
MAX_TOTAL_BYTES = 2 * 2**20

_COLUMN = workshop_files.c


class FileKey(NamedTuple):
    account_id: int
    game: str
    name: str


def files_of(connection: Connection, account: int) -> list[dict[str, Any]]:
    query = select(*_COLUMN["game", "name", "text", "revision"]).filter_by(account_id=account)
    return [dict(row) for row in connection.execute(query.order_by("game", "name")).mappings()]


def save(connection: Connection, key: FileKey, text: str, revision: int, now: float) -> int:
    """Returns the new revision. Saving the text that is there changes nothing, so a save can be repeated."""
    if (size := len(text.encode())) > MAX_FILE_BYTES:
        raise RefusedError("too_large", f"A file can have at most {MAX_FILE_BYTES // 2**10} KiB.")
    stored = _locked(connection, key)
    if stored and stored.text == text:
        return int(stored.revision)
    _require_revision(stored, revision)
    usage = select(func.count(), func.coalesce(func.sum(_COLUMN.size), 0))
    count, total = connection.execute(usage.where(_COLUMN.account_id == key.account_id)).one()
    if (
        count + (stored is None) > MAX_FILES
        or total + size - (stored.size if stored else 0) > MAX_TOTAL_BYTES
    ):
        limit = f"{MAX_FILES} files, with {MAX_TOTAL_BYTES // 2**20} MiB in all"
        raise RefusedError("too_many", f"An account keeps at most {limit}; delete some.")
    # From the clock, so that a number does not come again after a deletion, or after a backup is restored.
    revision = max(stored.revision + 1 if stored else 1, int(now * 1000))
    connection.execute(delete(workshop_files).filter_by(**key._asdict()))
    connection.execute(
        insert(workshop_files).values(**key._asdict(), revision=revision, size=size, text=text)
    )
    return revision


def remove(connection: Connection, key: FileKey, revision: int) -> None:
    _require_revision(_locked(connection, key), revision)
    connection.execute(delete(workshop_files).filter_by(**key._asdict()))


def _locked(connection: Connection, key: FileKey) -> Row[Any] | None:
    """The account's row is the lock, against its erasure and against a save through another server."""
    if not accounts.lock(connection, key.account_id):
        raise RefusedError("not_logged_in", "This account has been erased.")
    return connection.execute(select(workshop_files).filter_by(**key._asdict())).first()


def _require_revision(stored: Row[Any] | None, revision: int) -> None:
    if stored and stored.revision != revision:
        raise RefusedError("conflict", f"{stored.name} has been changed elsewhere.")
