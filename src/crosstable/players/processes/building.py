"""Running a build's commands within a bot's limits, and getting what they made."""

import json
import os
import re
import sys
from base64 import b64decode
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from crosstable.players.limits import Limits
from crosstable.players.processes.child import Child, Printed
from crosstable.players.processes.commands import python_running
from crosstable.players.processes.launching import Launch
from crosstable.players.processes.platforms import PlatformChild
from crosstable.players.processes.replies import storable
from crosstable.sandbox.files import MOST_MEGABYTES_TO_COPY, Executable, Files, temporary_folder, unpack

_MOST_FILES, _MOST_PATH_BYTES = 10_000, 255
_NO_PLAIN_NAME = re.compile(r"[\0\\:]" if sys.platform == "win32" else r"\0")


@dataclass(frozen=True)
class Built:
    """What came of a build. `failure` is a sentence. Without one, `files` are what its folder then held."""

    failure: str | None
    output: str
    files: Files


def run_build(commands: Sequence[Sequence[str]], files: Files, limits: Limits) -> Built:
    """The commands run in turn in a copy of the files, all within `limits.start_time`.

    What they make comes down a pipe, so this process opens no path that they could write.
    Raises CrosstableError if the sandbox does not work.
    """
    printed, limits = Printed(), replace(limits, output_megabytes=2 * MOST_MEGABYTES_TO_COPY)
    with nullcontext() if limits.sandbox else temporary_folder() as folder:
        launch = Launch.of(tuple(python_running("builder")), limits, str(folder) if folder else None)
        if folder:
            unpack(files, folder)
        child = PlatformChild(launch if folder else replace(launch, files=files), printed)
        made: Files = {}
        try:
            child.send(f"{json.dumps([[*each] for each in commands])}\n".encode())
            failure, made = _receive(child, child.deadline_in(limits.start_time))
        except TimeoutError:
            failure = f"The build did not finish within {limits.start_time:g} s."
        except (EOFError, ValueError, TypeError, RecursionError):
            failure = child.breach or "The build ended without handing over its files."
        finally:
            child.end()
    return Built(failure, printed.take().replace(f"{launch.folder}{os.sep}", ""), made)


def _receive(child: Child, deadline: float) -> tuple[str | None, Files]:
    """Pieces of files, and then the failure or null. A build can write these lines itself."""
    pieces: dict[tuple[str, bool], list[bytes]] = {}
    size = 0
    while type(message := json.loads(child.next_line(deadline))) is list:
        name, runs, text = message
        if not _stays_inside(name):
            return f"The build made a file whose name cannot be used: {name!r:.60}.", {}
        pieces.setdefault((name, bool(runs)), []).append(b64decode(text))
        if (size := size + len(text) * 3 // 4) > MOST_MEGABYTES_TO_COPY * 2**20 or len(pieces) > _MOST_FILES:
            return f"The build made more than {MOST_MEGABYTES_TO_COPY} MB or {_MOST_FILES:,} files.", {}
    if message is not None:
        return storable(str(message)[:300]), {}
    files = {name: (Executable if runs else bytes)(b"".join(each)) for (name, runs), each in pieces.items()}
    if any(str(parent) in files for name in files for parent in PurePosixPath(name).parents):
        raise ValueError
    return None, files


def _stays_inside(name: str) -> bool:
    is_plain = len(os.fsencode(name)) <= _MOST_PATH_BYTES and not _NO_PLAIN_NAME.search(name)
    return is_plain and {"", ".", ".."}.isdisjoint(name.split("/"))
