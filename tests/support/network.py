"""Raw sockets to a server on loopback, and a network namespace in which --lan reaches nobody."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPResponse
from pathlib import Path

import pytest

from tests.support.servers import PATIENCE

HEALTH = b"GET /health HTTP/1.1\r\nHost: hall\r\n\r\n"
CLASSROOM_ADDRESS = "192.168.7.5"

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


def in_a_classroom(script, *arguments):
    """What a Python script prints on a machine whose only address is CLASSROOM_ADDRESS."""
    network = f'ip link set lo up && ip address add {CLASSROOM_ADDRESS}/24 dev lo && exec "$@"'
    isolated = ["unshare", "--map-root-user", "--net", "sh", "-c", network, "sh"]
    if not shutil.which("unshare") or subprocess.run([*isolated, "true"], capture_output=True).returncode:
        pytest.skip("--lan is tried only in a network namespace, and none can be made here")
    command = [*isolated, sys.executable, "-c", script, *arguments]
    return subprocess.check_output(command, cwd=Path(__file__).parents[2], encoding="utf-8")
