import json

import pytest

from crosstable import CrosstableError, Learner, Player, load_game, play
from crosstable.cli.train import train
from crosstable.players.learner import MAX_STATES
from crosstable.players.training import practise
from tests.players.processes import load_player

CLASSIC = load_game("classic")


def lesson(learner, turns, winner):
    """One game through the protocol alone, as where the rules are not installed. Returns the moves."""
    learner.tell_start_game("Other", "x")
    moves = [learner.ask_move(state, legal_moves) for state, legal_moves in turns]
    learner.tell_winner(winner, ())
    learner.stop()
    return moves


def test_training_brings_losses_to_random_under_two_percent_as_first_and_halves_them_as_second(capsys):
    """The second side takes five times as long to get there, which benchmarks/learner.py shows."""
    learner, opponent = Learner(), load_player("random")

    def losses(*seeds):
        return practise(CLASSIC, learner, opponent, range(*seeds))["lost"]

    first, second = losses(0, 200, 2), losses(1, 200, 2)
    assert (first > 10, second > 40) == (True, True)
    losses(200, 5_000)
    assert losses(5_000, 5_500, 2) < 5
    assert losses(5_001, 5_200, 2) < second / 2
    assert capsys.readouterr().out == ""


def test_a_success_is_repeated_and_a_failure_is_not():
    learner, turns = Learner(), [("...", (0, 1, 2))]
    failure = lesson(learner, turns, "Other")
    success = lesson(learner, turns, "learner (2)")
    assert failure != success
    assert [lesson(learner, turns, None) for _ in range(20)] == [success] * 20


def test_an_earlier_move_is_refuted_only_when_every_later_one_is():
    learner, turns = Learner(), [("early", (0,)), ("late", (1, 2))]
    lesson(learner, turns, "Other")
    assert learner.memory["early x"] == {"0": (0, 0, 1, False)}
    lesson(learner, turns, "Other")
    assert learner.memory["early x"] == {"0": (0, 0, 2, True)}


def test_a_forfeit_teaches_nothing():
    learner = Learner()
    assert play("classic", [learner, Player()]).outcome.reason == "crashed"
    assert learner.memory == {}


def test_games_are_remembered_apart():
    learner = Learner()
    for game in ("classic", "misere"):
        play(game, [learner, "random"])
    assert sum("........." in situation for situation in learner.memory) == 2


def test_a_full_memory_takes_no_new_states():
    learner, others = Learner(), {str(n): {} for n in range(MAX_STATES - 1)}
    learner.memory.update(others)
    for state in ("a", "b", "a"):
        lesson(learner, [(state, (0,))], "learner")
    assert (len(learner.memory), learner.memory["a x"]) == (MAX_STATES, {"0": (2, 0, 0, False)})


def test_a_learner_with_a_file_keeps_its_memory_between_games(tmp_path):
    file = tmp_path / "Memory.json"
    for _ in range(3):
        play("classic", [f"learner:{file}", "random"])
    openings = Learner(file=file).memory[CLASSIC.start().key].values()
    assert sum(each.won + each.drawn + each.lost for each in openings) == 3
    assert list(tmp_path.iterdir()) == [file]


def test_the_train_command_adds_to_a_memory(tmp_path, capsys):
    file = tmp_path / "memory.json"
    train("slide", file, games=7, seed=1)
    assert f"crosstable play slide human learner:{file}" in capsys.readouterr().out
    before = Learner(file=file).memory
    train("classic", file, games=25, seed=1, as_json=True)
    report, after = json.loads(capsys.readouterr().out), Learner(file=file).memory
    assert sum(stage["won"] + stage["drawn"] + stage["lost"] for stage in report["stages"]) == 25
    assert report["states"] == len(after) > len(before)
    assert all(after[situation] == tried for situation, tried in before.items())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "crosstable-record"}, "is not a learner's memory"),
        ({"version": 2}, "has version 2"),
        ({"states": None}, "is damaged"),
        ({"states": {"a": {"0": ["often"]}}}, "is damaged: in its states, a.0.0"),
        ({"states": {"a": {"0": [10**400, -(10**400)]}}}, "is damaged"),
    ],
)
def test_a_file_that_is_no_sound_memory_is_refused_and_kept(tmp_path, changes, message):
    file, text = (
        tmp_path / "memory.json",
        json.dumps({"format": "crosstable-learner", "version": 1} | changes),
    )
    file.write_text(text)
    with pytest.raises(CrosstableError, match=message):
        train("classic", file, games=1)
    assert file.read_text() == text
