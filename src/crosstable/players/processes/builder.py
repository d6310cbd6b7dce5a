"""What runs in a build's own process. The other end is `building`."""

import json
import shutil
import subprocess
import sys
from base64 import b64encode
from pathlib import Path

from crosstable.errors import CrosstableError
from crosstable.sandbox.files import Executable, read_folder

# So that a line stays below the longest that the runner reads.
_PIECE = 45_000


def _run(words: list[str]) -> None:
    try:
        program = shutil.which(words[0]) or words[0]  # Windows would not find a .cmd.
        ran = subprocess.run([program, *words[1:]], stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False)
    except OSError as error:
        raise CrosstableError(f"Cannot run {words[0]}: {error.strerror}.") from None
    if ran.returncode:
        raise CrosstableError(f"{Path(words[0]).name} exited with status {ran.returncode}.")


def _say(message: object) -> None:
    sys.stdout.write(f"{json.dumps(message)}\n")


def main() -> None:
    try:
        for words in json.loads(input()):
            _run(words)
        for name, data in read_folder(Path()).items():
            for start in range(0, len(data) or 1, _PIECE):
                _say([name, isinstance(data, Executable), b64encode(data[start : start + _PIECE]).decode()])
        _say(None)
    except CrosstableError as failure:
        _say(str(failure))
