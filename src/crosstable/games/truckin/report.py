"""How each trucker fared, told from a game's events alone."""

from collections.abc import Iterable
from dataclasses import dataclass

from crosstable.games.rules import Event
from crosstable.games.truckin import events as ev


@dataclass
class Tally:
    """One trucker's totals over a game.

    `refused` counts the trades turned down and the moves that went nowhere, except asking to stay.
    """

    truck_type: str = ""
    trades: int = 0
    refused: int = 0
    robbed: int = 0
    crashes: int = 0
    first_crash: str | None = None
    removal: ev.RemovePlayer | None = None
    at_alices: bool = False


def tallies(events: Iterable[Event], seats: int) -> list[Tally]:
    tally = [Tally() for _ in range(seats)]
    for event in events:
        match event:
            case ev.AddPlayer(seat):
                tally[seat].truck_type = event.truck_type
            case ev.Trade(seat=seat, reason=None):
                tally[seat].trades += 1
            case ev.Trade(seat=seat):
                tally[seat].refused += 1
            case ev.MoveMade(seat) if event.from_stop == event.to_stop:
                tally[seat].refused += event.reason not in (None, "AlreadyThere")
            case ev.Robbery(seat):
                tally[seat].robbed += 1
            case ev.EndTurn(seat, error=str() as error):
                tally[seat].crashes += 1
                tally[seat].first_crash = tally[seat].first_crash or error
            case ev.RemovePlayer(seat):
                tally[seat].removal = event
            case ev.GameOver():
                for seat, each in enumerate(tally):
                    each.at_alices = seat in event.doubled
    return tally
