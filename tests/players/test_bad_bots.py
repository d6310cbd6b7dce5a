"""The cast of bad bots, as real processes."""

import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from crosstable import Record, play, start_bot
from crosstable.players.faults import faults_in
from crosstable.players.processes import process
from crosstable.players.processes.spawned import SpawnedChild
from crosstable.truckin import Truckin
from tests.cli.in_process import crosstable
from tests.players.processes import BAD, HASTY, PATIENT, PATIENT_OPTIONS, bad, bad_lines
from tests.support.servers import eventually

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux")

CAST = [
    (bad("Loops"), "timeout", "did not move within 0.2 s"),
    (bad("LoopsInC"), "timeout", "did not move within 0.2 s"),
    (bad("Sleeps"), "timeout", "did not move within 0.2 s"),
    (bad("Floods"), "timeout", "did not move within 0.2 s"),
    (bad("Divides"), "crashed", "ZeroDivisionError: division by zero (players.py, line"),
    (bad("Recurses"), "crashed", "RecursionError"),
    (bad("Exits"), "crashed", "SystemExit: 3"),
    (bad("Vanishes"), "crashed", "exited with status 7"),
    (bad("Interrupts"), "crashed", "KeyboardInterrupt"),
    (bad("Reads"), "crashed", "EOFError"),
    (bad("Forgets"), "illegal_move", "'None' is not a move"),
    (bad("ReturnsAFloat"), "illegal_move", "'4.0' is not a move"),
    (bad("ReturnsAnEssay"), "illegal_move", "is not a move"),
    (bad("CrashesAtTheStart"), "crashed", "ValueError: not today"),
    (bad("CannotBeMade"), "crashed", "Cannot create CannotBeMade: TypeError"),
    (str(BAD / "fails_to_import.py"), "crashed", "failed to load: ModuleNotFoundError"),
    pytest.param(bad("Segfaults"), "crashed", "the signal SIGSEGV", marks=on_linux),
    pytest.param(bad("Hoards"), "crashed", "the limit is 1,024 MB", marks=on_linux),
    (bad_lines("exits"), "crashed", "exited with status 1"),
    (bad_lines("too_new"), "crashed", "It speaks protocol 2"),
    (bad_lines("never_reads"), "timeout", "It wrote no request for this turn"),
    (bad_lines("endless_line"), "timeout", "did not move within"),
    (bad_lines("broken_json"), "crashed", "not valid JSON"),
    (bad_lines("no_turn"), "crashed", 'the number of its "turn"'),
    (bad_lines("unknown_request"), "crashed", "did you mean move?"),
    (bad_lines("illegal"), "illegal_move", "99 is not legal here"),
]


def last_word(value):
    return Path(value).name.split()[-1].split(":")[-1]


def loses(bot, reason, words):
    record = play("classic", ["random", bot], limits=HASTY if reason == "timeout" else PATIENT)
    (fault,) = faults_in(record)
    assert (record.outcome.winner, record.outcome.reason, fault.seat) == (0, reason, 1)
    assert words in fault.detail
    text = record.to_json()
    assert len(text) < 20_000
    Record.from_events(json.loads(text)["events"]).verify()


@pytest.mark.parametrize(("bot", "reason", "words"), CAST, ids=last_word)
def test_a_bad_bot_simply_loses(bot, reason, words):
    loses(bot, reason, words)


@pytest.mark.parametrize(("bot", "reason", "words"), [CAST[n] for n in (3, 4, 7, 20, 25)], ids=last_word)
def test_it_loses_too_when_started_as_on_windows(bot, reason, words, monkeypatch):
    monkeypatch.setattr(process, "PlatformChild", SpawnedChild)
    loses(bot, reason, words)


@pytest.mark.parametrize("bot", [str(BAD / "hangs_on_import.py"), bad_lines("never_greets")], ids=last_word)
def test_a_bot_that_never_starts_loses_every_game_and_is_tried_once(bot):
    with start_bot(bot, limits=replace(PATIENT, start_time=0.2)) as started:
        first = play("classic", [started, "random"])
        started.limits = PATIENT
        second = play("classic", ["random", started])
    assert (first.outcome.winner, second.outcome.winner) == (1, 0)
    assert faults_in(first)[0].detail == faults_in(second)[0].detail
    assert faults_in(first)[0].detail.startswith("It did not start within 0.2 s.")


def test_a_bot_that_will_not_stop_keeps_its_result():
    record = play("classic", [bad("StallsAtTheEnd"), bad("Lowest")], limits=replace(PATIENT, stop_time=0.2))
    assert (record.outcome.winner, record.outcome.reason) == (0, "line")
    assert "After the game: It did not stop within 0.2 s." in record.output[-1].traceback


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        pytest.param(bad("Sleeps"), "in ask_move\n    time.sleep(600)", marks=on_linux),
        (bad("Floods"), "It was flooding its output."),
        (bad_lines("bare_move"), "It wrote '0', which is no request"),
    ],
    ids=["where", "flood", "stray"],
)
def test_a_stall_says_what_the_bot_was_doing(bot, words):

    def told(seconds):
        record = play("classic", [bot, "random"], limits=replace(PATIENT, move_time=seconds))
        return faults_in(record)[0].detail + "".join(each.traceback for each in record.output)

    # On a busy machine the bot may need longer to reach its mistake, or be late to say where it is.
    assert any(words in told(seconds) for seconds in (0.2, 2, 5, 20))


@on_linux
def test_a_bot_that_forks_answers_once():
    assert play("classic", [bad("Forks"), bad("Lowest")], limits=PATIENT).moves == list("0123456")


def test_a_clock_cuts_a_bot_off_and_the_record_verifies():
    record = play("classic", [bad("Loops"), "random"], move_time=0.2, limits=PATIENT)
    record.verify()
    assert (record.outcome.reason, record.log[1].ms >= 200) == ("timeout", True)


def test_the_command_reports_a_judged_game_and_exits_0(tmp_path):
    shown = crosstable(tmp_path, "play", "classic", bad("Vanishes"), "random", "--json", *PATIENT_OPTIONS)
    summary = json.loads(shown.stdout)
    assert (summary["winner"], summary["reason"], summary["moves"]) == (1, "crashed", [])
    assert summary["faults"][0]["detail"] == "Its process exited with status 7."


def test_a_truckers_exception_is_a_pass_and_its_traceback_is_kept_once():
    record = play(Truckin(duration=12), [bad("Divides", "truckers"), "peddler"], limits=PATIENT)
    record.verify()
    assert [fault.reason for fault in faults_in(record)] == ["crashed"] * 3
    assert record.outcome.scores[0] > 0
    assert [each.n for each in record.output] == [fault.n for fault in faults_in(record)]
    assert ["1 / 0" in each.traceback for each in record.output] == [True, False, False]


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (bad("Loops", "truckers"), "timeout"),
        (bad("Exits", "truckers"), "died"),
        (bad("Vanishes", "truckers"), "died"),
        (bad("WantsATank", "truckers"), "died"),
        (str(BAD / "fails_to_import.py"), "died"),
        (bad_lines("exits"), "died"),
        (bad_lines("tank"), "crashed"),
        (bad_lines("never_reads"), "timeout"),
    ],
    ids=last_word,
)
def test_a_dead_or_stalled_trucker_is_removed_and_the_rest_play_on(bot, reason):
    limits = HASTY if reason == "timeout" else PATIENT
    record = play(Truckin(duration=20), [bot, "peddler", "traveler"], limits=limits)
    record.verify()
    *_, world = record.states()
    assert [(fault.seat, fault.reason) for fault in faults_in(record)] == [(0, reason)]
    assert (world.clock, record.outcome.places[0]) == (20, 3)


def test_a_programs_refused_request_is_a_pass():
    record = play(Truckin(duration=3), [bad_lines("always_chooses")], limits=PATIENT)
    assert [fault.detail for fault in faults_in(record)] == ["You have a truck already."] * 3


def living(folder):
    pids = (folder / "pids").read_text().split()
    assert pids
    return [pid for pid in pids if Path("/proc", pid).exists()]


@on_linux
@pytest.mark.parametrize(
    ("name", "limits", "reason"),
    [
        ("Spawns", PATIENT, "line"),
        ("SpawnsAndVanishes", PATIENT, "crashed"),
        ("SpawnsAndSleeps", HASTY, "timeout"),
        ("NeverExits", replace(PATIENT, stop_time=0.2), "line"),
    ],
)
def test_nothing_that_a_bot_started_outlives_its_game(name, limits, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with start_bot(bad("Lowest"), limits=PATIENT) as opponent:
        assert play("classic", [bad(name), opponent], limits=limits).outcome.reason == reason
    assert living(tmp_path) == []


@on_linux
def test_one_bots_end_spares_anothers_children(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with start_bot(bad("Spawns"), limits=PATIENT) as bot:
        play("classic", [bot, bad("Vanishes")], limits=PATIENT)
        assert len(living(tmp_path)) == 3


@on_linux
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_nothing_outlives_a_killed_runner(name, tmp_path):
    shutil.copy(BAD / "players.py", tmp_path)
    words = [
        sys.executable,
        "-m",
        "crosstable",
        "play",
        "classic",
        "players.py:SpawnsAndSleeps",
        "random",
        *PATIENT_OPTIONS,
    ]
    with subprocess.Popen(
        words,
        cwd=tmp_path,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as runner:
        try:
            eventually(lambda: (tmp_path / "pids").exists() and (tmp_path / "pids").read_text())
            assert len(living(tmp_path)) == 3
        finally:
            os.killpg(runner.pid, signal.Signals[name])
    assert eventually(lambda: not living(tmp_path))
