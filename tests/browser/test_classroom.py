"""`serve --lan --tls` on one machine, and a student with nothing but a slip on another."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.browser.engines import chromium_program, launch_chromium
from tests.browser.visitors import cell, go, move
from tests.support.commands import require
from tests.support.network import CLASSROOM_ADDRESS, STUDENTS_ADDRESS, classroom, run_on
from tests.support.servers import PASSWORD, PATIENCE

pytestmark = pytest.mark.slow

CROSSTABLE = [sys.executable, "-m", "crosstable"]
SET_UP = """
import sys
from crosstable.client.api import Api

server, secret, password = sys.argv[1:]
Api(server).call("POST", "/setup", json={"secret": secret, "name": "Teacher", "password": password})
"""


@contextmanager
def started_on(machine, *arguments, until):
    """Runs a command of ours. Yields its process, and what it printed up to the line with those words."""
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*machine, *CROSSTABLE, *arguments], **output) as process:
        try:
            printed = ""
            while until not in printed:
                printed += (line := process.stdout.readline())
                assert line, printed
            yield process, printed
        finally:
            process.kill()


@pytest.fixture
def machines(tmp_path, monkeypatch):
    require("zbarimg")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROSSTABLE_LOGIN_FILE", "login.json")
    with classroom() as both:
        yield both


@pytest.fixture
def page(machines, playwright, tmp_path):
    """In a browser on the student's machine."""
    wrapper = tmp_path / "chromium"
    program = shlex.join([*machines[1], chromium_program()])
    wrapper.write_text(f'#!/bin/sh\nexec {program} "$@" --host-resolver-rules=\n')  # Which bar all addresses.
    wrapper.chmod(0o755)
    browser = launch_chromium(playwright, wrapper)
    page = browser.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    yield page
    browser.close()


def test_a_slips_qr_code_logs_a_browser_in_and_its_command_connects_a_bot(machines, page):
    teacher, student = machines
    direct = partial(run_on, teacher, *CROSSTABLE, "director")
    with started_on(teacher, "serve", "--lan", "--tls", "--log-level", "debug", until="Ready.") as serving:
        server, printed = serving
        address = re.search(r"Give bots and directors (\S+)", printed)[1]
        run_on(
            teacher, sys.executable, "-c", SET_UP, address, re.search(r"/setup/(\w+)", printed)[1], PASSWORD
        )
        direct("login", "--server", address, "--name", "Teacher", "--password", PASSWORD)
        direct("create", "Friday", "preset=club", "rounds=1", "pace_seconds=0", "break_seconds=0")
        Path("class.csv").write_text("Name,Nickname\nAda Lovelace,Countess\n", encoding="utf-8")
        direct("class-list", "class.csv", "--tournament", "Friday", "--yes")
        direct("slips", "slips.html", "--tournament", "Friday")

        page.goto(Path("slips.html").resolve().as_uri())
        page.emulate_media(media="print")
        page.screenshot(path="slips.png")
        command = shlex.split(page.locator(".bot code").inner_text())
        page.emulate_media(media="screen")
        scanned = run_on([], "zbarimg", "--quiet", "--raw", "--nodbus", "slips.png").strip()
        assert scanned.startswith(f"https://{CLASSROOM_ADDRESS}:30303/slip/")

        with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
            page.goto(scanned)
        page.locator("#details-button").click()
        page.locator("#proceed-link").click()
        expect(page.get_by_role("link", name="Countess")).to_be_visible()
        expect(page.locator("#entry-text")).to_contain_text("You are entered")
        go(page, "/play?opponent=random")
        move(page, 4)
        # This clock runs, so the rest of the board soon has the bot's reply.
        expect(cell(page, 4)).to_have_accessible_name("cell 4, row 2: X")

        shutil.copy(Path(__file__).parents[2] / "examples" / "first_bot.py", "bot.py")
        assert command[0] == "crosstable"
        with started_on(student, *command[1:], "--runs", "1", until="You are entered") as (bot, _):
            direct("add-bots", "Friday", "random", "--count", "1")
            direct("draw", "Friday")
            direct("start", "Friday")
            assert re.search(r"You placed \d of 2", bot.communicate(timeout=PATIENCE)[0])
        assert bot.returncode == 0

        server.terminate()
        assert f"GET /slip/{{code}} from {STUDENTS_ADDRESS}, status 303" in server.communicate()[0]
