"""The bubblewrap command that makes a sandbox, and what to do where it fails."""

import os
import re
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from crosstable.errors import MachineError
from crosstable.sandbox.imports import files_of
from crosstable.sandbox.layout import SCRATCH, shown_paths

_OLDEST = (0, 8)
_NOBODY = "65534"
_ISOLATION = (
    "--unshare-all --unshare-user --disable-userns --cap-drop ALL --new-session --die-with-parent "
    "--clearenv --as-pid-1 --hostname sandbox --proc /proc --remount-ro /proc"
)
# /dev/full reads as zeros too, but cannot be mapped as shared memory.
_DEVICES = {"null": "null", "zero": "full", "full": "full", "random": "random", "urandom": "urandom"}
_DEVICE_LINKS = {
    "fd": "/proc/self/fd",
    "stdin": "fd/0",
    "stdout": "fd/1",
    "stderr": "fd/2",
    "shm": SCRATCH,
}
_APPARMOR_SWITCH = "proc/sys/kernel/apparmor_restrict_unprivileged_userns"
_CONTAINER_MARKS = (".dockerenv", "run/.containerenv")


class SandboxError(MachineError):
    """A sandbox that does not work on this machine."""


def refusal(why: str) -> SandboxError:
    return SandboxError(f"The sandbox does not work here, so no bot was run in it: {why}")


@cache
def find_bubblewrap() -> str:
    """Raises SandboxError."""
    if sys.platform != "linux":
        raise refusal(
            "it needs Linux. Use WSL2 on Windows or a Linux virtual machine on macOS, "
            "or send a league's games to Dask workers on Linux with --scheduler."
        )
    if (program := shutil.which("bwrap")) is None:
        raise refusal("bubblewrap is not installed. Install it: sudo apt install bubblewrap")
    said = subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout.strip()
    if tuple(map(int, re.findall(r"\d+", said))) < _OLDEST:
        raise refusal(
            f"{said or 'bubblewrap'} is too old. Install 0.8 or later, as Debian 12 and Ubuntu 24.04 have."
        )
    return program


def explain_failure(complaint: str, root: Path = Path("/")) -> SandboxError:
    """From what bubblewrap, or the Python in it, printed as it failed."""
    last = complaint.strip().rpartition("\n")[2].rstrip(".") or "it ended without a word"
    if not last.startswith(("bwrap:", "setpriv:")) or "execvp" in last:
        remedy = "See that every user may read the files of Python and Crosstable."
    elif any((root / mark).exists() for mark in _CONTAINER_MARKS):
        remedy = (
            "A container forbids it by default. Run it on the host, or as an ordinary user in a container "
            "that has --security-opt seccomp=unconfined --security-opt apparmor=unconfined "
            "--security-opt systempaths=unconfined."
        )
    elif (switch := root / _APPARMOR_SWITCH).exists() and switch.read_text().strip() == "1":
        remedy = (
            "AppArmor forbids it until bubblewrap has a profile: sudo apt install apparmor-profiles, then "
            "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/, then "
            "sudo systemctl reload apparmor"
        )
    else:
        remedy = (
            "Ordinary users must be allowed to make user namespaces: see that the sysctl settings "
            "user.max_user_namespaces and kernel.unprivileged_userns_clone are not 0."
        )
    return refusal(f"{last}. {remedy}")


def sandbox_command(
    scratch_bytes: int, denied: Sequence[str], environment: Mapping[str, str], filter_fd: int
) -> list[str]:
    """What to put before a command, which becomes the sandbox's first process. Raises SandboxError."""
    words = [find_bubblewrap(), *_ISOLATION.split(), "--seccomp", str(filter_fd)]
    for name, value in environment.items():
        words += ["--setenv", name, value]
    for name, device in _DEVICES.items():
        words += ["--dev-bind", f"/dev/{device}", f"/dev/{name}"]
    for name, target in _DEVICE_LINKS.items():
        words += ["--symlink", target, f"/dev/{name}"]
    words += ["--size", str(scratch_bytes), "--tmpfs", SCRATCH]
    # Python may itself be under /tmp. The folders above it must not be the bot's to rename.
    covers = {Path(*path.parts[:3]) for path in shown_paths() if path.parent.is_relative_to(SCRATCH)}
    covers -= {*shown_paths()}
    words += [*_emptied(covers), *_bound(shown_paths()), *_read_only(covers)]
    words += [*_without(denied), "--remount-ro", "/", "--chdir", "/", "--"]
    return [*as_nobody(), *words] if sys.platform != "win32" and os.geteuid() == 0 else words


def as_nobody() -> list[str]:
    """Root is exempt from the limit on processes, even in a sandbox."""
    if (setpriv := shutil.which("setpriv")) is None:
        raise refusal("root needs setpriv to give up its rights. Install it: sudo apt install util-linux")
    words = [setpriv, "--reuid", _NOBODY, "--regid", _NOBODY, "--clear-groups", "--"]
    closed = {path: top for path in shown_paths() if (top := _closed_parent(path))}
    if not closed:
        return words
    # Python lies where only root can enter, so an outer bubblewrap first puts open folders in their place.
    opened = [*_emptied(set(closed.values())), *_bound(closed)]
    outer = [find_bubblewrap(), "--die-with-parent", "--cap-add", "ALL", "--dev-bind", "/", "/"]
    return [*outer, *opened, "--", *words]


def _closed_parent(path: Path) -> Path | None:
    return next((each for each in reversed(path.parents) if not each.stat().st_mode & stat.S_IXOTH), None)


def _without(denied: Sequence[str]) -> Iterator[str]:
    """A package's folder is covered. A single file's folder is made again without it, as is its cache."""
    found = {path for name in denied for path in files_of(name)}
    packages = {path for path in found if path.is_dir()}
    files = {path for path in found - packages if packages.isdisjoint(path.parents)}
    hidden = {
        (folder, path.name.partition(".")[0])
        for path in files
        for folder in (path.parent, path.parent / "__pycache__")
        if folder.is_dir()
    }
    folders = sorted({folder for folder, _ in hidden})
    for folder in folders:
        yield from _emptied([folder])
        for path in folder.iterdir():
            if (folder, path.name.partition(".")[0]) not in hidden:
                yield from ("--ro-bind-try", str(path), str(path))
    packages = {path for path in packages if packages.isdisjoint(path.parents)}
    yield from (*_emptied(packages), *_read_only([*folders, *packages]))


def _bound(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        # Left to itself, bubblewrap makes the folders above for their owner alone.
        yield from ("--perms", "0755", "--dir", str(path.parent))
        is_system_link = path.is_symlink() and path.parent == Path("/")
        source = ("--symlink", str(path.readlink())) if is_system_link else ("--ro-bind", str(path))
        yield from (*source, str(path))


def _emptied(folders: Iterable[Path]) -> Iterator[str]:
    return (word for folder in folders for word in ("--size", "4096", "--tmpfs", str(folder)))


def _read_only(folders: Iterable[Path]) -> Iterator[str]:
    return (word for folder in folders for word in ("--remount-ro", str(folder)))
