"""How bots fail, and reading their failures back from a record."""

from typing import TYPE_CHECKING, NamedTuple

from crosstable.errors import CrosstableError
from crosstable.games.rules import Fault
from crosstable.players.kinds import bots_for

if TYPE_CHECKING:
    from crosstable.referee.record import Record

# Begins the line of output that tells of a fault too late to change the result.
AFTER_THE_GAME = "After the game: "


class BotFaultError(CrosstableError):
    """What a bot in another process did wrong, for the referee to rule on.

    `blames_game` is only the process's own word that the game's code failed in it.
    """

    def __init__(self, fault: Fault, *, blames_game: bool = False) -> None:
        super().__init__(fault.detail)
        self.fault, self.blames_game = fault, blames_game


class GameFaultError(CrosstableError):
    """A failure of a game's own code in mid-game, for which no player is blamed or scored."""


class LoggedFault(NamedTuple):
    """A bot's fault, as a record has it. `n` is the number of the event that tells of it."""

    n: int
    seat: int
    reason: str
    detail: str


def faults_in(record: "Record") -> list[LoggedFault]:
    """Whatever cost a bot the game or a turn. Giving up is no fault."""
    fault_in = bots_for(record.game).fault_in
    return [
        LoggedFault(n, found[0], found[1].reason, found[1].detail)
        for n, _, event in record.log
        if (found := fault_in(event))
    ]
