"""The command line, run as a real child process."""

import subprocess
import sys


def run(folder, *arguments, typed=""):
    command = [sys.executable, "-m", "crosstable", *arguments]
    return subprocess.run(command, cwd=folder, input=typed, capture_output=True, text=True)


def crosstable(folder, *arguments, typed=""):
    finished = run(folder, *arguments, typed=typed)
    assert finished.returncode == 0, finished.stderr
    return finished


def refusal(folder, *arguments):
    """The one line with which the command fails."""
    finished = run(folder, *arguments)
    assert (finished.returncode, finished.stdout) == (1, "")
    (sentence,) = finished.stderr.splitlines()
    return sentence
