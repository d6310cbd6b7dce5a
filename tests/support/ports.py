"""Ports for programs that must be told theirs in advance."""

import secrets
import socket
import sys
from collections import deque
from contextlib import suppress

# Below those that systems hand out, so that no other test is given one before its program has bound it.
_PORTS = range(11_000, 32_768)
_MOST_HELD = 64
_held = deque()


def free_port():
    for _ in range(100):
        with suppress(OSError), socket.create_server(("127.0.0.1", secrets.choice(_PORTS))) as probe:
            return probe.getsockname()[1]
    raise OSError("No port on loopback can be bound.")


def held_port():
    """For a server that may be restarted: nobody else is handed its port while it is down.

    Only Linux lets a server listen on a port that another socket holds. Elsewhere this is 0, for any port.
    """
    if sys.platform != "linux":
        return 0
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    _held.append(holder)
    if len(_held) > _MOST_HELD:
        _held.popleft().close()
    return holder.getsockname()[1]
