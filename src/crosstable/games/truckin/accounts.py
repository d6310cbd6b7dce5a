"""Where each trucker's money and time went, worked out from a game's events."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from crosstable.games.rules import Event
from crosstable.games.truckin import events as ev
from crosstable.games.truckin.commentary import dollars
from crosstable.games.truckin.effects import EFFECTS, apply
from crosstable.games.truckin.figures import FUEL
from crosstable.games.truckin.world import World
from crosstable.text import listed

# Goods count at what was paid for them, under whatever became of them.
MONEY = {
    "start": "Cash at the start",
    "sales": "Sales",
    "sold": "Cost of the goods sold",
    "fuel": "Fuel",
    "tolls": "Tolls",
    "fines": "Fines",
    "bandits": "Cash and goods robbed",
    "spoiled": "Goods that spoiled",
    "broken": "Goods that broke",
    "dumped": "Dumped goods and fees",
    "union_hall": "Tows and fresh starts",
    "unsold": "Goods never sold",
    "alices": "Doubled at Alice's",
    "out": "Lost by leaving the game",
}
# In the round game a turn has many requests, and counts under the first of these that it had.
TIME = {
    "crashed": "Crashes",
    "trading": "Trading",
    "driving": "Driving",
    "failed": "Failed requests",
    "missed": "Missed turns",
    "waiting": "Waiting at Alice's",
    "passed": "Passes",
}
_WASTED = ("passed", "failed", "missed", "crashed")
# The better house truckers waste less than this share of their time.
_NOTABLE_WASTE = 0.2


@dataclass
class Accounts:
    """One trucker's money and time over a game, by the keys of `MONEY` and `TIME`.

    The dollars add up to its score. The time is in ticks, or in the round game in turns.
    """

    money: Counter[str] = field(default_factory=Counter)
    time: Counter[str] = field(default_factory=Counter)


def time_unit(world: World) -> str:
    return "turn" if world.settings.in_rounds else "tick"


def statements(books: Sequence[Accounts], unit: str) -> dict[str, list[list[str]]]:
    """Two tables by title, with a column for each trucker, no row of zeros, and the totals last."""
    money = [
        [words, *(dollars(each.money[line]) for each in books)]
        for line, words in MONEY.items()
        if any(each.money[line] for each in books)
    ]
    time = [
        [words, *(f"{each.time[use]:,}" for each in books)]
        for use, words in TIME.items()
        if any(each.time[use] for each in books)
    ]
    return {
        "Where the money went": [*money, ["Final cash", *(dollars(each.money.total()) for each in books)]],
        f"Where the {unit}s went": [*time, ["In all", *(f"{each.time.total():,}" for each in books)]],
    }


def waste(time: Counter[str], unit: str) -> str | None:
    """Sentences on the time that a trucker wasted, if that was much."""
    wasted, total = sum(time[use] for use in _WASTED), time.total()
    if wasted <= _NOTABLE_WASTE * total:
        return None
    uses = listed(f"{time[use]:,} on {TIME[use].lower()}" for use in _WASTED if time[use])
    words = f"It wasted {wasted:,} of its {total:,} {unit}s ({wasted / total:.0%}): {uses}."
    if unit == "tick" and 2 * time["passed"] >= wasted:
        words += " Each return from take_turn is a pass and costs a tick, so loop inside it."
    return words


def accounts(start: World, events: Iterable[Event]) -> list[Accounts]:
    """By seat, for a game that was played from this world."""
    world = start
    books = [_Bookkeeper(seat, world) for seat in range(len(world.trucks))]
    for event in events:
        if type(event) not in EFFECTS:
            continue
        before, world = world, apply(world, event)
        if isinstance(event, ev.SeatTaken):
            books.append(_Bookkeeper(event.seat, world))
        elif (seat := vars(event).get("seat")) is not None:
            books[seat].note_money(before, event)
            books[seat].note_time(before, event)
        elif isinstance(event, ev.GameOver):
            for seat in event.doubled:
                books[seat].accounts.money["alices"] += before.trucks[seat].cash
    return [each.close(world) for each in books]


class _Bookkeeper:
    """The keeper of one seat's accounts."""

    def __init__(self, seat: int, world: World) -> None:
        truck = world.trucks[seat]
        self.seat, self.accounts = seat, Accounts(Counter(start=truck.cash))
        # What was paid for each lot on the truck, and is not yet on a line. A saved world's came free.
        self._costs = [0] * len(truck.cargo)
        self._uses_this_turn: set[str] = set()

    def note_money(self, before: World, event: Event) -> None:
        money, costs, cargo = self.accounts.money, self._costs, before.trucks[self.seat].cargo
        match event:
            case ev.Trade(reason=str()):
                money["fines"] += event.amount
            case ev.BuyMade() if event.goods == FUEL:
                money["fuel"] += event.amount
            case ev.BuyMade():
                costs.insert(0, -event.amount)
            case ev.SellMade():
                index, dumped = event.cargo_position - 1, before.stop(event.road_position).kind == "dump"
                cost = costs[index] * event.quantity // cargo[index].quantity
                money["dumped" if dumped else "sales"] += event.amount
                money["dumped" if dumped else "sold"] -= cost
                costs[index] -= cost
                if event.quantity == cargo[index].quantity:
                    del costs[index]
            case ev.BreakCargo() | ev.SpoilCargo():
                index = event.cargo_position - 1
                money["broken" if isinstance(event, ev.BreakCargo) else "spoiled"] -= costs[index]
                costs[index] = 0
            case ev.Robbery():
                kept = [cost for cost, lot in zip(costs, cargo, strict=True) if lot.goods not in event.goods]
                money["bandits"] -= event.amount + sum(costs) - sum(kept)
                costs[:] = kept
            case ev.Toll(paid=True):
                money["tolls"] -= event.amount
            case ev.FreshStart():
                money["union_hall"] += event.amount - sum(costs)
                costs.clear()

    def note_time(self, before: World, event: Event) -> None:
        if isinstance(event, ev.StartTurn):
            self._close_turn()
        ticks = 1 if isinstance(event, ev.TurnMissed) else vars(event).get("ticks", 0)
        if ticks and before.settings.in_rounds:
            self._uses_this_turn.add(self._use_of(before, event))
        elif ticks:
            self.accounts.time[self._use_of(before, event)] += ticks

    def close(self, world: World) -> Accounts:
        self._close_turn()
        self.accounts.money["unsold"] -= sum(self._costs)
        if (truck := world.trucks[self.seat]).status == "removed":
            self.accounts.money["out"] -= truck.cash
        return self.accounts

    def _use_of(self, before: World, event: Event) -> str:
        match event:
            case ev.TurnMissed():
                return "missed"
            case ev.EndTurn(error=str()):
                return "crashed"
            case ev.Trade():
                return "failed" if event.reason else "trading"
            case ev.MoveMade() if event.to_stop != event.from_stop:
                return "driving"
            case ev.MoveMade() if event.reason not in (None, "AlreadyThere"):
                return "failed"
        return "waiting" if before.stop(before.trucks[self.seat].stop).kind == "alices" else "passed"

    def _close_turn(self) -> None:
        if self._uses_this_turn:
            self.accounts.time[next(use for use in TIME if use in self._uses_this_turn)] += 1
            self._uses_this_turn.clear()
