"""Buying and selling. A trade is all or nothing, and a refusal may cost a share of the truck's cash."""

from typing import Any

from crosstable.games.dice import Dice
from crosstable.games.truckin.commentary import BuyReason, SellReason
from crosstable.games.truckin.events import BuyMade, SellMade
from crosstable.games.truckin.figures import FUEL, GOODS
from crosstable.games.truckin.requests import BuyRequest, SellRequest, whole
from crosstable.games.truckin.world import Lot, Stop, Truck, World

FINE_PERCENT: dict[BuyReason | SellReason | None, int] = {
    "MoreThanAvailable": 1,
    "InsufficientVolume": 5,
    "InsufficientWeight": 5,
    "MoreThanOwned": 10,
    "TooMuchQty": 10,
    "PriceHigh": 10,
    "PerishedGoods": 20,
    "InvalidCommodity": 20,
}
SPILT_FUEL_PERCENT = 1


def buy(world: World, seat: int, request: BuyRequest, ticks: int, dice: Dice) -> BuyMade:
    truck = world.trucks[seat]
    stop = world.stop(truck.stop)
    goods = stop.sells
    wanted = stop.quantity if request.requested_quantity is None else whole(request.requested_quantity)
    reason = _misplaced(world, truck, request, ticks) or _buy_refusal(truck, stop, wanted)
    facts = _facts(seat, request, stop, goods, wanted, ticks)
    if reason or goods is None:
        spilt = goods == FUEL and reason == "InsufficientVolume"
        fine = _fine(truck, SPILT_FUEL_PERCENT if spilt else FINE_PERCENT.get(reason, 0))
        return BuyMade(**facts, **fine, reason=reason, miss_turns=int(reason == "InsufficientCash"))
    unit = GOODS[goods]
    fragility = dice.roll(1, unit.fragility) if unit.fragility else None
    lifetime = dice.roll(*unit.lifetime) if unit.lifetime else None
    return BuyMade(
        **facts, **_deal(truck, wanted, -stop.cents(goods)), fragility=fragility, lifetime=lifetime
    )


def sell(world: World, seat: int, request: SellRequest, ticks: int) -> SellMade:
    truck = world.trucks[seat]
    stop, position = world.stop(truck.stop), whole(request.cargo_position)
    lot = truck.cargo[position - 1] if 1 <= position <= len(truck.cargo) else None
    asking = None if request.asking_ratio is None else whole(request.asking_ratio)
    offered = lot.quantity if lot else 0
    if request.requested_quantity is not None:
        offered = whole(request.requested_quantity)
    reason = _misplaced(world, truck, request, ticks) or _sell_refusal(stop, lot, offered, asking)
    facts = _facts(seat, request, stop, lot.goods if lot else None, offered, ticks)
    if reason or lot is None:
        money = _fine(truck, FINE_PERCENT.get(reason, 0))
    else:
        money = _deal(truck, offered, stop.cents(lot.goods))
    return SellMade(**facts, **money, reason=reason, cargo_position=position, asking_ratio=asking)


def _misplaced(world: World, truck: Truck, request: BuyRequest | SellRequest, ticks: int) -> Any:
    if ticks > world.time_left:
        return "GameOver"
    return "IncorrectLoc" if request.road_position != truck.stop else None


def _buy_refusal(truck: Truck, stop: Stop, quantity: int) -> BuyReason | None:
    if (goods := stop.sells) is None:
        return "NotProducer"
    if quantity <= 0:
        return "Zero"
    if quantity > stop.quantity:
        return "MoreThanAvailable"
    if quantity * stop.cents(goods) > truck.cash * 100:
        return "InsufficientCash"
    if quantity <= truck.room_for(goods):
        return None
    too_bulky = goods == FUEL or truck.volume + quantity * GOODS[goods].volume > truck.model.max_volume
    return "InsufficientVolume" if too_bulky else "InsufficientWeight"


def _sell_refusal(stop: Stop, lot: Lot | None, quantity: int, asking_ratio: int | None) -> SellReason | None:
    if stop.kind not in ("consumer", "dump"):
        return "NotConsumer"
    if lot is None:
        return "NotOwned"
    if quantity <= 0:
        return "CannotBuyZero"
    if quantity > lot.quantity:
        return "MoreThanOwned"
    if not lot.sound and stop.kind != "dump":
        return "PerishedGoods"
    if not stop.buys(lot.goods):
        return "InvalidCommodity"
    if quantity > stop.quantity:
        return "TooMuchQty"
    return "PriceHigh" if asking_ratio is not None and asking_ratio > stop.ratio else None


def _facts(
    seat: int, request: BuyRequest | SellRequest, stop: Stop, goods: str | None, quantity: int, ticks: int
) -> dict[str, Any]:
    return {
        "seat": seat,
        "road_position": whole(request.road_position),
        "sign": stop.sign,
        "goods": goods,
        "requested_quantity": quantity,
        "ticks": ticks,
    }


def _deal(truck: Truck, quantity: int, cents_each: int) -> dict[str, Any]:
    cents = truck.cash * 100 + quantity * cents_each
    cash = cents // 100 if cents >= 0 else -(-cents // 100)  # Cents are dropped, from a debt too.
    return {"quantity": quantity, "penalty_percent": 0, "amount": cash - truck.cash, "cash": cash}


def _fine(truck: Truck, percent: int) -> dict[str, Any]:
    fine = max(0, truck.cash) * percent // 100
    return {"quantity": 0, "penalty_percent": percent, "amount": -fine, "cash": truck.cash - fine}
