"""What a newcomer meets first: the help, the version, and mistakes in a command."""

import re
import subprocess
import sys
from importlib.metadata import version
from itertools import chain

import pytest
from typer.main import get_command

from crosstable.cli import app
from crosstable.text import EVENT_KINDS
from tests.cli.in_process import crosstable, refusal
from tests.players import commands


def every_command(command, *words):
    yield words, command
    for name, each in getattr(command, "commands", {}).items():
        yield from every_command(each, *words, name)


def test_help_imports_no_rules_and_no_library_but_typer():
    code = """
import sys
before = set(sys.modules)
from crosstable.cli import main
try:
    main(["--help"])
finally:
    print(*set(sys.modules) - before, file=sys.stderr)
"""
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stderr
    packages = {name.partition(".")[0] for name in loaded.split()}
    typers = {"typer", "annotated_doc", "colorama", "shellingham", "typing_extensions"}
    assert packages - sys.stdlib_module_names - typers == {"crosstable"}
    assert packages.isdisjoint({"asyncio", "ssl", "sqlite3", "multiprocessing"})
    assert [
        name for name in loaded.split() if name.startswith(("crosstable.games", "crosstable.referee"))
    ] == []


@pytest.mark.parametrize("words", [(), ("director",), ("director", "assignment")])
def test_a_group_alone_lists_its_commands_with_whole_sentences(tmp_path, monkeypatch, words):
    monkeypatch.setenv("COLUMNS", "80")
    shown = crosstable(tmp_path, *words).stdout
    assert shown == crosstable(tmp_path, *words, "-h").stdout
    sections = re.findall(r"^(.*):\n((?:  .*\n)+)", shown.partition("Options:")[2], re.MULTILINE)
    rows = [row for _, text in sections for row in text.splitlines()]
    assert [row for row in rows if row.endswith("...") or not row.endswith(".")] == []
    group = dict(every_command(get_command(app)))[words]
    assert sorted(row.split()[0] for row in rows) == sorted(group.commands)
    assert {heading for heading, _ in sections} == {each.rich_help_panel for each in group.commands.values()}


@pytest.mark.parametrize("name", ["serve", "league"])
def test_a_long_list_of_options_is_shown_whole_under_headings(tmp_path, name):
    shown = crosstable(tmp_path, name, "--help").stdout
    sections = [re.findall(r"^  (--\S+)", text, re.MULTILINE) for text in shown.split("\n\n")]
    options = [each.opts[0] for each in get_command(app).commands[name].params]
    assert list(chain(*sections)) == [each for each in options if each.startswith("--")]
    assert max(map(len, sections)) <= 6


def test_help_tells_the_kinds_of_event_apart(tmp_path):
    assert " ".join(EVENT_KINDS.values()) in " ".join(crosstable(tmp_path, "--help").stdout.split())


def test_every_argument_and_option_is_explained():
    parameters = [
        (*words, each) for words, command in every_command(get_command(app)) for each in command.params
    ]
    assert len(parameters) > 100
    assert [(*words, each.name) for *words, each in parameters if not each.help] == []


def test_the_version_is_the_packages(tmp_path):
    assert commands.crosstable(tmp_path, "--version").stdout == f"Crosstable {version('crosstable')}\n"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("play", "'GAME'; see crosstable play --help."),
        ("ply", "Did you mean 'play'"),
        ("play classic random random --seed x", "'--seed'"),
        ("director appoint Ada --role boss", "see crosstable director appoint --help."),
        ("games --\x1b[2J", "--\\x1b[2J"),
    ],
)
def test_a_command_that_cannot_be_read_is_one_line(tmp_path, typed, words):
    assert words in refusal(tmp_path, *typed.split(), status=2)


def test_a_process_fails_with_one_line_on_standard_error(tmp_path):
    assert commands.refusal(tmp_path, "games", "gone.toml").startswith("Cannot read gone.toml")
