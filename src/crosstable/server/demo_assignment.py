"""An assignment whose ladder fills up, as a made-up class hands in better and better example bots."""

import asyncio
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from crosstable.assignments.hand_ins import read_hand_in
from crosstable.assignments.settings import Settings
from crosstable.errors import CrosstableError
from crosstable.league.model import LeagueEntrant
from crosstable.server.hall import Hall
from crosstable.store import accounts, assignments, ladder, versions
from crosstable.store.engines import opened
from crosstable.store.hall import change_settings

ASSIGNMENT = "demo"
# Each is a bot of demo_bots and its effort, roughly from the weakest to the strongest.
BOTS = [
    *(("centre", effort) for effort in (1, 2, 4)),
    *(("lookahead", effort) for effort in (1, 2, 3)),
    *(("playouts", effort) for effort in (3, 6, 12)),
]
STUDENTS = (
    *("Otter", "Heron", "Lynx", "Gecko", "Puffin", "Marten", "Ibis", "Badger", "Wren", "Tapir"),
    *("Falcon", "Newt", "Bison", "Koala", "Raven", "Stoat", "Llama", "Finch", "Walrus", "Yak"),
)
STUDENTS_UNPACED = 5
SECONDS_BETWEEN_HAND_INS = 3
GAMES_FOR_A_RESULT = 20
_INSTRUCTIONS = """Write a bot that plays Gravity, and hand it in here.

This is a demo, and nothing is kept. The animals on the ladder are example bots."""


def close_registration(data: Path) -> None:
    """Before the server starts. Only an account can have its code run, and then nobody can get one."""
    with opened(data) as engine, engine.begin() as connection:
        change_settings(connection, {"registration_open": False})


class AssignmentDemo:
    """The demo's assignment and its class."""

    def __init__(self, hall: Hall, say: Callable[[str], None], *, paced: bool) -> None:
        self._hall, self._database, self._say, self._paced = hall, hall.services.database, say, paced
        self._students = STUDENTS if paced else STUDENTS[:STUDENTS_UNPACED]

    async def set_up(self) -> None:
        await self._database.write(self._create)

    async def hand_in_all(self) -> None:
        """Everyone hands in a version, and later a better one. Each waits until the last has a rating."""
        for improvement in (0, 2, 4) if self._paced else (0, 3):
            for n, student in enumerate(self._students):
                bot, effort = BOTS[min(2 * n % 5 + improvement, len(BOTS) - 1)]
                source = (files("crosstable.server.demo_bots") / f"{bot}.py").read_text(encoding="utf-8")
                source = source.replace("EFFORT = 1", f"EFFORT = {effort}")
                entrant = read_hand_in(student, {f"{bot}.py": source.encode()}).bot
                version = await self._database.write(self._hand_in, student, entrant)
                self._hall.assignments.wake()
                await asyncio.sleep(SECONDS_BETWEEN_HAND_INS * self._paced)
                rating = await self._rating(version)
                self._say(f"{student} hands in {bot}.py with an effort of {effort}, and starts at {rating}.")

    async def result(self) -> list[dict[str, Any]]:
        """The standings, once everyone has played enough for them to mean something."""
        while min(each["games"] for each in await self._standings()) < GAMES_FOR_A_RESULT:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        return await self._standings()

    async def _standings(self) -> list[dict[str, Any]]:
        return await self._database.read(ladder.standings, ASSIGNMENT)

    def _create(self, connection: Connection) -> None:
        now, references = self._hall.assignments.now(), ["random", "greedy"]
        settings = Settings(game="gravity", instructions=_INSTRUCTIONS, references=references)
        deadline = settings.local_time(now + 21 * 86_400).replace(hour=17, minute=0, second=0, microsecond=0)
        assignments.create(connection, "Demo", settings.model_copy(update={"deadline": deadline}), {}, now)
        for name in references:
            versions.add_reference(connection, ASSIGNMENT, LeagueEntrant(name, name), now)
        for name in self._students:
            accounts.add(connection, name, "player")

    def _hand_in(self, connection: Connection, student: str, bot: LeagueEntrant) -> int:
        account = accounts.named(connection, student)
        assert account is not None
        return versions.hand_in(connection, ASSIGNMENT, account.id, bot, self._hall.assignments.now())

    async def _rating(self, version: int) -> int:
        """Raises CrosstableError if it cannot play, so that the demo does not wait for ever."""
        while not (rated := [each for each in await self._standings() if each["version"] == version]):
            report, held_up = (await self._database.read(versions.checks, [version]))[version]
            failure = report and report["problem"] and report["problem"]["explanation"]
            if cause := failure or held_up or self._hall.assignments.runner.problem:
                raise CrosstableError(f"An example bot cannot play here. {cause}")
            await asyncio.sleep(0.2)
        return int(rated[0]["rating"])
