"""The server's parts put together, with nothing of HTTP in them."""

import asyncio
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crosstable.errors import RefusedError
from crosstable.server import letters
from crosstable.server.analyst import Analyst
from crosstable.server.assignments.service import Assignments
from crosstable.server.assignments.trials import TrialQueue
from crosstable.server.assignments.workers import WorkerSupply
from crosstable.server.clock import Clock, PlayClock
from crosstable.server.hosting.commands import Inspect
from crosstable.server.hosting.finding import tournament_id
from crosstable.server.hosting.loader import TournamentLoader, take_up_orphans
from crosstable.server.inventing.inventor import Inventor
from crosstable.server.leases import Leases
from crosstable.server.letters import Reread, TakeTournament
from crosstable.server.limits.cost_limiter import CostLimiter
from crosstable.server.network.addresses import HallUrl
from crosstable.server.people.accounts import Accounts
from crosstable.server.people.admissions import Admissions
from crosstable.server.postmaster import MOVED, Postmaster
from crosstable.server.rooms.lobby import Lobby
from crosstable.server.services import Services
from crosstable.server.tables.versions import RunningVersions
from crosstable.server.tuning import Tuning
from crosstable.server.variations import Variations
from crosstable.store import accounts, hall, tournaments
from crosstable.store.database import Database
from crosstable.store.engines import open_engine

if TYPE_CHECKING:
    from crosstable.server.cluster.node import Node

# Long enough for a failed node to be noticed.
_POLLS_FOR_A_HOST, _SECONDS_BETWEEN_POLLS = 100, 0.1


@dataclass(frozen=True)
class Cluster:
    """The URLs of what several servers share to be one hall."""

    database: str
    nats: str


class Hall:
    """The server's parts put together.

    `url` is the address that the room uses. It is `announced` on the wall if others can reach it.
    """

    def __init__(
        self,
        data: Path | Cluster,
        variations: Path,
        clock: Clock,
        url: HallUrl,
        workers: WorkerSupply,
        tuning: Tuning,
        *,
        announced: bool,
    ) -> None:
        self.data = data.database if isinstance(data, Cluster) else data
        self.url, self.announced, self._workers = url, announced, workers
        database = Database(open_engine(self.data))
        self.node: Node | None = None
        if isinstance(data, Cluster):
            from crosstable.server.cluster import node  # It needs an extra.

            self.node = node.Node(database, data.nats, variations, PlayClock(clock), tuning)
            self.services = self.node.services
        else:
            postmaster = Postmaster()
            self.services = Services(
                database,
                Variations(variations, tuning),
                PlayClock(clock),
                tuning,
                postmaster,
                Leases(postmaster.node),
            )
        self.services.running_versions = RunningVersions(workers)
        self.accounts = Accounts(self.services)
        self.admissions = Admissions(self.services, self.accounts)
        self.trials = TrialQueue(self.services, workers)
        self.analyst = Analyst(self.services)
        self.inventor = Inventor(self.services, workers.options)
        self.cost_limiter = CostLimiter(self.services, "asking for games and results")
        self._connections = count(1)

    async def open(self) -> None:
        services = self.services
        await services.database.write(hall.ensure_secret)
        Lobby(services)
        TournamentLoader(services)
        services.watchdog.start()
        if self.node:
            # Halls that share a NATS server must not hear each other.
            await self.node.join(accounts.digest(await services.database.read(hall.secret))[:12])
        await services.postmaster.ask(self.admissions.nickname, Reread())
        await self.accounts.keep_purging()
        await take_up_orphans(services)
        self.assignments = Assignments(services, self._workers, shared=bool(self.node))

    async def close(self) -> None:
        self.accounts.passwords.work.close()
        self.analyst.work.close()
        await self.services.stop()
        await self.inventor.close()
        self.services.running_versions.close()
        await self._workers.close()
        if self.node:
            await self.node.leave()
        self.services.database.close()

    def new_nickname(self) -> str:
        return f"connection/{self.services.postmaster.node}/{next(self._connections)}"

    async def open_tournament(self, typed: str) -> str:
        """Makes sure that the tournament has a host, and returns its id. Raises RefusedError."""
        tournament, postmaster = await tournament_id(self.services, typed), self.services.postmaster
        for poll in range(_POLLS_FOR_A_HOST):
            if postmaster.knows(letters.host_of(tournament)):
                return tournament
            await asyncio.sleep(poll and _SECONDS_BETWEEN_POLLS)
            # Here, since a loader may be on a node that is failing, and any stranger can mistype a name.
            await self.services.database.read(tournaments.get, tournament)
            try:
                loader = letters.loader_of(postmaster.next_node("tournament"))
                await postmaster.ask(loader, TakeTournament(tournament))
            except RefusedError as error:
                if error.reason != MOVED.reason:
                    raise
        raise RefusedError(MOVED.reason, MOVED.message)

    async def ask_host(self, tournament: str, message: object) -> Any:
        host = letters.host_of(await self.open_tournament(tournament))
        asking = self.services.postmaster.ask(host, message)
        # An order is waited for, since the host would still carry out one that had been given up on.
        return await (
            self.services.watchdog.unless_held_up(asking) if isinstance(message, Inspect) else asking
        )
