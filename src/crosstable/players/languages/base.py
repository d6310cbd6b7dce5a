"""What each programming language must say: which files make a program, and how it is built and run."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import ClassVar

from crosstable.sandbox.files import Files

Command = tuple[str, ...]
# Only so much of a file is searched for patterns.
_BYTES_SEARCHED = 2**20
_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_STRING = r'''""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?'''
_COMMENT_OR_STRING = re.compile(f"{_COMMENT}|({_STRING})", re.DOTALL)
PROTOCOL_WORD = re.compile(r"""your_turn\\?["'`]""")
_TEST = re.compile(r"(^|/)(?i:tests?|__tests__)[/._-]|([._-](tests?|spec)|Tests?|Tester)\.\w+$")
_SOURCE_FOLDER = re.compile(r"(^|/)(src/main/java|src|source)$")


@dataclass(frozen=True)
class Recipe:
    """The commands that build a bot among its `files`, and the one that then runs it there."""

    files: Files = field(repr=False)
    build: tuple[Command, ...]
    run: Command


class Sources:
    """A submission's files as text. They are read by pattern, since some will not compile."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._texts: dict[tuple[str, bool], str] = {}

    def ending(self, *suffixes: str) -> list[str]:
        return sorted(name for name in self.files if name.lower().endswith(suffixes))

    def text(self, name: str, *, strings: bool = True) -> str:
        """Without comments, as C writes them."""
        if (name, strings) not in self._texts:
            whole = decoded(self.files[name][:_BYTES_SEARCHED]).replace("\r\n", "\n").replace("\r", "\n")
            kept = _COMMENT_OR_STRING.sub(lambda found: (strings and found[1]) or " ", whole)
            self._texts[name, strings] = kept
        return self._texts[name, strings]

    def code(self, name: str) -> str:
        return self.text(name, strings=False)

    def words(self, name: str) -> set[str]:
        return set(re.findall(r"\w+", self.code(name)))

    def speak_protocol(self, names: Iterable[str]) -> bool:
        return any(PROTOCOL_WORD.search(self.text(name)) for name in names)


class Language(ABC):
    """A programming language, as one submission uses it."""

    title: ClassVar[str]
    suffixes: ClassVar[tuple[str, ...]]
    # The file in starters/.
    starter: ClassVar[str]

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.names = sources.ending(*self.suffixes)
        self._used: dict[str, list[str]] = {}

    @abstractmethod
    def entry_points(self) -> list[str]:
        """The files at which a program can start."""

    @abstractmethod
    def uses(self, name: str) -> Iterable[str]:
        """The other files that this one needs directly."""

    @abstractmethod
    def recipe(self, main: str, megabytes: int) -> Recipe:
        """Raises CrosstableError if it is plain that this is no program."""

    def program(self, main: str) -> list[str]:
        """`main`, and then all the source files that it needs. Tests and old copies are thus left out."""
        found = {main: None}
        for name in (queue := [main]):
            if name not in self._used:
                self._used[name] = list(self.uses(name))
            queue += (new := [each for each in dict.fromkeys(self._used[name]) if each not in found])
            found |= dict.fromkeys(new)
        return queue

    def project_folder(self, main: str) -> PurePosixPath:
        """Where its author would run it, which is above a folder such as src."""
        return PurePosixPath(_SOURCE_FOLDER.sub("", str(self._source_folder(main))))

    def _source_folder(self, name: str) -> PurePosixPath:
        return PurePosixPath(name).parent


def decoded(content: bytes) -> str:
    """UTF-8 is tried first, since the library takes some valid UTF-8 sources for other encodings."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        return str(from_bytes(content).best() or content.decode("latin-1"))


def is_test(name: str) -> bool:
    return bool(_TEST.search(name))


def best(names: Iterable[str], merit: Callable[[str], tuple[int, ...]]) -> list[str]:
    """All that share the highest merit."""
    merits = {name: merit(name) for name in names}
    most = max(merits.values(), default=None)
    return [name for name, each in merits.items() if each == most]


def beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(name, "..", relative))


def nearness(name: str, other: str) -> tuple[int, int]:
    """It is highest within one folder."""
    return len({*PurePosixPath(name).parents} & {*PurePosixPath(other).parents}), -other.count("/")


def as_argument(name: str) -> str:
    """So that no compiler takes a file's name for an option."""
    return f"./{name}" if name.startswith(("-", "@")) else name
