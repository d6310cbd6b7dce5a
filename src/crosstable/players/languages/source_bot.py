"""A bot that is given as its source files."""

import os
import shlex
import shutil
import sys
import weakref
from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp

from crosstable.errors import CrosstableError
from crosstable.players.bot_files import is_python, paths_in
from crosstable.players.languages.base import Recipe, as_argument
from crosstable.players.languages.builds import build, shared_builds
from crosstable.players.languages.folders import bot_at_file, bot_in_folder, name_of_source, whole_folder
from crosstable.players.languages.recognition import is_built, recipe_for
from crosstable.players.languages.toolchains import locate
from crosstable.players.limits import MAX_NAME, Limits
from crosstable.players.processes.command_bot import CommandBot
from crosstable.players.processes.commands import find_program
from crosstable.players.processes.terminal import Terminal
from crosstable.sandbox.files import remove_tree
from crosstable.text import to_standard_error

# What stands in for a bot that could not be built: a process that ends at once.
_NOTHING = (sys.executable, "-S", "-c", "")


def start_source(
    typed: str,
    trucker: bool,
    seed: int,
    limits: Limits,
    folder: str | None,
    terminal: Terminal | None,
    builds: Path | None,
    rivals: Sequence[object],
) -> CommandBot:
    """For a folder, or a source file that speaks the protocol. All of a given `folder` goes along with it."""
    path = Path(folder or "", typed)
    if is_python(typed):
        command = shlex.join((sys.executable, as_argument(path.name)))
        # Like a Player, it can keep files beside it.
        return CommandBot(command, trucker, seed, limits, str(path.parent.absolute()), terminal)
    if os.path.isdir(path):  # noqa: PTH112 - Path raises for a name that is too long.
        main, files = bot_in_folder(path)
    elif not is_built(typed):
        raise CrosstableError(
            f"{typed!r} is neither a .py file nor exec:COMMAND, nor a folder or other source."
        )
    elif folder and typed in (files := whole_folder(Path(folder))):
        main = typed
    else:
        main, files = bot_at_file(path, rivals=paths_in(rivals) if limits.sandbox else None)
    recipe = recipe_for(main, files, limits.megabytes)
    return SourceBot(name_of_source(path), main, recipe, trucker, seed, limits, terminal, builds)


class SourceBot(CommandBot):
    """A bot that is built from its files, and runs as a command in a copy of the result.

    One that cannot be built fails to load, with the compiler's words as its traceback. Raises
    CrosstableError if this machine lacks the compiler.
    """

    def __init__(
        self,
        name: str,
        main: str,
        recipe: Recipe,
        trucker: bool,
        seed: int,
        limits: Limits,
        terminal: Terminal | None,
        builds: Path | None,
    ) -> None:
        builds = builds or shared_builds()
        built, self._unbuilt, self._compiler_output = build(main, recipe, limits, builds)
        copy = mkdtemp(dir=builds)
        self._remove_copy = weakref.finalize(self, remove_tree, Path(copy))
        program, *arguments = recipe.run
        if not self._unbuilt:
            shutil.copytree(built, copy, dirs_exist_ok=True)
            try:
                program = (
                    find_program(program, copy)
                    if "/" in program
                    else locate(program, limits.sandbox) or program
                )
            except CrosstableError:
                self._unbuilt = f"After its build there is no program {program!r:.60} to run."
        command = shlex.join(_NOTHING if self._unbuilt else (program, *arguments))
        super().__init__(command, trucker, seed, limits, copy, terminal)
        self.name = name[:MAX_NAME]

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        super().__exit__(kind, *details)
        self._remove_copy()

    def _greet(self) -> str | None:
        if self._unbuilt:
            self._traceback = self._compiler_output
            if self.terminal and self._compiler_output:
                to_standard_error(self._compiler_output)
            self._die(self._death, self._unbuilt)
        return super()._greet()
