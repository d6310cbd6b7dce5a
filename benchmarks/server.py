"""Load on a real server: bots play classic in `club` tournaments, over the public protocol.

A move's delay runs from when it was due until both players have it. The share of the pace would be 1 if every
table were always at play. docs/performance.md has the loads.
"""

import argparse
import json
import os
import resource
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import uvloop
from load.hall import make_accounts, new_store, serving
from load.run import Load, measure


def ours(load: Load) -> dict[str, Any]:
    with new_store(shared=load.nodes > 0) as store, ExitStack() as stack:
        accounts = make_accounts(store.place, load.players, load.logins)
        servers = [stack.enter_context(serving(store.options)) for _ in range(load.nodes or 1)]
        return uvloop.run(measure(load, servers, accounts, store.backends))


def boardgame_io(load: Load, folder: Path) -> dict[str, Any]:
    script = Path(__file__).parent / "load" / "boardgame-io.cjs"
    printed = subprocess.check_output(
        ["node", script, str(load.players), str(load.seconds)],
        env=os.environ | {"NODE_PATH": str(folder.resolve() / "node_modules")},
        timeout=load.seconds + 120,
    )
    return json.loads(printed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--every", type=float, default=0, help="seconds between a table's moves; 0: flat out")
    parser.add_argument("--tournaments", type=int, default=1)
    parser.add_argument("--walls", type=int, default=0)
    parser.add_argument("--reconnections", type=float, default=0, help="links dropped and redialled a second")
    parser.add_argument("--logins", type=int, default=0, help="students who log in at once, half-way")
    parser.add_argument(
        "--nodes", type=int, default=0, help="servers on PostgreSQL and NATS; 0: one on SQLite"
    )
    parser.add_argument("--peer", type=Path, metavar="DIR", help="where `npm install boardgame.io` was run")
    parser.add_argument("--json", action="store_true")
    options = vars(parser.parse_args())
    peer, as_json, load = options.pop("peer"), options.pop("json"), Load(**options)
    if load.players < 2 * load.tournaments:
        parser.error("each tournament needs at least 2 players")
    if peer and load.every:
        parser.error("the peer is run flat out only; leave out --every")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2**16), most_files))

    figures = ours(load)
    if peer:
        figures["boardgame_io"] = theirs = boardgame_io(load, peer)
        figures["cpu_ratio"] = round(figures["cpu_us_per_move"] / theirs["cpu_us_per_move"], 2)
    if as_json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name}: {value}" for name, value in figures.items() if value is not None))


if __name__ == "__main__":
    main()
