import pytest

from crosstable import CrosstableError
from crosstable.players.trucking.adapter import TruckerAdapter
from crosstable.referee.events import Paused
from crosstable.truckin import Trucker
from tests.truckin.scene import position, stop


@pytest.fixture
def ada():
    """At stop 10 since tick 88 of 900, and it is now 100. Stop 14 is full, and a bandit waits at 20."""
    stops = (
        stop(4, "DirtyDans"),
        stop(8, "H&J Saws"),
        stop(10, "BrandX"),
        stop(12, "Macs Apples"),
        stop(13, "Smita Farms", quantity=0),
        stop(14, "CheapGas"),
        stop(15, "City Dump"),
        stop(16, "BillsTools"),
        stop(17, "HomeImp", quantity=0),
    )
    world = position(*stops, rivals=(14, 14), bandits=(20,), clock=100, parked_at=88, fuel=31)
    idle = tuple(s.replace(quantity=0) if s.sign == "Flea Mkt" and s.number != 3 else s for s in world.stops)
    trucker = Trucker()
    TruckerAdapter(trucker, 0, seed=1).tell(Paused(), world.replace(stops=idle))
    return trucker


def numbers(stops):
    return [each.number for each in stops]


def test_road_stops(ada):
    assert numbers(ada.road_stops("gas_station")) == [4, 10, 14]
    assert numbers(ada.road_stops("gas_station", direction="forward")) == [14, 10]
    assert numbers(ada.road_stops("gas_station", 5, "backward")) == [10]
    assert numbers(ada.road_stops("gas_station", need_room=True)) == [4, 10]
    assert numbers(ada.road_stops(within=1)) == [9, 10, 11]
    assert {ada.any_road_stop("gas_station").number for _ in range(40)} == {4, 10, 14}
    assert ada.any_road_stop("weigh_station") is None


def test_buyers_and_sellers_have_business_left(ada):
    assert numbers(ada.buyers("Saw")) == [16, 3]
    assert numbers(ada.buyers("Saw", 6, include_dumps=True)) == [16, 15]
    assert numbers(ada.sellers()) == [14, 12, 10, 8, 4]
    assert numbers(ada.sellers("Groceries")) == numbers(ada.sellers("Apple")) == [12]
    assert numbers(ada.sellers("Gasoline", within=4)) == [14, 10]


def test_nth_road_stop_clips_and_backs_off(ada):
    assert numbers([ada.nth_road_stop(4), ada.nth_road_stop(4, need_room=True)]) == [14, 13]
    assert numbers([ada.nth_road_stop(99), ada.nth_road_stop(99, "backward")]) == [66, 1]
    assert ada.nth_road_stop(0, origin=14, need_room=True).number == 14


def test_nearest_and_furthest_skip_the_origin_and_prefer_the_first(ada):
    stops = [ada.world.stop(number) for number in (10, 12, 8, 4, 16)]
    assert numbers([ada.nearest(stops), ada.furthest(stops), ada.nearest(stops, origin=3)]) == [12, 4, 4]
    assert ada.nearest([ada.here]) is ada.furthest([]) is None


def test_distances_bandits_and_room(ada):
    assert (ada.distance(4), ada.distance(ada.here, origin=30)) == (6, 20)
    assert [ada.direction_of(number) for number in (9, 10, 11)] == ["backward", "backward", "forward"]
    assert [ada.any_bandits(19), ada.any_bandits(20), ada.any_bandits(30, origin=20)] == [False, True, True]
    assert [ada.has_room(14), ada.has_room(20)] == [False, True]


def test_prices_ranges_and_times(ada):
    assert (ada.price_per_unit(8), ada.price_per_unit(16), ada.price_per_unit(16, "Saw")) == (440, 1, 2_000)
    assert (ada.fuel_range, ada.reach) == (15, 15)
    assert (ada.time_left, ada.turns_left, ada.time_at_stop, ada.turns_at_stop) == (800, 266, 12, 4)


def test_ratings_drop_the_unrated(ada):
    rate = {"a": 1, "b": None, "c": 3, "d": 0}.get
    assert ada.ranked("abcd", rate) == ["c", "a", "d"]
    assert (ada.pick_high("abcd", rate), ada.pick_low("abcd", rate), ada.pick_low("b", rate)) == (
        "c",
        "d",
        None,
    )
    assert [ada.is_kind("StereoSystem", kind) for kind in ("LuxuryGoods", "Appliances", "Fruit")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("ask", "advice"),
    [
        (lambda ada: ada.road_stops("gas"), "no kind of stop 'gas'"),
        (lambda ada: ada.buyers("Saws"), "no such goods as 'Saws'"),
        (lambda ada: ada.sellers("Grocery"), "did you mean Groceries"),
        (lambda ada: ada.nth_road_stop(1, "back"), "did you mean backward"),
        (lambda ada: ada.drive_to(ada.nearest([])), "not None; did a search find nothing"),
        (lambda ada: ada.distance("alices"), "A stop is a Stop or its number, not 'alices'"),
        (lambda ada: Trucker().here, "not in a game yet"),
    ],
)
def test_a_misspelling_is_an_error_and_not_an_empty_list(ada, ask, advice):
    with pytest.raises(CrosstableError, match=advice):
        ask(ada)
