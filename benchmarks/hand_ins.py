"""A class hands in at once, to a server that has just started: how long until every check is back?

The target is 60 quick bots within 60 s on two cores, with the ladder playing. It needs Linux and the sandbox.
"""

import argparse
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from crosstable.client.api import Api
from tests.assignments.handing import UNIT, hand_in
from tests.support.assignments import FIRST
from tests.support.cold import end_compilers
from tests.support.servers import ServerProcess

TRUCKER = Path(__file__).parents[1] / "examples" / "trucker.py"
MOST_SECONDS = 600


def measure(game: str, bots: int, folder: str, cold: bool) -> None:
    source = TRUCKER.read_text(encoding="utf-8") if game == "truckin" else FIRST
    launch = {"env": os.environ | {"NUMBA_CACHE_DIR": folder}} if cold else {}
    with ServerProcess(Path(folder), **launch) as server:
        server.director.call("POST", "/assignments", json={"name": "unit", "settings": {"game": game}})
        students = [server.register(f"Student {number}") for number in range(bots)]
        began = time.monotonic()

        def send(student: Api) -> float:
            hand_in(student, f"{source}# {students.index(student)}")
            return time.monotonic() - began

        with ThreadPoolExecutor(bots) as threads:
            stored = max(threads.map(send, students))
        checked: dict[str, float] = {}
        while len(checked) < bots and time.monotonic() - began < MOST_SECONDS:
            time.sleep(0.5)
            lines = server.director.call("GET", f"{UNIT}/students")
            now = time.monotonic() - began
            checked = {each["name"]: now for each in lines if each["state"] != "checking"} | checked
        server.shut_down()
    accepted, times = sum(each["state"] == "accepted" for each in lines), checked.values()
    print(
        f"{game}: {accepted} of {bots} accepted. All were stored in {stored:.1f} s. "
        f"The first check took {min(times):.1f} s, the median {median(times):.1f} s, "
        f"the last {max(times):.1f} s."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=60)
    parser.add_argument("--cold", action="store_true", help="with the search not yet compiled")
    parser.add_argument("games", nargs="*", default=["classic", "gomoku", "pig", "truckin"])
    options = parser.parse_args()
    for each in options.games:
        with TemporaryDirectory() as folder:
            measure(each, options.bots, folder, options.cold)
            end_compilers(folder)
