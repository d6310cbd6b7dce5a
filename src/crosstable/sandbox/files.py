"""A bot's files as plain data, and the folders that they are copied into."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from crosstable.errors import CrosstableError

MOST_MEGABYTES_TO_COPY = 256

# Contents by relative path, written with forward slashes.
Files = Mapping[str, bytes]


class Executable(bytes):
    """The content of a file that has its run bit."""


def read_file(path: Path) -> bytes:
    content = path.read_bytes()
    return Executable(content) if path.stat().st_mode & stat.S_IXUSR else content


def read_folder(folder: Path) -> Files:
    """Its ordinary files. Links are left out, and so is what is hidden. Raises CrosstableError."""
    files, size, unread = {}, 0, [(str(folder), "")]
    try:
        while unread:
            parent, prefix = unread.pop()
            for entry in [each for each in os.scandir(parent) if not each.name.startswith(".")]:
                if entry.is_dir(follow_symlinks=False):
                    unread.append((entry.path, f"{prefix}{entry.name}/"))
                elif entry.is_file(follow_symlinks=False):
                    if (size := size + entry.stat().st_size) > MOST_MEGABYTES_TO_COPY * 2**20:
                        raise CrosstableError(f"The bot's files come to over {MOST_MEGABYTES_TO_COPY} MB.")
                    files[prefix + entry.name] = read_file(Path(entry))
    except OSError as error:
        raise CrosstableError(f"Cannot read {error.filename}: {error.strerror}.") from None
    return files


def unpack(files: Files, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        path = folder / name
        if "/" in name:
            path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if isinstance(content, Executable):
            path.chmod(0o755)


def remove_tree(top: Path) -> None:
    """As much as can be removed, at any depth and whatever the permissions. It follows no link."""
    with suppress(OSError):
        if top.is_symlink() or not top.is_dir():
            top.unlink()
            return
        top.chmod(0o700)
        # Folders are moved to the top before they are emptied, so that no path grows too long.
        spare_names = (path for n in count() if not os.path.lexists(path := top / str(n)))
        folders = [top]
        while folders:
            folder = folders.pop()
            for entry in list(os.scandir(folder)):
                with suppress(OSError):
                    path = Path(entry)
                    if not _is_real_folder(entry):
                        path.unlink()
                        continue
                    path.chmod(0o700)
                    folders.append(path if folder is top else path.rename(next(spare_names)))
            if folder is not top:
                with suppress(OSError):
                    folder.rmdir()
        top.rmdir()


def _is_real_folder(entry: "os.DirEntry[str]") -> bool:
    """Windows' junctions are links too."""
    status = entry.stat(follow_symlinks=False)
    return stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0)


@contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    """Unlike the standard library's, it is removed whatever a bot has made in it."""
    from tempfile import mkdtemp

    folder = Path(mkdtemp(dir=parent)).resolve()
    try:
        yield folder
    finally:
        remove_tree(folder)
