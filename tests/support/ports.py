"""Ports for programs that must be told theirs in advance."""

import secrets
import socket
from contextlib import suppress

# Below those that systems hand out, so that no other test is given one before its program has bound it.
_PORTS = range(11_000, 32_768)


def free_port():
    for _ in range(100):
        with suppress(OSError), socket.create_server(("127.0.0.1", secrets.choice(_PORTS))) as probe:
            return probe.getsockname()[1]
    raise OSError("No port on loopback can be bound.")
