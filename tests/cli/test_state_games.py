"""The local commands on games with dice, secrets and any number of seats, and on moves that are words."""

import json
import shutil

import pytest

from crosstable import Record, load_game, play
from tests.cli.in_process import crosstable, refusal, run
from tests.players.processes import EXAMPLES, PATIENT, PATIENT_OPTIONS, write_bot


def test_settings_and_any_number_of_players_give_the_game_that_python_gives(tmp_path):
    shown = crosstable(tmp_path, "play", "pig", *["random"] * 4, "--set", "goal=9", "--seed", "3", "--json")
    summary, record = json.loads(shown.stdout), play(load_game("pig", goal=9), ["random"] * 4, seed=3)
    assert (summary["moves"], summary["scores"]) == (record.moves, list(record.outcome.scores))
    assert refusal(tmp_path, "play", "pig", "random") == "A game of pig takes from 2 to 6 players."


def test_a_person_sees_only_their_own_card_and_is_asked_again_after_a_typo(tmp_path):
    arguments = ("play", "kuhn", "human", "random", "--seed", "1", "--record", "game.json")
    shown = crosstable(tmp_path, *arguments, typed="bat\nBET\n").stdout
    record = Record.load(tmp_path / "game.json")
    own = list(record.states())[-1].cards[0]
    assert f"\nhuman: [{own}]\nrandom: [?]\nPot 2\nChoose from: pass bet\n" in shown
    assert ("'bat' is not a legal move." in shown, record.moves[0]) == (True, "bet")


def test_a_persons_board_numbers_the_cells_that_they_can_try(tmp_path):
    shown = crosstable(tmp_path, "play", "phantom", "human", "random", typed="4\n").stdout
    assert "You are X:\n0 1 2\n3 X 5\n6 7 8\n" in shown


def test_a_person_can_pass_at_reversi(tmp_path):
    typed = "".join(f"{move}\n" for move in ["PASS", *range(64)]) * 64
    for seed in range(20):
        arguments = ("play", "reversi", "human", "random", "--seed", seed, "--record", "game.json")
        shown = crosstable(tmp_path, *arguments, typed=typed).stdout
        if "pass" in (record := Record.load(tmp_path / "game.json")).moves[::2]:
            break
    assert ("Choose from: pass\n" in shown, record.outcome.reason) == (True, "score")


def test_a_replay_needs_the_games_file_only_to_verify_and_to_draw(tmp_path):
    shutil.copy(EXAMPLES / "liars_dice.py", tmp_path)
    crosstable(tmp_path, "play", "liars_dice.py", *["random"] * 3, "--record", "game.json")
    record = Record.load(tmp_path / "game.json")
    dice = record.log[-2].event.state["dice"]
    assert f"dice: {', '.join(map(str, dice))}\n" in crosstable(tmp_path, "replay", "game.json").stdout
    assert "name its file as the game" in refusal(tmp_path, "replay", "game.json", "--verify")
    shown = crosstable(tmp_path, "replay", "game.json", "--verify", "--game", "liars_dice.py").stdout
    assert (f"random: ({dice[0]}) ({dice[1]})\n" in shown, "Verified" in shown) == (True, True)


def test_a_forged_roll_can_be_shown_but_does_not_verify(tmp_path):
    events = json.loads(play(load_game("pig", goal=9), ["random"] * 2, seed=1).to_json())
    next(each for each in events["events"] if each["type"] == "drawn")["move"] = "7"
    (tmp_path / "game.json").write_text(json.dumps(events))
    assert "Chance draws 7." in crosstable(tmp_path, "replay", "game.json").stdout
    assert "differs from the referee's ruling" in refusal(tmp_path, "replay", "game.json", "--verify")


@pytest.mark.parametrize(
    ("game", "body", "words"),
    [
        ("kuhn", "return 'fold' if len(state['cards']) == 4 else 'bet'", "fold, which is not legal here"),
        ("goofspiel", "print(legal_moves[0])", "printed its move"),
        ("phantom", "return self.position.legal_moves[0]", "look ahead from self.sample()"),
        ("pig", "return state.pot", "state is a dict"),
        ("reversi", "return 'pass'", "'pass', which is no move here"),
    ],
)
def test_check_explains_a_fault_and_debug_repeats_it(game, body, words, tmp_path):
    bot = write_bot(tmp_path, body)
    checked = run(tmp_path, "check", bot, "--game", game, "--record", "bad.json", *PATIENT_OPTIONS)
    assert (checked.returncode, words in checked.stdout, "legal_moves = (" in checked.stdout) == (
        1,
        True,
        True,
    )
    debugged = run(tmp_path, "debug", "bad.json", bot)
    assert "made an illegal move" in debugged.stdout.split("Now")[-1] or "Now it stops" in debugged.stderr


def test_check_takes_a_file_and_settings(tmp_path):
    bot = write_bot(tmp_path, "assert self.game.settings['goal'] == 5\nreturn legal_moves[0]")
    options = ("--game", "pig", "--set", "goal=5", "--set", "seats=3", "--json", *PATIENT_OPTIONS)
    (report,) = json.loads(crosstable(tmp_path, "check", bot, *options, "--seconds", "600").stdout)["games"]
    assert {name: sum(counts.values()) for name, counts in report["results"].items()} == {"2 of random": 40}
    assert ": ok" in crosstable(tmp_path, "check", "random", "--game", EXAMPLES / "liars_dice.py").stdout


@pytest.mark.parametrize(("chosen", "seats"), [({}, 2), ({"preset": "heats", "heat_size": 3}, 3)])
def test_check_plays_a_tournaments_game_with_its_settings_and_seats(chosen, seats, server, tmp_path):
    server.create(**{"preset": "club", "variations": ["pig"], "game_settings": {"goal": 7}, **chosen})
    body = f"assert (self.game.settings['goal'], len(state['banked'])) == (7, {seats})\nreturn legal_moves[0]"
    bot = write_bot(tmp_path, body)
    options = ("--tournament", "friday", "--server", server.url, "--seconds", "0.001", *PATIENT_OPTIONS)
    assert "pig: ok" in crosstable(tmp_path, "check", bot, *options).stdout


def test_debug_gives_a_bot_the_view_and_the_random_numbers_that_it_had(tmp_path):
    bot = write_bot(tmp_path, "print(state, self.random.random(), self.sample())\nreturn 'bet'")
    record = play("kuhn", ["random", bot, "random"], limits=PATIENT)
    record.save(tmp_path / "game.json")
    assert record.output[-1].printed in crosstable(tmp_path, "debug", "game.json", bot, "--seat", "1").stdout
