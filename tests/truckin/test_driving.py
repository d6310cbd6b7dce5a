from typing import get_args

import pytest

from crosstable.errors import RefusedError
from crosstable.games.dice import Dice
from crosstable.games.truckin.commentary import MoveReason
from crosstable.games.truckin.requests import MoveRequest
from crosstable.games.truckin.world import Lot
from tests.truckin.scene import Scene, stop

# Reason, position, the stop asked for, where the truck ends, turns missed.
RULINGS = [
    (None, {}, 14, 14, 0),
    (None, {}, "RS14", 14, 0),
    (None, {}, 30, 30, 0),
    ("OffBoardBeg", {}, 0, 10, 0),
    ("OffBoardEnd", {}, 67, 10, 0),
    ("OffBoardEnd", {}, 10**400, 10, 0),
    ("IllegalLoc", {}, "the moon", 10, 0),
    ("MoreThanAllowed", {}, 31, 10, 1),
    ("AlreadyThere", {}, 10, 10, 0),
    ("NoRoomStayPut", {"rivals": (1, 1)}, 1, 10, 0),
    ("NoFuel", {"fuel": 1, "rivals": (1, 1)}, 12, 10, 0),
    ("LowFuel", {"fuel": 7}, 20, 13, 0),
    ("LowFuel", {"fuel": 7}, 2, 7, 0),
    ("LowFuel", {"fuel": 7, "rivals": (13, 13)}, 20, 12, 0),
    ("LowFuel", {"fuel": 2, "rivals": (11, 11)}, 20, 10, 0),
    ("NoRoom", {"fuel": 2, "rivals": (10, 11, 11)}, 20, 10, 0),
    ("NoRoom", {"rivals": (14, 14, 13), "bandits": (13,)}, 14, 12, 0),
    ("NoRoom", {"rivals": (6, 6)}, 6, 7, 0),
    ("NoRoom", {"rivals": (11, 11)}, 11, 10, 0),
]


@pytest.fixture
def rolls(monkeypatch):
    """Load the dice: put values in `next`; after those, every roll is its lowest. `asked` has the ranges."""

    class Loaded:
        def __init__(self):
            self.next, self.asked = [], []

    def roll(_, low, high):
        loaded.asked.append((low, high))
        return loaded.next.pop(0) if loaded.next else low

    loaded = Loaded()
    monkeypatch.setattr(Dice, "roll", roll)
    return loaded


@pytest.mark.parametrize(
    ("reason", "arrangement", "target", "end", "missed"), RULINGS, ids=lambda x: f"{x!s:.20}"
)
def test_a_move_ends_where_its_reason_says(reason, arrangement, target, end, missed):
    scene = Scene(**arrangement)
    fuel = scene.truck.fuel
    made = scene.move(target)
    assert (made.reason, made.from_stop, made.to_stop, made.miss_turns) == (reason, 10, end, missed)
    assert (scene.truck.stop, scene.truck.fuel, scene.truck.cash) == (end, fuel - 2 * abs(end - 10), 10_000)
    assert scene.types == ["move_made", "max_move", *["turn_missed"] * missed]
    assert scene.world.clock == 1 + missed


def test_every_move_reason_is_provoked():
    tested_by_name = {"GameOver", "IncorrectLoc", "ConsecMoves", "Bandit", "WeighStation", "UnionHall"}
    assert {row[0] for row in RULINGS} | tested_by_name == {None, *get_args(MoveReason)}


def test_game_over_a_move_that_comes_too_late_changes_nothing():
    scene = Scene(clock=897, settings={"real_time": True}, cargo=(Lot("Grape", 1, lifetime=1),))
    assert scene.move(12, thought_ms=4000).reason == "GameOver"
    assert scene.types == ["move_made", "game_over"]
    assert (scene.truck.stop, scene.truck.cargo[0].lifetime, scene.world.clock) == (10, 1, 900)


@pytest.mark.parametrize("claimed", [9, 0, 500])
def test_incorrect_loc_echoes_the_claimed_stop(claimed):
    scene = Scene()
    made = scene.send(MoveRequest(claimed, 12))
    assert (made.reason, made.from_stop, made.to_stop) == ("IncorrectLoc", claimed, claimed)
    assert (scene.truck.stop, scene.truck.cash, scene.types) == (10, 10_000, ["move_made", "max_move"])


def test_consec_moves_applies_to_the_round_game_only():
    rounds, timed = Scene(settings={"game_type": "rounds"}), Scene()
    for scene in (rounds, timed):
        scene.move(11)
    assert (rounds.move(12).reason, rounds.truck.stop, rounds.truck.missed_turns) == ("ConsecMoves", 11, 0)
    assert (timed.move(12).reason, timed.truck.stop) == (None, 12)


def test_a_player_cannot_claim_a_system_reason():
    with pytest.raises(RefusedError, match="Only the world"):
        Scene().send(MoveRequest(10, 1, "AliceTime"))


@pytest.mark.parametrize(("target", "fuel", "reason"), [(1, 0, None), (51, 1, "NoFuel")])
def test_the_union_hall_is_reached_from_anywhere_past_all_hazards_and_resets_the_truck(target, fuel, reason):
    hazards = (stop(30, "Weigh Here"), stop(20, "BUMP!!"))
    eggs = Lot("Egg", 1, fragility=14)
    scene = Scene(*hazards, bandits=(25,), stop=50, max_move=1, fuel=fuel, cash=77_000, cargo=(eggs,))
    assert scene.move(target).reason == reason
    assert scene.types == ["move_made", "fresh_start", "max_move"]
    assert (scene.truck.stop, scene.truck.cash, scene.truck.fuel, scene.truck.cargo) == (1, 10_000, 160, ())


def test_a_truck_already_at_the_union_hall_is_not_reset():
    scene = Scene(stop=1, cash=5)
    assert (scene.move(1).reason, scene.truck.cash) == (None, 5)


def test_a_bandit_at_the_union_hall_robs_before_the_reset():
    scene = Scene(bandits=(1,), cash=50_000)
    scene.move(1)
    assert (scene.types[:3], scene.truck.cash) == (["move_made", "robbery", "fresh_start"], 10_000)


@pytest.mark.parametrize(("roll", "reason", "end"), [(10, None, 20), (11, "Bandit", 13)])
def test_a_bandit_stops_a_trip_shorter_than_its_roll(rolls, roll, reason, end):
    rolls.next = [roll]
    scene = Scene(bandits=(13,))
    assert (scene.move(20).reason, scene.truck.stop, scene.truck.fuel) == (reason, end, 180 - 2 * end)
    assert rolls.asked[0] == (1, 25)
    assert scene.truck.cash == (8_000 if reason else 10_000)


def test_a_robbery_takes_a_fifth_and_every_luxury_once():
    saws = Lot("Saw", 2)
    cargo = (Lot("Diamond", 1), saws, Lot("StereoSystem", 1, status="broken"), Lot("Diamond", 2))
    scene = Scene(bandits=(12,), cash=10_704, cargo=cargo)
    assert scene.move(12).reason is None
    told = scene.events[1].narrate(["Ada"])
    assert told == "Bonnie robs Ada of $2,140, the diamonds and the stereos."
    scene.move(12)
    assert (scene.truck.cash, scene.truck.cargo) == (8_564, (saws,))


def test_a_debt_is_not_robbed():
    scene = Scene(bandits=(12,), cash=-500)
    scene.move(12)
    assert scene.truck.cash == -500


def test_full_stops_are_passed_in_safety(rolls):
    scene = Scene(stop(15, "Weigh Here"), bandits=(13,), rivals=(13, 15, 15))
    assert (scene.move(25).reason, rolls.asked) == (None, [(1, 30)])


@pytest.mark.parametrize(("roll", "reason", "cash"), [(13, None, 10_000), (12, "WeighStation", 2_930)])
def test_a_weigh_station_pulls_in_a_trip_longer_than_its_roll(rolls, roll, reason, cash):
    rolls.next = [roll]
    scene = Scene(stop(15, "Weigh Here"), cargo=(Lot("Book", 4),))
    assert (scene.move(23).reason, scene.truck.cash, rolls.asked[0]) == (reason, cash, (4, 30))
    assert scene.truck.stop == (15 if reason else 23)


@pytest.mark.parametrize(("cash", "left", "clock"), [(1_010, 0, 1), (1_009, 1_009, 2)])
def test_a_toll_is_paid_whole_or_costs_a_turn(cash, left, clock):
    scene = Scene(stop(15, "Weigh Here"), cargo=(Lot("Book", 4),), cash=cash)
    assert (scene.move(15).reason, scene.truck.cash, scene.world.clock) == (None, left, clock)


def test_the_first_hazard_replaces_low_fuel_and_spares_what_lies_beyond(rolls):
    eggs = Lot("Egg", 1, fragility=14)
    scene = Scene(stop(8, "Weigh Here"), stop(6, "BUMP!!"), stop=16, bandits=(7,), fuel=24, cargo=(eggs,))
    assert (scene.move(2).reason, scene.truck.stop, scene.truck.cargo) == ("WeighStation", 8, (eggs,))


@pytest.mark.parametrize(("target", "status"), [(19, "sound"), (20, "broken")])
def test_a_rough_road_breaks_fragile_lots_at_speed(target, status):
    scene = Scene(stop(12, "BUMP!!"), cargo=(Lot("Saw", 1), Lot("Egg", 3, fragility=10)))
    scene.move(target)
    assert [lot.status for lot in scene.truck.cargo] == ["sound", status]
    assert (scene.truck.stop, scene.truck.weight) == (target, 200)


def test_stopping_on_a_rough_road_breaks_nothing():
    scene = Scene(stop(30, "BUMP!!"), cargo=(Lot("Egg", 3, fragility=14),))
    scene.move(30)
    assert scene.truck.cargo[0].sound


def test_perishables_age_with_moves_refused_or_not_and_with_nothing_else():
    scene = Scene(cargo=(Lot("Grape", 5, lifetime=3),))
    scene.move(11)
    scene.move(11)
    scene.wait(5)
    scene.sell(1, 1)
    assert (scene.truck.cargo[0].lifetime, scene.truck.cargo[0].status) == (1, "sound")
    scene.move(12)
    assert (scene.truck.cargo[0].lifetime, scene.truck.cargo[0].status) == (0, "spoiled")
    scene.move(13)
    assert "spoil_cargo" not in scene.types


def test_the_order_of_a_moves_events():
    cargo = (Lot("Grape", 1, lifetime=1), Lot("Tomato", 1, fragility=16, lifetime=1))
    scene = Scene(stop(12, "BUMP!!"), stop(13, "Pot Hole"), stop(20, "Alice's"), cargo=cargo)
    scene.move(20)
    assert scene.types == ["break_cargo", "spoil_cargo", "move_made", "max_move", "parked_at_alice"]
    assert [lot.status for lot in scene.truck.cargo] == ["spoiled", "broken"]


def test_a_newcomer_takes_the_parking_place_that_is_free():
    scene = Scene(rivals=(12, 12))
    scene.world = scene.world.replace(trucks=(scene.truck, scene.world.trucks[2]))
    scene.move(12)
    assert [truck.place for truck in scene.world.trucks] == [0, 1]
