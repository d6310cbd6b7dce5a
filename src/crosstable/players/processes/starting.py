"""From what a user typed to a bot in a process of its own."""

import os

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
) -> BotProcess:
    """A fresh process for "bot.py", "bot.py:Class" or "exec:COMMAND". It does not wait for the bot to load.

    The seed decides the bot's global random numbers while it loads, and each game's seed does from then on.
    Raises CrosstableError if there is no such file or program, but never for what the bot does.
    """
    typed = os.fspath(bot)
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    if (command := command_of(typed)) is not None:
        from crosstable.players.processes.command_bot import CommandBot

        return CommandBot(command, trucker, seed, limits)
    if (named := split_file(typed)) is None:
        raise CrosstableError(f"{typed!r} is neither a .py file nor exec:COMMAND.")
    try:
        named[0].open("rb").close()
    except OSError as error:
        raise CrosstableError(f"Cannot read {named[0]}: {error.strerror}.") from None
    return FileBot(typed, trucker, seed, limits)
