import json

import pytest

from crosstable import CrosstableError, LocalMatch, play
from crosstable.games.truckin import saves
from crosstable.games.truckin.world import Lot
from crosstable.truckin import Truckin, save_world
from tests.truckin.chaos import decisions, played
from tests.truckin.scene import new_match, position


@pytest.fixture
def path(tmp_path):
    save_world(position(rivals=(12,), bandits=(12,), clock=880, cargo=(Lot("Saw", 2),)), tmp_path / "w.json")
    return tmp_path / "w.json"


def edited(path, place, value):
    document = target = json.loads(path.read_text(encoding="utf-8"))
    *way, last = (int(step) if step.isdigit() else step for step in place.split("."))
    for step in way:
        target = target[step]
    target[last] = value
    path.write_text(json.dumps(document))
    return path


def test_a_world_saved_in_play_is_where_the_next_game_starts(tmp_path):
    match = LocalMatch(Truckin(duration=120), ["peddler", "tycoon"], seed=2)
    while match.world.clock < 70:
        match.play_turn()
    save_world(match.world, tmp_path / "world.json")
    record = play(tmp_path / "world.json", ["peddler", "tycoon"])
    first, *_, last = record.states()
    assert (first, last.clock) == (match.world, 120)


def test_a_document_has_a_line_for_each_stop_and_truck(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    assert lines[1:3] == ['  "format": "crosstable-truckin-world",', '  "version": 1,']
    assert '    {"number": 2, "sign": "Flea Mkt", "quantity": 700, "ratio": 120},' in lines


def test_an_edit_sets_up_a_position_with_windows_line_ends_too(path):
    text = edited(path, "trucks.0.cargo", [{"goods": "Gold", "quantity": 5}]).read_text()
    path.write_text(text.replace(", ", ",\r\n"), encoding="utf-8-sig")
    truck = LocalMatch(path, ["peddler", "tycoon"]).world.trucks[0]
    assert (truck.driver, truck.weight) == ("peddler", 2_000)


@pytest.mark.parametrize("seed", range(6))
def test_any_unfinished_world_can_be_played_to_an_end(seed):
    worlds = [world for _, world in played(seed)[1] if world.phase != "over"]
    for world in (worlds[0], worlds[len(worlds) * 3 // 4], worlds[-1]):
        trucks = sum(truck.status != "removed" for truck in world.trucks)
        match = new_match(trucks, game=Truckin.from_world(world))
        for _ in decisions(match, seed):
            pass
        assert match.state.phase == "over"


@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        ("format", "other", "format"),
        ("version", 2, "version 2; this Crosstable reads version 1"),
        ("clock", 900, "clock 900, which must be from 0 to 899"),
        ("phase", "over", "nothing left to play"),
        ("settings.duration", 0, "`duration` must be from 1"),
        ("settings.duraton", 5, "duraton"),
        ("stops", [], "has 66 stops"),
        ("stops.4.sign", "Flee Mkt", "did you mean Flea Mkt"),
        ("stops.4.ratio", 1.2, "stops.4.ratio"),
        ("bandits.0.name", "Bonnie\0", "A bandit's name is 1 to 40 visible"),
        ("trucks.0.cahs", 5, "trucks.0.cahs"),
        ("trucks.0.fuel", 161, "fuel 161, which must be from 0 to 160"),
        ("trucks.0.stop", 12, "More than two vehicles are parked at stop 12"),
        ("trucks.0.cargo.0.quantity", 41, "weight 2050"),
        ("trucks.0.cargo.0.goods", "Saws", "unknown goods 'Saws'"),
    ],
)
def test_a_faulty_world_is_refused_with_its_cause(path, place, value, complaint):
    with pytest.raises(CrosstableError, match=complaint):
        play(edited(path, place, value), ["peddler", "peddler"])


def test_each_truck_needs_a_player_and_the_file_must_be_json(path):
    with pytest.raises(CrosstableError, match="has 2 trucks; name a player for each"):
        play(path, ["peddler"])
    path.write_text("{")
    with pytest.raises(CrosstableError, match="not valid JSON"):
        saves.load_world(path)
