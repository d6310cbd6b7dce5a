"""Each wall and limit, as root and as an ordinary user.

The bots aim only at files, a listener and a process that the test has made, and each stops by itself.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent, indent

import psutil
import pytest

from crosstable.sandbox import bubblewrap
from crosstable.sandbox.files import temporary_folder
from tests.support.processes import descendants, is_gone
from tests.support.sandbox import unavailable
from tests.support.servers import eventually

PRELUDE = """
import ctypes, json, mmap, os, resource, socket, subprocess, sys, threading, time
from pathlib import Path
from crosstable import Player

def in_children(count, work):
    for _ in range(count):
        if os.fork() == 0:
            kept = work()
            time.sleep(20)
            os._exit(0)
    time.sleep(20)

def succeeds(attempt):
    try:
        attempt()
    except (OSError, KeyError):
        return False
    return True

class Bot(Player):
    def ask_move(self, state, legal_moves):
        if state == ".........":
            self.first_move()
        return legal_moves[0]

    def first_move(self):
"""
ATTEMPTS = {
    "read outside": "Path(SECRET).read_text()",
    "list outside": "os.listdir(Path(SECRET).parent)",
    "read through a link": "Path('link').read_text()",
    "write outside": "Path(SECRET).with_name('written').touch()",
    "see the environment": "os.environ['TEST_SECRET']",
    "connect": "socket.create_connection(('127.0.0.1', PORT))",
    "connect to a socket's file": "socket.socket(socket.AF_UNIX).connect(SECRET + '.socket')",
    "signal": "os.kill(VICTIM, 18)",
    "look into the fork server": "open(f'/proc/{os.getppid()}/environ').read()",
    "limit the fork server": "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
    "hold memory in no process": "os.memfd_create('small')",
    "share memory with no file": "mmap.mmap(-1, 4096)",
    "map zeros": "mmap.mmap(os.open('/dev/zero', os.O_RDWR), 4096)",
}
MEMORY, PROCESSES = "the limit is 128 MB.", "It had too many processes and threads; the limit is 8."
DISK = "It wrote too much to disk; the limit is 4 MB."
OUTPUT = "It printed too much; the limit on output is 1 MB a move."
GREEDY = {
    "allocates": ("b'x' * (200 << 20)", MEMORY),
    "maps-no-file": ("mmap.mmap(-1, 4096)", f"at any size, so map a file in /tmp; {MEMORY}"),
    "spreads-memory": ("in_children(4, lambda: b'x' * (50 << 20))", MEMORY),
    "runs-a-hog": (
        "subprocess.run([sys.executable, '-Sc', 'import time; x = b\"x\" * (200 << 20); time.sleep(20)'])",
        MEMORY,
    ),
    "forks": ("in_children(30, int)", PROCESSES),
    "threads": ("for _ in range(30): threading.Thread(target=time.sleep, args=[20]).start()", PROCESSES),
    "writes": ("for n in range(40): Path(f'/tmp/{n}').write_bytes(bytes(1 << 20))", DISK),
    "touches": ("for n in range(3000): Path(str(n)).touch()\ntime.sleep(20)", DISK),
    "prints": ("for _ in range(4000): print('x' * 1000)", OUTPUT),
}
# In this order, so that each of the later ones has the sandbox of the one before.
MODEST = {
    "works": """
        Path("own.txt").write_text(Path("data.txt").read_text())
        Path("/tmp/scratch").write_bytes(bytes(3 << 20))
        subprocess.run("./engine > /dev/stderr", shell=True, check=True)
        import multiprocessing
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(abs, [-1]), Path("own.txt").read_text())
    """,
    "shares-memory": """
        shared = b"x" * (60 << 20)
        for _ in range(4):
            if os.fork() == 0:
                time.sleep(20)
                os._exit(0)
        time.sleep(0.2)
    """,
    "signals-its-parent": "assert os.getppid() == 1\nfor number in (2, 15, 19, 9): os.kill(1, number)",
    "litters": """
        subprocess.Popen(["sleep", "20"], start_new_session=True)
        os.chdir("/tmp")
        for _ in range(700):
            os.mkdir("deeper")
            os.chdir("deeper")
        os.chmod("/tmp/deeper", 0)
    """,
    "after-litter": "print(os.listdir('/tmp'), os.getpid() > 4, sum(map(str.isdigit, os.listdir('/proc'))))",
    "spoils-scratch": "os.chmod('/tmp', 0o500)",
    "after-spoiling": "Path('/tmp/file').touch()",
}
pytestmark = pytest.mark.slow


def write_bot(folder, body):
    folder.mkdir()
    (folder / "bot.py").write_text(PRELUDE + indent(dedent(body), " " * 8))
    return folder


@pytest.fixture(scope="module", params=["root", "ordinary"])
def as_user(request):
    """What to put before a command."""
    if os.geteuid() == 0:
        return [] if request.param == "root" else bubblewrap.as_nobody()
    return [] if request.param == "ordinary" else unavailable("these tests are not run by root")


@contextmanager
def open_folder():
    """Any user can read and write there, so that only the sandbox is in a bot's way."""
    with temporary_folder() as folder:
        folder.chmod(0o777)
        shutil.copy(Path(__file__).with_name("runner.py"), folder)
        yield folder


def runner(as_user, folder, how, bots):
    words = [*as_user, sys.executable, folder / "runner.py", how, *bots]
    environment = os.environ | {"TEST_SECRET": "1"}
    return subprocess.Popen(words, cwd=folder, env=environment, stdout=subprocess.PIPE)


@pytest.fixture(scope="module")
def results(as_user):
    """Of the bots in the sandbox, and of the one that tries the walls, outside it."""
    waits = [*as_user, "sh", "-c", "echo $$; read line"]
    with (
        open_folder() as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_server(f"{folder}/secret.socket", family=socket.AF_UNIX),
        subprocess.Popen(waits, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as victim,
    ):
        (secret := folder / "secret").write_text("marks")
        (folder / "secret.socket").chmod(0o777)
        targets = str(secret), listener.getsockname()[1], int(victim.stdout.readline())
        attempts = ", ".join(f"{name!r}: succeeds(lambda: {code})" for name, code in ATTEMPTS.items())
        tries = write_bot(
            folder / "tries", f"SECRET, PORT, VICTIM = {targets}\nprint(json.dumps({{{attempts}}}))"
        )
        (tries / "link").symlink_to(secret)
        bodies = {name: body for name, (body, _) in GREEDY.items()} | MODEST
        bots = [tries, *(write_bot(folder / name, body) for name, body in bodies.items())]
        (folder / "works" / "data.txt").write_text("data")
        (folder / "works" / "engine").write_text("#!/bin/sh\necho engine")
        (folder / "works" / "engine").chmod(0o755)
        sandboxed = json.loads(runner(as_user, folder, "sandbox", bots).communicate()[0])
        sandboxed["changed"] = [
            path.name for path in folder.rglob("*") if path.name in ("written", "own.txt")
        ]
        plain = json.loads(runner(as_user, folder, "plain", [tries]).communicate()[0])
    assert (sandboxed["user"] == 0) == (os.geteuid() == 0 and not as_user)
    return sandboxed | {"plain": plain["tries"]}


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_what_works_outside_fails_in_the_sandbox(results, attempt):
    outside, inside = (json.loads(results[each]["printed"])[attempt] for each in ("plain", "tries"))
    assert (outside, inside) == (True, False)


@pytest.mark.parametrize("name", GREEDY)
def test_a_bot_that_passes_a_limit_loses_and_is_told_which(results, name):
    (fault,) = results[name]["faults"]
    assert fault.endswith(GREEDY[name][1])


@pytest.mark.parametrize("name", MODEST)
def test_a_bot_within_its_limits_plays_whatever_came_before(results, name):
    assert results[name]["faults"] == []


def test_a_bot_has_a_copy_of_its_own_files(results):
    assert (results["works"]["printed"], results["changed"]) == ("engine\n[1] data\n", [])


def test_a_sandbox_that_is_used_again_holds_nothing_of_the_last_bot(results):
    files, _, rest = results["after-litter"]["printed"].partition("] ")
    assert ("deeper" in files, "scratch" in files, rest) == (False, False, "True 2\n")


def test_killing_the_runner_leaves_no_process(as_user):
    with open_folder() as folder:
        stays = write_bot(
            folder / "stays", "subprocess.Popen(['sleep', '90'], start_new_session=True).wait()"
        )
        with runner(as_user, folder, "sandbox", [stays]) as started:
            top = psutil.Process(started.pid)
            eventually(lambda: "sleep" in [each.info["name"] for each in descendants(top.pid)])
            family = [top, *descendants(top.pid)]
            next(each for each in family if each.cmdline()[0] == sys.executable).kill()
        eventually(lambda: all(is_gone(each.pid) for each in family))
