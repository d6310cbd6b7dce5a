"""What each event does to the world: the same on the master and on every follower, and free of dice."""

from collections.abc import Callable
from typing import Any, TypeVar

from crosstable.games.rules import DriftError, Event
from crosstable.games.truckin import events as ev
from crosstable.games.truckin.figures import FUEL, MODELS, START_CASH, UNION_HALL
from crosstable.games.truckin.world import Bandit, Lot, Truck, Turn, World

Item = TypeVar("Item")


def apply(world: World, event: Event) -> World:
    """Raises DriftError where what the event says of a truck's stop or cash is not so in this world."""
    return EFFECTS[type(event)](world.replace(events=world.events + 1), event)


def _put(items: tuple[Item, ...], index: int, *new: Item) -> tuple[Item, ...]:
    return (*items[:index], *new, *items[index + 1 :])


def _change_truck(world: World, seat: int, **changes: Any) -> World:
    return world.replace(trucks=_put(world.trucks, seat, world.trucks[seat].replace(**changes)))


def _change_stop(world: World, number: int, **changes: Any) -> World:
    return world.replace(stops=_put(world.stops, number - 1, world.stop(number).replace(**changes)))


def _expect(what: str, ours: int, theirs: int) -> None:
    if ours != theirs:
        raise DriftError(f"This copy of the world has drifted: it has {what} {ours}, not {theirs}.")


def _charge(world: World, seat: int, ticks: int) -> World:
    if not ticks:
        return world
    if turn := world.turn:
        return world.replace(turn=turn.replace(requests_left=turn.requests_left - 1))
    settings, clock = world.settings, min(world.clock + ticks, world.settings.duration)
    world = _change_truck(world, seat, time_used=world.trucks[seat].time_used + ticks, last_ran=world.events)
    # A gas truck with nothing to do sends no message, so followers keep its timetable themselves.
    gas_due = clock - world.gas_checked_at > settings.gas_period
    return world.replace(clock=clock, gas_checked_at=clock if gas_due else world.gas_checked_at)


def _owe_turns(world: World, seat: int, turns: int) -> World:
    if turns and world.settings.missed_turns:
        return _change_truck(world, seat, missed_turns=world.trucks[seat].missed_turns + turns)
    return world


def _age_cargo(world: World, seat: int) -> World:
    cargo = world.trucks[seat].cargo
    if not any(lot.lifetime for lot in cargo):
        return world
    aged = tuple(lot.replace(lifetime=lot.lifetime - 1) if lot.lifetime else lot for lot in cargo)
    return _change_truck(world, seat, cargo=aged)


def _parking(world: World, stop: int) -> dict[str, int]:
    taken = any(vehicle.place == 0 for vehicle in world.parked(stop))
    return {"stop": stop, "place": int(taken), "parked_at": world.clock}


def _close_turn(world: World, seat: int) -> World:
    return world.replace(turn=Turn(seat, 0)) if world.turn and world.turn.seat == seat else world


def _add_player(world: World, event: ev.AddPlayer) -> World:
    return _change_truck(
        world,
        event.seat,
        status="driving",
        truck_type=event.truck_type,
        fuel=MODELS[event.truck_type].tank,
        time_used=min((world.trucks[seat].time_used for seat in world.driving), default=0),
        last_ran=world.events,
    )


def _remove_player(world: World, event: ev.RemovePlayer) -> World:
    world = _change_truck(world, event.seat, status="removed", stop=0, place=0, reason=event.reason)
    return _close_turn(world, event.seat)


def _move_made(world: World, event: ev.MoveMade) -> World:
    seat, truck = event.seat, world.trucks[event.seat]
    world = _owe_turns(_charge(world, seat, event.ticks), seat, event.miss_turns)
    if event.reason == "GameOver":
        return world
    if event.reason != "IncorrectLoc":
        _expect("the truck at stop", truck.stop, event.from_stop)
    if not world.settings.in_rounds:
        world = _age_cargo(world, seat)
    elif event.ticks and world.turn:
        world = world.replace(turn=world.turn.replace(moved=True))
    if event.to_stop == event.from_stop:
        return _change_truck(world, seat, reason=event.reason)
    free = event.from_stop == 0 or event.to_stop == UNION_HALL
    fuel = truck.fuel - (0 if free else abs(event.to_stop - event.from_stop) * truck.model.fuel_per_stop)
    return _change_truck(world, seat, reason=event.reason, fuel=fuel, **_parking(world, event.to_stop))


def _settle(world: World, event: ev.BuyMade | ev.SellMade, **changes: Any) -> World:
    truck = world.trucks[event.seat]
    _expect("cash of", truck.cash + event.amount, event.cash)
    if event.quantity:
        _expect("the truck at stop", truck.stop, event.road_position)
        world = _change_stop(world, truck.stop, quantity=world.stop(truck.stop).quantity - event.quantity)
    return _charge(_change_truck(world, event.seat, cash=event.cash, **changes), event.seat, event.ticks)


def _buy_made(world: World, event: ev.BuyMade) -> World:
    truck = world.trucks[event.seat]
    if event.reason or event.goods is None:
        return _owe_turns(_settle(world, event), event.seat, event.miss_turns)
    if event.goods == FUEL:
        return _settle(world, event, fuel=truck.fuel + event.quantity)
    ratio = world.stop(event.road_position).ratio
    lot = Lot(event.goods, event.quantity, ratio, "sound", event.fragility, event.lifetime, world.events)
    return _settle(world, event, cargo=(lot, *truck.cargo))


def _lot(world: World, event: ev.SellMade | ev.BreakCargo | ev.SpoilCargo) -> Lot:
    cargo = world.trucks[event.seat].cargo
    _expect("a last lot numbered", min(len(cargo), event.cargo_position), event.cargo_position)
    return cargo[event.cargo_position - 1]


def _sell_made(world: World, event: ev.SellMade) -> World:
    if event.reason:
        return _settle(world, event)
    lot = _lot(world, event)
    rest = [lot.replace(quantity=lot.quantity - event.quantity)] if lot.quantity > event.quantity else []
    return _settle(world, event, cargo=_put(world.trucks[event.seat].cargo, event.cargo_position - 1, *rest))


def _ruin(world: World, event: ev.BreakCargo | ev.SpoilCargo) -> World:
    lot = _lot(world, event).replace(status="broken" if isinstance(event, ev.BreakCargo) else "spoiled")
    cargo = _put(world.trucks[event.seat].cargo, event.cargo_position - 1, lot)
    return _change_truck(world, event.seat, cargo=cargo)


def _robbery(world: World, event: ev.Robbery) -> World:
    truck = world.trucks[event.seat]
    cargo = tuple(lot for lot in truck.cargo if lot.goods not in event.goods)
    return _change_truck(world, event.seat, cash=truck.cash - event.amount, cargo=cargo)


def _toll(world: World, event: ev.Toll) -> World:
    if event.paid:
        return _change_truck(world, event.seat, cash=world.trucks[event.seat].cash - event.amount)
    return _owe_turns(world, event.seat, 1)


def _fresh_start(world: World, event: ev.FreshStart) -> World:
    tank = world.trucks[event.seat].model.tank
    return _change_truck(world, event.seat, cash=START_CASH, fuel=tank, cargo=())


def _bandit_move(world: World, event: ev.BanditMove) -> World:
    index = [bandit.name for bandit in world.bandits].index(event.bandit)
    bandit = world.bandits[index]
    _expect("the bandit at stop", bandit.stop, event.from_stop)
    parking = {} if event.to_stop == bandit.stop else _parking(world, event.to_stop)
    world = world.replace(
        bandits=_put(world.bandits, index, bandit.replace(forward=event.forward, **parking))
    )
    return world if event.system_reason else world.replace(bandits_moved_at=world.clock)


def _gas_fill(world: World, event: ev.GasFill) -> World:
    if event.new_position:
        world = _change_stop(world, event.new_position, quantity=event.new_quantity, ratio=event.new_ratio)
    return world.replace(gas_truck=event.new_position)


def _turn_missed(world: World, event: ev.TurnMissed) -> World:
    world = _change_truck(world, event.seat, missed_turns=world.trucks[event.seat].missed_turns - 1)
    return _close_turn(_charge(world, event.seat, 1), event.seat)


def _game_over(world: World, event: ev.GameOver) -> World:
    for seat in event.doubled:
        world = _change_truck(world, seat, cash=2 * world.trucks[seat].cash)
    return world.replace(phase="over", clock=event.time, turn=None)


EFFECTS: dict[type[Event], Callable[[World, Any], World]] = {
    ev.SeatTaken: lambda world, event: world.replace(trucks=(*world.trucks, Truck(event.name, event.person))),
    ev.AddPlayer: _add_player,
    ev.RemovePlayer: _remove_player,
    ev.AddBandit: lambda world, event: world.replace(bandits=(*world.bandits, Bandit(event.name))),
    ev.StartGame: lambda world, event: world.replace(phase="playing"),
    ev.MaxMove: lambda world, event: _change_truck(world, event.seat, max_move=event.max_move),
    ev.MoveMade: _move_made,
    ev.BuyMade: _buy_made,
    ev.SellMade: _sell_made,
    ev.BreakCargo: _ruin,
    ev.SpoilCargo: _ruin,
    ev.Robbery: _robbery,
    ev.Toll: _toll,
    ev.FreshStart: _fresh_start,
    ev.ParkedAtAlice: lambda world, event: world,
    ev.BanditMove: _bandit_move,
    ev.GasFill: _gas_fill,
    ev.EndTurn: lambda world, event: _close_turn(_charge(world, event.seat, event.ticks), event.seat),
    ev.TurnMissed: _turn_missed,
    ev.StartRound: lambda world, event: world.replace(clock=event.round - 1, turn=None),
    ev.StartTurn: lambda world, event: _age_cargo(world.replace(turn=Turn(event.seat)), event.seat),
    ev.GameOver: _game_over,
}
