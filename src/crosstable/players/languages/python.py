"""Which of a student's Python files is the bot. They are read by pattern, since some will not compile."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from crosstable.errors import CrosstableError
from crosstable.players.bot_files import imports_in, is_python
from crosstable.players.languages.base import PROTOCOL_WORD
from crosstable.sandbox.files import Files
from crosstable.text import listed

PLAYS = re.compile(rb"def\s+(ask_move|take_turn)\b")
_CLASS = re.compile(rb"^[ \t]*class\s+(\w+)\s*(?:\(([^)]{0,500}))?", re.MULTILINE)
_TESTS = re.compile(r"test_.*|.*_tests?\.py|tests?\.py|conftest\.py")
_USES_LIBRARY = re.compile(rb"(from|import)\s+crosstable\b")


def base_name(name: str) -> str:
    return PurePosixPath(name).name.lower()


def possible_bots(files: Files) -> list[str]:
    """If none looks like one, every Python file: a broken bot is entered, so its author learns why."""
    sources = {name: content for name, content in files.items() if is_python(name)}
    classes = {name: _CLASS.findall(text) for name, text in sources.items()}
    bots = {name for name, text in sources.items() if PLAYS.search(text)}
    while True:
        known = (b"Player", b"Trucker", *(each for name in bots for each, _ in classes[name]))
        heirs = {
            name
            for name in sources.keys() - bots
            if any(base.strip().endswith(known) for _, bases in classes[name] for base in bases.split(b","))
        }
        if not heirs:
            break
        bots |= heirs
    speaking = [name for name, text in sources.items() if _names_protocol(text)]
    imported = {module for text in sources.values() for module in imports_in(text)}
    choices = sorted(
        bots or [name for name in speaking if PurePosixPath(name).stem not in imported] or sources
    )
    return [name for name in choices if not _TESTS.fullmatch(base_name(name))] or choices


def looks_like_bot(source: bytes) -> bool:
    return bool(PLAYS.search(source) or _USES_LIBRARY.search(source) or _names_protocol(source))


def speaks_protocol(path: Path) -> bool:
    """Whether a file, with the modules that it imports, is a program of JSON lines and no `Player`."""
    sources = [_read(path)]
    if PLAYS.search(sources[0]):
        return False
    sources += [_read(path.with_name(f"{module}.py")) for module in imports_in(sources[0])]
    return any(map(_names_protocol, sources)) and not any(map(_USES_LIBRARY.search, sources))


def _names_protocol(source: bytes) -> bool:
    return bool(PROTOCOL_WORD.search(source.decode(errors="replace")))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def usual_names(submissions: Iterable[Files]) -> Counter[str]:
    """How many students seem to have their bot in a file of each name."""
    return Counter(
        name
        for files in submissions
        for name in {*map(base_name, _not_imported(possible_bots(files), files))}
    )


def likeliest(choices: list[str], files: Files, usual: Counter[str]) -> str:
    """Raises CrosstableError where nothing tells two apart."""
    tops = _not_imported(choices, files)
    merit = {each: (usual[base_name(each)], each in tops, -each.count("/")) for each in choices}
    most = max(merit.values())
    best, *others = equals = sorted(each for each in choices if merit[each] == most)
    if others:
        raise CrosstableError(f"Its bot could be {listed(equals, 'or')}; say which with --entry.")
    return best


def _not_imported(bots: list[str], files: Files) -> list[str]:
    imported = {module for name in bots for module in imports_in(files[name])}
    return [name for name in bots if PurePosixPath(name).stem not in imported] or bots
