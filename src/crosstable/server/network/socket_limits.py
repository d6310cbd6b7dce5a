"""What one connection, one address and all of them together may take of the server."""

import logging
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `--help` reads this module, and must not wait for asyncio.
    from crosstable.server.clock import Clock

MAX_HEAD_BYTES = 32 * 2**10
MAX_PIPELINED_REQUESTS = 16
# For the database, static files, child processes, and connections that are being told why they are refused.
SPARE_DESCRIPTORS = 128
_LOWEST_CEILING = 10_240

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class SocketLimits:
    connections: int = 10_000
    # Sixty students behind one router, each with a browser's six connections, some pages and a bot.
    connections_per_address: int = 1_000
    kept_per_holder: int = 2
    head_seconds: float = 10
    body_seconds: float = 60
    answer_seconds: float = 600
    # For a connection that is only being told that the server is full.
    refusal_seconds: float = 2
    # What the seconds are counted on, if not the real one.
    clock: "Clock | None" = None


def room_for(connections: int) -> int:
    """Raises the limit on open files as far as is needed and allowed. Returns the connections that fit."""
    if sys.platform == "win32":
        return connections
    import resource

    wanted = 2 * connections + SPARE_DESCRIPTORS  # Each may be fetching a file.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        most = wanted if hard < 0 else min(wanted, hard)
        with suppress(ValueError, OSError):  # macOS has a ceiling below the hard limit that it reports.
            for step in (max(soft, min(most, _LOWEST_CEILING)), most):
                resource.setrlimit(resource.RLIMIT_NOFILE, (step, hard))
        soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if (fitting := max(soft - SPARE_DESCRIPTORS, soft // 2)) < connections:
            logger.warning("The limit of %d open files leaves room for only %d connections.", soft, fitting)
            return fitting
    return connections
