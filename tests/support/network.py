"""Raw sockets to a server on loopback, and network namespaces in which --lan reaches nobody else."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from http.client import HTTPResponse
from pathlib import Path

import pytest

from tests.support.servers import PATIENCE

HEALTH = b"GET /health HTTP/1.1\r\nHost: hall\r\n\r\n"
CLASSROOM_ADDRESS, STUDENTS_ADDRESS = "192.168.7.5", "192.168.7.23"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's loopback range or prlimit")


def plug(server, source="127.0.0.1"):
    """Another `source` in 127/8 is another machine, as far as the server can tell."""
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE, (source, 0))


def ask(line, request=HEALTH):
    """The status and the JSON of the answer."""
    line.sendall(request)
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, json.load(response)


def until_closed(line):
    received = b""
    with suppress(ConnectionError):
        while more := line.recv(2**16):
            received += more
    return received


@contextmanager
def classroom():
    """Two machines on a network of their own. Yields what to put before a command to run it on each.

    The first has CLASSROOM_ADDRESS.
    """
    isolated = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("unshare") or subprocess.run([*isolated, "true"], capture_output=True).returncode:
        pytest.skip("--lan is tried only in a network namespace, and none can be made here")
    with _machine(isolated) as (_, teacher), _machine([*teacher, "unshare", "--net"]) as (pid, student):
        cable = f"ip link add name eth0 type veth peer name eth0 netns {pid}"
        subprocess.run([*teacher, *cable.split()], check=True)
        for machine, address in ((teacher, CLASSROOM_ADDRESS), (student, STUDENTS_ADDRESS)):
            orders = f"link set lo up\naddress add {address}/24 dev eth0\nlink set eth0 up\n"
            subprocess.run([*machine, "ip", "-batch", "-"], input=orders, text=True, check=True)
        yield teacher, student


@contextmanager
def _machine(unshare):
    """Keeps a process in a new namespace. Yields its id, and the command that enters the namespace."""
    keep = [*unshare, "sh", "-c", "echo && exec cat"]
    with subprocess.Popen(keep, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as keeper:
        assert keeper.stdout.readline(), "the namespace was not made"
        try:
            enter = ["nsenter", f"--target={keeper.pid}", "--user", "--net", "--preserve-credentials"]
            yield keeper.pid, enter
        finally:
            keeper.kill()


def run_on(machine, *command, **options):
    """Returns what it printed."""
    return subprocess.check_output([*machine, *command], encoding="utf-8", timeout=3 * PATIENCE, **options)


def in_a_classroom(script, *arguments):
    """What a Python script prints on a machine whose only address is CLASSROOM_ADDRESS."""
    with classroom() as (teacher, _):
        return run_on(teacher, sys.executable, "-c", script, *arguments, cwd=Path(__file__).parents[2])
