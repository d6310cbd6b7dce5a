"""Loading a game in a child process first, where an endless loop or a crash in C++ does no harm."""

import faulthandler
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

from crosstable.errors import CrosstableError, VariationError

TRIAL_SECONDS = 10.0
# The child times itself from when it is ready, which also ends it if its parent is killed.
_SECONDS_TO_START = 60
_PASSED, _FAILED = "passed", "failed: "


def try_in_child(load: Callable[[str], object], source: str, seconds: float = TRIAL_SECONDS) -> None:
    """Raises VariationError unless `load(source)`, which plays the trial games, returns in time."""
    try:
        report = subprocess.run(
            [
                sys.executable,
                "-P",
                "-m",
                __name__,
                f"{load.__module__}:{load.__name__}",
                source,
                str(seconds),
            ],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=seconds + _SECONDS_TO_START,
            check=False,
        ).stdout.decode(errors="replace")
    except subprocess.TimeoutExpired:
        report = "Timeout"
    except OSError as error:
        raise VariationError(f"No process could be started to try it: {error.strerror}.") from None
    if report.startswith(_FAILED):
        raise VariationError(report.removeprefix(_FAILED))
    if report.startswith("Timeout"):
        file = Path(source).name
        line = re.search(rf'{re.escape(file)}", line (\d+)', report)
        where = f" ({file}, line {line[1]})" if line else ""
        raise VariationError(
            f"Loading it and its trial games took over {seconds:g} s; look for an endless loop{where}."
        )
    if report != _PASSED:
        raise VariationError("It ended the process that was loading it.")


def _try_here(load: Callable[[str], object], source: str, seconds: float) -> None:
    with os.fdopen(os.dup(1), "wb") as report:
        os.dup2(2, 1)  # What the variation prints is no part of the report.
        faulthandler.dump_traceback_later(seconds, file=report, exit=True)
        try:
            load(source)
            report.write(_PASSED.encode())
        except CrosstableError as error:
            report.write(f"{_FAILED}{error}".encode(errors="replace"))
    os._exit(0)  # Without waiting for any thread that it has started.


if __name__ == "__main__":
    _try_here(resolve_name(sys.argv[1]), sys.argv[2], float(sys.argv[3]))
