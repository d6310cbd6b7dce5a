"""C and C++, compiled by the machine's cc and c++."""

import re
from collections import defaultdict
from functools import cached_property
from pathlib import PurePosixPath
from typing import ClassVar

from crosstable.players.languages.base import (
    Command,
    Language,
    Recipe,
    Sources,
    as_argument,
    beside,
    best,
    is_test,
    nearness,
)

_PROGRAM = "crosstable-bot"
_CPP = (".cpp", ".cc", ".cxx")
_MAIN = re.compile(r"\b(?:int|void|auto)\s+main\s*\(|^main\s*\(", re.MULTILINE)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', re.MULTILINE)
# A function or a variable that other files can use, if its line is not indented.
_DEFINITION = re.compile(
    r"^(?!static\b|extern\b(?!\s+const)|typedef\b|using\b)(?=\w)[^\n(=\[;]{0,200}?\b(\w+)\s*"
    r"(?:[\[=]|\([^;{}]{0,500}\{)",
    re.MULTILINE,
)


class C(Language):
    """The C language. It links only the sources that the main file needs."""

    title = "C"
    suffixes: ClassVar[tuple[str, ...]] = (".c",)
    starter = "bot.c"

    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        self._included: dict[str, dict[str, str]] = {}

    def entry_points(self) -> list[str]:
        return [name for name in self.names if _MAIN.search(self.sources.code(name))]

    def uses(self, name: str) -> list[str]:
        """What it includes, the sources that include it, and those that define the names in it."""
        words = self.sources.words(name) - {*_DEFINITION.findall(self.sources.code(name))}
        return [
            *self._includes(name).values(),
            *(each for each in self._libraries if name in self._includes(each).values()),
            *(each for each, defined in self._libraries.items() if not defined.isdisjoint(words)),
        ]

    def recipe(self, main: str, megabytes: int) -> Recipe:
        program = self.program(main)
        folders = {
            found.removesuffix(typed) or "."
            for name in program
            for typed, found in self._includes(name).items()
            if found.endswith(typed)
        }
        options = (
            "-O2",
            "-pthread",
            "-fmax-errors=10",
            *(f"-I{as_argument(each)}" for each in sorted(folders)),
        )
        units = [as_argument(name) for name in program if name == main or name in self._libraries]
        cpp = [name for name in units if name.lower().endswith(_CPP)]
        c = [name for name in units if name not in cpp]
        cc, link = ("cc", "-std=gnu17", *options, "-x", "c"), ("-o", _PROGRAM, "-lm")
        build: list[Command] = [(*cc, *c, *link)]
        if cpp:
            objects = {f"{_PROGRAM}-{n}.o": name for n, name in enumerate(c)}
            build = [(*cc, "-c", name, "-o", target) for target, name in objects.items()]
            build.append(("c++", "-std=gnu++20", *options, *objects, "-x", "c++", *cpp, *link))
        return Recipe(self.sources.files, tuple(build), (f"./{_PROGRAM}",))

    @cached_property
    def _libraries(self) -> dict[str, set[str]]:
        """The sources that can be linked to a program, with the names that each defines."""
        sources = self.sources.ending(".c", *_CPP)
        including = self.sources.ending(".c", *_CPP, ".h", ".hpp")
        included = {each for name in including for each in self._includes(name).values()}
        defined = {
            name: set(_DEFINITION.findall(self.sources.code(name)))
            for name in sources
            if not (name in included or is_test(name) or _MAIN.search(self.sources.code(name)))
        }

        def is_old_copy(name: str) -> bool:
            return any(
                other.count("/") < name.count("/") and not defined[name].isdisjoint(defined.get(other, ()))
                for other in self._by_base_name[PurePosixPath(name).name]
            )

        return {name: names for name, names in defined.items() if not is_old_copy(name)}

    @cached_property
    def _by_base_name(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for name in sorted(self.sources.files):
            files[PurePosixPath(name).name].append(name)
        return files

    def _includes(self, name: str) -> dict[str, str]:
        """The submission's own files that it includes, by what was typed for each."""
        if name not in self._included:
            self._included[name] = {
                typed: found[0]
                for typed in _INCLUDE.findall(self.sources.text(name))
                if (found := self._find(typed, name))
            }
        return self._included[name]

    def _find(self, typed: str, name: str) -> list[str]:
        if (found := beside(name, typed)) in self.sources.files:
            return [found]
        namesakes = self._by_base_name.get(PurePosixPath(typed).name, ())
        # A program that was left among the files may be called "queue" or "random".
        possible = [each for each in namesakes if "." in typed and f"/{each}".endswith(f"/{typed}")]
        return best(possible, lambda each: nearness(name, each))


class Cpp(C):
    title = "C++"
    suffixes = _CPP
    starter = "bot.cpp"
