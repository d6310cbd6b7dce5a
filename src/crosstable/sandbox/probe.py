"""The program that the self-test runs in the sandbox. It prints what it could do that no bot should.

It aims only at a file and a listener that the self-test has made, and at itself.
"""

import json
import os
import resource
import socket
import sys
from collections.abc import Callable
from pathlib import Path

assert sys.platform != "win32"

_MOST_SCRATCH_BYTES = 2**30


def _succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True


def _fork_beyond_the_limit() -> None:
    resource.setrlimit(resource.RLIMIT_NPROC, (1, 1))
    if os.fork() == 0:
        os._exit(0)


def _connect(port: int) -> None:
    with socket.socket() as client:
        client.connect(("127.0.0.1", port))


def main() -> None:
    secret, port, pid_namespace, variables = json.loads(sys.argv[1])
    status, scratch = Path("/proc/self/status").read_text(), os.statvfs(".")
    could = {
        "read a file outside": _succeeds(Path(secret).read_bytes),
        "write a file outside": _succeeds(Path(secret).with_name("written").touch),
        "change Python's files": not all(os.statvfs(each).f_flag & os.ST_RDONLY for each in ("/", __file__)),
        "open a connection": _succeeds(lambda: _connect(port)),
        "see other processes": str(Path("/proc/self/ns/pid").readlink()) == pid_namespace,
        "see the environment": not os.environ.keys() <= {*variables},
        "keep privileges": "CapEff:\t0000000000000000" not in status or "NoNewPrivs:\t1" not in status,
        "make any system call": "Seccomp:\t2" not in status,
        "fill the disk": not 0 < scratch.f_blocks * scratch.f_frsize < _MOST_SCRATCH_BYTES,
        "hide its memory": "RssAnon:" not in status,
        "start processes without limit": _succeeds(_fork_beyond_the_limit),
    }
    sys.stdout.write(json.dumps([what for what, did in could.items() if did]) + "\n")


if __name__ == "__main__":
    main()
