"""Which of a student's files is the bot. They are read by pattern, since some will not even compile."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath

from crosstable.errors import CrosstableError
from crosstable.text import listed
from crosstable.tournaments.league.luggage import imports_in, is_python
from crosstable.tournaments.league.model import Files

PLAYS = re.compile(rb"def\s+(ask_move|take_turn)\b")
_CLASS = re.compile(rb"^[ \t]*class\s+(\w+)\s*(?:\(([^)]{0,500}))?", re.MULTILINE)
_TESTS = re.compile(r"test_.*|.*_tests?\.py|tests?\.py|conftest\.py")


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
    choices = sorted(bots or sources)
    return [name for name in choices if not _TESTS.fullmatch(base_name(name))] or choices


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
