"""The files that go with a bot."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from crosstable.errors import CrosstableError
from crosstable.games.registry import WINDOWS_DEVICE
from crosstable.players.loading import command_of, split_file
from crosstable.players.processes.commands import read_command
from crosstable.sandbox.files import Files, read_file

# The other players' resolved paths, or None without the sandbox. A sandboxed bot that names one of those, a
# link or a hall's database is not given it.
Rivals = Collection[Path] | None

_HALL = "crosstable.db"
MAX_FILES = 10_000
MAX_MEGABYTES = 100
_MAX_PATH_BYTES = 255
JOURNAL = "league-results.jsonl"
_CLUTTER = {"__pycache__", "__MACOSX", "node_modules", "site-packages"}
_IMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+\.*(\w+)[\w.]*[ \t]+import|import[ \t]+([\w., \t]+))", re.MULTILINE
)
# As in "book.txt", "data/book.txt", folder + "/book.txt" and f"{folder}/book.txt".
_QUOTED = re.compile(r"""(?=["'}](?:\.?[/\\]+)?([^"'/\\\n]+)["'/\\])""")
_NOT_ON_WINDOWS = re.compile(rf'[<>"|?*\x00-\x1f]|(^|/)({WINDOWS_DEVICE.pattern})([./]|$)', re.IGNORECASE)
_SOURCES = {".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".lua", ".pl", ".sh", ".r", ".class"}
# A shell script and a compiled Java class name files without quotes.
_BARE_WORDS = {".sh": re.compile(r"[\w.-]+"), ".class": re.compile(r"[\w.$-]+")}


def is_python(name: str) -> bool:
    return name.lower().endswith(".py")


def is_clutter(path: Path) -> bool:
    """Hidden files, caches, virtual environments, and the folders that leagues write."""
    if is_clutter_name(path.name) or os.path.exists(path / JOURNAL):  # noqa: PTH110 - Path may raise.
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


def with_what_it_names(script: Path, withheld: Container[str] = (), rivals: Rivals = None) -> Files:
    """The file, the modules beside it that it imports, whatever it names in quotes, and so on.

    Quoting a name that is `withheld` brings nothing.
    """
    if not script.is_file():
        raise CrosstableError(f"There is no file {script}.")
    beside = [path for path in script.parent.iterdir() if not is_clutter(path)]
    is_own = own_file_test(script, rivals)
    found, unread = {script}, [script]
    while unread:
        if (path := unread.pop()).suffix.lower() not in _SOURCES:
            continue
        (source,) = read_files({path.name: path}, script).values()
        naming = _BARE_WORDS.get(path.suffix.lower(), _QUOTED)
        imported = imports_in(source)
        quoted = {*naming.findall(source.decode(errors="replace")), *imported}
        for each in beside:
            names = imported if each.name in withheld else quoted
            if each.name in names or (each.suffix == path.suffix and each.stem in names):
                new = set(filter(is_own, _files_under(each) if each.is_dir() else [each])) - found
                found |= new
                unread += new
    return read_files({path.relative_to(script.parent).as_posix(): path for path in found}, script)


def own_file_test(script: Path, rivals: Rivals) -> Callable[[Path], bool]:
    """A test of whether a file may be given to the bot."""
    if rivals is None:
        return lambda _: True
    home, itself = script.parent.resolve(), script.resolve()
    others = {each for each in rivals if not itself.is_relative_to(each)}

    def is_own(path: Path) -> bool:
        real = Path(os.path.normpath(home / os.path.relpath(path, script.parent)))
        is_link = Path(os.path.realpath(path)) != real
        return not (is_link or path.name.startswith(_HALL)) and others.isdisjoint([real, *real.parents])

    return is_own


def paths_in(players: Iterable[object]) -> set[Path]:
    """The files and folders that were typed as players, or as words of their commands."""
    words: list[str] = []
    for typed in (each for each in players if isinstance(each, str)):
        command, named = command_of(typed), split_file(typed)
        words += read_command(command) if command else [str(named[0]) if named else typed]
    return {Path(word).resolve() for word in words if os.path.exists(word)}  # noqa: PTH110 - Path may raise.


def portable_command(words: Sequence[str], rivals: Rivals = None) -> tuple[tuple[str, ...], Files]:
    """The files that a command names, and the command for a folder that holds them."""
    portable, files = list(words), dict[str, bytes]()
    for n, word in enumerate(words):
        installed = n == 0 and (Path(word).is_absolute() or Path(word).name == word)
        if os.path.isfile(word) and not installed:  # noqa: PTH113 - Path raises for a word that is too long.
            files |= with_what_it_names(Path(word), rivals=rivals)
            portable[n] = Path(word).name
        elif n:
            files |= _module_called(word, rivals)
    return tuple(portable), files


def command_in(folder: Path, portable: Sequence[str], files: Files) -> str:
    """A portable command as `play` takes it, once its files are in the folder."""
    words = [str(folder / word) if word in files else word for word in portable]
    if portable[0] in files:
        Path(words[0]).chmod(0o700)
    return f"exec:{shlex.join(words)}"


def _module_called(word: str, rivals: Rivals) -> Files:
    """What `python -m WORD`, `java WORD` or `java -cp WORD` would find in the current folder."""
    top, files = word.partition(".")[0], dict[str, bytes]()
    for path in filter(Path.is_file, Path().glob(f"{top}.*")) if top.isidentifier() else ():
        files |= with_what_it_names(path, rivals=rivals) if path.suffix in _SOURCES else {}
    folder = Path(top if top.isidentifier() else word)
    is_below = folder.name and not folder.anchor and ".." not in folder.parts and os.path.isdir(folder)  # noqa: PTH112
    found = _files_under(folder) if is_below else ()
    if any(each.suffix in (_SOURCES if each.parent == folder else {".class"}) for each in found):
        paths = filter(own_file_test(folder, rivals), _files_under(folder))
        files |= read_files({path.as_posix(): path for path in paths}, folder)
    return files


def read_files(paths: dict[str, Path], owner: Path) -> Files:
    try:
        check_size((path.stat().st_size for path in paths.values()), owner.name)
        return {name: read_file(paths[name]) for name in sorted(paths)}
    except OSError as error:
        raise CrosstableError(f"Cannot read {error.filename}: {error.strerror}.") from None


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


def is_clutter_name(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(Path(parent, name))]
        paths = (Path(parent, name) for name in names if not is_clutter_name(name))
        yield from filter(Path.is_file, paths)


def check_size(sizes: Iterable[int], owner: str, megabytes: int | None = None) -> None:
    megabytes = megabytes or MAX_MEGABYTES
    if sum(sizes) > megabytes * 2**20:
        raise CrosstableError(f"The files of {owner} come to more than {megabytes} MB.")
