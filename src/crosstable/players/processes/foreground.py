"""Starting a bot whose author is at the terminal, and whose clock is kept elsewhere or not at all."""

from dataclasses import replace

from crosstable.errors import CrosstableError
from crosstable.players.limits import DEFAULT_LIMITS
from crosstable.players.loading import command_of
from crosstable.players.processes.process import BotProcess
from crosstable.players.processes.starting import launch_bot
from crosstable.players.processes.terminal import Terminal

# For a bot that saves what it has learnt as it exits.
_SECONDS_TO_EXIT = 30


def start_in_foreground(typed: str, trucker: bool | None) -> BotProcess:
    """It has our environment and no cap on memory. Raises CrosstableError unless it loads.

    With `trucker` None a Python file says what it holds, and any other program is taken for a `Player`.
    """
    limits = DEFAULT_LIMITS if command_of(typed) else replace(DEFAULT_LIMITS, stop_time=_SECONDS_TO_EXIT)
    return loaded(launch_bot(typed, trucker=trucker, limits=limits, terminal=Terminal()))


def loaded(bot: BotProcess) -> BotProcess:
    """Waits for it. Raises CrosstableError unless it loads."""
    name = bot.ask_player_name()
    if bot.failure:
        raise CrosstableError(bot.mistake or f"{name} failed to start. {bot.failure}")
    return bot
