"""Where the sandbox cannot work, nothing runs."""

import errno
import os
import shutil
import sys
from dataclasses import replace

import pytest

from crosstable import CrosstableError, play, start_bot
from crosstable.players.processes import self_test
from crosstable.players.processes.server_channels import fork_servers
from crosstable.sandbox import bubblewrap
from crosstable.sandbox.files import temporary_folder
from tests.players.commands import refusal
from tests.players.processes import PATIENT, write_bot
from tests.support.processes import descendants
from tests.support.sandbox import SANDBOXED

DENIED = "bwrap: setting up uid map: Permission denied"


@pytest.fixture
def refused(tmp_path):
    """Starts a bot as if for the first time, and gives the message."""

    def start():
        fork_servers.close_idle_sandboxes()
        bubblewrap.find_bubblewrap.cache_clear()
        untried = replace(SANDBOXED, denied=("turtle",))  # A self-test is remembered by what is denied.
        with pytest.raises(bubblewrap.SandboxError, match="no bot was run") as error:
            start_bot(write_bot(tmp_path, "pass"), limits=untried)
        return str(error.value)

    yield start
    fork_servers.close_idle_sandboxes()
    bubblewrap.find_bubblewrap.cache_clear()


@pytest.fixture
def stand_in(monkeypatch):
    """Puts a bash script on the path, where any user can run it."""
    with temporary_folder() as folder:

        def put(name, script):
            (folder / name).write_text(f"#!/bin/bash\n{script}\n")
            (folder / name).chmod(0o755)

        folder.chmod(0o755)
        monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
        yield put


def test_the_probe_finds_the_walls_missing_where_there_are_none():
    assert {
        "read a file outside",
        "write a file outside",
        "change Python's files",
        "open a connection",
        "see other processes",
    } <= {*self_test.open_walls(PATIENT)}


def test_a_sandbox_with_a_wall_missing_is_refused(refused, stand_in):
    edits = '--unshare-all) w+=($1 --share-net);; --seccomp) shift;; *) w+=("$1");;'
    stand_in(
        "bwrap",
        f'while (($#)); do case $1 in {edits} esac; shift; done; exec {shutil.which("bwrap")} "${{w[@]}}"',
    )
    assert "in its self-test a program could open a connection, and make any system call." in refused()


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="Only root is exempt.")
def test_a_sandbox_that_keeps_root_is_refused(refused, stand_in):
    stand_in("setpriv", 'while [ "$1" != -- ]; do shift; done; exec "${@:2}"')
    assert "could start processes without limit" in refused()


@pytest.mark.parametrize(("version", "words"), [("0.6.1", "bubblewrap 0.6.1 is too old"), ("0.12.0", DENIED)])
def test_a_bubblewrap_that_fails_is_quoted(refused, stand_in, version, words):
    stand_in("bwrap", f'[ "$1" = --version ] && echo bubblewrap {version} && exit; echo {DENIED} >&2; exit 1')
    assert words in refused()


@pytest.mark.parametrize(
    ("mark", "remedy"),
    [
        ("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "Permission denied. AppArmor forbids it"),
        (".dockerenv", "A container forbids it"),
        ("nothing", "user.max_user_namespaces"),
    ],
)
def test_each_cause_of_a_failure_has_its_remedy(tmp_path, mark, remedy):
    (tmp_path / mark).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / mark).write_text("1\n")
    assert remedy in str(bubblewrap.explain_failure(DENIED, root=tmp_path))


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_other_systems_are_told_of_wsl_and_dask(refused, monkeypatch, platform):
    monkeypatch.setattr(bubblewrap, "sys", type("sys", (), {"platform": platform}))
    assert "WSL2" in refused()


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["league classic random bot.py", "play classic random bot.py", "check bot.py"]
)
def test_without_bubblewrap_each_command_refuses_before_anything_runs(tmp_path, monkeypatch, words):
    write_bot(tmp_path, "pass", before="open('ran', 'w')")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert refusal(tmp_path, *words.split(), "--sandbox").endswith("sudo apt install bubblewrap")
    assert os.listdir(tmp_path) == ["bot.py"]  # noqa: PTH208


def test_a_program_that_the_sandbox_does_not_show_is_no_fault_of_the_bot(tmp_path):
    with pytest.raises(CrosstableError, match="does not show"):
        start_bot(f"exec:{shutil.copy('/bin/true', tmp_path)}", limits=SANDBOXED)


@pytest.mark.parametrize(
    "failure", [bubblewrap.refusal("it broke."), OSError(errno.EMFILE, "it broke")], ids=["sandbox", "system"]
)
def test_a_bot_does_not_lose_because_it_cannot_be_started_again(tmp_path, monkeypatch, failure):
    def fail(*_):
        raise failure

    with start_bot(write_bot(tmp_path, "raise SystemExit"), limits=SANDBOXED) as bot:
        assert play("classic", [bot, "random"]).outcome.reason == "crashed"
        monkeypatch.setattr(fork_servers, "start_bot", fail)
        with pytest.raises(CrosstableError, match="it broke"):
            play("classic", [bot, "random"])


def test_nor_because_its_sandbox_is_killed(tmp_path):
    self_test.require_sandbox()
    fork_servers.close_idle_sandboxes()
    earlier = descendants()
    with start_bot(write_bot(tmp_path, "time.sleep(20)", "import time"), limits=SANDBOXED) as bot:
        bot.ask_player_name()
        started = (each for each in descendants() if each not in earlier)
        fork_server = next(each for each in started if each.info["cmdline"][:1] == [sys.executable])
        fork_server.kill()
        with pytest.raises(CrosstableError, match="ended from outside"):
            play("classic", [bot, "random"])
