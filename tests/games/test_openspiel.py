"""OpenSpiel's games, through the one adapter."""

from random import Random

import pytest

from crosstable import CrosstableError, Record, load_game
from crosstable.games.folder import VariationFolder
from crosstable.games.state.events import Moved
from crosstable.games.state.state import plain
from tests.cli.in_process import crosstable
from tests.support.exam import begun, examine_state_game, played_out

pyspiel = pytest.importorskip("pyspiel")


@pytest.mark.parametrize("named", ["liars_dice", "matrix_rps", "catch", "leduc_poker(players=3)"])
def test_a_game_of_each_sort_passes_the_exam(named):
    examine_state_game(load_game(f"openspiel:{named}"))


def test_it_plays_by_its_name_and_its_record_verifies_by_itself(tmp_path):
    crosstable(tmp_path, "play", "openspiel:liars_dice", "random", "random", "--record", "game.json")
    record = Record.load(tmp_path / "game.json")
    record.verify()
    theirs = pyspiel.load_game("liars_dice").new_initial_state()
    for _, _, event in record.log:
        if event.type in ("moved", "drawn"):
            theirs.apply_action(int(event.move))
    assert list(record.outcome.scores) == theirs.returns()


def test_a_seat_is_told_its_information_state_and_nothing_else():
    game, told = load_game("openspiel:liars_dice"), {}
    for seed in range(40):
        match = begun(game, 2, seed)
        dice = tuple(entry.event.move for entry in match.log[2:])
        told[dice] = [repr((match.seen_by(seat), match.view(seat))) for seat in (0, 1, None)]
    for seat in (0, 1):
        assert len({(dice[seat], each[seat]) for dice, each in told.items()}) == 6
        assert len({each[seat] for each in told.values()}) == 6
    assert len({each[2] for each in told.values()}) == 1 < 6 < len(told)


def test_moves_are_told_in_its_words_to_those_who_may_know_them():
    match = played_out(begun(load_game("openspiel:matrix_rps"), 2, 0), Random(0))
    revealed = next(entry.event for entry in match.log if entry.event.type == "revealed")
    first, second = (["Rock", "Paper", "Scissors"][int(move)] for move in revealed.moves)
    assert revealed.narrate(["Ada", "Bob"]) == f"Ada plays {first} and Bob plays {second}."
    state = load_game("openspiel:liars_dice").start().play(4).play(2).play(8)
    assert [state.seen_by(seat).move_labels for seat in (0, 1, None)] == [("2-3",), (None,), (None,)]
    assert Moved(0, "8", plain(state.seen_by(0))).narrate(["Ada"]) == "Ada plays 2-3."


def test_settings_are_its_parameters():
    three = load_game("openspiel:leduc_poker", players=3)
    assert three == load_game(" OpenSpiel:leduc_poker( players = 3 )")
    assert three.seats == range(3, 4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("named", "reason"),
    [
        ("liar_dice", "no game called 'liar_dice'; did you mean liars_dice"),
        ("kuhn_poker(player=3)", "Unknown parameter 'player'"),
        ("tarok", "rolls its own dice"),
        ("mfg_garnet", "mean-field"),
        ("efg_game(filename=game.efg)", "cannot name a file"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(named, reason):
    with pytest.raises(CrosstableError, match=reason):
        load_game(f"openspiel:{named}")


@pytest.mark.slow
def test_a_hall_has_one_only_by_a_file_in_its_folder(tmp_path):
    (tmp_path / "dice.py").write_text(
        'from crosstable import load_game\ngame = load_game("openspiel:liars_dice")'
    )
    folder = VariationFolder(tmp_path)
    assert (folder.problems, [name for name in folder.games if "openspiel" in name]) == (
        {},
        ["openspiel-liars-dice"],
    )
    assert played_out(begun(folder.games["openspiel-liars-dice"], 2, 0), Random(0)).outcome.winner in (0, 1)
