"""Truckers as their authors write them, in local games."""

from contextlib import suppress
from statistics import median
from typing import get_args

import pytest

from crosstable import CrosstableError, LocalMatch, Player, play
from crosstable.games.truckin import commentary
from crosstable.games.truckin.report import tallies
from crosstable.games.truckin.rules import TruckinRules
from crosstable.games.truckin.settings import MEANINGS, Settings
from crosstable.games.truckin.world import Lot
from crosstable.truckin import GOODS, Trucker, Truckin
from tests.players.processes import load_trucker
from tests.test_examples import ROOT, blocks, page
from tests.truckin.scene import position, stop

EXAMPLE = ROOT / "examples" / "trucker.py"
HOUSE = ["tycoon", "traveler", "peddler", "highroller"]


def trucker(take_turn, **attributes):
    return type("Ada", (Trucker,), {"take_turn": take_turn, **attributes})()


def once(script, *stops, **arrangement):
    """What the script returns, driving Ada's truck in a made-up position."""
    returned = []

    def take_turn(self):
        returned.append(script(self))
        self.leave()

    world = position(*stops, **arrangement)
    rivals = [trucker(Trucker.leave) for _ in world.trucks[1:]]
    record = play(Truckin.from_world(world), [trucker(take_turn), *rivals], seed=1)
    assert tally(record)[0].first_crash is None
    return returned[0]


def tally(record):
    return tallies((entry.event for entry in record.log), len(record.players))


def test_requests_read_in_sequence_and_return_what_happened():
    def script(self):
        return self.buy(3), self.move(by=2), self.sell(), self.move(99), self.truck

    bought, moved, sold, refused, truck = once(script, stop(10, "H&J Saws"), stop(12, "BillsTools"))
    assert (bought.amount, moved.to_stop, sold.amount, refused.reason) == (-1_320, 12, 6_000, "OffBoardEnd")
    assert (truck.cash, truck.cargo, truck.fuel) == (14_680, (), 156)


def test_buy_and_sell_default_to_the_most_that_draws_no_fine():
    def script(self):
        return self.buy(), self.drive_to(11), self.sell(self.truck.cargo[1]), self.sell(asking_ratio=501)

    stops = stop(10, "H&J Saws"), stop(11, "BillsTools", quantity=5)
    bought, _, sold, greedy = once(script, *stops, cargo=(Lot("Hammer", 1),))
    assert (bought.quantity, sold.goods, sold.quantity) == (22, "Hammer", 1)
    assert (greedy.requested_quantity, greedy.reason) == (4, "PriceHigh")


@pytest.mark.parametrize("settings", [{}, {"game_type": "rounds"}])
@pytest.mark.parametrize(("fuel", "ending"), [(160, (True, 60)), (20, (False, 20))])
def test_drive_to_takes_the_legs_that_it_needs_and_the_fuel_allows(settings, fuel, ending):
    assert once(lambda self: (self.drive_to(60), self.truck.stop), settings=settings, fuel=fuel) == ending


def test_drive_to_gives_up_at_a_full_stop():
    assert once(lambda self: (self.drive_to(14), self.truck.stop), rivals=(14, 14)) == (False, 13)


def test_a_request_returns_only_after_the_rivals_have_had_their_time():
    clocks = []

    def take_turn(self):
        self.end_turn()
        clocks.append(self.world.clock)

    play(Truckin(duration=12), [trucker(take_turn), "traveler", "traveler"])
    assert clocks == [3, 9]


def test_a_trucker_chooses_its_truck():
    record = play(Truckin(duration=1), [trucker(lambda self: None, truck_type="GMCTruck"), "peddler"])
    assert [each.truck_type for each in tally(record)] == ["GMCTruck", "MacTruck"]


def test_a_subclass_may_skip_our_init_and_use_any_private_name():
    assert [name for name in dir(Trucker) if name[0] == "_" != name[1] and "crosstable" not in name] == []
    own = trucker(lambda self: self.move_towards(self.any_road_stop()), __init__=lambda self: None)
    assert tally(play(Truckin(duration=5), [own]))[0].crashes == 0
    assert list(vars(own)) == ["_crosstable_context"]


def test_a_crash_costs_a_pass_and_names_its_line():
    record = play(Truckin(duration=10), [trucker(lambda self: 1 / 0), "peddler"])
    record.verify()
    assert tally(record)[0].crashes == 5
    assert tally(record)[0].first_crash.startswith(
        "ZeroDivisionError: division by zero (test_trucker.py, line"
    )


def test_the_end_unwinds_take_turn_even_past_a_bare_except():
    ends = []

    def tidy(self):
        try:
            while True:
                self.end_turn()
        finally:
            ends.append(self.world.phase)

    def stubborn(self):
        for _ in range(50):
            with suppress(BaseException):
                self.end_turn()

    assert play(Truckin(duration=6), [trucker(tidy), trucker(stubborn)]).outcome.places == (1, 1)
    assert ends == ["over"]


def test_one_object_plays_again_and_its_generator_follows_the_seed():
    wanderer = trucker(lambda self: self.move_towards(self.any_road_stop()))
    first, again, other = (play(Truckin(duration=30), [wanderer], seed=seed).to_json() for seed in (1, 1, 2))
    assert first == again != other


def test_a_slow_trucker_is_removed_and_the_others_play_on():
    now = [0]

    def dawdle(self):
        now[0] += 31

    match = LocalMatch(Truckin(duration=8), [trucker(dawdle), "peddler"], move_time=30, clock=lambda: now[0])
    while not match.play_turn():
        pass
    match.record.verify()
    assert (match.world.trucks[0].reason, match.world.clock, match.outcome.places) == ("timeout", 8, (2, 1))


def test_real_time_charges_a_local_trucker_for_its_thought():
    now = [0]

    def ponder(self):
        now[0] += 4.2

    match = LocalMatch(Truckin(duration=20, real_time=True), [trucker(ponder)], clock=lambda: now[0])
    while not match.play_turn():
        pass
    match.record.verify()
    assert [entry.event.ticks for entry in match.record.log if entry.event.type == "end_turn"] == [4] * 5


@pytest.mark.parametrize(
    ("game", "players", "complaint"),
    [
        ("truckin", ["pedler"], "no trucker called 'pedler'; did you mean peddler"),
        ("truckin", ["human"], "choose from traveler, peddler"),
        ("truckin", [Player()], "is not a Trucker"),
        ("truckin", [str(ROOT / "examples" / "first_bot.py")], "no subclass of Trucker.*hold a Player"),
        ("truckin", [Trucker()] * 2, "create two"),
        ("truckin", [trucker(None, truck_type="Ford")], "did you mean FordTruck"),
        ("truckin", [], "from 1 to 24"),
        ("classic", [Trucker(), "random"], "is not a Player"),
        ("trucking", ["peddler"], "did you mean truckin"),
    ],
)
def test_a_mistake_is_named(game, players, complaint):
    with pytest.raises(CrosstableError, match=complaint):
        play(game, players)


def test_requests_outside_take_turn_are_explained():
    with pytest.raises(CrosstableError, match="only from within take_turn"):
        Trucker().end_turn()


@pytest.mark.parametrize(
    "settings", [{"duration": 400}, {"board": "ColorTruckin"}, {"game_type": "rounds", "duration": 60}]
)
def test_the_house_truckers_play_cleanly_and_tycoon_leads(settings):
    record = play(Truckin(**settings), HOUSE, seed=3)
    record.verify()
    tycoon, traveler, peddler, highroller = record.outcome.scores
    assert tycoon > max(peddler, highroller)
    assert peddler > 20_000 >= traveler
    assert tally(record)[3].trades > 5
    assert [each.crashes for each in tally(record)] == [0] * 4


@pytest.mark.parametrize(
    "source", [EXAMPLE.read_text(), *blocks("truckers", "python")], ids=["example", "manual"]
)
def test_a_trucker_to_learn_from_makes_a_profit(source, tmp_path):
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    records = [play("truckin", [load_trucker(str(tmp_path / "mine.py"))], seed=n) for n in range(5)]
    # Sitting at Alice's would make $20,000.
    assert median(record.outcome.scores[0] for record in records) > 100_000
    assert [tally(record)[0].crashes for record in records] == [0] * 5


def test_the_manual_names_every_method_setting_reason_and_event():
    assert MEANINGS.keys() == vars(Settings.suited_to(4, {})).keys()
    codes = (commentary.MoveReason, commentary.BuyReason, commentary.SellReason, commentary.TowReason)
    names = [name for name in dir(Trucker) if not name.startswith("_")]
    names += [*MEANINGS, *HOUSE, *GOODS, *(code for each in codes for code in get_args(each))]
    assert [name for name in names if f"`{name}" not in page("truckin") + page("truckers")] == []
    assert [name for name in TruckinRules.events if f"`{name}`" not in page("records")] == []
