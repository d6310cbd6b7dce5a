"""A real Dask scheduler and real workers, on loopback."""

import json
import shutil
import socket
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from crosstable import CrosstableError
from crosstable.league import cluster
from tests.grading.classes import FIRST, RANK, against, graded
from tests.languages.samples import STARTERS
from tests.league.leagues import bot, by_command, gated_bot, in_process, stalled_at, write
from tests.players.commands import run
from tests.players.processes import EXAMPLES, PATIENT_OPTIONS, command
from tests.support.commands import Command
from tests.support.sandbox import require_sandbox
from tests.support.servers import eventually

pytestmark = pytest.mark.slow


def test_a_cluster_gives_the_same_results_though_a_worker_and_the_scheduler_die(tmp_path, dask):
    gate, contact, desk = tmp_path / "gate", tmp_path / "scheduler.json", tmp_path / "desk"
    scheduler = dask("scheduler", "--port", "0", "--scheduler-file", contact)
    alone = (
        "--scheduler-file",
        contact,
        "--no-nanny",
        "--nthreads",
        "1",
        "--memory-limit",
        "0",
        "--local-directory",
        ".",
    )
    files = {"ada/bot.py": gated_bot(gate), "zed/bot.py": bot(before="import helper"), "zed/helper.py": ""}
    write(desk / "class", files | {"wrong/bot.py": bot("99")})
    shutil.copy(EXAMPLES / "keep_away.py", desk)
    shutil.copy(STARTERS / "bot.py", desk / "lines_bot.py")
    league = (
        str(desk / "keep_away.py"),
        str(desk / "class"),
        command(sys.executable, desk / "lines_bot.py"),
        "greedy",
    )
    expected = asdict(in_process(*league, games=4, out="local")[0])
    eventually(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
    options = (
        "--games",
        "4",
        "--scheduler",
        json.loads(contact.read_text())["address"],
        "--json",
        *PATIENT_OPTIONS,
    )

    gate.touch()
    with Command("league", *league, *options) as runner:
        runner.read_until("waiting for some.")
        desk.rename(tmp_path / "hidden")  # So the workers have only what they are sent.
        workers = {each.pid: each for each in (dask("worker", *alone), dask("worker", *alone))}
        _, worker = stalled_at(gate)
        workers[worker].kill()
        workers[worker].wait()
        gate.unlink()
        said = runner.stdout.read()
        assert runner.wait() == 0, said
    assert json.JSONDecoder().raw_decode(said, said.index("{\n"))[0] == expected
    assert [each["name"] for each in expected["standings"] if each["faults"]] == ["wrong"]

    (tmp_path / "hidden").rename(desk)
    gate.with_suffix(".ids").unlink()
    gate.touch()
    with Command("league", *league, *options, "--fresh") as runner:
        stalled_at(gate)
        scheduler.kill()
        said = runner.stdout.read()
        assert runner.wait() == 1
    assert said.splitlines()[-1].endswith("was lost. Run the same command without --fresh to resume.")
    gate.unlink()
    assert asdict(in_process(*league, games=4, out=Path("league-keep_away"))[0]) == expected


def test_a_cluster_gives_the_same_marks(tmp_path, dask):
    contact = tmp_path / "scheduler.json"
    dask("scheduler", "--port", "0", "--scheduler-file", contact)
    dask("worker", "--scheduler-file", contact, "--no-nanny", "--nthreads", "1", "--local-directory", ".")
    rubric = "most_games = 8\n" + against("teacher.py") + RANK
    write(tmp_path / "class", {"ada.py": bot(), "bob.py": FIRST, "cy.py": "def ("})
    write(tmp_path, {"teacher.py": bot(), "rubric.toml": f"format = 1\n{rubric}"})
    expected = asdict(graded("kuhn", rubric, games=4, seed=3).grades)
    eventually(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
    options = ("--games", "4", "--seed", "3", "--scheduler", json.loads(contact.read_text())["address"])
    assert by_command(tmp_path, "kuhn", "class", "--rubric", "rubric.toml", *options)["grades"] == expected


def test_a_wrong_address_is_explained():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unanswered.getsockname()[1]}"
        for typed, words in [
            (address, "Cannot reach"),
            (f"http://{address}", "looks like"),
            ("127.0.0.1", "looks like"),
        ]:
            with (
                pytest.raises(CrosstableError, match=words),
                cluster.cluster_executor(typed, print, seconds=0.2),
            ):
                pass


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "crosstable.league.cluster")
    with pytest.raises(CrosstableError, match=r"install it with: .*distributed>="):
        __import__("crosstable.league.cluster")


def test_a_cluster_deals_by_the_folders_secret(tmp_path, dask):
    contact = tmp_path / "scheduler.json"
    dask("scheduler", "--port", "0", "--scheduler-file", contact)
    dask("worker", "--scheduler-file", contact, "--no-nanny", "--nthreads", "1", "--local-directory", ".")
    league = ("kuhn", "random", "random", "random")
    expected = asdict(in_process(*league, heat_size=3, boards=8)[0])
    Path("league-kuhn").mkdir()
    shutil.copy("out/.chance-secret", "league-kuhn")
    eventually(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
    address = json.loads(contact.read_text())["address"]
    assert (
        by_command(tmp_path, *league, "--heat-size", "3", "--boards", "8", "--scheduler", address) == expected
    )


def test_a_worker_without_a_sandbox_refuses_and_one_with_it_plays(tmp_path, dask, monkeypatch):
    require_sandbox()
    contact = tmp_path / "scheduler.json"
    dask("scheduler", "--port", "0", "--scheduler-file", contact)
    worker = (
        "worker",
        "--scheduler-file",
        contact,
        "--no-nanny",
        "--nthreads",
        "2",
        "--local-directory",
        ".",
    )
    blind = bot(before=f"import os; assert not os.path.exists({str(contact)!r})")
    write(tmp_path / "class", {"ada/bot.py": blind, "zed/bot.py": blind})
    eventually(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
    league = (
        "classic",
        "class",
        "random",
        "--sandbox",
        "--scheduler",
        json.loads(contact.read_text())["address"],
    )
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        without = dask(*worker, "--name", "bare")
    refused = run(tmp_path, "league", *league, *PATIENT_OPTIONS)
    assert refused.returncode == 1
    assert refused.stderr.splitlines()[-1].startswith("On the worker bare: The sandbox does not work here")
    without.kill()
    dask(*worker)
    monkeypatch.setenv("PATH", str(tmp_path))  # The runner needs none.
    report = by_command(tmp_path, *league)
    assert (report["games"], [each for each in report["standings"] if each["faults"]]) == (30, [])
