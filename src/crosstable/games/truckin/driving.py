"""Moving a truck: the checks, the hazards on the way, and what meets it where it stops."""

import re

from crosstable.games.truckin import events as ev
from crosstable.games.truckin.commentary import MoveReason, TowReason
from crosstable.games.truckin.figures import KINDS, LUXURIES, START_CASH, UNION_HALL
from crosstable.games.truckin.requests import MAX_TEXT, MoveRequest, whole
from crosstable.games.truckin.ruling import Ruling
from crosstable.games.truckin.world import Lot, Stop, Truck, World

ROBBERY_PERCENT = 20
BASE_TOLL = 10
SAFE_SPEED_PAST_SCALES = 4
BREAKING_POINT = 25


def drive(ruling: Ruling, seat: int, request: MoveRequest, ticks: int) -> None:
    world, truck = ruling.world, ruling.world.trucks[seat]
    origin, target = whole(request.from_stop), _read_stop(request.to_stop)
    reason = _refusal(world, truck, origin, target, ticks)
    end, sign = origin, world.stop(truck.stop).sign
    if reason is None:
        assert isinstance(target, int)
        end, reason = _destination(world, truck, target)
        if end != UNION_HALL:
            end, reason = _run_hazards(ruling, seat, end) or (end, reason)
        sign = world.stop(end).sign
    missed = int(reason == "MoreThanAllowed")
    _conclude(ruling, ev.MoveMade(seat, origin, end, sign, target, reason, None, missed, ticks))


def place(ruling: Ruling, seat: int) -> None:
    stop = next(stop for stop in ruling.world.stops if ruling.world.has_room(stop.number))
    _conclude(ruling, ev.MoveMade(seat, 0, stop.number, stop.sign))


def tow(ruling: Ruling, seat: int, why: TowReason) -> None:
    origin, sign = ruling.world.trucks[seat].stop, ruling.world.stop(UNION_HALL).sign
    _conclude(ruling, ev.MoveMade(seat, origin, UNION_HALL, sign, None, "UnionHall", why, miss_turns=1))


def rob(ruling: Ruling, seat: int, bandit: str) -> None:
    truck = ruling.world.trucks[seat]
    luxuries = dict.fromkeys(lot.goods for lot in truck.cargo if LUXURIES in KINDS[lot.goods])
    ruling.announce(ev.Robbery(seat, bandit, max(0, truck.cash) * ROBBERY_PERCENT // 100, tuple(luxuries)))


def spoil(ruling: Ruling, seat: int, lifetime: int) -> None:
    """Ruin the sound lots that have no more than `lifetime` left."""
    for position, lot in enumerate(ruling.world.trucks[seat].cargo, start=1):
        if lot.sound and lot.lifetime is not None and lot.lifetime <= lifetime:
            ruling.announce(ev.SpoilCargo(seat, position, lot.goods))


def draw_max_move(ruling: Ruling, seat: int) -> None:
    ruling.announce(ev.MaxMove(seat, ruling.dice.roll(1, ruling.world.trucks[seat].model.max_dist)))


def bandit_pace(truck: Truck) -> int:
    """A bandit rolls up to this, and stops a truck whose trip is shorter than the roll."""
    return (truck.model.max_dist + truck.max_move) // 2


def breaks(truck: Truck, lot: Lot, road: Stop, speed: int) -> bool:
    shock = road.site.roughness * speed * (lot.fragility or 0)
    return lot.sound and shock >= BREAKING_POINT * truck.model.max_dist


def toll(truck: Truck, station: Stop, caught: bool) -> int:
    return (BASE_TOLL + truck.weight) * (1 + station.site.penalty_factor if caught else 1)


def _read_stop(stop: int | str) -> int | str:
    if not isinstance(stop, str):
        return whole(stop)
    named = re.fullmatch("RS([0-9]{1,9})", stop)
    return int(named[1]) if named else stop[:MAX_TEXT]


def _refusal(world: World, truck: Truck, origin: int, target: int | str, ticks: int) -> MoveReason | None:
    if ticks > world.time_left:
        return "GameOver"
    if origin != truck.stop:
        return "IncorrectLoc"
    if world.turn and world.turn.moved:
        return "ConsecMoves"
    if isinstance(target, str):
        return "IllegalLoc"
    if target < 1:
        return "OffBoardBeg"
    if target > len(world.stops):
        return "OffBoardEnd"
    if target == UNION_HALL:
        return None if world.has_room(UNION_HALL) else "NoRoomStayPut"
    if abs(target - origin) > truck.max_move:
        return "MoreThanAllowed"
    return "AlreadyThere" if target == origin else None


def _destination(world: World, truck: Truck, target: int) -> tuple[int, MoveReason | None]:
    """Where the fuel and the parking let the trip end, if nothing happens on the way."""
    origin, reach = truck.stop, truck.fuel_range
    if target == UNION_HALL:
        return target, None
    if reach == 0:
        return UNION_HALL if world.has_room(UNION_HALL) else origin, "NoFuel"
    furthest = max(origin - reach, min(target, origin + reach))
    end = world.last_with_room(origin, furthest)
    if end is None:
        return origin, "NoRoom"
    if furthest != target:
        return end, "LowFuel"
    return end, None if end == target else "NoRoom"


def _run_hazards(ruling: Ruling, seat: int, end: int) -> tuple[int, MoveReason] | None:
    """Where the truck is stopped short and why, if it is."""
    world, dice, truck = ruling.world, ruling.dice, ruling.world.trucks[seat]
    speed, step = abs(end - truck.stop), 1 if end > truck.stop else -1
    ambushes = {bandit.stop for bandit in world.bandits}
    for number in range(truck.stop + step, end, step):
        stop = world.stops[number - 1]
        kind = stop.kind
        if number in ambushes and world.has_room(number) and speed < dice.roll(1, bandit_pace(truck)):
            return number, "Bandit"
        if kind == "weigh_station":
            if world.has_room(number) and speed > dice.roll(SAFE_SPEED_PAST_SCALES, truck.model.max_dist):
                return number, "WeighStation"
        elif kind == "rough_road":
            for position, lot in enumerate(ruling.world.trucks[seat].cargo, start=1):
                if breaks(truck, lot, stop, speed):
                    ruling.announce(ev.BreakCargo(seat, position, lot.goods))
    return None


def _conclude(ruling: Ruling, move: ev.MoveMade) -> None:
    if move.reason == "GameOver":
        ruling.announce(move)
        return
    if not ruling.world.settings.in_rounds:
        spoil(ruling, move.seat, lifetime=1)
    ruling.announce(move)
    stop = ruling.world.stop(move.to_stop) if move.to_stop != move.from_stop else None
    if stop:
        _arrive(ruling, move, stop)
    draw_max_move(ruling, move.seat)
    if stop and stop.kind == "alices":
        ruling.announce(ev.ParkedAtAlice(move.seat, ruling.world.clock))


def _arrive(ruling: Ruling, move: ev.MoveMade, stop: Stop) -> None:
    if bandit := ruling.world.bandit_at(stop.number):
        rob(ruling, move.seat, bandit.name)
    if move.from_stop == 0:
        return
    truck = ruling.world.trucks[move.seat]
    if stop.kind == "union_hall":
        ruling.announce(ev.FreshStart(move.seat, START_CASH - truck.cash))
    elif stop.kind == "weigh_station":
        due = toll(truck, stop, caught=move.reason == "WeighStation")
        ruling.announce(ev.Toll(move.seat, due, paid=due <= truck.cash))
