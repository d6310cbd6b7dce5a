"""What a bot in a process of its own is allowed."""

from dataclasses import dataclass

from crosstable.errors import CrosstableError


def check_seconds(purpose: str, seconds: float) -> None:
    if not 0.001 <= seconds <= 86_400:
        raise CrosstableError(f"The time for {purpose} must be from 0.001 to 86,400 seconds.")


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Seconds to load, and again to begin each game; to move, in a game with no clock of its own; and to
    finish a game, and again to exit.
    """

    start_time: float = 10
    move_time: float = 5
    stop_time: float = 2
    megabytes: int = 1024

    def __post_init__(self) -> None:
        check_seconds("starting", self.start_time)
        check_seconds("a move", self.move_time)
        check_seconds("stopping", self.stop_time)
        if not 64 <= self.megabytes <= 2**20:
            raise CrosstableError("The memory limit must be from 64 to 1,048,576 megabytes.")


DEFAULT_LIMITS = Limits()
