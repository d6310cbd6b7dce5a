"""Gives tournaments their hosts on this server, and takes up what no server is playing."""

import logging

from crosstable.errors import RefusedError
from crosstable.server import leases, letters
from crosstable.server.actor import Actor
from crosstable.server.hosting.host import Host
from crosstable.server.letters import ContinueGame, TakeTournament, Tick, Visitor
from crosstable.server.services import Services
from crosstable.store import matches, rooms, tournaments
from crosstable.store.database import StoreError

logger = logging.getLogger(__name__)


class TournamentLoader(Actor):
    """The actor that gives a tournament its host on this node."""

    def __init__(self, services: Services) -> None:
        super().__init__(services, letters.loader_of(services.postmaster.node))

    async def handle(self, message: object, sender: Visitor) -> None:
        match message:
            case TakeTournament(tournament) if not self.postmaster.is_here(letters.host_of(tournament)):
                await self._take(tournament)

    async def _take(self, tournament: str) -> None:
        stored = await self.services.database.read(tournaments.get, tournament)
        lease = await self.services.leases.claim(leases.of_tournament(tournament))
        if lease.node == self.postmaster.node:
            Host(self.services, stored, handed_over=lease.handed_over)


async def take_up_orphans(services: Services) -> None:
    """Continues what was being played on a server that has stopped, and cancels what cannot go on."""
    database, postmaster = services.database, services.postmaster
    unfinished = await database.read(matches.unfinished)
    live, taken = await database.read(tournaments.live), await services.leases.held_by_others()
    idle = [match for match in unfinished if not postmaster.knows(letters.table_of(match.id))]
    for tournament in dict.fromkeys([*live, *(match.tournament_id for match in idle if not match.room)]):
        if leases.of_tournament(tournament) not in taken:
            await _ask(services, letters.loader_of(postmaster.node), TakeTournament(tournament))
            if postmaster.is_here(host := letters.host_of(tournament)):
                await _ask(services, host, Tick())
    for code in await database.read(rooms.codes):
        if leases.of_room(code) not in taken:
            await _ask(services, letters.lobby_of(postmaster.node), ContinueGame(code))
    for match in idle:
        if match.room is None:
            is_ours = postmaster.is_here(letters.host_of(match.tournament_id))
        else:
            is_ours = leases.of_room(match.room) not in taken and await _ask(
                services, letters.lobby_of(postmaster.node), ContinueGame(match.room)
            )
        if is_ours and not postmaster.knows(letters.table_of(match.id)):
            await database.write(matches.cancel, match.id)


async def _ask(services: Services, owner: str, message: object) -> bool:
    """Raises StoreError. Whatever else keeps one thing from going on must not hold back the rest."""
    try:
        return bool(await services.postmaster.ask(owner, message))
    except RefusedError as error:
        if error.reason == "store_failed":
            raise StoreError(str(error)) from None
        logger.error("%s could not take up %s: %s", owner, vars(message), error)
        return False
