"""The server's own waits and bounds. No flag sets them; tests hand in others."""

from dataclasses import dataclass

from argon2 import PasswordHasher

from crosstable.games.child_trial import TRIAL_SECONDS
from crosstable.protocol.messages import HEARTBEAT_SECONDS

# OWASP's least settings for Argon2id.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


@dataclass(frozen=True, kw_only=True)
class Tuning:
    heartbeat_seconds: float = HEARTBEAT_SECONDS
    # A client that has sent nothing for this many heartbeats, about 8 s, is gone.
    silent_beats: int = 5
    # A connection may send so many at once, and then so many a second. A query is any message but a request
    # or a heartbeat.
    frames: tuple[int, float] = (1000, 100)
    queries: tuple[int, float] = (100, 10)
    # Catching up on a long game costs the server time, and so counts as several queries.
    characters_in_a_query: int = 16 * 1024
    guests_at_an_address: int = 500
    password_hasher: PasswordHasher = _HASHER

    # After a failed commit.
    retry_seconds: float = 1.0
    # How long a question waits for an owner before it is told that the hall is held up.
    answer_seconds: float = 1.0
    # At emptying the write-ahead log, which fails while another program reads it.
    compaction_tries: int = 100

    # How long the list of games waits for a new file's trial, and how long that trial may take.
    scan_seconds: float = 1.0
    trial_seconds: float = TRIAL_SECONDS
    # The search for the move that lost a game.
    review_seconds: float = 1.0
    # What one visitor's house bots may use at once. An ordinary game at full speed takes less.
    burst_cpu_seconds: float = 4.0

    # A wall's changes are gathered for so long, and a larger field has only its leaders shown.
    wall_seconds: float = 0.15
    wall_standings: int = 256
    # A larger field is paired in a process of its own, since the matching holds Python's lock.
    most_paired_in_process: int = 500
