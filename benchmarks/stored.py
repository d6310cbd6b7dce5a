"""What a hall's past costs it: start-up and memory with many games stored, and finding tournaments."""

import argparse
import json
import statistics
from typing import Any

import httpx2
from load.hall import new_store, serving
from sqlalchemy import Connection, insert

from crosstable import play
from crosstable.store import matches, schema, tournaments
from crosstable.store.database import without_idle_timeout
from crosstable.store.engines import opened
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.settings import Settings

AT_ONCE = 1000
SEARCHES = {
    "first page": "/api/tournaments",
    "last page": "/api/tournaments?page=1000",
    "common name": "/api/tournaments?name=friday",
    "one name": "/api/tournaments?name=club 0",
    "no such name": "/api/tournaments?name=nowhere",
    "rare game": "/api/tournaments?game=qubic",
    "status": "/api/tournaments?status=cancelled",
    "all three": "/api/tournaments?name=monday&game=slide&status=finished&page=20",
    "front page": "/",
    "front page, no such name": "/?name=nowhere",
}


def add_games(connection: Connection, numbers: range) -> None:
    log = play("classic", ["random", "random"], seed=1).log
    players = [Entrant(f"account:{seat}", f"Bot {seat}", "bot") for seat in (1, 2)]
    for first in numbers[::AT_ONCE]:
        matches.create(
            connection, [matches.NewMatch(f"{first}.{n}", players, log, room="room") for n in range(AT_ONCE)]
        )


def games(few: int) -> list[dict[str, Any]]:
    figures = []
    with new_store(shared=False) as store:
        for numbers in (range(few), range(few, 10 * few)):
            with opened(store.place) as engine, engine.begin() as connection:
                add_games(connection, numbers)
            starts = []
            for _ in range(5):
                with serving(store.options) as server:
                    starts.append((server.start_seconds, server.megabytes()))
            seconds, megabytes = map(statistics.median, zip(*starts, strict=True))
            figures.append(
                {"games": numbers.stop, "start_seconds": round(seconds, 2), "memory_mb": round(megabytes)}
            )
    return figures


def tournament(number: int) -> dict[str, Any]:
    name = f"{('Monday', 'Friday', 'Summer')[number % 3]} club {number}"
    played = ("qubic",) if number % 10_000 == 0 else ("classic", "slide")[: 1 + number % 2]
    status = "cancelled" if number % 50 == 1 else "open" if number % 50 == 2 else "finished"
    row = {"id": f"t-{number}", "name": name, "settings": Settings(variations=played), "status": status}
    return tournaments.searchable(row) | {"run": 0, "created_at": number}


def search(stored: int, *, shared: bool) -> dict[str, dict[str, float]]:
    figures = {}
    with new_store(shared=shared) as store:
        with opened(store.place) as engine:
            rows = list(map(tournament, range(stored)))
            with engine.begin() as connection:
                without_idle_timeout(connection).execute(insert(schema.tournaments), rows)
            if shared:  # As autovacuum would have done while they were added.
                with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
                    connection.exec_driver_sql("VACUUM ANALYZE")
        with serving(store.options) as server, httpx2.Client(base_url=server.url, trust_env=False) as client:
            for name, path in SEARCHES.items():
                times = [
                    client.get(path).raise_for_status().elapsed.total_seconds() * 1000 for _ in range(21)
                ][1:]
                figures[name] = {
                    "median_ms": round(statistics.median(times), 1),
                    "max_ms": round(max(times), 1),
                }
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["games", "search"])
    parser.add_argument("--games", type=int, default=10_000, help="then ten times as many")
    parser.add_argument("--tournaments", type=int, default=100_000)
    parser.add_argument("--postgresql", action="store_true", help="search on a node, not on SQLite")
    options = parser.parse_args()
    is_games = options.what == "games"
    print(
        json.dumps(
            games(options.games) if is_games else search(options.tournaments, shared=options.postgresql)
        )
    )


if __name__ == "__main__":
    main()
