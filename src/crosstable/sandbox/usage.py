"""What a bot's processes use in all, as Linux's /proc tells it. Elsewhere they seem to use nothing."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

assert sys.platform != "win32"

# What a file or folder is taken to cost beside its content.
BYTES_FOR_A_NAME = 4096
_TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")
# Mapped programs and libraries are left out: they are shared, and the kernel can drop them.
_RESIDENT = re.compile(rb"(?:RssAnon|RssShmem|VmSwap|VmPTE):\s*(\d+)")
_PROPORTIONAL = re.compile(rb"(?:Pss_Anon|Pss_Shmem|SwapPss|VmPTE):\s*(\d+)")


class Usage(NamedTuple):
    """The resources that some processes use. `tasks` are processes and threads. `memory` is in bytes."""

    cpu_seconds: float
    tasks: int
    memory: int


def children_of(pid: int) -> list[int]:
    return [int(each) for thread in _threads(pid) for each in _read(f"{thread}/children").split()]


def family_of(pid: int) -> list[int]:
    """A process and its descendants."""
    family = [pid]
    for member in family:
        family += children_of(member)
    return family


def usage_of(pids: Iterable[int], memory_limit: int) -> Usage:
    """Pages that processes share are counted once only above the limit, since that is slow."""
    ticks = tasks = 0
    statuses = {}
    for pid in pids:
        if fields := _read(f"/proc/{pid}/stat").rpartition(b")")[2].split():
            ticks += sum(map(int, fields[11:15]))  # Its own, and its ended children's.
            tasks += int(fields[17])
            # A first thread that has ended shows no memory, though the others run on.
            for thread in _threads(pid) if fields[0] == b"Z" else [f"/proc/{pid}"]:
                if b"RssAnon:" in (status := _read(f"{thread}/status")):
                    statuses[thread] = status
                    break
    memory = sum(_bytes_in(status, _RESIDENT) for status in statuses.values())
    if memory > memory_limit and len(statuses) > 1:
        memory = sum(_proportional_memory(thread) for thread in statuses)
    return Usage(ticks / _TICKS_A_SECOND, tasks, memory)


def disk_used(folder: str) -> int:
    """Bytes in the whole of the folder's file system."""
    disk = os.statvfs(folder)
    return (disk.f_blocks - disk.f_bfree) * disk.f_frsize + (disk.f_files - disk.f_ffree) * BYTES_FOR_A_NAME


def _proportional_memory(thread: str) -> int:
    shares, status = _read(f"{thread}/smaps_rollup"), _read(f"{thread}/status")
    return (
        _bytes_in(shares + status, _PROPORTIONAL) if b"Pss_Anon:" in shares else _bytes_in(status, _RESIDENT)
    )


def _bytes_in(text: bytes, pattern: re.Pattern[bytes]) -> int:
    return 1024 * sum(map(int, pattern.findall(text)))


def _threads(pid: int) -> list[str]:
    with suppress(OSError):
        return [entry.path for entry in os.scandir(f"/proc/{pid}/task")]
    return []


def _read(path: str) -> bytes:
    """Nothing, if the process has gone."""
    with suppress(OSError), open(path, "rb", 0) as file:  # noqa: PTH123 - Path is slow.
        return file.readall()
    return b""
