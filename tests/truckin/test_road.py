from collections import Counter
from hashlib import sha256

import pytest

from crosstable.errors import CrosstableError
from crosstable.games.truckin.figures import ON_EVERY_ROAD, ON_SOME_ROADS
from crosstable.games.truckin.game import Truckin
from crosstable.games.truckin.road import build_road
from crosstable.games.truckin.settings import Settings


def road(seed, **settings):
    return build_road(Settings.suited_to(4, settings), seed)


@pytest.mark.parametrize(("board", "length"), [("BWTruckin", 66), ("ColorTruckin", 28)])
def test_a_road_has_the_hall_two_alices_the_standard_stops_and_no_other_twice(board, length):
    seen = set()
    for seed in range(60):
        stops = road(seed, board=board)
        signs = Counter(stop.sign for stop in stops)
        assert [stop.number for stop in stops] == list(range(1, length + 1))
        assert (stops[0].sign, signs.pop("Alice's"), set(signs.values())) == ("Union Hall", 2, {1})
        assert signs.keys() >= ON_EVERY_ROAD.keys()
        seen |= signs.keys()
    assert seen >= ON_SOME_ROADS.keys()
    assert (len(ON_EVERY_ROAD), len(ON_SOME_ROADS)) == (17, 64)


def test_stocks_and_prices_fill_their_ranges_and_dumps_keep_their_fee():
    stops = [stop for seed in range(400) for stop in road(seed)]
    diamonds = [stop for stop in stops if stop.sign == "Debby Dmds"]
    assert {stop.quantity for stop in diamonds} == set(range(7, 14))
    assert {stop.ratio for stop in diamonds} == set(range(72, 108))
    assert {stop.ratio for stop in stops if stop.kind == "dump"} == {-5, -10}


def test_a_seed_gives_the_same_road_for_ever():
    """Records hold only the seed. If this fails, raise the game's version."""
    roads = [road(seed, board=board) for seed in range(20) for board in ("BWTruckin", "ColorTruckin")]
    assert sha256(repr(roads).encode()).hexdigest()[:16] == "223210c43c99d741"


def test_a_reused_layout_keeps_the_signs_and_draws_a_new_market():
    first, again = road(1), road(2, layout=1)
    assert [stop.sign for stop in again] == [stop.sign for stop in first] != [stop.sign for stop in road(2)]
    assert [stop.ratio for stop in again] != [stop.ratio for stop in first]


@pytest.mark.parametrize(
    ("trucks", "choices", "times"),
    [
        (4, {}, (900, 60, 300, 30)),
        (7, {}, (1575, 105, 525, 53)),
        (7, {"game_type": "Rounds", "board": "colortruckin"}, (200, 5, 40, 3)),
    ],
)
def test_the_defaults_suit_the_number_of_trucks(trucks, choices, times):
    settings = Settings.suited_to(trucks, choices)
    assert (settings.duration, settings.bandit_period, settings.gas_period, settings.alice_stay) == times


@pytest.mark.parametrize(
    ("choices", "complaint"),
    [
        ({"duratoin": 5}, "did you mean duration"),
        ({"duration": 0}, "`duration` must be from 1 to 20,000, not 0"),
        ({"duration": "900"}, "`duration` must be"),
        ({"duration": True}, "`duration` must be"),
        ({"duration": 1001, "game_type": "rounds"}, "from 1 to 1,000"),
        ({"board": ["huge"]}, "BWTruckin or ColorTruckin"),
        ({"bandits": 31}, "from 0 to 30"),
        ({"real_time": "yes"}, "true or false"),
        ({"real_time": True, "game_type": "rounds"}, "`real_time` cannot go with"),
        ({"layout": 1.5}, "whole number"),
        ({"seats": 3}, "at least the 4 truckers"),
    ],
)
def test_bad_settings_are_named(choices, complaint):
    with pytest.raises(CrosstableError, match=complaint):
        Truckin(**choices).spec_for(4, 1)


@pytest.mark.parametrize("trucks", [0, 25])
def test_the_number_of_trucks_is_limited(trucks):
    with pytest.raises(CrosstableError, match="from 1 to 24 truckers"):
        Truckin().spec_for(trucks, 1)
