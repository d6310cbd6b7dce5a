import os
import signal
from dataclasses import asdict
from pathlib import Path

import pytest

from crosstable import CrosstableError
from crosstable.league.journal import open_journal
from tests.league.leagues import bot, gated_bot, in_process, stalled_at, write
from tests.players.processes import PATIENT_OPTIONS
from tests.support.commands import Command
from tests.support.processes import descendants, is_gone
from tests.support.servers import eventually

JOURNAL = Path("out/league-results.jsonl")
HOUSE = ("classic", "random", "greedy", "learner")


@pytest.mark.skipif(os.name != "posix", reason="It sends signals")
@pytest.mark.parametrize(
    ("blow", "status", "words"),
    [
        ("ctrl-c", 130, "run the same command to resume"),
        ("runner", -9, ""),
        ("worker", 1, "worker process was killed"),
    ],
)
@pytest.mark.slow
def test_a_league_that_is_stopped_leaves_no_process_and_resumes(tmp_path, blow, status, words):
    gate, players = tmp_path / "gate", ("random", "greedy", "ada.py", "zed.py")
    write(tmp_path, {"ada.py": gated_bot(gate), "zed.py": bot(), "gate": ""})
    options = ("--out", "out", "--workers", "1", *PATIENT_OPTIONS)
    # A test run in the background would hand down an ignored Ctrl-C.
    as_in_a_terminal = {
        "process_group": 0,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with Command("league", "classic", *players, *options, **as_in_a_terminal) as runner:
        _, worker = stalled_at(gate)
        eventually(lambda: len(JOURNAL.read_text().splitlines()) == 6)
        family = [each.pid for each in descendants(runner.pid)]
        if blow == "ctrl-c":
            os.killpg(runner.pid, signal.SIGINT)
        else:
            os.kill(runner.pid if blow == "runner" else worker, signal.SIGKILL)
        said = runner.stdout.read()
        assert (runner.wait(), words in said, "Traceback" in said) == (status, True, False)
    eventually(lambda: all(map(is_gone, family)))
    gate.unlink()
    resumed, played = in_process("classic", *players)
    assert played == 10
    assert asdict(resumed) == asdict(in_process("classic", *players, out="unbroken")[0])


def test_only_a_new_or_changed_submission_plays_again(tmp_path):
    helped = bot(before="import helper")
    write(
        tmp_path / "class",
        {"ada/bot.py": helped, "ada/helper.py": "", "bob/bot.py": bot(), "cy/bot.py": bot()},
    )
    assert [in_process("classic", "class", games=2)[1] for _ in range(2)] == [6, 0]
    write(tmp_path / "class", {"ada/helper.py": "CHANGED = True"})
    assert in_process("classic", "class", games=2)[1] == 4
    write(tmp_path / "class", {"abe/bot.py": bot()})
    report, played = in_process("classic", "class", games=2)
    assert (played, report) == (6, in_process("classic", "class", games=2, out="anew")[0])


def test_a_changed_game_is_played_again():
    for k in (3, 4):
        Path("mine.toml").write_text(f"size = [4, 4]\nk = {k}\n")
        assert in_process("mine.toml", "random", "greedy")[1] == 10


def test_damaged_lines_are_played_again():
    report, _ = in_process(*HOUSE)
    header, whole, misshapen, torn = JOURNAL.read_bytes().splitlines()
    JOURNAL.write_bytes(
        b"\r\n".join([header, whole, misshapen.replace(b"[[[", b"[[[1,"), b"\xff\0", torn[:30]])
    )
    assert in_process(*HOUSE) == (report, 20)
    assert in_process(*HOUSE) == (report, 0)


def test_fresh_discards_the_results():
    in_process(*HOUSE)
    with open_journal(Path("out"), fresh=True):
        pass
    assert in_process(*HOUSE)[1] == 30


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("league-results.jsonl", '{"format": "crosstable-league", "version": 2}\n', "has version 2"),
        ("league-results.jsonl", '{"mine": 1}\n', "is not a league's journal"),
        ("report.html", "My thesis", "holds other files"),
    ],
)
def test_other_files_are_never_overwritten(name, text, words):
    write(Path("out"), {name: text})
    with pytest.raises(CrosstableError, match=words), open_journal(Path("out"), fresh=True):
        pass
    assert Path("out", name).read_text() == text


def test_a_folder_holds_one_league_at_a_time():
    with open_journal(Path("out")), pytest.raises(CrosstableError, match="Another league is running"):
        in_process(*HOUSE)
