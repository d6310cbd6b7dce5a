"""What driving costs a truck, in turns and in dollars."""

from crosstable.games.truckin.driving import (
    ROBBERY_PERCENT,
    SAFE_SPEED_PAST_SCALES,
    bandit_pace,
    breaks,
    toll,
)
from crosstable.games.truckin.figures import GOODS, KINDS, LUXURIES, UNION_HALL
from crosstable.games.truckin.world import Lot, Truck, World

# What a unit is reckoned to fetch, as a multiple of its average price.
_RESALE = 5


def turns_to_drive(truck: Truck, distance: int) -> float:
    """On average. The last leg seldom uses all of its roll."""
    return 0.6 + distance * 2 / (truck.model.max_dist + 1) if distance else 0


def worth(lot: Lot) -> int:
    return lot.quantity * GOODS[lot.goods].price * _RESALE * lot.sound


def ransom(truck: Truck) -> float:
    """What a robbery would cost."""
    luxuries = sum(worth(lot) for lot in truck.cargo if LUXURIES in KINDS[lot.goods])
    return max(0, truck.cash) * ROBBERY_PERCENT / 100 + luxuries


def risk(world: World, truck: Truck, end: int) -> float:
    """The dollars that one move to `end` can be expected to lose."""
    speed, step = abs(end - truck.stop), 1 if end > truck.stop else -1
    pace, rolls = bandit_pace(truck), truck.model.max_dist - SAFE_SPEED_PAST_SCALES + 1
    loss = 0.0
    for number in range(truck.stop + step, end, step):
        stop = world.stop(number)
        if world.bandit_at(number) and world.has_room(number):
            loss += ransom(truck) * max(0, pace - speed) / pace
        if stop.kind == "weigh_station" and world.has_room(number):
            loss += toll(truck, stop, caught=True) * max(0, speed - SAFE_SPEED_PAST_SCALES) / rolls
        elif stop.kind == "rough_road":
            # Wreckage also takes up room until it is dumped.
            loss += sum(2 * worth(lot) for lot in truck.cargo if breaks(truck, lot, stop, speed))
    if world.bandit_at(end):
        loss += ransom(truck)
    if world.stop(end).kind == "weigh_station":
        loss += toll(truck, world.stop(end), caught=False)
    return loss


def _risk_of_tow(world: World, truck: Truck) -> float:
    stay = world.clock - truck.parked_at
    overdue = 2 * stay >= world.settings.alice_stay and stay + world.time_left > world.settings.alice_stay
    return max(0, truck.cash) if overdue and world.stop(truck.stop).kind == "alices" else 0


def best_leg(world: World, truck: Truck, goal: int, turn_value: float, spare_range: int) -> int:
    """The stop to move to next, or its own to roll again, weighing a turn's earnings against the hazards."""
    reach, step = min(truck.max_move, truck.fuel_range), 1 if goal > truck.stop else -1
    distance = abs(goal - truck.stop)
    # Overshooting can pay, since a bandit rarely stops a fast truck.
    spare = max(0, spare_range) // 2
    ends = [truck.stop + step * n for n in range(1, min(reach, distance + spare) + 1)]
    ends = [end for end in ends if UNION_HALL < end <= len(world.stops) and world.has_room(end)]

    def cost(end: int) -> float:
        hazards = risk(world, truck, end) if end != truck.stop else _risk_of_tow(world, truck)
        return hazards + turn_value * turns_to_drive(truck, abs(goal - end))

    return min([*ends, truck.stop], key=cost)
