"""The system calls that a sandboxed bot may not make, as a seccomp filter that libseccomp compiles."""

import ctypes
import errno
import os
from typing import IO

from crosstable.errors import MachineError

_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_NOT_EQUAL, _MASKED_EQUAL = 1, 7
_CLONE_NEWUSER, _AF_UNIX, _MAP_SHARED_ANONYMOUS = 0x10000000, 1, 0x21
_FORBIDDEN = (
    # Other processes, and the sandbox's own shape.
    "ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp migrate_pages move_pages "
    "ioprio_set unshare setns mount umount2 pivot_root chroot "
    # Large parts of the kernel that no bot needs.
    "bpf perf_event_open userfaultfd syslog acct quotactl modify_ldt fanotify_init open_by_handle_at "
    "init_module finit_module delete_module kexec_load kexec_file_load"
)
# Programs do without these if they are told that the kernel lacks them.
_ABSENT = (
    "io_uring_setup io_setup fsopen fspick fsmount open_tree move_mount mount_setattr "
    # A filter cannot read its flags.
    "clone3 "
    # They hold memory that belongs to no process, or that would outlast the bot.
    "memfd_create memfd_secret shmget msgget semget mq_open add_key request_key keyctl"
)
# Allowed for the caller alone, whom the argument at this index names by 0.
_ONLY_ON_ITSELF = {
    "prlimit64": (0,),
    "setpriority": (0, 1),
    "sched_setaffinity": (0,),
    "sched_setscheduler": (0,),
    "sched_setparam": (0,),
    "sched_setattr": (0,),
}


class _Comparison(ctypes.Structure):
    """libseccomp's scmp_arg_cmp: a test of one argument."""

    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("first", ctypes.c_uint64),
        ("second", ctypes.c_uint64),
    )


def _rules() -> list[tuple[str, int, _Comparison | None]]:
    shared = _MAP_SHARED_ANONYMOUS
    return [
        *((name, errno.EPERM, None) for name in _FORBIDDEN.split()),
        *((name, errno.ENOSYS, None) for name in _ABSENT.split()),
        *(
            (name, errno.EPERM, _Comparison(index, _NOT_EQUAL, 0))
            for name, indices in _ONLY_ON_ITSELF.items()
            for index in indices
        ),
        ("clone", errno.EPERM, _Comparison(0, _MASKED_EQUAL, _CLONE_NEWUSER, _CLONE_NEWUSER)),
        *((name, errno.EPERM, _Comparison(0, _NOT_EQUAL, _AF_UNIX)) for name in ("socket", "socketpair")),
        # The pages of a shared mapping with no file can be unmapped and kept, and nothing then counts them.
        *((name, errno.ENOMEM, _Comparison(3, _MASKED_EQUAL, shared, shared)) for name in ("mmap", "mmap2")),
    ]


def write_filter(file: IO[bytes]) -> None:
    """A call of any other architecture than this Python's kills the caller. Raises MachineError."""
    try:
        library = ctypes.CDLL("libseccomp.so.2")
    except OSError:
        raise MachineError("libseccomp is not installed. Install it: sudo apt install libseccomp2") from None
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_ALLOW))
    try:
        for name, error, comparison in _rules():
            if (number := library.seccomp_syscall_resolve_name(name.encode())) == -1:
                raise MachineError(f"libseccomp is too old to know {name}. Install 2.5.2 or later.")
            tests = (1, ctypes.byref(comparison)) if comparison else (0, None)
            _check(library.seccomp_rule_add_array(context, _FAIL_WITH | error, number, *tests))
        _check(library.seccomp_export_bpf(context, file.fileno()))
    finally:
        library.seccomp_release(context)
    file.seek(0)


def _check(result: int) -> None:
    if result < 0:
        raise MachineError(f"libseccomp cannot make the filter: {os.strerror(-result)}.")
