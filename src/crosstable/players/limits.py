"""What a bot in a process of its own is allowed."""

from dataclasses import dataclass

from crosstable.errors import CrosstableError
from crosstable.sandbox.imports import check_deniable


def check_seconds(purpose: str, seconds: float) -> None:
    if not 0.001 <= seconds <= 86_400:
        raise CrosstableError(f"The time for {purpose} must be from 0.001 to 86,400 seconds.")


MAX_NAME = 100


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What a bot in a process of its own is allowed.

    Seconds to load, and again to begin each game; to move, in a game with no clock of its own; and to finish
    a game, and again to exit. With `cpu_time`, and in the `sandbox`, they are seconds of CPU time.

    `megabytes` is for all its processes together. `denied` are modules that it cannot import. Only the
    sandbox limits its `processes` and threads, what it writes to disk, and what it prints during one move.
    """

    start_time: float = 10
    move_time: float = 5
    stop_time: float = 2
    megabytes: int = 1024
    sandbox: bool = False
    denied: tuple[str, ...] = ()
    cpu_time: bool = False
    processes: int = 64
    disk_megabytes: int = 64
    output_megabytes: int = 16

    def __post_init__(self) -> None:
        check_seconds("starting", self.start_time)
        check_seconds("a move", self.move_time)
        check_seconds("stopping", self.stop_time)
        if not 64 <= self.megabytes <= 2**20:
            raise CrosstableError("The memory limit must be from 64 to 1,048,576 megabytes.")
        for name in ("processes", "disk_megabytes", "output_megabytes"):
            if not 1 <= getattr(self, name) <= 4096:
                raise CrosstableError(f"The limit on {name} must be from 1 to 4,096.")
        denied = [self.denied] if isinstance(self.denied, str) else self.denied
        object.__setattr__(self, "denied", tuple(sorted(set(denied))))
        for name in self.denied:
            check_deniable(name)


DEFAULT_LIMITS = Limits()
