"""A tournament to watch and join, with nothing to set up. Its bots dial in as anyone's would."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from sqlalchemy import Connection

from crosstable.client.link import ServerGoneError
from crosstable.client.submit import submit_player
from crosstable.players.house import HOUSE_BOTS
from crosstable.server.hosting.commands import DrawTables, Inspect, Start
from crosstable.server.running import Running
from crosstable.store import accounts, tournaments
from crosstable.tournaments.settings import Settings

TOURNAMENT = "demo"
FIELD = {"random": 6, "greedy": 6, "mcts-easy": 6, "mcts": 4, "perfect": 3}
SECONDS_TO_SEE_THE_DRAW = 4
SECONDS_BETWEEN_RUNS = 20


class Demo:
    """The demo's tournament and its bots."""

    def __init__(self, server: Running, say: Callable[[str], None], *, paced: bool) -> None:
        self._hall, self._url, self._say, self._paced = server.hall, server.local_url, say, paced

    async def gather_the_field(self) -> None:
        bots = await self._hall.services.database.write(self._set_up)
        for name, player, token in bots:
            Thread(target=self._play, args=(name, player, token), name=name, daemon=True).start()
        await self._until(lambda now: sum(entry["online"] for entry in now["entries"]) >= len(bots))
        self._say(f"{len(bots)} bots have logged in.")

    async def play_a_run(self) -> None:
        await self._hall.ask_host(TOURNAMENT, DrawTables())
        await asyncio.sleep(SECONDS_TO_SEE_THE_DRAW * self._paced)
        await self._hall.ask_host(TOURNAMENT, Start())
        started = await self._hall.ask_host(TOURNAMENT, Inspect())
        players, rounds = started["players"], started["rounds"]
        self._say(f"Run {started['run']}: {players} players, {players // 2} tables, {rounds} rounds.")
        await self._until(lambda now: now["status"] in ("finished", "cancelled"))

    async def play_for_ever(self) -> None:
        while True:
            await self.play_a_run()
            self._say(f"The next run starts in {SECONDS_BETWEEN_RUNS} s; enter it in the browser.")
            await asyncio.sleep(SECONDS_BETWEEN_RUNS)

    def _set_up(self, connection: Connection) -> list[tuple[str, str, str]]:
        pace = (
            {"pace_seconds": 1, "break_seconds": 5}
            if self._paced
            else {"pace_seconds": 0, "break_seconds": 0}
        )
        settings = Settings.model_validate({"variations": ("classic", "slide", "misere"), **pace})
        tournaments.create(connection, TOURNAMENT, "Demo", settings)
        bots = [(f"{player} {n}", player) for player, count in FIELD.items() for n in range(1, count + 1)]
        return [
            (name, player, accounts.issue(connection, "bot", accounts.add(connection, name, "house")))
            for name, player in bots
        ]

    def _play(self, name: str, player: str, token: str) -> None:
        def report(news: str) -> None:
            if "not selected" in news:
                self._say(f"{name} is told: {news}")

        bot = HOUSE_BOTS[player]()
        while True:  # A busy machine can keep the server silent for longer than a client waits.
            with suppress(ServerGoneError):
                submit_player(bot, self._url, token=token, tournament=TOURNAMENT, redial=0, report=report)
            time.sleep(1)

    async def _until(self, reached: Callable[[dict[str, Any]], bool]) -> None:
        while not reached(await self._hall.ask_host(TOURNAMENT, Inspect())):  # noqa: ASYNC110 (it asks as a console does)
            await asyncio.sleep(0.1)
