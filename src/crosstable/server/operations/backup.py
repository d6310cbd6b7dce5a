"""A backup: one zip file that holds crosstable.db and the variations folder."""

import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from crosstable.games.registry import tidy_name
from crosstable.store import variations
from crosstable.store.copying import copy_hall
from crosstable.store.database import StoreError, cause_of, for_reading, without_idle_timeout
from crosstable.store.engines import opened


def back_up(data: Path | str, folder: Path, archive: Path) -> None:
    """`data` is a SQLite file or PostgreSQL's URL. The copy is consistent even while servers are writing."""
    with tempfile.TemporaryDirectory(prefix="crosstable-backup-") as scratch:
        copy, draft = Path(scratch) / "crosstable.db", Path(scratch) / "draft.zip"
        file, published = (data, {}) if isinstance(data, Path) else _as_one_file(data, Path(scratch))
        try:
            with closing(sqlite3.connect(file)) as connection:
                connection.execute("VACUUM INTO ?", (str(copy),))
        except sqlite3.Error as error:
            raise StoreError(f"Cannot copy {file}: {error}.") from None
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            packed.write(copy, copy.name)
            for file in filter(Path.is_file, folder.glob("*")):
                if file.suffix.lower() != ".toml" or tidy_name(file.stem) not in published:
                    packed.write(file, f"variations/{file.name}")
            for name, text in published.items():
                packed.writestr(f"variations/{name}.toml", text)
        archive.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(draft, archive)  # Only now, so that a failure has not spoilt an earlier backup.


def _as_one_file(database: str, folder: Path) -> tuple[Path, dict[str, str]]:
    """With the texts of the variations that were published."""
    with opened(database) as shared, opened(file := folder / "copy.db") as own:
        try:
            with for_reading(shared).begin() as source, own.begin() as target:
                copy_hall(without_idle_timeout(source), target)
                return file, variations.published(source)
        except DBAPIError as error:
            raise StoreError(f"Cannot copy the database: {cause_of(error)}.") from None
