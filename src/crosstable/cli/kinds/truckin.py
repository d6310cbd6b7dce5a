"""Showing Truckin': its story and standings, and saving worlds to play on from."""

from collections.abc import Iterable
from pathlib import Path

from crosstable.cli.kinds import Display, with_output
from crosstable.cli.output import say, say_table
from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.spec import GameSpec
from crosstable.games.truckin.accounts import accounts, statements, time_unit, waste
from crosstable.games.truckin.commentary import dollars
from crosstable.games.truckin.report import tallies
from crosstable.games.truckin.saves import save_world
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.referee.events import Entry
from crosstable.referee.record import Record, rules_of

# So many fit a terminal of 80 columns.
_TRUCKERS_IN_A_TABLE = 4


class TruckinDisplay(Display):
    """The terminal's output for Truckin'."""

    tells_every_move = False

    def show_game(self, game: BaseGame, typed: str) -> None:
        say(f"Try it with: crosstable play {game.name} {' '.join(HOUSE_TRUCKERS)} --set duration=400")

    def show_record(self, record: Record, game: BaseGame | None, *, in_full: bool) -> None:
        _tell(record, with_output(record) if in_full else (record.log[0], record.log[-1]))
        if record.outcome:
            _show_accounts(record)
        _show_standings(record)

    def surface(self, game: BaseGame) -> str:
        return "a road"

    def spec_of(self, game: BaseGame) -> GameSpec:
        return GameSpec(game.name, game.version)

    def show_result(self, record: Record) -> None:
        _tell(record, (record.log[0], record.log[-1]))
        _show_standings(record)

    def check_has_world(self) -> None:
        pass

    def save_world(self, record: Record, time: int, path: Path) -> None:
        """The first world whose clock has reached the time, as it stands between two requests."""
        for world in record.states():
            if world.clock >= time and world.phase == "playing":
                save_world(world, path)
                return
        raise CrosstableError(f"No world is saved: the game was no longer being played at time {time:,}.")


def _tell(record: Record, entries: Iterable[Entry]) -> None:
    names = record.players
    for _, _, event in entries:
        if not event.routine:
            say(event.narrate(names))


def _show_accounts(record: Record) -> None:
    try:
        record.verify()  # The accounts play the events again, and those of a damaged record may not fit.
    except CrosstableError as error:
        say(f"\nNo accounts can be made of this record. {error}")
        return
    start = rules_of(record).start()
    named = list(zip(record.players, accounts(start, (entry.event for entry in record.log)), strict=True))
    unit = time_unit(start)
    for first in range(0, len(named), _TRUCKERS_IN_A_TABLE):
        names, books = zip(*named[first : first + _TRUCKERS_IN_A_TABLE], strict=True)
        for title, rows in statements(books, unit).items():
            say()
            say_table([title, *names], rows)
    for (name, each), seat in zip(named, record.started.seats, strict=False):
        if seat.kind == "bot" and (wasted := waste(each.time, unit)):
            say(f"\n{name}: {wasted}")


def _show_standings(record: Record) -> None:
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


KIND = TruckinDisplay()
