import json

import pytest

from crosstable import CrosstableError, Player, Record, load_game, play
from crosstable.games.grid.validation import declare


class Lowest(Player):
    def ask_move(self, state, legal_moves):
        return legal_moves[0]


@pytest.fixture
def path(tmp_path):
    """Moves 0 to 6 are events 2 to 8, and event 9 is X's win along 2 4 6."""
    play("classic", [Lowest("Zo\u00eb"), Lowest("\u674e")], seed=1).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def altered(path, number, changes):
    document = json.loads(path.read_text(encoding="utf-8"))
    (document["events"][number - 1] if number else document).update(changes)
    path.write_text(json.dumps(document))
    return path


def test_a_record_is_versioned_json_with_one_event_a_line(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    assert lines[0] == '{"format": "crosstable-record", "version": 1, "events": ['
    assert lines[2] == '{"n": 2, "ms": 0, "type": "moved", "seat": 0, "move": "0", "state": "x........"},'
    record = Record.load(path)
    assert (record.players, record.moves) == (["Zo\u00eb", "\u674e"], list("0123456"))
    assert record.to_json() == path.read_text(encoding="utf-8")


def test_fields_from_a_later_release_are_ignored(path):
    assert Record.load(altered(path, 2, {"comment": "Bold."})).moves[0] == "0"


def test_a_bots_broken_text_is_kept(tmp_path):
    class Mojibake(Player):
        def ask_move(self, state, legal_moves):
            return "\udcff"

    record = play("classic", [Mojibake(), "random"])
    record.save(tmp_path / "game.json")
    loaded = Record.load(tmp_path / "game.json")
    loaded.verify()
    assert loaded.log[1:] == list(record.log[1:])


@pytest.mark.parametrize(
    ("number", "changes", "message"),
    [
        (0, {"format": "other"}, "is not a record"),
        (0, {"version": 2}, "has version 2; this Crosstable reads version 1"),
        (0, {"events": []}, "does not begin with a started event"),
        (0, {"events": [3]}, "not a list of objects"),
        (1, {"seats": [{"name": "A", "move_time": "inf"}] * 2}, "no sensible move_time"),
        (1, {"game": {"name": "x", "size": [10**6, 10**6]}}, "no sensible size"),
        (3, {"n": 4}, "Event 3 is missing"),
        (3, {"ms": -1}, "whole numbers"),
        (3, {"type": "move"}, "did you mean moved"),
        (3, {"seat": 2}, "names seat 2"),
        (3, {"state": "xo"}, "does not fit"),
        (3, {"move": "1st"}, "cannot be read"),
        (9, {"outcome": {"winner": 5, "reason": "line"}}, "the winner is seat 0"),
    ],
)
def test_a_damaged_record_is_refused_with_its_cause(path, number, changes, message):
    with pytest.raises(CrosstableError, match=message):
        Record.load(altered(path, number, changes))


@pytest.mark.parametrize("text", ["", "{", "[" * 100_000], ids=len)
def test_other_text_is_not_a_record(path, text):
    path.write_text(text)
    with pytest.raises(CrosstableError, match="not valid JSON"):
        Record.load(path)


@pytest.mark.parametrize(
    ("number", "changes", "message"),
    [
        (3, {"move": "0"}, "Event 3 differs .* made an illegal move"),
        (3, {"state": "xx......."}, "Event 3 differs"),
        (3, {"seat": 0}, "Event 3 could not have happened. It is not your turn"),
        (3, {"type": "forfeited", "reason": "timeout", "move": None}, "Event 3 .* has no cause"),
        (9, {"outcome": {"winner": 1, "reason": "line"}}, "Event 9 differs .* wins by a line"),
    ],
)
def test_verification_names_the_first_forged_event(path, number, changes, message):
    record = Record.load(altered(path, number, changes))
    with pytest.raises(CrosstableError, match=message):
        record.verify()


def test_verification_applies_the_clock(path):
    altered(path, 1, {"seats": [{"name": name, "move_time": 5} for name in "AB"]})
    Record.load(altered(path, 4, {"ms": 4999})).verify()
    with pytest.raises(CrosstableError, match="A ran out of time"):
        Record.load(altered(path, 4, {"ms": 5000})).verify()


def test_an_unfinished_record_loads_but_does_not_verify(path):
    record = Record(Record.load(path).log[:4])
    assert record.outcome is None
    with pytest.raises(CrosstableError, match="stops before"):
        record.verify()


def test_a_declared_game_is_judged_by_the_definition_in_its_record():
    record = play(declare("mine", {}), [Lowest(), Lowest()])
    record.verify(declare("mine", {"on_line": "mover-loses"}))
    assert record.game.definition == {"format": 1}


def test_a_coded_game_is_judged_only_by_its_own_version(tmp_path):
    file, source = tmp_path / "pairs.py", "from crosstable import Game\ngame = Game('pairs', k=2, rules='2.'"
    file.write_text(source + ")")
    record = play(file, ["random", "random"])
    record.verify(load_game(file))
    file.write_text(source + ", version=2)")
    for game in (None, load_game(file)):
        with pytest.raises(CrosstableError, match="only with version 1 of the coded variation pairs"):
            record.verify(game)
