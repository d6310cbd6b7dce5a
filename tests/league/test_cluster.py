"""A real Dask scheduler and real workers, on loopback."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import pytest

from crosstable import CrosstableError
from crosstable.tournaments.league import cluster
from crosstable.tournaments.league.planning import plan_league
from tests.league.leagues import bot, gated_bot, in_process, stalled_at, write
from tests.players.processes import EXAMPLES, PATIENT_OPTIONS, command
from tests.support.commands import Command
from tests.support.servers import eventually

pytestmark = pytest.mark.slow

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def dask(tmp_path):
    """Starts a part of a cluster, in an empty folder."""
    with ExitStack() as stack:

        def start(part, *options):
            (folder := tmp_path / f"machine-{len(list(tmp_path.glob('machine-*')))}").mkdir()
            words = [sys.executable, "-m", f"distributed.cli.dask_{part}", *LOOPBACK, *options]
            process = stack.enter_context(subprocess.Popen(words, cwd=folder))
            stack.callback(process.kill)
            return process

        yield start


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
    for example in ("keep_away.py", "lines_bot.py"):
        shutil.copy(EXAMPLES / example, desk)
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
    assert said.splitlines()[-1].endswith("was lost; run the same command again to resume.")
    gate.unlink()
    assert asdict(in_process(*league, games=4, out=Path("league-keep_away"))[0]) == expected


def test_a_wrong_address_is_explained(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    league = plan_league("classic", ["random", "greedy"])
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
                cluster.cluster_crew(league.terms, [], typed, print),
            ):
                pass


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "crosstable.tournaments.league.cluster")
    with pytest.raises(CrosstableError, match=r"install it with: .*distributed>="):
        __import__("crosstable.tournaments.league.cluster")
