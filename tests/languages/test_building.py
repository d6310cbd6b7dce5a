"""Building and running submissions, with real compilers."""

import json
import os
import shutil
from dataclasses import replace

import pytest

from crosstable import CrosstableError, Limits, play, start_bot
from crosstable.players.faults import faults_in
from crosstable.players.processes.building import run_build
from tests.cli.in_process import crosstable, refusal, run
from tests.languages.samples import starter
from tests.league.leagues import bot, by_command, write
from tests.players.processes import PATIENT, PATIENT_OPTIONS
from tests.support.sandbox import require_sandbox
from tests.test_examples import blocks

slow = pytest.mark.slow


def java_project():
    body = "return Picker.pick(turn.legalMoves);"
    picker = """package ai.search; // Écrit par Zoë, très tôt le matin, à côté du café.
        public class Picker { public static String pick(java.util.List<String> moves) {
            return moves.get((int) new java.io.File("data/book.txt").length()); } }"""
    return {
        "hw/src/ai/Bot-1.java": starter("Bot.java", body, "\ufeffpackage ai; import ai.search.Picker;"),
        "hw/src/Picker.java": picker.encode("cp1252"),
        "hw/src/ai/Bot.class": b"stale",
        "hw/test/BotTest.java": "import org.junit.Test; class BotTest { Bot bot; }",
        "hw/data/book.txt": "1234",
    }


def c_project():
    return {
        "src/bot.c": starter("bot.c", "return turn->legal_moves[pick()];", '#include "pick.h"\n'),
        "src/pick.c": '#include <math.h>\n#include "pick.h"\n'
        "volatile double n = 16;\nint pick(void) { return sqrt(n); }",
        "include/pick.h": "int pick(void);",
        "crosstable-bot": b"stale",
    }


def cpp_project():
    return {
        "bot.cpp": starter("bot.cpp", "return turn.legal_moves[pick()];", 'extern "C" int pick();\n'),
        "pick.c": "int pick(void) { int class = 4; return class; }",
    }


def commonjs():
    body = 'return turn.legalMoves[require("./lib").pick];'
    return {
        "bot.js": starter("bot.js", body),
        "lib/index.js": 'exports.pick = require("../n.json");',
        "n.json": "4",
    }


def modules():
    source = starter("bot.js", "return turn.legalMoves[pick];", 'import { pick } from "./pick.js";\n')
    return {"bot.js": source, "pick.js": "export const pick = 4;"}


def python_script():
    source = starter("bot.py", 'return open("move.txt").read()')
    return {"bot.py": source, "move.txt": "4"}


def python_player():
    return {"hw/mine.py": bot("helper.MOVE", "import helper"), "hw/helper.py": "MOVE = 4"}


def own_commands():
    source = starter("bot.c", "return turn->legal_moves[4];")
    return {"bot.toml": blocks("any-language", "toml")[0], "bot.c": source}


def own_script():
    return {
        "bot.toml": 'format = 1\nbuild = ["./make.sh"]\nrun = "python main.txt"',
        "make.sh": "#!/bin/sh\necho -n 4 > move.txt",
        "main.txt": python_script()["bot.py"],
    }


PROJECTS = [
    (each, False) for each in (c_project, commonjs, modules, python_script, python_player, own_script)
]
PROJECTS += [
    pytest.param(each, True, marks=slow)
    for each in (java_project, cpp_project, modules, python_script, python_player, own_commands, own_script)
]


@pytest.mark.parametrize(("project", "sandbox"), PROJECTS)
def test_a_project_plays_and_its_folder_is_untouched(project, sandbox, tmp_path):
    if sandbox:
        require_sandbox()
    write(tmp_path / "ada", project())
    before = sorted(each for each in tmp_path.rglob("*") if "__pycache__" not in each.parts)
    with start_bot(tmp_path / "ada", limits=replace(PATIENT, sandbox=sandbox)) as player:
        record = play("classic", [player, "random"], seed=1)
    assert record.moves[:1] == ["4"], record.to_json()
    assert sorted(each for each in tmp_path.rglob("*") if "__pycache__" not in each.parts) == before


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("bot.c", "bot.c:34:"),
        ("bot.js", "SyntaxError"),
        pytest.param("Bot.java", "Bot.java:13: error", marks=slow),
    ],
)
def test_a_compilers_error_is_the_students_feedback(name, error, tmp_path):
    write(tmp_path, {name: starter(name, "return oops oops;")})
    checked = run(tmp_path, "check", name, *PATIENT_OPTIONS)
    assert checked.returncode == 1
    assert f"It does not compile: {error}" in checked.stdout
    assert "return oops oops;" in checked.stdout
    assert f"{os.sep}{name}" not in checked.stdout


def failure_of(folder, limits=PATIENT):
    with start_bot(folder, limits=limits) as player:
        (fault,) = faults_in(play("classic", [player, "random"]))
    return fault.detail


@pytest.mark.parametrize(
    ("lines", "detail"),
    [
        ('run = "pyhton bot.py"', "Its bot.toml names the program 'pyhton', which is not installed."),
        ('build = "true"\nrun = "./bot"', "After its build there is no program './bot' to run."),
        ('run = "/opt/bin/false"', "Its process exited with status 1."),
        ('build = "false"\nrun = "./bot"', "It does not compile. false exited with status 1."),
    ],
)
def test_a_students_own_commands_may_fail(lines, detail, tmp_path):
    write(tmp_path, {"bot.toml": f"format = 1\n{lines}"})
    assert failure_of(tmp_path) == detail


def test_a_build_that_never_ends_is_stopped():
    built = run_build([["sleep", "60"]], {}, Limits(start_time=0.5))
    assert built.failure == "The build did not finish within 0.5 s."


def test_a_missing_compiler_stops_a_league_before_any_game(tmp_path, monkeypatch):
    write(tmp_path, {"class/ada/bot.py": bot(), "class/zed/Bot.java": starter("Bot.java")})
    monkeypatch.setenv("PATH", str(tmp_path))
    assert refusal(tmp_path, "league", "classic", "class", "random") == (
        "zed needs javac, which is not on this machine; "
        "install a Java Development Kit (on Debian or Ubuntu: apt install default-jdk-headless)."
    )
    assert all(len(each.read_text().splitlines()) <= 1 for each in tmp_path.rglob("*.jsonl"))


def wrap_compiler(folder, monkeypatch, script):
    write(folder, {"cc": f"#!/bin/sh\n{script}\n"})
    (folder / "cc").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


@slow
def test_a_broken_compiler_is_not_the_students_fault(tmp_path, monkeypatch):
    write(tmp_path, {"bot.c": starter("bot.c")})
    monkeypatch.setattr("crosstable.players.languages.source_bot.shared_builds", lambda: tmp_path / ".builds")
    with monkeypatch.context() as broken:
        wrap_compiler(tmp_path / "bin", broken, "echo 'fatal error: stdio.h: No such file'; exit 1")
        with pytest.raises(CrosstableError, match=r"cannot build even the starter.*libc6-dev.*stdio\.h"):
            start_bot(tmp_path / "bot.c")
    assert faults_in(play("classic", [str(tmp_path / "bot.c"), "random"], limits=PATIENT)) == []


@slow
def test_a_league_builds_each_bot_once_and_goes_on_past_an_error(tmp_path, monkeypatch):
    files = {
        "ada/bot.c": starter("bot.c"),
        "bob/bot.c": starter("bot.c", "oops;"),
        "cy.js": starter("bot.js"),
    }
    write(tmp_path / "class", files | {"di/bot.py": starter("bot.py"), "ed/bot.py": bot()})
    wrap_compiler(tmp_path / "bin", monkeypatch, f'echo >> {tmp_path}/builds; exec {shutil.which("cc")} "$@"')
    report = by_command(tmp_path, "classic", "class", "--games", "2", "--workers", "2")
    faults = {each["name"]: each["faults"] for each in report["standings"] if each["faults"]}
    assert (len(report["standings"]), list(faults)) == (5, ["bob"])
    assert "It does not compile: bot.c:34:" in json.dumps(faults)
    assert (tmp_path / "builds").read_text() == "\n\n"


@slow
def test_a_dask_worker_builds_each_bot_once(tmp_path, monkeypatch):
    write(tmp_path / "class", {"ada/bot.c": starter("bot.c"), "bob/bot.py": bot(), "cy/bot.py": bot()})
    wrap_compiler(tmp_path / "bin", monkeypatch, f'echo >> {tmp_path}/builds; exec {shutil.which("cc")} "$@"')
    import distributed

    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path / "worker"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster:
        report = by_command(tmp_path, "classic", "class", "--scheduler", cluster.scheduler_address)
    assert [each["faults"] for each in report["standings"]] == [[]] * 3
    assert (tmp_path / "builds").read_text() == "\n"


@slow
def test_an_edit_is_built_again(tmp_path):
    for move in "04":
        write(tmp_path, {"bot.c": starter("bot.c", f'return "{move}";')})
        assert play("classic", [str(tmp_path / "bot.c"), "random"], limits=PATIENT).moves[0] == move


def test_a_folder_does_not_hide_a_house_bot_and_an_empty_one_is_refused(tmp_path):
    write(tmp_path, {"random/notes.txt": "", "empty/notes.txt": "", "bot.rb": ""})
    crosstable(tmp_path, "play", "classic", "random", "random")
    assert "has no source file" in refusal(tmp_path, "play", "classic", "empty", "random")
    assert refusal(tmp_path, "play", "classic", "Bot.java", "random") == "There is no file Bot.java."
    assert "bot.toml" in refusal(tmp_path, "play", "classic", "bot.rb", "random")


@slow
def test_connect_takes_a_folder(tmp_path, server):
    write(tmp_path / "ada", c_project() | {"src/bot.c": starter("bot.c")})
    options = ("--server", server.url, "--opponent", "random", "--json")
    (game,) = json.loads(crosstable(tmp_path, "connect", "ada", *options).stdout)
    assert game["faults"] == []
    assert "ada" in json.dumps(game)
