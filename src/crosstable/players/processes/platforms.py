"""The class that starts a child process on this platform, from a `Launch`."""

import sys

if sys.platform == "win32":
    from crosstable.players.processes.spawned import SpawnedChild as PlatformChild
else:
    from crosstable.players.processes.forked import ForkedChild as PlatformChild

__all__ = ["PlatformChild"]
