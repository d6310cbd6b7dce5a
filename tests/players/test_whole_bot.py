"""What bounds a whole bot outside the sandbox too: memory, CPU time, secrets and litter."""

import os
import sys
from dataclasses import replace

import pytest

from crosstable import play, start_bot
from crosstable.players.faults import faults_in
from crosstable.sandbox.cpu_budget import CpuBudget
from crosstable.sandbox.files import remove_tree
from tests.languages.samples import STARTERS
from tests.players.processes import PATIENT, command, write_bot

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It is measured in /proc.")
SMALL = replace(PATIENT, megabytes=100)
BY_CPU = replace(PATIENT, cpu_time=True, move_time=0.2)
RESERVES = "import mmap; kept = mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)"


def faults(bot, limits):
    return [(each.reason, each.detail) for each in faults_in(play("classic", [bot, "random"], limits=limits))]


def first_move(tmp_path, line):
    body = f"if state == '.' * 9:\n    {line}\nreturn legal_moves[0]"
    return write_bot(tmp_path, body, "import mmap, os, subprocess, sys, time")


def test_shared_memory_counts(tmp_path):
    bot = first_move(tmp_path, "m = mmap.mmap(-1, 150 << 20); m[::4096] = b'x' * 38400; time.sleep(20)")
    assert faults(bot, SMALL) == [("crashed", "It ran out of memory; the limit is 100 MB.")]


def test_memory_that_a_program_only_reserves_does_not_count(tmp_path):
    (tmp_path / "lines.py").write_text(f"{RESERVES}\nexec(open({str(STARTERS / 'bot.py')!r}).read())")
    assert faults(command(sys.executable, tmp_path / "lines.py"), SMALL) == []
    wrapper = first_move(tmp_path, f"subprocess.run([sys.executable, '-Sc', {RESERVES!r}], check=True)")
    assert faults(wrapper, SMALL) == []


def test_our_secrets_are_not_in_its_environment(tmp_path, monkeypatch):
    for name in ("CROSSTABLE_TOKEN", "CROSSTABLE_PASSWORD", "CROSSTABLE_DATABASE", "OTHER"):
        monkeypatch.setenv(name, "hush")
    bot = first_move(tmp_path, "print([name for name, value in os.environ.items() if value == 'hush'])")
    assert play("classic", [bot, "random"], limits=PATIENT).output[0].printed == "['OTHER']\n"


def test_time_without_the_processor_is_not_charged(tmp_path):
    with start_bot(first_move(tmp_path, "time.sleep(0.6)"), limits=BY_CPU) as bot:
        assert faults(bot, BY_CPU) == []
        assert bot.move_seconds[0] < 0.2


def test_the_cpu_time_of_its_children_is_charged(tmp_path):
    works = "import time\\nwhile time.process_time() < 0.5: pass"
    bot = first_move(tmp_path, f"subprocess.run([sys.executable, '-Sc', '{works}'])")
    assert faults(bot, BY_CPU) == [("timeout", "It did not move within 0.2 s.")]


def test_a_budget_outlasts_a_busy_machine_but_not_a_sleeper():
    starved = CpuBudget(1, used=5, now=100)
    assert [starved.is_spent(5 + n / 20, 100 + n) for n in (4, 8, 12, 16, 19, 21)] == [False] * 5 + [True]
    asleep = CpuBudget(1, used=5, now=100)
    assert [asleep.is_spent(5, now) for now in (104.9, 105.1)] == [False, True]
    assert asleep.deadline == 123


def test_a_folder_is_removed_at_any_depth_and_no_link_is_followed(tmp_path, monkeypatch):
    (kept := tmp_path / "kept").mkdir()
    (kept / "file").touch()
    (top := tmp_path / "top" / "0").mkdir(parents=True)
    monkeypatch.chdir(top)
    for _ in range(1200):
        os.symlink(kept, "link")  # noqa: PTH211
        os.mkdir("deeper")  # noqa: PTH102
        os.chdir("deeper")
    os.chdir(tmp_path)
    top.chmod(0)
    remove_tree(top.parent)
    assert sorted(tmp_path.rglob("*")) == [kept, kept / "file"]
