"""The workshop's targets: a student's first visit in Chromium, and a class's while a tournament is played.

The class asks for all that Chromium did, on six connections each, again and again for the whole load.
"""

import argparse
import asyncio
import json
import re
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import httpx2
import uvloop
from load.hall import make_accounts, new_store, serving
from load.run import PATIENCE_SECONDS, Load, measure
from playwright.sync_api import Page, sync_playwright

CONNECTIONS = 6
# Browsers trust localhost more than a classroom's address.
HOST = "hall.test"
TARGETS = {
    "typing_seconds": 1,
    "first_game_seconds": 10,
    "later_first_move_seconds": 0.5,
    "first_visit_mb": 10,
    "p99_ms": 100,
}

_UNTIL = """const until = async (condition) => {
    while (!condition()) await new Promise((resume) => setTimeout(resume, 5));
    return performance.now() / 1000;
};"""
# Seconds since the visit began.
_EDITOR = f"""async () => {{ {_UNTIL} return until(() => document.querySelector(".ace_keyword")); }}"""
_RUN = f"""async () => {{ {_UNTIL}
    const [log, stop] = ["log", "stop"].map((id) => document.getElementById(id));
    log.replaceChildren();
    const pressed = performance.now() / 1000;
    document.getElementById("run").click();
    await until(() => !stop.disabled || log.children.length);
    const moved = await until(() => log.querySelectorAll("p").length > 1 || stop.disabled);
    const ended = await until(() => stop.disabled);
    return [moved - pressed, ended, document.getElementById("status").textContent];
}}"""
_FETCHED = """() => performance.getEntries().filter((each) => "transferSize" in each)
    .map((each) => [each.name, each.transferSize])"""


def run_a_game(page: Page) -> tuple[float, float]:
    """The seconds from pressing Run to the first move, and from the visit's start to the game's end."""
    first_move, ended, status = page.evaluate(_RUN)
    if not re.match("Your bot (won|lost|drew)", status):
        raise SystemExit(f"The game did not end: {status}")
    return first_move, ended


def one_student(url: str, runs: int) -> tuple[dict[str, Any], list[str]]:
    """The figures, and the paths that a cold visit asks for."""
    address = f"http://{HOST}:{urlsplit(url).port}/workshop"
    with (
        sync_playwright() as playwright,
        TemporaryDirectory() as profile,
        playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"],
        ) as browser,
    ):
        page = browser.pages[0]
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto("data:,")  # The browser's own start is no part of a visit.
        page.goto(address, wait_until="commit")
        typing = page.evaluate(_EDITOR)
        _, first_game = run_a_game(page)
        later = [run_a_game(page)[0] for _ in range(runs)]
        cold = page.evaluate(_FETCHED)
        page.goto(address, wait_until="commit")
        page.evaluate(_EDITOR)
        run_a_game(page)
        warm = page.evaluate(_FETCHED)
    figures = {
        "typing_seconds": round(typing, 2),
        "first_game_seconds": round(first_game, 2),
        "later_first_move_seconds": round(median(later), 3),
        "slowest_later_first_move_seconds": round(max(later), 3),
        "first_visit_mb": round(sum(size for _, size in cold) / 1e6, 2),
        "second_visit_mb": round(sum(size for _, size in warm) / 1e6, 2),
    }
    return figures, [urlsplit(name).path for name, _ in cold]


async def _visit(port: int, paths: list[str]) -> None:
    """By hand, since an HTTP library would take more of the processor than the server does."""

    async def connection(paths: list[str]) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        for path in paths:
            writer.write(f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            if not head.startswith("HTTP/1.1 200"):
                raise RuntimeError(f"{path} was refused: {head}")
            await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        writer.close()

    await asyncio.gather(*(connection(paths[n::CONNECTIONS]) for n in range(CONNECTIONS)))


def keep_visiting(url: str, paths: list[str], students: int, seconds: float) -> list[float]:
    """From the start of the tournament. Returns how long each visit of the whole class took."""

    async def visits() -> list[float]:
        async with asyncio.timeout(seconds + PATIENCE_SECONDS), httpx2.AsyncClient(trust_env=False) as client:
            while (await client.get(f"{url}/api/tournaments/load-0")).json().get("status") != "running":  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            taken, end = [], time.monotonic() + seconds
            while (began := time.monotonic()) < end:
                await asyncio.gather(*(_visit(urlsplit(url).port, paths) for _ in range(students)))
                taken.append(time.monotonic() - began)
            return taken

    return uvloop.run(visits())


def a_class(paths: list[str], students: int, load: Load) -> dict[str, Any]:
    """On a new server, which has compressed nothing yet."""
    with new_store(shared=False) as store, ProcessPoolExecutor(1, get_context("spawn")) as visitors:
        accounts = make_accounts(store.place, load.players, 0)
        visitors.submit(time.monotonic).result()
        with serving(store.options) as server:
            visiting = visitors.submit(keep_visiting, server.url, paths, students, load.seconds)
            figures = uvloop.run(measure(load, [server], accounts, []))
            taken = visiting.result()
    kept = {name: figures[name] for name in ("moves", "p50_ms", "p99_ms", "max_ms", "memory_mb", "refusals")}
    return {"cold_visits": students * len(taken), "slowest_class_seconds": round(max(taken), 1), **kept}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=60, help="cold visits at once")
    parser.add_argument("--players", type=int, default=60, help="in the tournament")
    parser.add_argument("--every", type=float, default=0.2, help="seconds between a table's moves")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--runs", type=int, default=5, help="later Runs")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with new_store(shared=False) as store, serving(store.options) as server:
        figures, paths = one_student(server.url, options.runs)
    figures |= a_class(paths, options.students, Load(options.players, options.seconds, options.every))
    if options.json:
        print(json.dumps(figures))
        return
    for name, value in figures.items():
        target = TARGETS.get(name)
        verdict = f" (target {target}: {'met' if value < target else 'MISSED'})" if target else ""
        print(f"{name}: {value}{verdict}")


if __name__ == "__main__":
    main()
