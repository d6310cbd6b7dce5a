"""One load on a hall: enter the players, keep their tournaments going, and measure."""

import asyncio
import gc
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import httpx2

from load.clients import Player, Wall
from load.games import Scoresheet
from load.hall import PASSWORD, Accounts, Program, Server

DIALLED_AT_ONCE = 64
PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Load:
    players: int
    seconds: float
    every: float = 0
    tournaments: int = 1
    walls: int = 0
    reconnections: float = 0
    logins: int = 0
    nodes: int = 0


async def measure(
    load: Load, servers: Sequence[Server], accounts: Accounts, backends: Sequence[Program]
) -> dict[str, Any]:
    sheet, names = Scoresheet(load.every), [f"load-{n}" for n in range(load.tournaments)]
    urls = [server.url for server in servers]
    players = [
        Player(urls[n // len(names) % len(urls)], names[n % len(names)], sheet, token)
        for n, token in enumerate(accounts.tokens)
    ]
    walls = [Wall(urls[n % len(urls)], names[n % len(names)], sheet) for n in range(load.walls)]
    headers = {"Authorization": f"Bearer {accounts.director}"}
    async with httpx2.AsyncClient(
        base_url=f"{urls[0]}/api", headers=headers, timeout=PATIENCE_SECONDS, trust_env=False
    ) as director:
        for name in names:
            settings = {"preset": "club", "pace_seconds": 0, "break_seconds": 0, "bot_seconds": 60}
            (
                await director.post("/tournaments", json={"name": name, "settings": settings})
            ).raise_for_status()
        for first in range(0, len(players), DIALLED_AT_ONCE):
            await asyncio.gather(*(each.enter() for each in players[first : first + DIALLED_AT_ONCE]))
        await asyncio.gather(*(wall.watch() for wall in walls))
        await _until(lambda: all(player.entered for player in players))
        gc.disable()  # This process's pauses would be taken for the server's.
        cpu, backends_cpu, began = _cpu(servers), _cpu(backends), time.monotonic()
        megabytes, logins = [0.0], []
        async with asyncio.TaskGroup() as tasks:
            background = [
                *(tasks.create_task(_direct(director, player)) for player in players[: len(names)]),
                tasks.create_task(_drop_links(players, load.reconnections)),
                tasks.create_task(_weigh(servers, megabytes)),
            ]
            await asyncio.sleep(load.seconds / 2)
            if load.logins:
                tasks.create_task(_log_in(urls[0], accounts.names, logins))
            await asyncio.sleep(load.seconds / 2)
            moves, seconds = len(sheet.delays), time.monotonic() - began
            cpu, backends_cpu = _cpu(servers) - cpu, _cpu(backends) - backends_cpu
            delays = sorted(sheet.delays + sheet.overdue())
            stale = [*sheet.wall_delays, *(wall.worst_staleness() for wall in walls)]
            for task in background:
                task.cancel()
    for client in (*players, *walls):
        client.hang_up()
    gc.enable()
    return {
        "players": load.players,
        "seconds": round(seconds, 1),
        "moves": moves,
        "moves_per_second": round(moves / seconds),
        "share_of_pace": round(moves / seconds * load.every / (load.players // 2), 3) if load.every else None,
        "p50_ms": _ms(delays[len(delays) // 2]),
        "p99_ms": _ms(delays[len(delays) * 99 // 100]),
        "max_ms": _ms(delays[-1]),
        "cpu_us_per_move": round(cpu / moves * 1e6),
        "backends_cpu_us_per_move": round(backends_cpu / moves * 1e6) if backends else None,
        "memory_mb": round(max(megabytes)),
        "round_changes": len(sheet.round_changes),
        "longest_round_change_ms": _ms(max(sheet.round_changes, default=None)),
        "stalest_wall_ms": _ms(max(stale, default=None)),
        "reconnections": sheet.reconnections,
        "last_login_ms": _ms(max(logins, default=None)),
        "refusals": dict(Counter(sheet.refusals)),
    }


def _cpu(programs: Sequence[Program]) -> float:
    return sum(each.cpu_seconds() for each in programs)


async def _until(condition: Callable[[], bool]) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():  # noqa: ASYNC110 (thousands of clients have no one event)
            await asyncio.sleep(0.01)


async def _direct(director: httpx2.AsyncClient, witness: Player) -> None:
    while True:
        for order in ("draw", "start"):
            (await director.post(f"/tournaments/{witness.tournament}/{order}")).raise_for_status()
        await _until(lambda: witness.status == "running")
        while witness.status != "finished":  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def _drop_links(players: Sequence[Player], per_second: float) -> None:
    lots = random.Random(1)
    while per_second:
        await asyncio.gather(lots.choice(players).reconnect(), asyncio.sleep(1 / per_second))


async def _weigh(servers: Sequence[Server], megabytes: list[float]) -> None:
    while True:
        megabytes.append(await asyncio.to_thread(lambda: sum(server.megabytes() for server in servers)))
        await asyncio.sleep(0.5)


async def _log_in(url: str, names: Sequence[str], waits: list[float]) -> None:
    async def one(browser: httpx2.AsyncClient, name: str) -> None:
        (await browser.post(f"{url}/api/login", json={"name": name, "password": PASSWORD})).raise_for_status()
        waits.append(time.monotonic() - began)

    async with httpx2.AsyncClient(timeout=PATIENCE_SECONDS, trust_env=False) as browser:
        began = time.monotonic()
        await asyncio.gather(*(one(browser, name) for name in names))


def _ms(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds * 1000, 1)
