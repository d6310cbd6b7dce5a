import pytest

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.rules import Fault
from crosstable.games.truckin import requests as rq
from crosstable.games.truckin.world import Bandit, Lot
from crosstable.referee.events import Seat
from tests.truckin.scene import Scene, new_match, open_road, stop, submit

ROUNDS = {"game_type": "rounds"}
PASS = rq.EndTurnRequest()


def order_of_play(match, requests):
    seats = []
    for _ in range(requests):
        seats.append(match.awaited)
        submit(match, PASS)
    return seats


def test_trucks_are_chosen_then_placed_free_on_the_first_stops_with_room():
    match = new_match(5)
    for truck_type in ("FordTruck", "MacTruck", "GMCTruck", "PeterBiltTruck", "FordTruck"):
        submit(match, rq.AddPlayerRequest(truck_type))
    world = match.state
    assert [(t.stop, t.fuel) for t in world.trucks] == [(1, 80), (1, 160), (2, 240), (2, 320), (3, 80)]
    assert {truck.cash for truck in world.trucks} == {10_000}
    assert (world.phase, world.clock, world.bandits) == ("playing", 0, (Bandit("Bonnie"), Bandit("Clyde")))


def test_requests_out_of_their_season_are_refused():
    match = new_match()
    for request, reason in ((PASS, "no_truck"), (rq.AddPlayerRequest("Tank"), "unknown_truck")):
        with pytest.raises(RefusedError) as refusal:
            submit(match, request)
        assert refusal.value.reason == reason
    with pytest.raises(RefusedError, match="already"):
        submit(open_road(match), rq.AddPlayerRequest())


def test_equally_quick_players_go_in_snake_order():
    assert order_of_play(open_road(new_match()), 9) == [2, 1, 0, 0, 1, 2, 2, 1, 0]


def test_the_timed_game_ends_after_its_ticks():
    match = open_road(new_match(duration=30))
    order_of_play(match, 29)
    assert match.outcome is None
    order_of_play(match, 1)
    assert (match.outcome.winner, match.outcome.places, match.awaited) == (None, (1, 1, 1), None)


@pytest.mark.parametrize(
    ("real_time", "person", "ms", "ticks"),
    [(True, False, 0, 1), (True, False, 3999, 3), (True, True, 9000, 1), (False, False, 9000, 1)],
)
def test_real_time_charges_bots_their_whole_seconds(real_time, person, ms, ticks):
    scene = Scene(settings={"real_time": real_time}, person=person)
    assert (scene.move(11, thought_ms=ms).ticks, scene.world.clock, scene.truck.time_used) == (ticks,) * 3


def test_missed_turns_can_be_switched_off():
    scene = Scene(settings={"missed_turns": False})
    assert (scene.move(50).miss_turns, scene.world.clock, scene.truck.missed_turns) == (1, 1, 0)


def test_alice_doubles_cash_and_equal_cash_shares_a_place():
    scene = Scene(stop(10, "Alice's"), rivals=(20, 21, 22), clock=899, cash=5_001, cargo=(Lot("Gold", 1),))
    scene.send(rq.RemovePlayerRequest(), seat=1)
    scene.wait()
    outcome = scene.rules.outcome(scene.world)
    assert (outcome.winner, outcome.places, outcome.scores) == (0, (1, 4, 2, 2), (10_002, 0, 10_000, 10_000))


@pytest.mark.parametrize(("settings", "passes", "why"), [({}, 30, "AliceTime"), (ROUNDS, 3, "AliceTurn")])
def test_union_hall_is_where_alice_tows_those_who_overstay(settings, passes, why):
    scene = Scene(stop(11, "Alice's"), cash=90_000, settings=settings)
    scene.move(11)
    scene.move(11)  # Refused, so the count goes on.
    scene.wait(passes - (why == "AliceTime"))
    assert scene.truck.stop == 11
    scene.wait()
    (tow,) = scene.all("move_made")
    assert (tow.reason, tow.system_reason, tow.miss_turns, tow.ticks) == ("UnionHall", why, 1, 0)
    assert (scene.truck.stop, scene.truck.cash, len(scene.all("turn_missed"))) == (1, 10_000, 1)


def test_driving_to_the_other_alices_restarts_the_count():
    scene = Scene(stop(10, "Alice's"), stop(11, "Alice's"))
    scene.wait(29)
    scene.move(11)
    scene.wait(30)
    assert scene.truck.stop == 11


def test_a_tow_waits_for_room_at_the_union_hall():
    scene = Scene(stop(10, "Alice's"), rivals=(1, 1))
    scene.wait(40)
    assert scene.truck.stop == 10
    scene.send(rq.RemovePlayerRequest(), seat=1)
    scene.wait()
    assert scene.truck.stop == 1


def test_a_bandit_is_towed_from_alices_and_robs_whoever_is_at_the_hall():
    scene = Scene(stop(20, "Alice's"), stop=1, bandits=(20,))
    scene.wait(31)
    assert (scene.world.bandits[0].stop, scene.truck.cash, scene.world.bandits_moved_at) == (1, 8_000, 0)


def test_bandits_move_each_period_last_added_first():
    scene = Scene(bandits=(0, 0), settings={"bandit_period": 10})
    for _ in range(2):
        scene.wait(10)
        assert not scene.all("bandit_move")
        scene.wait()
        assert [move.bandit for move in scene.all("bandit_move")] == ["Clyde", "Bonnie"]


@pytest.mark.parametrize(
    ("start", "ends", "forward"), [(30, range(30, 46), True), (52, range(52, 67), False)]
)
def test_a_bandit_picks_a_stop_with_room_ahead_and_turns_at_the_end(start, ends, forward):
    seen = set()
    for secret in range(150):
        at = {"stop": start + 2, "bandits": (start,), "rivals": (start + 1,) * 2}
        scene = Scene(**at, settings={"bandit_period": 1}, clock=1, secret=str(secret))
        scene.wait()
        bandit = scene.world.bandits[0]
        seen.add(bandit.stop)
        assert bandit.forward == forward
        assert scene.truck.cash == (8_000 if bandit.stop == start + 2 else 10_000)
    assert seen == set(ends) - {start + 1}


def test_the_gas_truck_refills_dry_pumps_with_room_at_twice_the_price():
    pumps = [stop(n, "DirtyDans", quantity=left, ratio=93) for n, left in ((5, 0), (6, 1), (7, 0), (8, 0))]
    scene = Scene(*pumps, rivals=(7, 7), settings={"gas_period": 10})
    scene.wait(10)
    assert not scene.all("gas_fill")
    scene.wait()
    assert [(fill.prev_position, fill.new_position) for fill in scene.all("gas_fill")] == [
        (0, 5),
        (5, 8),
        (8, 0),
    ]
    assert [(s.quantity, s.ratio) for s in scene.world.stops[4:8]] == [
        (700, 186),
        (1, 93),
        (0, 93),
        (700, 186),
    ]


def test_a_check_that_finds_nothing_is_silent_and_starts_the_period_again():
    scene = Scene(stop(10, "DirtyDans", quantity=1), fuel=0, settings={"gas_period": 10})
    scene.wait(11)
    assert set(scene.types) == {"end_turn"}
    scene.buy(1)
    scene.wait(9)
    assert scene.world.stop(10).quantity == 0
    scene.wait()
    assert scene.world.stop(10).quantity == 700


def test_the_round_game_goes_in_seat_order_with_bandits_on_multiples_of_the_rounds_left():
    match = open_road(new_match(2, duration=7, **ROUNDS))
    assert order_of_play(match, 14) == [0, 1] * 7
    events = [entry.event for entry in match.log if entry.event.type in ("start_round", "bandit_move")]
    assert [getattr(event, "round", "bandit") for event in events] == [
        1,
        2,
        3,
        "bandit",
        "bandit",
        4,
        5,
        6,
        7,
    ]
    assert (match.outcome.reason, match.state.time_left) == ("cash", 0)


def test_the_round_games_gas_truck_runs_on_multiples_too():
    scene = Scene(stop(5, "DirtyDans", quantity=0), clock=38, settings=ROUNDS)
    scene.wait()
    assert not scene.all("gas_fill")
    scene.wait()
    assert (scene.world.time_left, scene.world.stop(5).quantity) == (160, 700)


def test_a_turn_of_the_round_game_ends_after_twenty_requests():
    scene = Scene(rivals=(20,), settings=ROUNDS)
    for _ in range(20):
        assert scene.world.awaited == 0
        scene.buy(0)
    assert scene.world.awaited == 1


def test_in_the_round_game_cargo_ages_by_rounds_and_a_missed_turn_is_a_round():
    scene = Scene(cargo=(Lot("Grape", 1, lifetime=2),), settings=ROUNDS)
    scene.move(50)
    assert scene.truck.cargo[0].lifetime == 2
    scene.wait()
    expected = "end_turn start_round start_turn turn_missed start_round start_turn spoil_cargo max_move"
    assert scene.types == expected.split()


def test_a_late_joiner_chooses_a_truck_at_once_and_gets_the_lowest_total():
    match = open_road(new_match(2))
    order_of_play(match, 21)
    match.join(Seat("Zed"), 0)
    assert match.awaited == 2
    submit(match, rq.AddPlayerRequest("FordTruck"))
    truck = match.state.trucks[2]
    assert (truck.stop, truck.cash, truck.time_used, match.state.clock, match.awaited) == (
        2,
        10_000,
        10,
        21,
        2,
    )


def test_a_name_in_use_and_a_seat_too_many_are_denied():
    match = open_road(new_match(2, seats=2))
    for name, reason in (("ada", "name_conflict"), ("Zed", "room_full")):
        with pytest.raises(RefusedError) as refusal:
            match.join(Seat(name), 0)
        assert refusal.value.reason == reason
    match.submit(0, None, rq.RemovePlayerRequest(), 0)
    match.join(Seat("Zed", "person"), 0)
    assert match.names == [truck.driver for truck in match.state.trucks] == ["Ada", "Bob", "Zed"]
    assert match.state.trucks[2].person


@pytest.mark.parametrize("settings", [{}, ROUNDS])
def test_leaving_frees_the_parking_place_and_the_last_to_leave_ends_the_game(settings):
    match = open_road(new_match(2, bandits=0, **settings))
    (left, *_) = match.submit(0, None, rq.RemovePlayerRequest("Bedtime."), 0)
    assert (left.event.reason, left.event.narrate(match.names)) == (
        "LocalRequest",
        "Ada leaves the game: Bedtime.",
    )
    assert (match.state.has_room(1), match.awaited) == (True, 1)
    with pytest.raises(RefusedError, match="out of this game"):
        match.submit(0, None, rq.RemovePlayerRequest(), 0)
    match.fault(1, Fault("kicked"), 0)
    assert (match.outcome.winner, match.outcome.reason) == (None, "abandoned")


def test_a_crash_is_a_pass_and_a_stall_is_a_removal():
    match = open_road(new_match(2, move_time=30))
    match.fault(1, Fault("crashed", "Oops."), 0)
    assert (match.state.clock, match.state.driving, match.awaited) == (1, [0, 1], 0)
    match.start_clock(100)
    assert match.tick(129.9) == []
    assert match.tick(130)[0].event.reason == "timeout"
    assert (match.state.driving, match.awaited) == ([1], 1)


def test_a_seat_that_never_chooses_a_truck_does_not_keep_the_road_closed():
    match = new_match(2)
    submit(match, rq.AddPlayerRequest())
    match.fault(1, Fault("no_show"), 0)
    assert (match.state.phase, match.awaited) == ("playing", 0)


def test_rules_without_the_secret_cannot_referee():
    with pytest.raises(CrosstableError, match="stay secret"):
        submit(new_match(secret=None), rq.AddPlayerRequest())
