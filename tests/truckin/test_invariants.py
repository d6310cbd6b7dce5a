"""What must hold after every event of any game."""

import json
from collections import Counter

import pytest

from crosstable.games.truckin import saves
from crosstable.games.truckin.effects import apply
from crosstable.games.truckin.figures import GOODS, MODELS
from crosstable.games.truckin.rules import TruckinRules
from crosstable.referee.codec import decode
from tests.truckin.chaos import played
from tests.truckin.scene import new_match, open_road

SEEDS = range(12)
each_game = pytest.mark.parametrize("seed", SEEDS)


def steps(seed):
    match, _ = played(seed)
    world = match.rules.start()
    for _, _, event in match.log:
        if event.type in match.rules.events:
            before, world = world, apply(world, event)
            yield before, event, world


def test_these_games_meet_every_kind_of_event():
    met = {event.type for seed in SEEDS for _, event, _ in steps(seed)}
    assert met == set(TruckinRules.events)


@each_game
def test_no_truck_is_overloaded_and_no_stop_has_a_third_vehicle(seed):
    for _, _, world in steps(seed):
        places = Counter((each.stop, each.place) for each in (*world.trucks, *world.bandits) if each.stop)
        assert all(count == 1 and place in (0, 1) for (_, place), count in places.items())
        for truck in world.trucks:
            model = MODELS[truck.truck_type]
            assert sum(lot.quantity * GOODS[lot.goods].weight for lot in truck.cargo) <= model.max_weight
            assert sum(lot.quantity * GOODS[lot.goods].volume for lot in truck.cargo) <= model.max_volume
            assert 0 <= truck.fuel <= model.tank
            assert all(lot.quantity > 0 for lot in truck.cargo)
            assert 0 <= truck.stop <= (len(world.stops) if truck.status == "driving" else 0)
        assert min(each.quantity for each in world.stops) >= 0


def cash_after(world, event, cash):
    """By the rules' own figures, not by the sums that the event reports."""
    match event.type:
        case "buy_made" | "sell_made" if event.reason:
            return cash - max(cash, 0) * event.penalty_percent // 100
        case "buy_made" | "sell_made":
            cents = event.quantity * GOODS[event.goods].price * world.stop(event.road_position).ratio
            return int((cash * 100 + (cents if event.type == "sell_made" else -cents)) / 100)
        case "robbery":
            return cash - max(cash, 0) // 5
        case "toll":
            assert event.amount / (10 + world.trucks[event.seat].weight) in (1, 4, 5, 6, 7)
            return cash - event.amount if event.amount <= cash else cash
        case "fresh_start":
            return 10_000
    return cash


@each_game
def test_every_dollar_is_accounted_for(seed):
    for before, event, after in steps(seed):
        expected = [truck.cash for truck in before.trucks]
        if event.type == "seat_taken":
            expected.append(10_000)
        elif event.type == "game_over":
            dines = [t.stop > 0 and before.stop(t.stop).sign == "Alice's" for t in before.trucks]
            expected = [cash * (1 + doubled) for cash, doubled in zip(expected, dines, strict=True)]
        elif hasattr(event, "seat"):
            expected[event.seat] = cash_after(before, event, expected[event.seat])
        assert [truck.cash for truck in after.trucks] == expected


def aboard(world):
    units = Counter()
    for truck in world.trucks:
        units["Gasoline"] += truck.fuel
        for lot in truck.cargo:
            units[lot.goods] += lot.quantity
    return units


@each_game
def test_every_unit_is_accounted_for(seed):
    for before, event, after in steps(seed):
        units, stocks = aboard(before), [each.quantity for each in before.stops]
        truck = after.trucks[event.seat] if hasattr(event, "seat") else None
        if event.type in ("buy_made", "sell_made") and event.quantity:
            units[event.goods] += event.quantity if event.type == "buy_made" else -event.quantity
            stocks[truck.stop - 1] -= event.quantity
        elif event.type == "move_made" and event.from_stop and event.to_stop != 1:
            units["Gasoline"] -= abs(event.to_stop - event.from_stop) * truck.model.fuel_per_stop
        elif event.type in ("add_player", "fresh_start"):
            units["Gasoline"] += truck.model.tank - before.trucks[event.seat].fuel
        elif event.type == "gas_fill" and event.new_position:
            stocks[event.new_position - 1] += event.new_quantity
        if event.type in ("robbery", "fresh_start"):
            for lot in before.trucks[event.seat].cargo:
                if event.type == "fresh_start" or lot.goods in ("Diamond", "Gold", "StereoSystem"):
                    units[lot.goods] -= lot.quantity
        assert (aboard(after), [each.quantity for each in after.stops]) == (units, stocks)


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_no_choice_in_a_view_is_refused(seed):
    match, worlds = played(seed)
    rules, on_the_way = match.rules, (None, "Bandit", "WeighStation")
    for _, world in worlds[::5]:
        for choice in rules.view(world)["choices"].values():
            for click in [{"to_stop": number} for number in choice.get("stops", [])[::3]] or [{}]:
                events = rules.decide(world, world.awaited, decode(choice["request"] | click, rules.requests))
                assert getattr(next(filter(rules.cause, events)), "reason", None) in on_the_way


@pytest.mark.parametrize("seed", SEEDS[:9])
def test_any_world_is_saved_and_loaded_unchanged(seed):
    for _, world in played(seed)[1][::9]:
        assert saves.from_document(json.loads(saves.to_json(world))) == world


@each_game
def test_every_event_is_one_plain_sentence(seed):
    match, _ = played(seed)
    for _, _, event in match.log:
        sentence = event.narrate(match.names)
        assert len(sentence) < 300
        assert not {"{", "\n"} & set(sentence)
        assert "None" not in sentence


def test_another_secret_gives_other_dice_on_the_same_road():
    first, second = (open_road(new_match(6, secret=secret)).state for secret in (1, 2))
    assert first.stops == second.stops
    assert [truck.max_move for truck in first.trucks] != [truck.max_move for truck in second.trucks]
