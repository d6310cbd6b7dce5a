"""Which language a submission is in, and at which file it starts."""

import posixpath
import re
from pathlib import PurePosixPath

from crosstable.errors import CrosstableError
from crosstable.players.bot_files import check_names, is_python
from crosstable.players.languages.base import Language, Recipe, Sources, best, is_test
from crosstable.players.languages.c import C, Cpp
from crosstable.players.languages.java import Java
from crosstable.players.languages.javascript import JavaScript
from crosstable.players.languages.manifest import MANIFEST, read_manifest
from crosstable.players.languages.python import base_name, looks_like_bot
from crosstable.players.limits import DEFAULT_LIMITS
from crosstable.sandbox.files import Files
from crosstable.text import listed

LANGUAGES: tuple[type[Language], ...] = (JavaScript, Java, C, Cpp)
MAX_SOURCES = 500
_OTHER_PROGRAM = re.compile(
    r".*(\.py\.\w+|\.(ipynb|rs|go|rb|jar|class|zip|rar|7z|tar|tgz|gz))", re.IGNORECASE
)


def language_of(name: str) -> type[Language] | None:
    return next((each for each in LANGUAGES if name.lower().endswith(each.suffixes)), None)


def is_built(name: str) -> bool:
    """Whether a bot that starts at this file has a recipe, as all but Python's have."""
    return language_of(name) is not None or base_name(name) == MANIFEST


def is_source(name: str) -> bool:
    return is_python(name) or is_built(name)


def may_hold_code(name: str) -> bool:
    """Also in a form that cannot be entered."""
    return is_source(name) or bool(_OTHER_PROGRAM.fullmatch(name))


def bots_among(files: Files) -> dict[str, list[str]]:
    """The programs that speak the protocol, but for Python's: each one's main file, with all its sources."""
    sources = Sources(files)
    languages = [each(sources) for each in LANGUAGES]
    programs = {name: each.program(name) for each in languages for name in each.entry_points()}
    speaking = {name: program for name, program in programs.items() if sources.speak_protocol(program)}
    return {name: program for name, program in speaking.items() if not is_test(name)} or speaking


def recipe_for(main: str, files: Files, megabytes: int) -> Recipe:
    """Raises CrosstableError for a mistake that shows without a compiler."""
    language = language_of(main)
    recipe = language(Sources(files)).recipe(main, megabytes) if language else read_manifest(main, files)
    check_names(recipe.files)
    return recipe


def recognise(files: Files, entry: str | None = None) -> tuple[str, Files] | None:
    """The file at which the bot starts, and the files without any folders that only wrap them.

    None if the bot is in Python, or in no known language. `entry` is the name of the file, where it is
    known. Raises CrosstableError if there are several bots, or if the one is plainly no program.
    """
    if entry is not None and not is_built(entry):
        return None
    sources = Sources(files)
    languages = {each: each(sources) for each in LANGUAGES}
    if entry is not None:
        choices = [name for name in files if base_name(name) == base_name(entry)]
    else:
        choices = [name for name in files if base_name(name) == MANIFEST] or _possible_bots(
            sources, languages
        )
    if not any(map(is_built, choices)):
        return None
    # A deeper one is an old copy, but the languages differ in how deep their files usually lie.
    if len({language_of(name) for name in choices}) == 1:
        choices = best(choices, lambda name: (-name.count("/"),))
    main, *others = equals = sorted(choices)
    if others:
        shown = listed([*equals[:5], *["another"] * (len(equals) > 5)], "or")
        raise CrosstableError(
            f"Its bot could be {shown}; keep only one, or give its commands in a {MANIFEST}."
        )
    home = PurePosixPath(main).parent
    if kind := language_of(main):
        folders = [posixpath.dirname(name) for name in languages[kind].program(main)]
        home = PurePosixPath(posixpath.commonpath([languages[kind].project_folder(main), *folders]))
    top = "".join(f"{part}/" for part in home.parts)
    kept = {name.removeprefix(top): files[name] for name in files if name.startswith(top)}
    recipe_for(main := main.removeprefix(top), kept, DEFAULT_LIMITS.megabytes)
    return main, kept


def _possible_bots(sources: Sources, languages: dict[type[Language], Language]) -> list[str]:
    """A program that does not speak the protocol is taken only if there is nothing else."""
    python = sources.ending(".py")
    in_python = [name for name in python if looks_like_bot(sources.files[name]) and not is_test(name)]
    names = [name for each in languages.values() for name in each.names]
    if len(names) > MAX_SOURCES:
        if in_python:
            return []
        raise CrosstableError(
            f"It has more than {MAX_SOURCES} source files; give its commands in a {MANIFEST}."
        )
    if (speaking := bots_among(sources.files)) or python:
        return [*speaking, *in_python]
    starts = [name for each in languages.values() for name in each.entry_points() if not is_test(name)]
    return [name for name in names if sources.speak_protocol([name])] or starts or names
