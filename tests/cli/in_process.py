"""The command line in this process: as `tests.players.commands`, without the cost of starting Python."""

import io
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from crosstable.cli import main


def run(folder, *arguments, typed=""):
    with (
        chdir(folder),
        patch.object(sys, "stdin", io.StringIO(typed)),
        patch.object(sys, "path", list(sys.path)),  # A bot's folder is added to it.
        patch.object(sys, "excepthook", sys.excepthook),
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as ended,
    ):
        main([str(argument) for argument in arguments])
    status = ended.value.code
    if isinstance(status, str):
        print(status, file=errors)
        status = 1
    return CompletedProcess(arguments, status, output.getvalue(), errors.getvalue())


def crosstable(folder, *arguments, typed=""):
    finished = run(folder, *arguments, typed=typed)
    assert finished.returncode == 0, finished.stderr
    return finished


def refusal(folder, *arguments, status=1):
    """The one line with which the command fails."""
    finished = run(folder, *arguments)
    assert (finished.returncode, finished.stdout) == (status, "")
    (sentence,) = finished.stderr.splitlines()
    return sentence
