"""One round of a final whose bots use most of their time on every move, while the ladder plays beside it.

No game may end by a forfeit. It needs Linux and the sandbox.
"""

import argparse
import json
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from crosstable.store import schema
from crosstable.store.engines import open_engine
from tests.support.finals import FINAL, accept, change, click
from tests.support.servers import ServerProcess

THINKER = """
import time
from crosstable import Player

class Bot(Player):
    def ask_move(self, state, legal_moves):
        until = time.process_time() + {seconds}
        while time.process_time() < until:
            pass
        return self.random.choice(legal_moves)
"""


def megabytes(process: psutil.Process) -> float:
    """Of it and all that it has started, with shared pages counted once."""
    total = 0
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.Error):
            total += each.memory_full_info().pss
    return total / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=60)
    parser.add_argument("--move-time", type=float, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        settings = {"game": "classic", "move_time": options.move_time}
        server.director.call("POST", "/assignments", json={"name": "unit", "settings": settings})
        engine, source = open_engine(server.data), THINKER.format(seconds=0.8 * options.move_time)
        with engine.begin() as connection:
            for number in range(options.bots):
                accept(connection, f"Student {number}", f"{source}# {number}")
        click(server, start=False)
        change(server, rounds=1, games_per_round=1)
        began, most = time.monotonic(), 0.0
        click(server)
        while server.show(FINAL)["status"] == "running":
            most = max(most, megabytes(psutil.Process(server.process.pid)))
            time.sleep(2)
        seconds = time.monotonic() - began
        with engine.begin() as connection:
            endings = Counter(row.reason for row in connection.execute(schema.matches.select()))
            sittings = len(connection.execute(schema.jobs.select().filter_by(finished=True)).all())
        engine.dispose()
        server.shut_down()
    figures = {"seconds": round(seconds), "peak_mb": round(most), "ladder_sittings": sittings}
    print(json.dumps({"bots": options.bots, "endings": endings, **figures}))
    sys.exit(not endings.keys() <= {"line", "full_board"})


if __name__ == "__main__":
    main()
