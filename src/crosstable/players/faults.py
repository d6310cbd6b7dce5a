"""How bots fail, and reading their failures back from a record."""

from typing import NamedTuple

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import Forfeited
from crosstable.games.rules import Fault
from crosstable.referee.record import Record

# Begins the line of output that tells of a fault too late to change the result.
AFTER_THE_GAME = "After the game: "


class BotFaultError(CrosstableError):
    """What a bot in another process did wrong, for the referee to rule on."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.detail)
        self.fault = fault


class LoggedFault(NamedTuple):
    """`n` is the number of the event that tells of it."""

    n: int
    seat: int
    reason: str
    detail: str


def faults_in(record: Record) -> list[LoggedFault]:
    """Forfeits; and in Truckin', removals and the crashes that cost a pass. Giving up is no fault."""
    if record.game.size:
        return [
            LoggedFault(n, event.seat, event.reason, event.detail)
            for n, _, event in record.log[-2:]
            if isinstance(event, Forfeited) and event.reason != "resigned"
        ]
    from crosstable.games.truckin.events import EndTurn, RemovePlayer

    faults = []
    for n, _, event in record.log:
        if isinstance(event, EndTurn) and event.error is not None:
            faults.append(LoggedFault(n, event.seat, "crashed", event.error))
        elif isinstance(event, RemovePlayer) and event.reason != "LocalRequest":
            faults.append(LoggedFault(n, event.seat, event.reason, event.detail))
    return faults
