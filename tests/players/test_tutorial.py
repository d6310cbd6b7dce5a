"""docs/first-bot.md and docs/write-a-bot.md, followed from top to bottom against a real server."""

import re
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.assignments.handing import create
from tests.cli.in_process import run
from tests.players.processes import PATIENT_OPTIONS
from tests.support.sandbox import require_sandbox
from tests.support.servers import eventually, new_token
from tests.test_examples import page

# What the page shows must not depend on how busy the machine is.
UNHURRIED = {"play": PATIENT_OPTIONS, "check": PATIENT_OPTIONS}


def shows(expected, printed):
    """Three dots on a line of their own stand for any lines, and between spaces for any words."""
    lines = (
        r"(.*\n)*?"
        if line == "..."
        else ".*".join(map(re.escape, re.split(r"(?<= )\.\.\.(?= |$)", line))) + "\n"
        for line in expected.splitlines()
    )
    return re.fullmatch("".join(lines), printed)


def hold_tournament(server):
    eventually(lambda: any(entry["online"] and entry["name"] == "Ada" for entry in server.show()["entries"]))
    server.order("house-bots", players=["random"], count=1)
    server.order("draw")
    server.order("start")


def follow(name, server, folder):
    """Saves each bot of the page and runs each command, as Ada. Returns what the last one printed."""
    stand_ins = {"hall.local": server.url, "TOKEN": new_token(server.account("Ada"))}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL):
        if language == "python":
            (folder / "bot.py").write_text(block)
        for typed, expected in re.findall(r"^\$ crosstable (.+)\n((?:[^$].*\n)*)", block, re.MULTILINE):
            words = [stand_ins.get(word, word) for word in shlex.split(typed)]
            ample = ["--seconds", "600"] if words[0] == "check" and "--seconds" not in words else []
            with ThreadPoolExecutor(1) as director:
                held = director.submit(hold_tournament, server) if "--runs" in words else None
                finished = run(folder, *words, *UNHURRIED.get(words[0], ()), *ample)
            assert shows(expected, finished.stdout), (typed, finished.stdout, finished.stderr)
            assert finished.returncode == ("FAILED" in expected), finished.stderr
            if held:
                held.result()
    return finished.stdout


@pytest.mark.slow
def test_the_tutorial_leads_to_a_seat_in_a_tournament(server, tmp_path):
    server.create(variations=["classic", "misere"], min_tables=1)
    printed = follow("first-bot", server, tmp_path)
    assert server.show()["status"] == "finished"
    assert re.search(r"(Ada against random.*|random.* against Ada) at (classic|misere)\.", printed)
    assert not re.search("resignation|illegal|on time", printed)


@pytest.mark.slow
def test_the_students_guide_leads_to_an_accepted_hand_in(server, tmp_path):
    require_sandbox()
    create(server, "Unit 1", game="gravity")
    follow("write-a-bot", server, tmp_path)
    versions = server.director.call("GET", "/assignments/unit-1/versions", params={"name": "Ada"})["versions"]
    assert [version["status"] for version in versions] == ["accepted"]
    assert (tmp_path / "Bot.java").exists()
