"""Kills the node that owns a tournament, and times how long until play goes on. Needs the test extra."""

import contextlib
import io
import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.cluster.nodes import Cluster
from tests.cluster.play import Swiss
from tests.support.backends import Nats, Postgres
from tests.support.servers import eventually

ROUNDS = 5


def seconds_to_the_next_move(cluster: Cluster, name: str) -> float:
    swiss = Swiss(cluster, name)
    (owner := swiss.owner).stop()
    began = time.monotonic()
    swiss.go.set()
    eventually(lambda: len(swiss.stored_events()) > len(swiss.acknowledged))
    seconds = time.monotonic() - began
    swiss.finish(cluster.running[0])
    owner.start()
    return round(seconds, 1)


def main() -> None:
    with (
        contextlib.redirect_stdout(io.StringIO()),
        TemporaryDirectory() as folder,
        Postgres(durable=True) as postgres,
        Nats() as nats,
        Cluster(Path(folder), postgres.new_database(), nats.url) as cluster,
    ):
        seconds = [seconds_to_the_next_move(cluster, f"cup-{number}") for number in range(ROUNDS)]
    print(json.dumps({"seconds_from_kill_to_next_saved_move": seconds}))


if __name__ == "__main__":
    main()
