"""Kills a server at random moments of a tournament played flat out, and audits what is left.

Needs the test extra. It stops with an AssertionError at the first move that is lost or applied twice.
"""

import argparse
import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.faults.crashing import Crashes
from tests.support.servers import ServerProcess


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--players", type=int, default=16, help="an even number")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.kills < 1 or options.players < 2 or options.players % 2:
        parser.error("it takes at least one kill, and an even number of players")
    began = time.monotonic()
    with TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        crashes = Crashes(server, options.players, options.seed)
        for kill in range(1, options.kills + 1):
            crashes.crash()
            print(f"\r{kill} of {options.kills}", end="", file=sys.stderr)
        crashes.finish()
        figures = crashes.audit()
    print(file=sys.stderr)
    print(json.dumps(figures | {"seconds": round(time.monotonic() - began)}, indent=1))


if __name__ == "__main__":
    main()
