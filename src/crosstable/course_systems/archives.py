"""Listing and reading students' folders and zip files, within limits.

Listing never fails for one member: what is wrong with it stops only whoever reads it.
"""

import re
import stat
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from crosstable.errors import CrosstableError
from crosstable.players import bot_files
from crosstable.players.bot_files import MAX_FILES
from crosstable.players.languages.recognition import is_source
from crosstable.sandbox.files import Executable, Files

MAX_DEPTH = 24
MAX_NESTED_ZIPS = 3
# Counted before a student's zip file is opened, so with any virtual environment that it holds.
MAX_ZIP_ENTRIES = 100_000
_MAX_NAME = 500
_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED, _UTF_8 = 0x1, 0x800


class Member(NamedTuple):
    """A file that is listed but not yet read.

    `read` raises CrosstableError if it is damaged; one with a `problem` must not be read.
    """

    size: int
    read: Callable[[], bytes] = bytes
    problem: str | None = None


Folder = dict[str, "Member | Folder"]
_TOO_DEEP = Member(0, problem=f"Its folders are nested more than {MAX_DEPTH} deep.")


def members(folder: Folder) -> Iterator[tuple[str, Member]]:
    """At any depth, by relative path."""
    for name, node in folder.items():
        if isinstance(node, Member):
            yield name, node
        else:
            yield from ((f"{name}/{path}", member) for path, member in members(node))


def subfolders(folder: Folder) -> dict[str, Folder]:
    return {name: node for name, node in folder.items() if not isinstance(node, Member)}


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def list_folder(folder: Path, depth: int = 0) -> Folder:
    """Follows links at the top, which the teacher made. A deeper one could lead to a classmate's files."""
    listing: Folder = {}
    for path in sorted(folder.iterdir()):
        if bot_files.is_clutter(path) and not _is_moodle_name(path.name):
            continue
        try:
            if (
                depth
                and path.is_symlink()
                and not (path.is_file() and folder.resolve() in path.resolve().parents)
            ):
                listing[path.name] = _link(path.name)
            elif path.is_dir():
                listing[path.name] = list_folder(path, depth + 1) if depth < MAX_DEPTH else _TOO_DEEP
            elif path.is_file():
                listing[path.name] = Member(path.stat().st_size, partial(_read_file, path))
        except OSError as error:
            listing[path.name] = Member(0, problem=f"Cannot read {path}: {error.strerror}.")
    return listing


def open_zip(source: Path | bytes, name: str) -> ZipFile:
    if isinstance(source, bytes) and source.count(_ENTRY_SIGNATURE) > MAX_ZIP_ENTRIES:
        raise CrosstableError(f"{name} holds more than {MAX_ZIP_ENTRIES:,} files.")
    try:
        return ZipFile(BytesIO(source) if isinstance(source, bytes) else source)
    except Exception as error:  # Damage raises errors of many types.
        raise CrosstableError(f"Cannot open {name}: {str(error).rstrip('.')}.") from None


def list_zip(archive: ZipFile, name: str) -> Folder:
    return _listing((_path_of(each), _member(archive, each, name)) for each in archive.infolist())


def list_files(files: Files) -> Folder:
    """Their paths are trusted no more than those in a zip file."""
    return _listing((path, Member(len(each), partial(type(each), each))) for path, each in files.items())


def _listing(named: Iterable[tuple[str, Member]]) -> Folder:
    listing: Folder = {}
    tidy = ((unicodedata.normalize("NFC", path).replace("\\", "/"), member) for path, member in named)
    for path, member in sorted(tidy, key=itemgetter(0)):
        if parts := () if re.match(r"/|[A-Za-z]:/", path) else PurePosixPath(path.replace(":", "_")).parts:
            _insert(listing, parts, {} if path.endswith("/") else member)
    return _without_environments(listing)


def read_folder(folder: Folder, owner: str, megabytes: int | None = None) -> Files:
    """Reads the files. If none is a source file, it opens the zip files among them, and looks again."""
    for level in range(MAX_NESTED_ZIPS + 1):
        listed = dict(members(folder))
        _check(listed, owner, megabytes)
        zips = [] if any(map(is_source, listed)) else list(filter(is_zip, listed))
        if not zips:
            return {path: member.read() for path, member in listed.items()}
        if level < MAX_NESTED_ZIPS:
            folder = _with_zips_opened(listed, zips)
    raise CrosstableError(f"Its zip files are nested more than {MAX_NESTED_ZIPS} deep.")


def _with_zips_opened(listed: dict[str, Member], zips: list[str]) -> Folder:
    contents = {path: listed[path].read() for path in zips}
    if sum(each.count(_ENTRY_SIGNATURE) for each in contents.values()) > MAX_ZIP_ENTRIES:
        raise CrosstableError(f"Its zip files hold more than {MAX_ZIP_ENTRIES:,} files.")
    opened: Folder = {path: member for path, member in listed.items() if path not in contents}
    for path, content in contents.items():
        inside = dict(members(list_zip(open_zip(content, path), path)))
        # Of two zip files with the same names in them, neither replaces the other.
        opened |= {path[:-4]: dict(inside)} if opened.keys() & inside else inside
    return opened


def _check(listed: dict[str, Member], owner: str, megabytes: int | None) -> None:
    if problem := next((each.problem for each in listed.values() if each.problem), None):
        raise CrosstableError(problem)
    if len(listed) > MAX_FILES:
        raise CrosstableError(f"It has more than {MAX_FILES:,} files.")
    bot_files.check_size((each.size for each in listed.values()), owner, megabytes)


def _path_of(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF_8:
        with suppress(UnicodeError):  # macOS and others write UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return name


def _insert(folder: Folder, parts: tuple[str, ...], node: Member | Folder) -> None:
    if len(parts) > MAX_DEPTH + 1:
        parts, node = parts[: MAX_DEPTH + 1], _TOO_DEEP
    for depth, name in enumerate(parts, start=1):
        # Dropping hidden names drops ".." too, so no member can be written outside its folder.
        if bot_files.is_clutter_name(name) and not _is_moodle_name(name):
            return
        if len(name) > _MAX_NAME:
            folder[name[:_MAX_NAME]] = Member(0, problem=f"The name {name[:30]}... is too long for a disk.")
            return
        new = node if depth == len(parts) else {}
        there = folder.setdefault(name, new)
        if isinstance(there, Member) != isinstance(new, Member):
            folder[name] = Member(0, problem=f"It has both a file and a folder called {name}.")
            return
        if isinstance(there, Member):
            folder[name] = new
        else:
            folder = there


def _without_environments(folder: Folder) -> Folder:
    return {
        name: node if isinstance(node, Member) else _without_environments(node)
        for name, node in folder.items()
        if isinstance(node, Member) or "pyvenv.cfg" not in node or any(map(bot_files.is_python, node))
    }


def _member(archive: ZipFile, entry: ZipInfo, archive_name: str) -> Member:
    mode = entry.external_attr >> 16

    def read() -> bytes:
        try:
            if entry.flag_bits & _ENCRYPTED:
                raise ValueError("it has a password")
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the others.
                raise ValueError("it is compressed by another method than the usual one, deflate")
            with archive.open(entry) as file:
                content = file.read(entry.file_size)
        except Exception as error:  # Damage raises errors of many types.
            raise CrosstableError(f"Cannot open {archive_name}: {str(error).rstrip('.')}.") from None
        return Executable(content) if mode & stat.S_IXUSR else content

    return _link(PurePosixPath(_path_of(entry)).name) if stat.S_ISLNK(mode) else Member(entry.file_size, read)


def _link(name: str) -> Member:
    return Member(0, problem=f"{name} is a link; hand in the file itself.")


def _read_file(path: Path) -> bytes:
    return bot_files.read_files({"": path}, path)[""]


def _is_moodle_name(name: str) -> bool:
    """A student who has only one name is often given a full stop as the other."""
    return name.startswith(". ")
