"""What is stored of one tournament. Every change is committed before it shows here."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from crosstable.errors import RefusedError
from crosstable.games.base import BaseGame
from crosstable.server import letters
from crosstable.server.hosting.results import stored_run
from crosstable.server.services import Services
from crosstable.store import erasure, tournaments
from crosstable.store.database import in_batches
from crosstable.store.matches import MATCHES_AT_ONCE
from crosstable.store.tournaments import Tournament
from crosstable.tournaments import formats
from crosstable.tournaments.events import Begun, Closed, Corrected, Drawn, Entrant, Held, RunEvent
from crosstable.tournaments.export import match_id
from crosstable.tournaments.run import Run, RunTable
from crosstable.tournaments.settings import Settings

# A larger field takes too long to rank after every game, or on the event loop.
LARGE_FIELD = 256

logger = logging.getLogger(__name__)


class TournamentState:
    """What is stored of one tournament, kept in memory.

    `games` are the latest run's, as they were at its draw; one whose code is gone is missing.
    """

    def __init__(self, services: Services, tournament: Tournament) -> None:
        self.tournament = tournament
        self.id = tournament.id
        self.entries: dict[str, Entrant] = {}
        self.run: Run[Any] | None = None
        self.games: dict[str, BaseGame] = {}
        self.is_erased = False
        self._services = services
        self._database = services.database
        self._logged = 0
        self._ranking: list[dict[str, Any]] = []
        self._ranking_is_stale = True

    @property
    def live_run(self) -> Run[Any] | None:
        """The run that is drawn or under way."""
        return None if self.run is None or self.run.over else self.run

    @property
    def offered_games(self) -> list[BaseGame]:
        """Those of the live run and of the next, as far as the hall has them."""
        known = self._services.variations.folder.games
        listed = [known[name] for name in self.tournament.settings.variations if name in known]
        return [*listed, *(self.games.values() if self.live_run else ())]

    def player(self, identity: str) -> int | None:
        """Someone's number in the live run, unless they are not in it or have left it."""
        run = self.live_run
        player = run.numbers.get(identity) if run else None
        return None if run is None or player in run.away else player

    def match_id(self, table: RunTable, game: int) -> str:
        assert self.run is not None
        return match_id(self.id, self.tournament.run, len(self.run.rounds), table.number, game)

    @property
    def is_large(self) -> bool:
        return self.run is not None and len(self.run.entrants) > LARGE_FIELD

    def ranking(self) -> list[dict[str, Any]]:
        """The latest run's. That of a large field is as of the last `rank`."""
        if self._ranking_is_stale and self.run and not self.is_large:
            self._ranking, self._ranking_is_stale = self.run.ranking(), False
        return self._ranking

    async def rank(self) -> None:
        if self._ranking_is_stale and self.run and self.is_large:
            self._ranking, self._ranking_is_stale = await asyncio.to_thread(self.run.ranking), False

    async def load(self) -> None:
        tournament = await self._database.read(tournaments.get, self.id)
        entries = await self._database.read(tournaments.entrants, self.id)
        log = await self._database.read(tournaments.run_log, self.id, tournament.run)
        run = formats.from_log(log) if log else None
        find = self._services.variations.folder.find
        games = [
            # The folder may by now have other code under the same name and version.
            held
            if (held := self.games.get(spec.name)) and held.spec == spec
            else await asyncio.to_thread(find, spec)
            for spec in (run.drawn.games if run else ())
        ]
        self.tournament, self.run, self._logged = tournament, run, len(log)
        self._ranking, self._ranking_is_stale = [], True
        self.entries = {entry.identity: entry for entry in entries}
        self.games = {game.name: game for game in games if game}

    async def configure(self, name: str, settings: Settings) -> None:
        await self._database.write(tournaments.change, self.id, name=name, settings=settings)
        self.tournament = replace(self.tournament, name=name, settings=settings)

    async def change_entries(self, added: Sequence[Entrant] = (), removed: Sequence[str] = ()) -> None:
        await self._database.write(tournaments.change_entries, self.id, added, removed)
        for identity in removed:
            del self.entries[identity]
        self.entries.update((entry.identity, entry) for entry in added)

    async def correct(self, number: int | None, correction: Corrected) -> None:
        """Raises RefusedError unless that run has a result at that table."""
        stored = await self._database.read(stored_run, self.id, number)
        if stored.run.settings.in_heats:
            raise RefusedError("no_result", "The result of a heat cannot be corrected.")
        rounds, round, table = stored.run.rounds, correction.round, correction.table
        tables = rounds[round - 1].tables if round <= len(rounds) else []
        if table > len(tables) or tables[table - 1].pairing.result is None:
            message = f"Table {table} of round {round} has no result to correct in run {stored.number}."
            raise RefusedError("no_result", message)
        if stored.number == self.tournament.run:
            await self.record(correction)
        else:
            log = await self._database.read(tournaments.run_log, self.id, stored.number)
            await self._database.write(tournaments.extend_log, self.id, stored.number, len(log), [correction])

    async def erase(self) -> None:
        """The games go first, a few at a time. After a failure the rest is still there to be erased."""
        if self.live_run:
            raise RefusedError("wrong_status", "This tournament is being played; cancel its run first.")
        postmaster, ids = self._services.postmaster, await self._database.read(erasure.matches_of, self.id)
        for table in filter(postmaster.is_here, map(letters.table_of, ids)):
            await postmaster.ask(table, letters.Cancel())  # A cancelled run's may still be saving their ends.
        for some in in_batches(ids, MATCHES_AT_ONCE):
            await self._database.write(erasure.delete_matches, some)
        await self._database.write(erasure.delete_tournament, self.id)
        self.is_erased = True

    async def record(self, *events: RunEvent) -> None:
        """A draw opens a new run, unless it replaces the draw of one that has not begun."""
        number, logged, status = self.tournament.run, self._logged, self.tournament.status
        if isinstance(events[0], Drawn) and not self.live_run:
            number, logged = number + 1, 0
        for event in events:
            status = _status_after(event) or status
        if (number, status) == (self.tournament.run, self.tournament.status):
            await self._database.write(tournaments.extend_log, self.id, number, logged, events)
        else:
            await self._database.write(tournaments.append, self.id, number, logged, events, status)
            self.tournament = replace(self.tournament, run=number, status=status)
            logger.info("Run %d of %s is %s.", number, self.id, status)
        self._logged, self._ranking_is_stale = logged + len(events), True
        for event in events:
            if isinstance(event, Drawn):
                self.run, self._ranking = formats.begin(event), []
            elif self.run:
                self.run.apply(event)


def _status_after(event: RunEvent) -> str | None:
    match event:
        case Drawn():
            return "drawn"
        case Begun() | Held(paused=False):
            return "running"
        case Held():
            return "paused"
        case Closed(cancelled):
            return "cancelled" if cancelled else "finished"
    return None
