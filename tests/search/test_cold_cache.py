"""A fresh install, where nothing is compiled yet."""

import json
import os
import subprocess
import sys

import pytest
from filelock import FileLock

from crosstable import play
from tests.support.cold import compilers, end_compilers
from tests.support.servers import ServerProcess, eventually
from tests.support.sockets import Client

CHANGE_OVER = """
import sys
from crosstable import LocalMatch
from crosstable.players.warming_up import not_waiting_for_the_compiler
from crosstable.search.compiled import board, mcts, prover

kernels = board.set_up, mcts.simulate, prover.prove
with not_waiting_for_the_compiler():
    match = LocalMatch("cube", ["perfect", "mcts"])
    match.play_turn()
    print(any(kernel.signatures for kernel in kernels), flush=True)
    sys.stdin.read()
    match.play_turn()
    print(all(kernel.stats.cache_hits for kernel in kernels))
"""
SEEDED = """
from numba.core import event
from crosstable.cli import main

with event.install_recorder("numba:run_pass") as recorder:
    try:
        main()
    finally:
        assert not recorder.buffer, "it compiled"
"""


@pytest.fixture
def cache(tmp_path):
    yield tmp_path / "cache"
    end_compilers(tmp_path / "cache")


@pytest.fixture
def cold(cache):
    return os.environ | {"NUMBA_CACHE_DIR": str(cache)}


@pytest.fixture
def stuck_compiler(cache, cold):
    """Another process is compiling, and never finishes."""
    code = "from crosstable.search.compiled.loading import LOCK_FILE; print(LOCK_FILE)"
    with FileLock(python(cold, "-c", code).strip()):
        yield
        assert not compilers(cache)
        assert not list(cache.rglob("*.nbi"))


def python(environment, *words):
    return subprocess.check_output([sys.executable, *words], text=True, env=environment)


@pytest.mark.slow
def test_a_check_does_not_wait_for_the_compiler(tmp_path, cold, stuck_compiler):
    (bot := tmp_path / "bot.py").write_text(
        "from crosstable import Player\nclass Bot(Player):\n"
        "    def ask_move(self, state, legal_moves): return legal_moves[0]\n"
    )
    printed = python(cold, "-m", "crosstable", "check", bot, "--game", "gravity", "--seconds", "1")
    assert "Against greedy" in printed


@pytest.mark.slow
def test_house_bots_on_a_server_do_not_wait_for_the_compiler(tmp_path, cold, stuck_compiler):
    with ServerProcess(tmp_path, env=cold) as server:
        for bot in ("mcts", "perfect"):
            person = Client(server, name=f"Against {bot}").send("seek", game="gravity", opponent=bot)
            person.request("3", person.expect("your_turn")["turn"]).expect("your_turn")


def test_a_command_leaves_one_compiler_at_work_which_holds_none_of_its_pipes(cache, cold):
    printed = python(cold, "-m", "crosstable", "play", "classic", "perfect", "mcts-easy", "--json")
    assert json.loads(printed)["reason"] in ("line", "full_board")
    assert len(compilers(cache)) == 1


@pytest.mark.slow
@pytest.mark.timeout(400)
def test_one_process_compiles_while_a_seeded_game_waits_and_another_changes_over(cache, cold):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": cold}
    with subprocess.Popen([sys.executable, "-c", CHANGE_OVER], **pipes) as unseeded:
        assert unseeded.stdout.readline() == "False\n"
        eventually(lambda: list(cache.rglob("*.nbi")))  # So the background process has the lock.
        printed = python(
            cold, "-c", SEEDED, "play", "gravity", "mcts-easy", "mcts-easy", "--seed=1", "--json"
        )
        eventually(lambda: not compilers(cache))
        assert unseeded.communicate()[0] == "True\n"
    assert json.loads(printed)["moves"] == play("gravity", ["mcts-easy", "mcts-easy"], seed=1).moves
