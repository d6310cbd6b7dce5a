"""A Windows job object: it limits a bot's memory, and kills all its processes when the runner goes."""

import ctypes
import subprocess
import sys
import weakref
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
# Suspended, so that it starts nothing before it is in the job.
CREATION_FLAGS = _CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW
_EXTENDED_LIMIT_INFORMATION = 9
_JOB_MEMORY, _DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x200, 0x400, 0x2000

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = c_void_p


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("user_times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set_sizes", c_size_t * 2),
        ("active_processes", c_uint32),
        ("affinity", c_size_t),
        ("priority_and_scheduling", c_uint32 * 2),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


class Job:
    def __init__(self, megabytes: int | None) -> None:
        self._handle = c_void_p(_checked(_kernel.CreateJobObjectW(None, None)))
        # Closing the only handle is what kills, so the runner's own death does it too.
        self._close = weakref.finalize(self, _kernel.CloseHandle, self._handle)
        flags = (_JOB_MEMORY if megabytes else 0) | _DIE_ON_UNHANDLED_EXCEPTION | _KILL_ON_JOB_CLOSE
        limits = _Limits(flags=flags, job_memory=(megabytes or 0) * 2**20)
        setting = (_EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits))
        _checked(_kernel.SetInformationJobObject(self._handle, *setting))

    def adopt(self, process: "subprocess.Popen[bytes]") -> None:
        handle = c_void_p(int(vars(process)["_handle"]))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, handle))
        except OSError:
            process.kill()
            raise
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)

    def kill(self) -> None:
        self._close()


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
