"""The files that go with a bot."""

import os
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath

from crosstable.errors import CrosstableError
from crosstable.games.registry import WINDOWS_DEVICE
from crosstable.tournaments.league.model import Files

MAX_MEGABYTES = 100
_MAX_PATH_BYTES = 255
JOURNAL = "league-results.jsonl"
_CLUTTER = {"__pycache__", "__MACOSX", "node_modules", "site-packages"}
_IMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+\.*(\w+)[\w.]*[ \t]+import|import[ \t]+([\w., \t]+))", re.MULTILINE
)
_QUOTED = re.compile(r"""(?=["'](?:\./)?([^"'/\\\n]+)["'/\\])""")
_NOT_ON_WINDOWS = re.compile(rf'[<>"|?*\x00-\x1f]|(^|/)({WINDOWS_DEVICE.pattern})([./]|$)', re.IGNORECASE)
_SOURCES = {".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".lua", ".pl", ".sh", ".r"}
_MODULES = {*_SOURCES, ".class"}
_SHELL_WORD = re.compile(r"[\w.-]+")


def is_python(name: str) -> bool:
    return name.lower().endswith(".py")


def is_clutter(path: Path) -> bool:
    """Hidden files, caches, virtual environments, and the folders that leagues write."""
    if _is_clutter_name(path.name) or os.path.exists(path / JOURNAL):  # noqa: PTH110 - Path may raise.
        return True
    return os.path.exists(path / "pyvenv.cfg") and not any(path.glob("*.py"))  # noqa: PTH110


def imports_in(source: bytes) -> set[str]:
    """Found by pattern, so that a file with a syntax error has them too."""
    found = _IMPORT.findall(source.decode("utf-8-sig", "replace").replace("\r", "\n"))
    return {
        word.split()[0].split(".")[0]
        for one, many in found
        for word in (one or many).split(",")
        if word.strip()
    }


def whole_folder(folder: Path) -> Files:
    return read_files({path.relative_to(folder).as_posix(): path for path in _files_under(folder)}, folder)


def with_what_it_names(script: Path) -> Files:
    """The file, the modules beside it that it imports, whatever it names in quotes, and so on."""
    if not script.is_file():
        raise CrosstableError(f"There is no file {script}.")
    beside = [path for path in script.parent.iterdir() if not is_clutter(path)]
    found, unread = {script}, [script]
    while unread:
        if (path := unread.pop()).suffix.lower() not in _SOURCES:
            continue
        (source,) = read_files({path.name: path}, script).values()
        naming = _SHELL_WORD if path.suffix.lower() == ".sh" else _QUOTED
        names = {*naming.findall(source.decode(errors="replace")), *imports_in(source)}
        for each in beside:
            if each.name in names or (each.suffix == path.suffix and each.stem in names):
                new = set(_files_under(each) if each.is_dir() else [each]) - found
                found |= new
                unread += new
    return read_files({path.relative_to(script.parent).as_posix(): path for path in found}, script)


def module_called(word: str) -> Files:
    """What `python -m WORD` or `java WORD` would find in the current folder."""
    top, files = word.partition(".")[0], dict[str, bytes]()
    if top.isidentifier():
        for path in filter(Path.is_file, Path().glob(f"{top}.*")):
            files |= with_what_it_names(path) if path.suffix in _MODULES else {}
        if os.path.isdir(top) and any(each.suffix in _MODULES for each in Path(top).iterdir()):  # noqa: PTH112
            files |= {f"{top}/{name}": content for name, content in whole_folder(Path(top)).items()}
    return files


def read_files(paths: dict[str, Path], owner: Path) -> Files:
    try:
        _check_size((path.stat().st_size for path in paths.values()), owner.name)
        return {name: paths[name].read_bytes() for name in sorted(paths)}
    except OSError as error:
        raise CrosstableError(f"Cannot read {error.filename}: {error.strerror}.") from None


def unzipped(files: Files) -> Files:
    """A submission with no Python file of its own has its archives opened."""
    if any(map(is_python, files)):
        return files
    opened: dict[str, bytes] = {}
    for name, content in files.items():
        opened.update(_members(name, content) if name.lower().endswith(".zip") else {name: content})
    return opened


def check_names(files: Files) -> None:
    """An archive can hold names that a disk cannot."""
    folders = {str(parent).lower() for name in files for parent in PurePosixPath(name).parents}
    for name in files:
        if name.lower() in folders:
            raise CrosstableError(f"It has both a file and a folder called {name}.")
        if sys.platform == "win32" and _NOT_ON_WINDOWS.search(name):
            raise CrosstableError(f"Windows allows no file called {name!r}.")
        if len(os.fsencode(name)) > _MAX_PATH_BYTES:
            raise CrosstableError(f"The path {name[:30]}... is longer than {_MAX_PATH_BYTES} bytes.")


def _members(name: str, content: bytes) -> Files:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            paths = {PurePosixPath(each.filename.replace("\\", "/")): each for each in archive.infolist()}
            # Dropping hidden names drops ".." too, so no member can be written outside its folder.
            kept = {
                str(path): each
                for path, each in paths.items()
                if not (each.filename.endswith(("/", "\\")) or path.is_absolute() or ":" in str(path))
                and path.parts
                and not any(map(_is_clutter_name, path.parts))
            }
            _check_size((each.file_size for each in kept.values()), name)
            return {path: archive.read(each) for path, each in kept.items()}
    except CrosstableError:
        raise
    except Exception as error:  # Each method of compression has errors of its own.
        raise CrosstableError(f"Cannot open {name}: {str(error).rstrip('.')}.") from None


def _is_clutter_name(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(Path(parent, name))]
        paths = (Path(parent, name) for name in names if not _is_clutter_name(name))
        yield from filter(Path.is_file, paths)


def _check_size(sizes: Iterable[int], owner: str) -> None:
    if sum(sizes) > MAX_MEGABYTES * 2**20:
        raise CrosstableError(f"The files of {owner} come to more than {MAX_MEGABYTES} MB.")
