import pytest

from crosstable import play
from crosstable.players.debugging import DebugSession, find_turn
from crosstable.referee.record import rules_of
from crosstable.truckin import Truckin
from tests.cli import in_process
from tests.cli.in_process import refusal
from tests.players.commands import crosstable, run
from tests.players.processes import EXAMPLES, PATIENT, bad, bad_lines, load_player, load_trucker, write_bot

# Its answer depends on its own generator, on the global one and on how often it has been asked.
MOODY = (
    "asked.append(random.random() + self.random.random())\nprint('asked', len(asked), sum(asked))\n"
    "return legal_moves[int(99 * sum(asked)) % len(legal_moves)]"
)


@pytest.fixture
def crashed(tmp_path):
    bot = write_bot(tmp_path, "taken = state.count('x')\nreturn [8, 7][taken - 1]")
    play("classic", [bad("Lowest"), bot], limits=PATIENT).save(tmp_path / "game.json")
    return tmp_path


def test_by_default_it_goes_to_the_fault_and_pdb_sees_the_bots_variables(crashed):
    write_bot(crashed, "taken = state.count('x')\nreturn [8][taken - 1]")
    play("classic", [bad("Lowest"), str(crashed / "bot.py")], limits=PATIENT).save(crashed / "game.json")
    shown = run(crashed, "debug", "game.json", "bot.py", "--pdb", typed="p 111 * taken\nq\n")
    assert "state = 'xx......o'" in shown.stdout
    assert "(Pdb) 222" in shown.stdout
    assert (shown.returncode, shown.stderr.startswith("Now it stops with IndexError")) == (1, True)


def test_a_breakpoint_stops_only_in_the_chosen_position(crashed):
    write_bot(crashed, "breakpoint()\nreturn legal_moves[0]")
    shown = crosstable(crashed, "debug", "game.json", "bot.py", "--at", "3", typed="p state\nc\n").stdout
    assert "(Pdb) 'xx......o'" in shown
    assert shown.endswith("Now: Bot plays 2.\n")
    assert "In the record: Bot plays 7." in shown


def test_a_bot_with_state_answers_as_it_did(tmp_path):
    bot = write_bot(tmp_path, MOODY, "import random\nasked = []")
    record = play("four-by-four", ["random", bot], seed=3, limits=PATIENT)
    record.save(tmp_path / "game.json")
    last = len(record.moves) // 2 * 2 - 1
    assert last > 4
    again, fresh = (
        crosstable(tmp_path, "debug", "game.json", bot, "--seat", "1", *more).stdout.splitlines()[-2:]
        for more in ([], ["--fresh"])
    )
    assert again == [record.output[-1].printed.strip(), f"Now: Bot plays {record.moves[last]}."]
    assert fresh[0].startswith("asked 1 ")


def test_a_trucker_resumes_in_the_middle_of_take_turn(monkeypatch):
    monkeypatch.setattr("crosstable.players.debugging.seed_globals", lambda seed: None)
    file = str(EXAMPLES / "trucker.py")
    record = play(Truckin(duration=120), ["peddler", load_trucker(file)], seed=1)
    for time in (0, 21, 50, 77):
        turn = find_turn(record, 1, time, None)
        causes = (rules_of(record).cause(entry.event) for entry in record.log[turn.n - 1 :])
        assert turn.state.clock >= time
        with DebugSession(record, file, turn, None) as session:
            assert (1, session.run(fresh=False)) == next(filter(None, causes))


@pytest.mark.parametrize(("options", "words"), [("--at 40", "no turn at 40"), ("--seat 2", "seats 0 to 1")])
def test_a_turn_that_never_was_is_refused(crashed, options, words):
    assert words in refusal(crashed, "debug", "game.json", "bot.py", *options.split())


@pytest.mark.parametrize("recorded", ["Bot", "bot", "Ada Lovelace"], ids=["own", "file's", "account's"])
def test_after_an_ordinary_loss_it_takes_the_seat_that_the_record_names(recorded, tmp_path):
    bot = load_player(write_bot(tmp_path, "return legal_moves[0]"))
    bot.name = recorded
    record = play("classic", ["perfect", bot], seed=1)
    assert record.outcome.winner == 0
    record.save(tmp_path / "loss.json")
    shown = in_process.crosstable(tmp_path, "debug", "loss.json", "bot.py").stdout
    assert shown.startswith(f"In the place of {recorded}, at seat 1.")
    assert shown.endswith(f"Now: {recorded} plays {record.moves[-2]}.\n")


def test_a_program_in_another_language_is_asked_too(crashed):
    shown = in_process.crosstable(crashed, "debug", "game.json", bad_lines("resigns"), "--seat", "1").stdout
    assert shown.endswith("Now it asks: resign()\n")
