"""The test of each of the sandbox's walls, which must pass before any bot runs in it."""

import json
import os
import socket
import sys
from dataclasses import replace
from pathlib import Path

from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.players.processes.child import Printed
from crosstable.players.processes.launching import SANDBOX_ENVIRONMENT, Launch
from crosstable.players.processes.platforms import PlatformChild
from crosstable.sandbox.bubblewrap import explain_failure, find_bubblewrap, refusal
from crosstable.sandbox.files import temporary_folder
from crosstable.sandbox.layout import BOT_FOLDER

_PROBE = Path(__file__).parents[2] / "sandbox" / "probe.py"
_REMEDY = "Use the system's own bubblewrap, on Linux 5.14 or later."
_SECONDS = 60
_passed: set[tuple[str, ...]] = set()


def require_sandbox(limits: Limits = DEFAULT_LIMITS) -> None:
    """Quick after the first time. Raises SandboxError, which gives the remedy."""
    if limits.denied not in _passed:
        find_bubblewrap()
        if failed := open_walls(Limits(sandbox=True, denied=limits.denied)):
            raise refusal(f"in its self-test a program could {', and '.join(failed)}. {_REMEDY}")
        _passed.add(limits.denied)


def open_walls(limits: Limits) -> list[str]:
    """What the probe could do, under these limits, that no bot should."""
    with temporary_folder() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        # Open to everyone, so that only the sandbox is in the way.
        folder.chmod(0o777)
        (secret := folder / "secret").touch()
        secret.chmod(0o666)
        targets = [str(secret), listener.getsockname()[1], str(Path("/proc/self/ns/pid").readlink())]
        command = (sys.executable, "-IS", str(_PROBE), json.dumps([*targets, [*SANDBOX_ENVIRONMENT]]))
        launch = Launch(command, False, SANDBOX_ENVIRONMENT, limits.megabytes, BOT_FOLDER, limits)
        child = PlatformChild(
            launch if limits.sandbox else replace(launch, folder=os.fspath(folder)), Printed()
        )
        try:
            failed: list[str] = json.loads(child.next_line(child.deadline_in(_SECONDS)))
        except (EOFError, TimeoutError, ValueError):
            raise explain_failure(child.printed.take()) from None
        finally:
            child.end()
        return failed
