import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from crosstable import cli

ROOT = Path(__file__).parents[2]
UNIT = (ROOT / "examples" / "crosstable.service").read_text(encoding="utf-8")
PROGRAM = "/opt/crosstable/bin/crosstable"


def test_the_manual_shows_the_unit_as_it_is():
    assert UNIT in (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


def test_serve_takes_the_units_options():
    command, *options = shlex.split(UNIT.partition(PROGRAM)[2].splitlines()[0])
    context = typer.main.get_command(cli.app).commands[command].make_context(command, options)
    assert Path(context.params["data"]).parent == Path("/var/lib/crosstable")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    # It looks for the program, and only warns of a misspelt option.
    (file := tmp_path / "crosstable.service").write_text(UNIT.replace(PROGRAM, sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True, check=False)
    assert (done.returncode, [line for line in done.stderr.splitlines() if file.name in line]) == (0, [])
