"""What the world does by itself between one request and the next."""

from crosstable.games.truckin import events as ev
from crosstable.games.truckin.commentary import TowReason
from crosstable.games.truckin.driving import draw_max_move, rob, spoil, tow
from crosstable.games.truckin.figures import BANDIT_NAMES, UNION_HALL
from crosstable.games.truckin.ruling import Ruling
from crosstable.games.truckin.world import Bandit, Truck, World

BANDIT_RANGE = 15


def carry_on(ruling: Ruling, time_passed: bool) -> None:
    """Run the world until it needs a request, or the game is over."""
    world = ruling.world
    if all(truck.status == "removed" for truck in world.trucks):
        _finish(ruling, world.clock)
        return
    if world.phase == "waiting":
        if any(truck.status == "choosing" for truck in world.trucks):
            return
        _open_road(ruling)
    if world.settings.in_rounds:
        _find_turn(ruling)
    else:
        _run_clock(ruling, time_passed)


def _open_road(ruling: Ruling) -> None:
    settings = ruling.world.settings
    for index in range(settings.bandits):
        generation, name = divmod(index, len(BANDIT_NAMES))
        ruling.announce(ev.AddBandit(BANDIT_NAMES[name] + ("", " II", " III")[generation]))
    ruling.announce(ev.StartGame(settings.duration))
    if settings.in_rounds:
        _start_round(ruling, 1)


def _run_clock(ruling: Ruling, time_passed: bool) -> None:
    while (world := ruling.world).time_left:
        if time_passed:
            if world.clock - world.bandits_moved_at > world.settings.bandit_period:
                _move_bandits(ruling)
            if world.gas_checked_at == world.clock:
                _send_gas_truck(ruling)
            _clear_alices(ruling, "AliceTime")
        seat = ruling.world.awaited
        if seat is None or not ruling.world.trucks[seat].missed_turns:
            return
        ruling.announce(ev.TurnMissed(seat))
        time_passed = True
    _finish(ruling, world.clock)


def _find_turn(ruling: Ruling) -> None:
    while (world := ruling.world).awaited is None:
        seat = next((seat for seat in world.driving if not world.turn or seat > world.turn.seat), None)
        if seat is not None:
            _start_turn(ruling, seat)
        elif world.time_left > 1:
            _start_round(ruling, world.clock + 2)
        else:
            _finish(ruling, world.settings.duration)
            return


def _start_round(ruling: Ruling, number: int) -> None:
    ruling.announce(ev.StartRound(number))
    settings, rounds_left = ruling.world.settings, ruling.world.time_left
    if rounds_left % settings.gas_period == 0:
        _send_gas_truck(ruling)
    _clear_alices(ruling, "AliceTurn")
    if rounds_left % settings.bandit_period == 0:
        _move_bandits(ruling)


def _start_turn(ruling: Ruling, seat: int) -> None:
    ruling.announce(ev.StartTurn(seat))
    spoil(ruling, seat, lifetime=0)
    if ruling.world.trucks[seat].missed_turns:
        ruling.announce(ev.TurnMissed(seat))
    else:
        draw_max_move(ruling, seat)


def _move_bandits(ruling: Ruling) -> None:
    last = len(ruling.world.stops)
    for bandit in reversed(ruling.world.bandits):
        start = bandit.stop or ruling.dice.roll(1, last)
        low, high = (start, start + BANDIT_RANGE) if bandit.forward else (start - BANDIT_RANGE, start)
        has_room = ruling.world.has_room
        choices = [number for number in range(max(low, 1), min(high, last) + 1) if has_room(number)]
        target = ruling.dice.pick(choices or [number for number in range(1, last + 1) if has_room(number)])
        _send_bandit(ruling, bandit, target, forward=bandit.forward != (low < 1 or high > last))


def _send_bandit(
    ruling: Ruling, bandit: Bandit, stop: int, forward: bool, why: TowReason | None = None
) -> None:
    ruling.announce(ev.BanditMove(bandit.name, bandit.stop, stop, ruling.world.stop(stop).sign, forward, why))
    for seat, truck in enumerate(ruling.world.trucks):
        if truck.stop == stop:
            rob(ruling, seat, bandit.name)


def _send_gas_truck(ruling: Ruling) -> None:
    for stop in ruling.world.stops:
        if stop.kind == "gas_station" and stop.quantity == 0 and ruling.world.has_room(stop.number):
            refill = (stop.site.quantity, 2 * stop.ratio, stop.sign)
            ruling.announce(ev.GasFill(ruling.world.gas_truck, stop.number, *refill))
    if ruling.world.gas_truck:
        ruling.announce(ev.GasFill(ruling.world.gas_truck, 0))


def _clear_alices(ruling: Ruling, why: TowReason) -> None:
    world = ruling.world
    latest = world.clock - world.settings.alice_stay
    for seat, truck in enumerate(world.trucks):
        if truck.parked_at < latest and _at_alices(world, truck) and ruling.world.has_room(UNION_HALL):
            tow(ruling, seat, why)
    for bandit in world.bandits:
        if bandit.parked_at < latest and _at_alices(world, bandit) and ruling.world.has_room(UNION_HALL):
            _send_bandit(ruling, bandit, UNION_HALL, bandit.forward, why)


def _at_alices(world: World, vehicle: Truck | Bandit) -> bool:
    return vehicle.stop > 0 and world.stop(vehicle.stop).kind == "alices"


def _finish(ruling: Ruling, time: int) -> None:
    world = ruling.world
    diners = tuple(seat for seat, truck in enumerate(world.trucks) if _at_alices(world, truck))
    ruling.announce(ev.GameOver(time, diners, ruling.secret))
