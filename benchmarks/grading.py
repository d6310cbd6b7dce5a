"""Grading a class with the default rubric: how long each stage takes, and how the server answers meanwhile.

It needs Linux and the sandbox.
"""

import argparse
import json
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

sys.path.insert(0, str(Path(__file__).parents[1]))

from crosstable.store.engines import opened
from tests.assignments.handing import UNIT, create
from tests.grading.classes import RANDOM
from tests.support.finals import accept
from tests.support.servers import Server, ServerProcess


def grade(server: Server, students: int) -> dict[str, float]:
    """The seconds of each stage, and of each download."""
    seconds: Counter[str] = Counter()
    server.director.call("POST", f"{UNIT}/close")
    while progress := server.director.call("GET", f"{UNIT}/jobs")["grading"]:
        assert not progress["stopped"], progress["stopped"]
        began = time.monotonic()
        time.sleep(0.5)
        seconds[progress["stage"]] += time.monotonic() - began
    for name in ("grades", "grades.csv", "grades.xlsx", "feedback.zip"):
        began = time.monotonic()
        server.director.fetch("GET", f"{UNIT}/{name}")
        seconds[name] = time.monotonic() - began
    marks = server.director.call("GET", f"{UNIT}/grades")["students"]
    assert [each["status"] for each in marks] == ["marked"] * students
    return {name: round(each, 2) for name, each in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=600)
    parser.add_argument("--versions", type=int, default=20, help="For each student.")
    parser.add_argument(
        "--distinct", type=int, help="How many different bots they hand in; all, unless given."
    )
    options = parser.parse_args()
    with (
        TemporaryDirectory() as folder,
        ServerProcess(Path(folder)) as server,
        ThreadPoolExecutor(1) as thread,
    ):
        create(server)
        server.stop()
        with opened(server.data) as engine:
            for student in range(options.students):
                with engine.begin() as connection:
                    for version in range(options.versions):
                        source = f"{RANDOM}# {student % (options.distinct or options.students)} {version}"
                        accept(connection, f"Student {student}", source)
        server.start()
        grading, waits = thread.submit(grade, server, options.students), []
        with httpx2.Client(trust_env=False, timeout=60) as client:
            while not grading.done():
                waits.append(client.get(f"{server.url}/api/assignments").elapsed.total_seconds())
                time.sleep(0.02)
        server.shut_down()
    waits.sort()
    answers = {"p99_ms": round(1000 * waits[len(waits) * 99 // 100]), "worst_ms": round(1000 * waits[-1])}
    print(json.dumps({"students": options.students, "seconds": grading.result(), **answers}))


if __name__ == "__main__":
    main()
