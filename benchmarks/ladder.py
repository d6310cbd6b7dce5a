"""An assignment's targets: checks, first ratings, the ladder's order, a tournament beside it, and scale.

It needs Linux and the sandbox, and exits with 1 if a target is missed.
"""

import argparse
import sys
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from statistics import fmean, median, stdev

import httpx2
import uvloop
from load.hall import Accounts, Server, Store, make_accounts, new_store, serving
from load.run import Load, measure
from sqlalchemy import Connection, select

sys.path.insert(0, str(Path(__file__).parents[1]))

from crosstable.assignments.jobs import LADDER, Job
from crosstable.assignments.settings import Settings
from crosstable.client.api import Api
from crosstable.league.model import LeagueEntrant, Sitting
from crosstable.server.assignments.ladder import key_prefix
from crosstable.store import accounts, assignments, jobs, ladder, schema, versions
from crosstable.store.database import in_batches
from crosstable.store.engines import opened
from tests.assignments.simulation import Simulation, a_class, round_robin
from tests.support.finals import accept

UNIT = "/assignments/unit"
BOT = """
from crosstable import Player

class Bot(Player):
    def ask_move(self, state, legal_moves):
        print("considering", len(legal_moves), "moves")
        return legal_moves[0] if self.random.random() < {habit} else self.random.choice(legal_moves)
"""
# A refit's cost follows this count. A small class has fewer for each student, since opponents meet again.
PAIRINGS = "different pairings"
Line = tuple[str, bool | None]


def wait_for(condition: Callable[[], object], seconds: float = 120) -> float:
    began = time.monotonic()
    while not condition():
        if time.monotonic() > began + seconds:
            return float("inf")
        time.sleep(0.25)
    return time.monotonic() - began


def hand_in(student: Api, habit: float) -> int:
    files = {"bot.py": b64encode(BOT.format(habit=habit).encode()).decode()}
    return student.call("POST", f"{UNIT}/versions", json={"files": files})["id"]


@contextmanager
def hall(store: Store, people: Accounts) -> Iterator[tuple[Server, Api]]:
    with serving(store.options) as server:
        yield server, Api(server.url, people.director)


def live(options: argparse.Namespace) -> Iterator[Line]:
    """The students' accounts play the tournament too, over the network."""
    with new_store(shared=False) as store:
        people = make_accounts(store.place, max(64, options.bots), 0)
        with hall(store, people) as (server, director):
            students = [Api(server.url, token) for token in people.tokens[: options.bots]]
            director.call("POST", "/assignments", json={"name": "unit", "settings": {"game": "classic"}})

            def standings() -> dict[int, int]:
                return {each["version"]: each["games"] for each in director.call("GET", UNIT)["standings"]}

            def states() -> list[str]:
                return [each["state"] for each in director.call("GET", f"{UNIT}/students")]

            began = time.monotonic()
            with ThreadPoolExecutor(len(students)) as threads:
                ids = [*threads.map(hand_in, students, (n / 100 for n in range(len(students))))]
            wait_for(lambda: "checking" not in states())
            seconds, passed = time.monotonic() - began, states().count("accepted")
            said = f"{passed} of {len(ids)} bots handed in at once passed their checks in {seconds:.1f} s"
            yield f"{said} (target 60)", passed == len(ids) and seconds < 60
            wait_for(lambda: len(standings()) == len(ids))
            yield f"All had a rating after {time.monotonic() - began:.1f} s", None

            waits = []
            for student in students[:3]:
                began, version = time.monotonic(), hand_in(student, 0.9)
                wait_for(lambda: version in standings())  # noqa: B023
                waits.append(time.monotonic() - began)
            said = f"On the busy ladder, the slowest of 3 new versions had a rating in {max(waits):.1f} s"
            yield f"{said} (target 30)", max(waits) < 30

            load = Load(64, options.seconds, every=options.every, walls=1)
            before = sum(standings().values())
            busy = uvloop.run(measure(load, [server], people, ()))
            games, state = sum(standings().values()) - before, director.call("GET", f"{UNIT}/ladder")["state"]
    with new_store(shared=False) as store:
        people = make_accounts(store.place, 64, 0)
        with hall(store, people) as (server, _):
            alone = uvloop.run(measure(load, [server], people, ()))
    for name, each in (("with no ladder", alone), ("beside the ladder", busy)):
        figures = ", ".join(f"{key} {each[key]}" for key in ("p50_ms", "p99_ms", "moves", "refusals"))
        yield f"A tournament of 64 {name}: {figures}", None
    is_met = busy["p99_ms"] < 100 and not busy["refusals"] and state == "playing" and games > 0
    yield (
        f"Meanwhile the students' counts of games grew by {games}; it is still {state} (target p99 100)",
        is_met,
    )


def order(options: argparse.Namespace) -> Iterator[Line]:
    """Strengths are normal with that deviation. The round robin is a league's, of 10 games a pair."""
    for spread in (200, 400, 600):
        rows = []
        for seed in range(options.seeds):
            simulation = a_class(seed, 60, spread, with_references=False)
            league = round_robin(simulation, 10)
            row = [league.misordered()]
            for share in (3, 2):
                simulation.run(league.games // share)
                row.append(simulation.misordered())
            rows.append([100 * each for each in row])
        theirs, third, half = map(fmean, zip(*rows, strict=True))
        error = stdev(row[1] - row[0] for row in rows) / len(rows) ** 0.5
        said = f"Spread {spread}: a round robin misorders {theirs:.2f}% of pairs; the ladder {third:.2f}%"
        yield (
            f"{said} in a third of its games (difference ±{error:.2f}), {half:.2f}% in half",
            third <= theirs,
        )


def three_weeks(connection: Connection, students: int, each: int) -> Simulation:
    """Stores `each` versions a student, and what a ladder keeps of their simulated games, but for records."""
    assignments.create(connection, "unit", Settings(game="classic", references=["random", "greedy"]), {}, 0)
    simulation = Simulation(1, (1000, 1500))
    simulation.least_room = students  # It only makes this preparation quicker.
    for name in ("random", "greedy"):
        versions.add_reference(connection, "unit", LeagueEntrant(name, name), 0)
    for number in range(each):
        for student in range(students):
            version = accept(connection, f"Student {student}", BOT.format(habit=number / 100))
            assert version == simulation.hand_in(student, simulation.random.normal(1500, 300))
            if number < each - 2:
                simulation.play((version, 2), 1)
        simulation.refit()
        if number >= each - 2:
            simulation.run()
    ladder.save(connection, [*simulation.ladder.ratings.items()])
    prefix = key_prefix(assignments.get(connection, "unit"))
    played = {f"{prefix}{job}": (job, *each) for job, each in simulation.results.items()}
    sittings = [
        Job(key, "ladder", LADDER, lineup, Sitting(key, (0, 1), 0, ((),) * len(result.rounds)))
        for key, (_, lineup, result) in played.items()
    ]
    jobs.add(connection, "unit", sittings, 0)
    for some in in_batches(connection.scalars(select(schema.jobs.c.id).where(jobs.UNFINISHED)).all()):
        for stored in jobs.claim(connection, some, "benchmark", 0):
            job, _, result = played[stored.key]
            jobs.finish(
                connection, stored.id, "benchmark", asdict(result), [b""] * (job in simulation.records), 0
            )
    assignments.change(connection, "unit", paused=True)
    return simulation


def milliseconds(work: Callable[[], object], times: int) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - began)

    return median(once() for _ in range(times))


def costs(students: int, each: int) -> dict[str, float]:
    with new_store(shared=False) as store:
        people = make_accounts(store.place, 0, 0)
        with opened(store.place) as engine, engine.begin() as connection:
            simulation = three_weeks(connection, students, each)
            student = accounts.issue(connection, "login", accounts.named(connection, "Student 0"))
        with hall(store, people) as (server, director):
            wait_for(lambda: server.process.cpu_percent(0.5) < 20)  # It has loaded the ladder.
            routes = {
                "overview": UNIT,
                "ladder's page": f"{UNIT}/ladder",
                "student's page": f"{UNIT}/ladder/progress",
            }
            with httpx2.Client(
                base_url=f"{server.url}/api", headers={"Authorization": f"Bearer {student}"}, trust_env=False
            ) as browser:
                found = {
                    f"{name}, ms": milliseconds(lambda path=path: browser.get(path).raise_for_status(), 15)
                    for name, path in routes.items()
                }
            assert len(director.call("GET", UNIT)["standings"]) == students
        found["database, MB"] = Path(store.place).stat().st_size / 1e6
    simulation.hand_in(0, 1500)
    found["refit and plan, ms"] = milliseconds(lambda: (simulation.refit(), simulation.plan()), 7)
    found["sittings kept"] = len(simulation.results)
    found[PAIRINGS] = len({lineup for lineup, _ in simulation.results.values()})
    return found


def scale(options: argparse.Namespace) -> Iterator[Line]:
    """Timings vary, so up to a fifth more than in proportion counts as met."""
    small, large = (costs(count, options.versions) for count in (options.students // 10, options.students))
    for name in small:
        said = f"{options.students // 10} and {options.students} students, {name}"
        ratio = large[name] / small[name]
        said += f": {small[name]:.1f} and {large[name]:.1f}, {ratio:.1f} times"
        yield (said, None) if name == PAIRINGS else (f"{said} (target 10, within a fifth)", ratio <= 12)


def main() -> None:
    parts = {each.__name__: each for each in (live, order, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--bots", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=20, help="of each tournament")
    parser.add_argument("--every", type=float, default=0, help="seconds between a table's moves; 0: flat out")
    parser.add_argument("--seeds", type=int, default=24)
    parser.add_argument("--students", type=int, default=600)
    parser.add_argument("--versions", type=int, default=20)
    options, missed = parser.parse_args(), False
    for part in [parts[options.only]] if options.only else parts.values():
        for line, is_met in part(options):
            print(line + {None: "", True: ": met", False: ": MISSED"}[is_met], flush=True)
            missed |= is_met is False
    sys.exit(missed)


if __name__ == "__main__":
    main()
