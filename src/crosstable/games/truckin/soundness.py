"""Checking a world that came from outside: that the rules can go on from it."""

from collections import Counter
from collections.abc import Iterable

from crosstable.errors import CrosstableError
from crosstable.games.truckin.figures import BOARDS, FUEL, GOODS, HALL_SIGN, MODELS, PARKING_PLACES, SITES
from crosstable.games.truckin.settings import MAX_BANDITS
from crosstable.games.truckin.world import (
    MAX_REQUESTS_IN_TURN,
    MAX_SEATS_EVER,
    Bandit,
    Lot,
    Stop,
    Truck,
    World,
)
from crosstable.text import suggestion

# Sums that stay exact in a browser, and as scores.
_LARGEST = 10**12
_LONGEST_NAME = 40


def check(world: World) -> None:
    """Raises CrosstableError, naming the first thing that is wrong."""
    rows, columns = BOARDS[world.settings.board]
    _require(len(world.stops) == rows * columns, f"A {world.settings.board} road has {rows * columns} stops.")
    for number, stop in enumerate(world.stops, start=1):
        _check_stop(number, stop)
    _within("The world", world, clock=(0, world.settings.duration - (world.phase != "over")))
    past = (0, world.clock)
    _within("The world", world, events=(0, _LARGEST), bandits_moved_at=past, gas_checked_at=past)
    _within("The world", world, gas_truck=(0, len(world.stops)))
    _require(len(world.trucks) <= MAX_SEATS_EVER, f"There are more than {MAX_SEATS_EVER} trucks.")
    _require(len(world.bandits) <= MAX_BANDITS, f"There are more than {MAX_BANDITS} bandits.")
    present = sum(truck.status != "removed" for truck in world.trucks)
    _require(present <= world.settings.seats, f"There are more trucks than the {world.settings.seats} seats.")
    for truck in world.trucks:
        _check_truck(world, truck)
    for bandit in world.bandits:
        named = 0 < len(bandit.name) <= _LONGEST_NAME and bandit.name.isprintable()
        _require(named, f"A bandit's name is 1 to {_LONGEST_NAME} visible characters.")
        _check_parking(world, f"The bandit {bandit.name}", bandit, (0, len(world.stops)))
    _distinct("bandits are called", (bandit.name for bandit in world.bandits))
    _check_turn(world)


def _check_stop(number: int, stop: Stop) -> None:
    what = f"Stop {number}"
    _require(stop.number == number, f"{what} has the number {stop.number}; list the stops in order.")
    _known(what, "sign", stop.sign, SITES)
    _require((stop.sign == HALL_SIGN) == (number == 1), "The Union Hall is stop 1, and no other.")
    ratios = (-_LARGEST, 0) if stop.kind == "dump" else (int(stop.goods is not None), _LARGEST)
    _within(what, stop, quantity=(0, _LARGEST), ratio=ratios)


def _check_truck(world: World, truck: Truck) -> None:
    what = f"The truck of {truck.driver}"
    _known(what, "truck_type", truck.truck_type, MODELS)
    for lot in truck.cargo:
        _check_lot(f"A lot of {truck.driver}", lot)
    model, counts = truck.model, (0, _LARGEST)
    _within(what, truck, cash=(-_LARGEST, _LARGEST), fuel=(0, model.tank), max_move=(1, model.max_dist))
    _within(what, truck, weight=(0, model.max_weight), volume=(0, model.max_volume))
    _within(what, truck, missed_turns=(0, world.settings.duration + 100), time_used=counts, last_ran=counts)
    _check_parking(world, what, truck, (1, len(world.stops)) if truck.status == "driving" else (0, 0))


def _check_lot(what: str, lot: Lot) -> None:
    _known(what, "goods", lot.goods, [goods for goods in GOODS if goods != FUEL])
    _within(
        what, lot, quantity=(1, _LARGEST), ratio=(0, _LARGEST), fragility=(1, 100), lifetime=(0, _LARGEST)
    )


def _check_parking(world: World, what: str, vehicle: Truck | Bandit, stops: tuple[int, int]) -> None:
    _within(what, vehicle, stop=stops, place=(0, PARKING_PLACES - 1), parked_at=(0, world.clock))
    if vehicle.stop:
        places = [each.place for each in world.parked(vehicle.stop)]
        _require(len(places) <= PARKING_PLACES, f"More than two vehicles are parked at stop {vehicle.stop}.")
        _distinct(f"vehicles at stop {vehicle.stop} have place", places)


def _check_turn(world: World) -> None:
    choosing = any(truck.status == "choosing" for truck in world.trucks)
    if world.turn:
        in_rounds = world.settings.in_rounds and world.phase == "playing"
        _require(in_rounds, "Only a round game that is being played has a turn.")
        _within("The turn", world.turn, seat=(0, len(world.trucks) - 1))
        _within("The turn", world.turn, requests_left=(0, MAX_REQUESTS_IN_TURN))
        driving = world.turn.seat in world.driving or not world.turn.requests_left
        _require(driving, "The turn belongs to a truck that is not on the road.")
    if world.phase == "waiting":
        _require(
            choosing and not world.bandits, "A waiting world has a truck to be chosen, and no bandits yet."
        )
        _within("A waiting world", world, clock=(0, 0))
    _require(world.phase == "over" or world.awaited is not None, "It is nobody's turn.")


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise CrosstableError(complaint)


def _within(what: str, thing: object, **ranges: tuple[int, int]) -> None:
    for name, (low, high) in ranges.items():
        if (value := getattr(thing, name)) is not None and not low <= value <= high:
            raise CrosstableError(f"{what} has {name} {value!s:.30}, which must be from {low:,} to {high:,}.")


def _known(what: str, field: str, word: str, known: Iterable[str]) -> None:
    if word not in known:
        raise CrosstableError(f"{what} has the unknown {field} {word[:40]!r}; {suggestion(word[:40], known)}")


def _distinct(phrase: str, values: Iterable[object]) -> None:
    for value, count in Counter(values).items():
        _require(count == 1, f"Two {phrase} {value}.")
