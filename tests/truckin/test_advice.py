"""The advice that a person at the wheel is given."""

import pytest

from crosstable import LocalMatch
from crosstable.games.truckin.rules import TruckinRules
from crosstable.games.truckin.world import Lot
from crosstable.players.trucking.advice import advise
from crosstable.referee.codec import decode
from crosstable.truckin import Trucker, Truckin
from tests.truckin.chaos import played
from tests.truckin.scene import position, stop

ALICES = (stop(12, "Alice's"), stop(24, "Alice's"))
SHIRTS = (stop(10, "Shirtless"), stop(14, "Toni's Boutique"))
BLOCKED = ("Bandit", "WeighStation", "AlreadyThere")


def advice(*stops, **arrangement):
    """Ada is at stop 10. The game has 900 ticks, and a stay at Alice's 30."""
    return advise(position(*ALICES, *stops, **arrangement), 0)


class Newcomer(Trucker):
    truck_type = "PeterBiltTruck"

    def take_turn(self):
        request = advise(self.world, 0)["request"]
        while True:
            self.reasons.add(
                getattr(self._crosstable_context.send(decode(request, TruckinRules.requests)), "reason", None)
            )
            request = advise(self.world, 0)["request"]


@pytest.mark.parametrize("settings", [{"duration": 180}, {"game_type": "rounds", "duration": 40}], ids=str)
def test_whoever_takes_the_advice_gets_rich_pays_no_fine_and_ends_at_alices(settings):
    newcomer = Newcomer()
    newcomer.reasons = set()
    match = LocalMatch(Truckin(board="ColorTruckin", **settings), [newcomer, "peddler", "highroller"], seed=1)
    assert match.play_out().outcome.scores[0] > 100_000
    assert match.world.stop(match.world.trucks[0].stop).kind == "alices"
    assert newcomer.reasons <= {None, *BLOCKED}


def test_the_first_of_eight_seats_takes_its_place_at_alices_early_and_is_not_towed():
    newcomer = Newcomer()
    newcomer.reasons = set()
    match = LocalMatch(Truckin(duration=400), [newcomer, *["peddler"] * 7], seed=1)
    match.play_out()
    assert match.world.stop(match.world.trucks[0].stop).kind == "alices"


@pytest.mark.parametrize("seed", range(12))
def test_wherever_a_driver_has_got_to_the_advice_can_be_taken_without_a_fine(seed):
    match, decisions = played(seed)
    worlds = [world for _, world in decisions[::5] if world.awaited is not None]
    assert worlds
    for world in worlds:
        request = decode(advise(world, world.awaited)["request"], TruckinRules.requests)
        events = match.rules.decide(world, world.awaited, request)
        answer = next(event for event in events if match.rules.cause(event))
        assert getattr(answer, "reason", None) in (None, *BLOCKED, "NoRoomStayPut")


def test_a_road_without_an_alices_can_still_be_driven():
    assert advise(position(), 0)["label"] == "No advice"


def test_it_says_what_to_buy_and_where_it_sells():
    given = advice(*SHIRTS)
    assert given["request"] == {"type": "buy", "road_position": 10, "requested_quantity": 11}
    assert given["label"] == "Buy 11 shirts"
    assert given["text"] == "Each costs $800, and Toni's Boutique (stop 14) pays $4,800."
    assert given["deals"] == [
        {"goods": "Shirt", "text": "Buy shirts here for $800 each, and sell at stop 14 for $4,800."}
    ]
    assert advice(*SHIRTS, cash=1500)["label"] == "Buy 1 unit of shirts"


def test_it_says_where_the_cargo_sells_and_names_a_hazard_on_the_way():
    cargo = (Lot("Shirt", 20),)
    given = advice(stop(14, "Toni's Boutique"), cargo=cargo)
    assert (given["label"], given["goal"]) == ("Drive to stop 14", 14)
    assert given["text"] == "Sell your shirts at stop 14 for $4,800 each; you paid $800."
    given = advice(stop(14, "Toni's Boutique"), cargo=cargo, bandits=[11], cash=10**6)
    assert given["label"] == "Roll again"
    assert given["text"].endswith("A bandit is at stop 11.")


def test_it_says_when_to_head_for_alices_and_when_to_park():
    assert advice(*SHIRTS, clock=800)["alices"] == (
        "Head for Alice's (stop 12) in 93 turns, but park only in the last 30 ticks."
    )
    assert advice(clock=867, stop=11)["request"] == {"type": "end_turn"}
    given = advice(clock=868, stop=11)
    assert (given["label"], given["alices"]) == (
        "Drive to stop 12",
        "Alice's (stop 12) is safe now, to the end.",
    )


def test_it_makes_for_the_alices_at_which_fewer_wait():
    assert advice(clock=840, rivals=[40, 41])["goal"] == 11
    assert advice(clock=840, rivals=[11, 13])["goal"] == 23


def test_it_goes_on_trading_once_every_place_at_alices_is_taken():
    given = advice(cargo=(Lot("Shirt", 20),), clock=880, rivals=[12, 12, 24, 24])
    assert (given["label"], given["alices"]) == ("Sell 20 shirts", "No place at Alice's is within reach.")


def test_it_keeps_the_fuel_for_alices_while_rivals_could_empty_the_pumps():
    stops = (stop(48, "Shirtless"), stop(49, "Toni's Boutique"), stop(50, "BrandX", quantity=200))
    arrangement = {"cash": 10**6, "fuel": 120}
    assert advice(*stops, **arrangement)["goal"] == 48
    assert advice(*stops, rivals=[60, 61], **arrangement)["goal"] == 11


def test_it_warns_of_a_tow_and_of_an_empty_tank():
    assert "warning" not in advice()
    assert "in 31 ticks you would be towed" in advice(stop=12)["warning"]
    assert "warning" not in advice(stop=12, clock=869)
    assert advice(stop=12, clock=880, parked_at=860)["text"].startswith("You parked too early.")
    assert advice(fuel=1)["warning"].startswith("You are out of fuel.")
    assert "warning" not in advice(stop(10, "BrandX"), fuel=1)
