"""A backup: one zip file that holds crosstable.db and the variations folder."""

import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from crosstable.store.database import StoreError


def back_up(data: Path, variations: Path, archive: Path) -> None:
    """The copy is consistent even while a server is writing."""
    with tempfile.TemporaryDirectory(prefix="crosstable-backup-") as folder:
        copy, draft = Path(folder) / "crosstable.db", Path(folder) / "draft.zip"
        try:
            with closing(sqlite3.connect(data)) as connection:
                connection.execute("VACUUM INTO ?", (str(copy),))
        except sqlite3.Error as error:
            raise StoreError(f"Cannot copy {data}: {error}.") from None
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            packed.write(copy, copy.name)
            for file in filter(Path.is_file, variations.glob("*")):
                packed.write(file, f"variations/{file.name}")
        archive.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(draft, archive)  # Only now, so that a failure has not spoilt an earlier backup.
