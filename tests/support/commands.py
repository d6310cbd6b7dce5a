"""Commands that go on while a test does something else."""

import os
import shutil
import subprocess
import sys

import pytest


def require(program):
    if not shutil.which(program):
        missing = pytest.fail if os.environ.get("CROSSTABLE_REQUIRE_COMPILERS") else pytest.skip
        missing(f"{program} is not installed")


class Command(subprocess.Popen):
    def __init__(self, *arguments, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [sys.executable, "-m", "crosstable", *arguments]
        super().__init__(command, encoding="utf-8", **pipes, **options)

    def read_until(self, words):
        """What it has printed since the last call."""
        printed = ""
        while not printed.endswith(words):
            character = self.stdout.read(1)
            assert character, f"it ended without {words!r}: {printed}"
            printed += character
        return printed

    def type(self, line):
        print(line, file=self.stdin, flush=True)

    def __exit__(self, *details):
        self.kill()
        super().__exit__(*details)
