"""What a record of Truckin' has beyond its story: the standings, and worlds to play on from."""

from pathlib import Path

from crosstable.cli.output import say, say_table
from crosstable.errors import CrosstableError
from crosstable.games.truckin.commentary import dollars
from crosstable.games.truckin.report import tallies
from crosstable.games.truckin.saves import save_world
from crosstable.referee.record import Record


def show_standings(record: Record) -> None:
    names, events = record.players, [entry.event for entry in record.log]
    if (outcome := record.outcome) is None:
        return
    tally = tallies(events, len(names))
    rows = [
        (
            place,
            name,
            each.truck_type,
            "out" if each.removal else dollars(int(cash)),
            "yes" if each.at_alices else "no",
            *(each.trades, each.refused, each.robbed),
        )
        for place, name, cash, each in zip(outcome.places, names, outcome.scores, tally, strict=True)
    ]
    say()
    say_table(
        ["Place", "Trucker", "Truck", "Cash", "At Alice's", "Trades", "Refused", "Robbed"], sorted(rows)
    )
    for name, each in zip(names, tally, strict=True):
        if each.crashes:
            say(f"{name} crashed in {each.crashes:,} of its turns, first with {each.first_crash}")
        if each.removal:
            say(each.removal.narrate(names))


def save_world_at(record: Record, time: int, path: Path) -> None:
    """The first world whose clock has reached the time, as it stands between two requests."""
    for world in record.states():
        if world.clock >= time and world.phase == "playing":
            save_world(world, path)
            return
    raise CrosstableError(f"No world is saved: the game was no longer being played at time {time:,}.")
