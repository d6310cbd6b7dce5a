"""Building a bot once, however many processes want to run it."""

import atexit
import json
import re
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.resources import files as package_files
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from filelock import FileLock

from crosstable.errors import CrosstableError
from crosstable.players.languages.base import Recipe
from crosstable.players.languages.recognition import language_of, recipe_for
from crosstable.players.languages.toolchains import advice, check_programs
from crosstable.players.limits import Limits
from crosstable.players.processes.building import run_build
from crosstable.sandbox.files import Executable, remove_tree, unpack
from crosstable.text import write_text

SECONDS, MEGABYTES, DISK_MEGABYTES = 120, 2048, 256
_ERROR = re.compile(r"^.*(?:\berror\b|Error:|undefined reference|multiple definition).*", re.MULTILINE)


class Build(NamedTuple):
    """A folder that holds the built bot; or else one sentence on why not, and the compiler's own words."""

    folder: Path
    failure: str | None = None
    output: str = ""


@cache
def shared_builds() -> Path:
    """A folder for this process's builds, which lasts as long as the process."""
    folder = Path(mkdtemp(prefix="crosstable-"))
    atexit.register(remove_tree, folder)
    return folder


def starter(name: str) -> bytes:
    return (package_files(__package__) / "starters" / name).read_bytes()


def build(main: str, recipe: Recipe, limits: Limits, builds: Path) -> Build:
    """`builds` is the cache, by content. Raises CrosstableError only for what is this machine's fault."""
    builds.mkdir(parents=True, exist_ok=True)
    if missing := check_programs(main, recipe, limits.sandbox):
        return Build(builds, f"Its {main} names the program {missing!r:.60}, which is not installed.")
    built = _cached(recipe, limits, builds)
    if built.failure and (language := language_of(main)):
        # A compiler that is there but broken would otherwise fail every student.
        control = recipe_for(
            language.starter, {language.starter: starter(language.starter)}, limits.megabytes
        )
        if (tried := _cached(control, limits, builds)).failure:
            for each in (built, tried):  # They must be tried again once the machine is mended.
                each.folder.with_suffix(".json").unlink(missing_ok=True)
            raise CrosstableError(
                f"This machine cannot build even the starter bot in {language.title}, so no bot in it can be "
                f"judged; {advice(control.build[-1][0])}. {tried.failure}"
            )
    return built


def _cached(recipe: Recipe, limits: Limits, builds: Path) -> Build:
    contents = [
        (name, sha256(each).digest(), type(each) is Executable) for name, each in recipe.files.items()
    ]
    key = sha256(ascii((sorted(contents), recipe.build, limits.sandbox)).encode()).hexdigest()[:32]
    folder, verdict = builds / key, builds / f"{key}.json"
    with FileLock(builds / f"{key}.lock"):
        if verdict.exists():
            return Build(folder, *json.loads(verdict.read_bytes()))
        remove_tree(folder)  # A process may have been killed while it filled this.
        built = _build(recipe, limits, folder)
        write_text(verdict, json.dumps(built[1:]))
        return built


def _build(recipe: Recipe, limits: Limits, folder: Path) -> Build:
    files = recipe.files
    if recipe.build:
        bounds = replace(limits, start_time=SECONDS, megabytes=MEGABYTES, disk_megabytes=DISK_MEGABYTES)
        built = run_build([list(each) for each in recipe.build], files, bounds)
        if built.failure:
            error = _ERROR.search(built.output)
            cause = f": {error[0].strip()[:200]}" if error else f". {built.failure}"
            return Build(folder, f"It does not compile{cause}", built.output)
        files = built.files
    unpack(files, folder)
    return Build(folder)
