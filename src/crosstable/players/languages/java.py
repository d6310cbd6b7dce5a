"""Java, compiled by javac whatever folders its packages lie in."""

import os
import re
from collections import defaultdict
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from crosstable.errors import CrosstableError
from crosstable.players.languages.base import Language, Recipe, as_argument, best, decoded, is_test, nearness

_CLASSES = "crosstable-classes"
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_QUALIFIED_NAME = re.compile(r"\b\w++(?:\.(?:\w++|\*))++")
_MOST_TYPES_IN_A_FILE = 100
_LANDMARK = re.compile(
    r"(?P<brace>[{}])|(?P<public>\bpublic\b)|(?P<main>\bvoid\s+main\s*\()"
    r"|\b(?:class|interface|enum|record)\s+(?P<type>[\w$]+)"
)
# One collector thread, and no file of statistics in /tmp.
_LEAN_JVM = ("-XX:+UseSerialGC", "-XX:-UsePerfData")
# The rest is for the JVM itself.
_HEAP_SHARE = 0.6


class _Outline(NamedTuple):
    """A file's package and top-level types, the public one of those, and the one that has `main`."""

    package: str
    types: list[str]
    public: str | None
    main: str | None


class Java(Language):
    """The Java language. Classes are found by their names, wherever their files lie."""

    title = "Java"
    suffixes = (".java",)
    starter = "Bot.java"

    def entry_points(self) -> list[str]:
        return [name for name in self.names if self._outlines[name].main]

    def uses(self, name: str) -> list[str]:
        own, imported = self._outlines[name], set(_QUALIFIED_NAME.findall(self.sources.code(name)))
        for _ in range(2):  # A nested type or a member may follow the type's name.
            imported |= {each.rpartition(".")[0] for each in imported}

        def merit(other: str) -> tuple[int, ...]:
            package = self._outlines[other].package
            is_imported = f"{package}.{word}" in imported
            is_visible = package == own.package or f"{package}.*" in imported
            return is_imported, is_visible, *nearness(name, other), PurePosixPath(other).stem == word

        used = []
        for word in sorted(self.sources.words(name) & self._declarers.keys() - {*own.types}):
            used += [each for each in best(self._declarers[word], merit) if any(merit(each)[:2])]
        return used

    def recipe(self, main: str, megabytes: int) -> Recipe:
        outline, program = self._outlines[main], self.program(main)
        if not outline.main:
            raise CrosstableError(f"{main} has no method public static void main(String[] arguments).")
        # Class files that were left beside their sources would be out of date.
        written = {each for name in self.names for each in self._outlines[name].types}
        stale = {name for name in self.sources.ending(".class") if _outer_class(name) in written}
        files = {name: content for name, content in self.sources.files.items() if name not in stale}
        compiled = {self._proper_name(name): decoded(files[name]).encode() for name in program}
        roots = dict.fromkeys((str(self._source_folder(main)), "src/main/resources", "."))
        path = os.pathsep.join([_CLASSES, *roots, *self.sources.ending(".jar")])
        options = ("-encoding", "UTF-8", "-proc:none", "-Xmaxerrs", "10", "-cp", path, "-d", _CLASSES)
        jvm = (f"-J{each}" for each in (*_LEAN_JVM, "-XX:TieredStopAtLevel=1", "-Xmx512m"))
        memory = ("-Xms8m", f"-Xmx{int(_HEAP_SHARE * megabytes)}m")
        main_class = f"{outline.package}.{outline.main}".lstrip(".")
        return Recipe(
            files | compiled | {f"{_CLASSES}/empty": b""},  # Java 8 does not make the folder.
            (("javac", *jvm, *options, *map(as_argument, compiled)),),
            ("java", *_LEAN_JVM, *memory, "-Dfile.encoding=UTF-8", "-cp", path, main_class),
        )

    def _source_folder(self, name: str) -> PurePosixPath:
        folder, package = PurePosixPath(name).parent, self._outline(name).package
        parts = tuple(package.split("."))
        return folder.parents[len(parts) - 1] if folder.parts[-len(parts) :] == parts else folder

    def _proper_name(self, name: str) -> str:
        """A course system or a teacher may have renamed the file, which javac would refuse."""
        path = PurePosixPath(name)
        return str(path.with_name(f"{self._outlines[name].public or path.stem}.java"))

    @cached_property
    def _outlines(self) -> dict[str, _Outline]:
        return {name: self._outline(name) for name in self.names}

    @cached_property
    def _declarers(self) -> dict[str, list[str]]:
        """By the name of a type. A test, or one of several bots, offers only the type of its own name."""
        files = defaultdict(list)
        bots = [name for name in self.entry_points() if self.sources.speak_protocol([name])]
        for name, outline in self._outlines.items():
            is_private = is_test(name) or (name in bots and len(bots) > 1)
            for each in outline.types:
                if not is_private or PurePosixPath(name).stem == each:
                    files[each].append(name)
        return files

    def _outline(self, name: str) -> _Outline:
        code = self.sources.code(name)
        types: list[str] = []
        public = main = None
        depth, is_public = 0, False
        for found in _LANDMARK.finditer(code):
            if found["brace"]:
                depth, is_public = depth + (1 if found["brace"] == "{" else -1), False
            elif found["public"]:
                is_public = True
            elif found["type"] and depth == 0:
                types.append(found["type"])
                public = public or (found["type"] if is_public else None)
            elif found["main"] and types and (not main or types[-1] == public):
                main = types[-1]
        package = _PACKAGE.search(code)
        return _Outline(package[1] if package else "", types[:_MOST_TYPES_IN_A_FILE], public, main)


def _outer_class(name: str) -> str:
    return PurePosixPath(name).stem.partition("$")[0]
