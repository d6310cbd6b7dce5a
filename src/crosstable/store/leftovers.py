"""A write-ahead log that has outlived its database."""

from contextlib import suppress
from pathlib import Path

from crosstable.errors import CrosstableError

# In SQLite's header, the format's version is 2 for a file that keeps such a log, and 1 for a backup.
_FORMAT_OFFSET = 18


def refuse_a_foreign_log(path: Path) -> None:
    """SQLite would apply a crashed server's log to a backup that was unpacked over its data, and ruin it."""
    log = Path(f"{path}-wal")
    with suppress(OSError):
        # Closing the file drops this process's locks on it, so this is done before any are taken.
        if log.stat().st_size and _is_a_backup(path):
            raise CrosstableError(
                f"{log} belongs to the database that {path.name} has replaced; "
                "delete it, or unpack the backup into an empty folder."
            )


def _is_a_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(_FORMAT_OFFSET + 1)[_FORMAT_OFFSET:] == b"\x01"
