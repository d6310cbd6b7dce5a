"""The game as plain data, for a browser or a bot that has no copy of the rules.

A view is objects within objects under names that never change, and holds no nulls, so the difference
between two views is a JSON merge patch (RFC 7386).
"""

from collections.abc import Mapping
from typing import Any

from crosstable.games.kinds import TRUCKIN
from crosstable.games.rules import Request
from crosstable.games.truckin import requests as rq
from crosstable.games.truckin.commentary import dollars, plural
from crosstable.games.truckin.figures import BOARDS, GOODS, MODELS, START_CASH, UNION_HALL
from crosstable.games.truckin.world import Bandit, Lot, Stop, Truck, World

TITLE = "Truckin'"
RULES = (
    "Drive a truck along one road, buying goods from producers and selling them to consumers. Every move, "
    "trade or pass takes time, and the dice limit each move. Watch the fuel, the weigh stations, the rough "
    "roads and the bandits. The Union Hall takes your cargo and sets your cash back to $10,000.\n"
    "When time is up, the cash of each truck parked at an Alice's is doubled, and the most cash wins. "
    "Arrive too early, and you are towed to the Union Hall."
)
_ESSENTIALS = {
    "trucks": ("stop", "cash", "fuel", "max_move", "missed_turns", "cargo"),
    "stops": ("quantity", "ratio"),
    "lots": ("quantity",),
    "bandits": ("stop",),
}


def describe(world: World) -> dict[str, Any]:
    rows, columns = BOARDS[world.settings.board]
    return {
        "name": TRUCKIN,
        "title": TITLE,
        "rules": RULES,
        "settings": dict(vars(world.settings)),
        "time_unit": world.settings.time_unit,
        "rows": rows,
        "columns": columns,
        "stops": {f"RS{stop.number}": _tile(stop, columns) for stop in world.stops},
        "goods": {name: goods._asdict() for name, goods in GOODS.items()},
        "truck_types": {name: model._asdict() for name, model in MODELS.items()},
    }


def view(world: World) -> dict[str, Any]:
    seat = world.awaited
    clock = {"clock": world.clock, "time_left": world.time_left, "time_unit": world.settings.time_unit}
    players = [truck.driver for truck in world.trucks]
    return {
        "game": _present({"phase": world.phase, **clock, "current_player": seat, "players": players}),
        "stops": {f"RS{stop.number}": _market(stop) for stop in world.stops if stop.goods},
        "trucks": {f"{truck.driver}Truck": _truck(world, n, truck) for n, truck in enumerate(world.trucks)},
        "lots": {f"Lot{lot.number}": _lot(truck, lot) for truck in world.trucks for lot in truck.cargo},
        "bandits": {bandit.name: _location(world, bandit) for bandit in world.bandits},
        "gas_truck": {"stop": world.gas_truck},
        "choices": {} if seat is None else _choices(world, world.trucks[seat]),
    }


def essentials(shown: Mapping[str, Any]) -> dict[str, Any]:
    return {"clock": shown["game"]["clock"]} | {
        part: {name: [values[key] for key in keys] for name, values in shown[part].items()}
        for part, keys in _ESSENTIALS.items()
    }


def _present(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _tile(stop: Stop, columns: int) -> dict[str, Any]:
    row, step = divmod(stop.number - 1, columns)
    site = stop.site
    return _present(
        {
            "number": stop.number,
            "row": row,
            "column": columns - 1 - step if row % 2 else step,
            "sign": stop.sign,
            "kind": site.kind,
            "goods": site.goods,
            "accepts": [goods for goods in GOODS if stop.buys(goods)] or None,
            "roughness": site.roughness or None,
            "penalty_factor": site.penalty_factor or None,
        }
    )


def _market(stop: Stop) -> dict[str, Any]:
    market = {"quantity": stop.quantity, "ratio": stop.ratio}
    return market | {"cents": stop.cents(stop.goods)} if stop.goods in GOODS else market


def _location(world: World, vehicle: Truck | Bandit) -> dict[str, Any]:
    location = {"stop": vehicle.stop, "place": vehicle.place, "parked_at": vehicle.parked_at}
    if vehicle.stop and world.stop(vehicle.stop).kind == "alices":
        location["towed_at"] = vehicle.parked_at + world.settings.alice_stay + 1
    return location


def _truck(world: World, seat: int, truck: Truck) -> dict[str, Any]:
    shown = ("driver", "status", "truck_type", "cash", "fuel", "weight", "volume", "max_move", "reason")
    values = {name: getattr(truck, name) for name in (*shown, "missed_turns", "time_used")}
    cargo = [f"Lot{lot.number}" for lot in truck.cargo]
    return _present({"seat": seat, **values, **_location(world, truck), "cargo": cargo})


def _lot(truck: Truck, lot: Lot) -> dict[str, Any]:
    return _present({"owner": truck.driver, **vars(lot)})


def _choices(world: World, truck: Truck) -> dict[str, Any]:
    """What the awaited seat can do without being refused, each with a request that is ready to send."""
    if truck.status == "choosing":
        return {name: choice(name.removesuffix("Truck"), rq.AddPlayerRequest(name)) for name in MODELS}
    if not truck.stop:  # Between the events that add a truck and place it.
        return {}
    choices = {} if world.turn and world.turn.moved else _moves(world, truck)
    here = world.stop(truck.stop)
    if most := truck.can_buy(here):
        assert here.goods is not None
        request = rq.BuyRequest(here.number, most)
        choices["buy"] = choice(f"Buy {plural(here.goods)}", request, most=most, cents=here.cents(here.goods))
    for position, lot in enumerate(truck.cargo, start=1):
        if most := truck.can_sell(here, lot):
            label = f"{'Dump' if here.kind == 'dump' else 'Sell'} {plural(lot.goods)}"
            sale = rq.SellRequest(here.number, position, most)
            choices[f"Lot{lot.number}"] = choice(label, sale, most=most, cents=here.cents(lot.goods))
    return choices | {"pass": choice("End turn" if world.turn else "Pass", rq.EndTurnRequest())}


def _moves(world: World, truck: Truck) -> dict[str, Any]:
    reach = min(truck.max_move, truck.fuel_range)
    span = range(max(UNION_HALL + 1, truck.stop - reach), min(len(world.stops), truck.stop + reach) + 1)
    moves = {}
    # One request for all the stops keeps a patch small; the stop that is clicked goes in as `to_stop`.
    if stops := [number for number in span if number != truck.stop and world.has_room(number)]:
        moves["drive"] = choice("Drive", rq.MoveRequest(truck.stop, stops[0]), stops=stops)
    if truck.stop != UNION_HALL and world.has_room(UNION_HALL):
        label = f"Start afresh at the Union Hall with no cargo and {dollars(START_CASH)}"
        moves["union_hall"] = choice(label, rq.MoveRequest(truck.stop, UNION_HALL))
    return moves


def choice(label: str, request: Request, **details: Any) -> dict[str, Any]:
    return {"label": label, "request": _present({"type": request.type, **vars(request)}), **details}
