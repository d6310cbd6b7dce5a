"""From what a user typed to a bot in a process of its own."""

import os
from collections.abc import Sequence
from pathlib import Path

from crosstable.errors import CrosstableError
from crosstable.players.languages.python import speaks_protocol
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.players.loading import command_of, python_in_folder, split_file
from crosstable.players.processes.file_bot import FileBot
from crosstable.players.processes.own_folder import folder_of_its_own, needs_a_folder
from crosstable.players.processes.process import BotProcess
from crosstable.players.processes.terminal import Terminal


def start_bot(
    bot: "str | os.PathLike[str]",
    *,
    trucker: bool = False,
    seed: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    folder: "str | os.PathLike[str] | None" = None,
) -> BotProcess:
    """A fresh process for "bot.py", "bot.py:Class", "exec:COMMAND", "Bot.java" and the like, or a folder.

    It waits for the bot to be compiled, but not to load.
    The seed decides the bot's global random numbers while it loads, and each game's seed does from then on.
    It runs in the `folder`, where relative paths in `bot` begin too; by default that is the current one.
    A Python bot that names files which are only beside it changes to its own folder.
    Raises CrosstableError if there is no such file, program or compiler, but never for what the bot does.
    """
    where = None if folder is None else str(Path(folder).absolute())
    return launch_bot(
        os.fspath(bot), trucker=trucker, seed=seed, limits=limits, folder=where, own_folder=False
    )


def launch_bot(
    typed: str,
    *,
    trucker: bool | None,
    limits: Limits,
    seed: int | None = None,
    folder: str | None = None,
    own_folder: bool = True,
    terminal: Terminal | None = None,
    builds: Path | None = None,
    rivals: Sequence[object] = (),
) -> BotProcess:
    """As `start_bot`, but with `own_folder` a Python bot prefers its own folder to the current one.

    `builds` is a folder in which processes share what they have compiled. `rivals` are the other players
    as typed, whose files a sandboxed bot is never given.
    """
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    if limits.sandbox and needs_a_folder(typed, folder):
        with folder_of_its_own(typed, folder, rivals) as (typed, copy):
            return launch_bot(typed, trucker=trucker, limits=limits, seed=seed, folder=copy)
    if (command := command_of(typed)) is not None:
        from crosstable.players.processes.command_bot import CommandBot

        return CommandBot(command, bool(trucker), seed, limits, folder, terminal)
    if (path := python_in_folder(Path(folder or "", typed))) is not None:
        typed, folder = path.name, str(path.parent.absolute())
    named = split_file(typed)
    if named is None or (named[1] is None and speaks_protocol(Path(folder or "", typed))):
        from crosstable.players.languages.source_bot import start_source

        return start_source(typed, bool(trucker), seed, limits, folder, terminal, builds, rivals)
    try:
        Path(folder or "", named[0]).open("rb").close()
    except OSError as error:
        raise CrosstableError(f"Cannot read {named[0]}: {error.strerror}.") from None
    return FileBot(typed, trucker, seed, limits, folder, terminal, own_folder=own_folder)
