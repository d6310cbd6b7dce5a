"""The server's parts put together, with nothing of HTTP in them."""

from itertools import count
from pathlib import Path
from typing import Any

from crosstable.protocol.names import slug
from crosstable.server import letters
from crosstable.server.accounts import Accounts
from crosstable.server.analyst import Analyst
from crosstable.server.clock import Clock, PlayClock
from crosstable.server.door import Door
from crosstable.server.hosting.commands import Inspect
from crosstable.server.hosting.host import Host
from crosstable.server.letters import Tick
from crosstable.server.rations import Rations
from crosstable.server.rooms.lobby import Lobby
from crosstable.server.services import Services
from crosstable.server.variations import Variations
from crosstable.store import hall, matches, tournaments
from crosstable.store.database import Database, open_engine


class Hall:
    """`url` is the address that the room uses. It is `announced` on the wall if others can reach it."""

    def __init__(self, data: Path, variations: Path, clock: Clock, url: str, *, announced: bool) -> None:
        self.data, self.url, self.announced = data, url, announced
        self.services = Services(Database(open_engine(data)), Variations(variations), PlayClock(clock))
        self.accounts = Accounts(self.services)
        self.door = Door(self.services, self.accounts)
        self.analyst = Analyst(self.services)
        self.rations = Rations(self.services, "asking for games and results")
        self._connections = count(1)

    async def open(self) -> None:
        """Takes up whatever was being played when the server stopped, and cancels what cannot go on."""
        database, postmaster = self.services.database, self.services.postmaster
        await database.write(hall.ensure_secret)
        self.services.watchdog.start()
        await self.door.open()
        await self.accounts.keep_purging()
        await postmaster.ask(Lobby(self.services).nickname, Tick())
        for tournament in await database.read(tournaments.live):
            await self.ask_host(tournament, Tick())
        for match in await database.read(matches.unfinished):
            if not postmaster.knows(letters.table_of(match.id)):
                await database.write(matches.cancel, match.id)

    async def close(self) -> None:
        self.accounts.passwords.work.close()
        self.analyst.work.close()
        await self.services.close()

    def new_nickname(self) -> str:
        return f"connection/{next(self._connections)}"

    async def open_tournament(self, typed: str) -> str:
        """Makes sure that the tournament has a host, and returns its id. Raises RefusedError."""
        tournament, postmaster = slug(typed) or typed, self.services.postmaster
        if not postmaster.knows(letters.host_of(tournament)):
            stored = await self.services.database.read(tournaments.get, tournament)
            if not postmaster.knows(letters.host_of(tournament)):
                Host(self.services, stored)
        return tournament

    async def ask_host(self, tournament: str, message: object) -> Any:
        host = letters.host_of(await self.open_tournament(tournament))
        asking = self.services.postmaster.ask(host, message)
        # An order is waited for, since the host would still carry out one that had been given up on.
        return await (
            self.services.watchdog.unless_held_up(asking) if isinstance(message, Inspect) else asking
        )
