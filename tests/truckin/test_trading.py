from typing import get_args

import pytest

from crosstable.games.truckin.commentary import BuyReason, SellReason
from crosstable.games.truckin.requests import BuyRequest, SellRequest
from crosstable.games.truckin.world import Lot
from tests.truckin.scene import Scene, stop

LATE = {"clock": 898, "settings": {"real_time": True}}
SAWS = {"cargo": (Lot("Saw", 10),)}
RICH = {"cash": 100_099}

# Reason, the sign at stop 10, the truck, the request, the fine, turns missed.
REFUSED_PURCHASES = [
    ("GameOver", "H&J Saws", LATE, BuyRequest(10, 1), 0, 0),
    ("IncorrectLoc", "H&J Saws", {}, BuyRequest(11, 1), 0, 0),
    ("NotProducer", "BillsTools", {}, BuyRequest(10, 0), 0, 0),
    ("Zero", "H&J Saws", {}, BuyRequest(10, 0.9), 0, 0),
    ("Zero", "H&J Saws", {}, BuyRequest(10, -3), 0, 0),
    ("Zero", "H&J Saws", {}, BuyRequest(10, float("nan")), 0, 0),
    ("MoreThanAvailable", "H&J Saws", {}, BuyRequest(10, 201), 100, 0),
    ("MoreThanAvailable", "H&J Saws", {}, BuyRequest(10, float("inf")), 100, 0),
    ("MoreThanAvailable", "H&J Saws", {"cash": -900}, BuyRequest(10, 201), 0, 0),
    ("InsufficientCash", "H&J Saws", {}, BuyRequest(10), 0, 1),
    ("InsufficientCash", "H&J Saws", {"cash": 439}, BuyRequest(10, 1), 0, 1),
    ("InsufficientCash", "DirtyDans", {"cash": 9, "fuel": 0}, BuyRequest(10, 1), 0, 1),
    ("InsufficientVolume", "H&J Saws", RICH, BuyRequest(10, 41), 5_004, 0),
    ("InsufficientVolume", "DirtyDans", {"fuel": 150}, BuyRequest(10, 11), 100, 0),
    ("InsufficientWeight", "Smash Em", RICH | SAWS, BuyRequest(10, 6), 5_004, 0),
]
REFUSED_SALES = [
    ("GameOver", "BillsTools", LATE | SAWS, SellRequest(10, 1), 0, 0),
    ("IncorrectLoc", "BillsTools", SAWS, SellRequest(11, 1), 0, 0),
    ("NotConsumer", "H&J Saws", SAWS, SellRequest(10, 1), 0, 0),
    *[("NotOwned", "BillsTools", SAWS, SellRequest(10, position), 0, 0) for position in (2, 0, -1)],
    *[("CannotBuyZero", "BillsTools", SAWS, SellRequest(10, 1, none), 0, 0) for none in (0, -4)],
    ("MoreThanOwned", "BillsTools", {"cargo": SAWS["cargo"] * 2}, SellRequest(10, 1, 11), 1_000, 0),
    ("PerishedGoods", "BillsTools", {"cargo": (Lot("Egg", 1, 90, "broken"),)}, SellRequest(10, 1), 2_000, 0),
    (
        "PerishedGoods",
        "Fine Foods",
        {"cargo": (Lot("Grape", 1, 9, "spoiled"),)},
        SellRequest(10, 1),
        2_000,
        0,
    ),
    ("InvalidCommodity", "Fine Foods", SAWS, SellRequest(10, 1), 2_000, 0),
    ("TooMuchQty", "MittalMetal", {"cargo": (Lot("Gold", 16),)}, SellRequest(10, 1), 1_000, 0),
    ("TooMuchQty", "City Dump", {"cargo": (Lot("Saw", 751),)}, SellRequest(10, 1), 1_000, 0),
    ("PriceHigh", "BillsTools", SAWS, SellRequest(10, 1, 1, asking_ratio=501), 1_000, 0),
]


@pytest.mark.parametrize(
    ("reason", "sign", "truck", "asked", "fine", "missed"), REFUSED_PURCHASES + REFUSED_SALES
)
def test_a_refused_trade_costs_its_penalty_and_changes_nothing_else(reason, sign, truck, asked, fine, missed):
    scene = Scene(stop(10, sign), **truck)
    before = scene.world
    made = scene.send(asked, thought_ms=3000)
    assert (made.reason, made.quantity, made.amount) == (reason, 0, -fine)
    assert scene.truck.cash == before.trucks[0].cash - fine
    assert scene.types.count("turn_missed") == missed
    assert (scene.world.stops, scene.truck.cargo) == (before.stops, before.trucks[0].cargo)
    assert (f"${fine:,}" in made.narrate(["Ada"])) == bool(fine)


def test_every_trade_reason_is_provoked():
    assert {row[0] for row in REFUSED_PURCHASES} == set(get_args(BuyReason))
    assert {row[0] for row in REFUSED_SALES} == set(get_args(SellReason))


def test_costs_round_up_and_receipts_round_down():
    scene = Scene(stop(10, "Macs Apples", ratio=87), stop(11, "FreshStuff", ratio=901))
    scene.buy(1)
    assert scene.truck.cash == 9_869
    scene.move(11)
    assert scene.sell(asking_ratio=901).amount == 1_351
    assert (scene.world.stop(10).quantity, scene.world.stop(11).quantity, scene.truck.cargo) == (419, 699, ())


def test_the_last_dollar_and_the_last_of_the_room_can_be_used():
    scene = Scene(stop(10, "H&J Saws"), cash=40 * 440)
    assert (scene.buy(40.9).quantity, scene.truck.cash, scene.truck.weight) == (40, 0, 2_000)


def test_lots_are_never_merged_and_the_newest_is_first():
    scene = Scene(stop(10, "H&J Saws"))
    for quantity in (3, 4, 5):
        scene.buy(quantity)
    scene.move(11)
    scene.sell(2, 1)
    assert [lot.quantity for lot in scene.truck.cargo] == [5, 3, 3]
    scene.sell(1)
    assert [lot.quantity for lot in scene.truck.cargo] == [3, 3]
    assert scene.truck.cargo[0].number != scene.truck.cargo[1].number


def test_fuel_goes_into_the_tank_and_trades_leave_max_move_alone():
    scene = Scene(stop(10, "DirtyDans"), fuel=100)
    scene.buy(60)
    assert (scene.truck.fuel, scene.truck.cash, scene.truck.cargo, scene.types) == (
        160,
        9_400,
        (),
        ["buy_made"],
    )


def test_a_lot_draws_its_fragility_and_lifetime_from_its_goods_ranges():
    bought = [Scene(stop(10, "VeryBerry"), secret=str(n)).buy(1) for n in range(120)]
    assert {made.fragility for made in bought} == set(range(1, 17))
    assert {made.lifetime for made in bought} == {3, 4, 5, 6}
    plain = Scene(stop(10, "H&J Saws")).buy(1)
    assert (plain.fragility, plain.lifetime) == (None, None)


def test_a_dump_takes_anything_for_a_fee_that_can_leave_a_debt():
    scene = Scene(stop(10, "City Dump"), cash=10, cargo=(Lot("Apple", 3, status="spoiled"),))
    assert (scene.sell().reason, scene.truck.cash, scene.truck.cargo) == (None, -12, ())


@pytest.mark.parametrize(
    ("sign", "goods"),
    [
        ("Fine Foods", "Apple"),
        ("PlugItIn", "StereoSystem"),
        ("PreetPalace", "StereoSystem"),
        ("Kims Stuff", "Egg"),
    ],
)
def test_a_consumer_buys_every_kind_below_its_own(sign, goods):
    assert Scene(stop(10, sign), cargo=(Lot(goods, 1),)).sell().quantity == 1
