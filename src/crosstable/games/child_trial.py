"""Loading a coded variation in a child process first, since a thread in an endless loop cannot be stopped."""

import faulthandler
import os
import re
import subprocess
import sys
from pathlib import Path

from crosstable.errors import CrosstableError, VariationError
from crosstable.games.registry import load_coded

SECONDS = 5.0
# The child times itself from when it is ready, which also ends it if its parent is killed.
_SECONDS_TO_START = 60
_PASSED, _FAILED = "passed", "failed: "


def try_in_child(path: Path) -> None:
    """Raises VariationError unless the file loads and plays its trial game in time."""
    try:
        report = subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(path), str(SECONDS)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=SECONDS + _SECONDS_TO_START,
            check=False,
        ).stdout.decode(errors="replace")
    except subprocess.TimeoutExpired:
        report = "Timeout"
    except OSError as error:
        raise VariationError(f"No process could be started to try it: {error.strerror}.") from None
    if report.startswith(_FAILED):
        raise VariationError(report.removeprefix(_FAILED))
    if report.startswith("Timeout"):
        line = re.search(rf'{re.escape(path.name)}", line (\d+)', report)
        where = f" ({path.name}, line {line[1]})" if line else ""
        raise VariationError(
            f"Loading it and a trial game took over {SECONDS:g} s; look for an endless loop{where}."
        )
    if report != _PASSED:
        raise VariationError("It ended the process that was loading it.")


def _try_here(path: Path, seconds: float) -> None:
    with os.fdopen(os.dup(1), "wb") as report:
        os.dup2(2, 1)  # What the variation prints is no part of the report.
        faulthandler.dump_traceback_later(seconds, file=report, exit=True)
        try:
            load_coded(path)
            report.write(_PASSED.encode())
        except CrosstableError as error:
            report.write(f"{_FAILED}{error}".encode(errors="replace"))
    os._exit(0)  # Without waiting for any thread that it has started.


if __name__ == "__main__":
    _try_here(Path(sys.argv[1]), float(sys.argv[2]))
