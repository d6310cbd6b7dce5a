"""From what a user typed to a bot in a process of its own."""

import os
from pathlib import Path

from crosstable.errors import CrosstableError
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.players.loading import command_of, split_file
from crosstable.players.processes.file_bot import FileBot
from crosstable.players.processes.process import BotProcess


def start_bot(
    bot: "str | os.PathLike[str]",
    *,
    trucker: bool = False,
    seed: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    folder: "str | os.PathLike[str] | None" = None,
) -> BotProcess:
    """A fresh process for "bot.py", "bot.py:Class" or "exec:COMMAND". It does not wait for the bot to load.

    The seed decides the bot's global random numbers while it loads, and each game's seed does from then on.
    It runs in the `folder`, where relative paths in `bot` begin too; by default that is the current one.
    Raises CrosstableError if there is no such file or program, but never for what the bot does.
    """
    typed = os.fspath(bot)
    folder = None if folder is None else str(Path(folder).absolute())
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    if (command := command_of(typed)) is not None:
        from crosstable.players.processes.command_bot import CommandBot

        return CommandBot(command, trucker, seed, limits, folder)
    if (named := split_file(typed)) is None:
        raise CrosstableError(f"{typed!r} is neither a .py file nor exec:COMMAND.")
    try:
        Path(folder or "", named[0]).open("rb").close()
    except OSError as error:
        raise CrosstableError(f"Cannot read {named[0]}: {error.strerror}.") from None
    return FileBot(typed, trucker, seed, limits, folder)
