"""Keeps an assignment's ladder going: counts its results, saves its ratings and queues its sittings."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection

from crosstable.assignments.jobs import LADDER, PLACEMENT, Job
from crosstable.assignments.ladder import Ladder, Pairing
from crosstable.assignments.matchmaking import next_pairings
from crosstable.assignments.model import Assignment, league_of
from crosstable.league.model import Sitting, digest
from crosstable.league.schedule import SEEDS, League
from crosstable.server.assignments.configuring import frozen_game
from crosstable.server.assignments.workers import WorkerSupply
from crosstable.server.services import Services
from crosstable.store import jobs
from crosstable.store import ladder as stored
from crosstable.store.database import in_batches
from crosstable.tournaments.lots import number_by_lot

# A refit costs in proportion to the field, so a larger field has larger batches, and waits longer for one.
_VERSIONS_A_SITTING, _VERSIONS_A_SECOND = 4, 60
_ROWS_A_COMMIT = 50


def has_stopped(assignment: Assignment, now: float) -> bool:
    closes_at = assignment.settings.closes_at
    return assignment.status != "open" or (closes_at is not None and now >= closes_at)


class Ladders:
    """The ladders of the assignments that this node has leased, in memory.

    Each can be loaded again from the database, and is after any failure.
    """

    def __init__(self, services: Services, supply: WorkerSupply, queued: Callable[[], None]) -> None:
        self._services, self._supply, self._queued = services, supply, queued
        self._live: dict[str, _LiveLadder] = {}

    def keep_only(self, assignments: Sequence[Assignment]) -> None:
        self._live = {each.id: self._live[each.id] for each in assignments if each.id in self._live}

    async def advance(self, assignment: Assignment) -> None:
        database, now = self._services.database, self._services.clock.wall.time_of_day()
        live, stopped = self._live.pop(assignment.id, None), has_stopped(assignment, now)
        if stopped and not live and not await database.read(stored.is_playing, assignment.id):
            return
        if not live or live.prefix != key_prefix(assignment):
            game = await frozen_game(assignment, self._supply)
            league = league_of(assignment, game, sandbox=self._supply.sandbox, purpose="ladder")
            live = _LiveLadder(self._services, assignment, league)
            await live.load()
        if stopped:
            await live.stop(assignment, now)
            return
        workers = self._supply.running.size if self._supply.running else 1
        if await live.advance(assignment, workers, now):
            self._queued()
        self._live[assignment.id] = live


def key_prefix(assignment: Assignment) -> str:
    """When a director changes any of this, the results so far are forgotten."""
    names = {"game_settings", "move_time", "start_time", "memory", "denied", "heat_size", "opening_moves"}
    return f"ladder {digest(assignment.secret, assignment.settings.model_dump_json(include=names))} "


class _LiveLadder:
    """One assignment's ladder, kept in step with the database."""

    def __init__(self, services: Services, assignment: Assignment, league: League) -> None:
        self.prefix = key_prefix(assignment)
        self._database, self._id, self._league = services.database, assignment.id, league
        self._secret = digest(assignment.secret, "ladder")
        self._ladder = Ladder({}, {})
        self._is_fitted = self._is_planned = self._may_have_more = False
        self._is_playing: bool | None = None
        self._fitted_at, self._failing = 0.0, 0

    async def load(self) -> None:
        def load(connection: Connection) -> list[int]:
            self._ladder, found, recorded = stored.load(connection, self._id)
            outdated = []
            for job in found:
                lineup = tuple(job.versions)
                if not job.key.startswith(self.prefix):
                    outdated.append(job.id)
                    self._ladder.games.update(dict.fromkeys(lineup, job.games))
                elif job.result:
                    self._ladder.add(job.id, lineup, job.result, has_records=job.id in recorded)
                elif job.sitting:
                    self._ladder.queued[job.key] = Pairing(lineup, len(job.sitting.openings))
            return outdated

        await self._write(stored.forget, await self._database.read(load))

    async def advance(self, assignment: Assignment, workers: int, now: float) -> bool:
        """Returns whether it has queued anything."""
        ladder = self._ladder
        is_changed = await self._catch_up(assignment)
        if is_changed:
            current = set(ladder.field.versions)
            await self._cancel(
                [key for key, each in ladder.queued.items() if not current.issuperset(each.lineup)]
            )
            await self._catch_up(assignment)
        count = len(ladder.field.versions)
        is_low = len(ladder.queued) - self._failing <= workers
        is_due = assignment.paused or abs(now - self._fitted_at) >= max(count / _VERSIONS_A_SECOND, 1)
        if not self._is_fitted and (is_due or not ladder.queued or (is_low and self._may_have_more)):
            await self._refit(now)
        self._is_planned &= not is_changed
        if assignment.paused or self._is_planned:
            return False
        room = max(count // _VERSIONS_A_SITTING, 2 * workers) if is_low else 0
        planned = await asyncio.to_thread(self._plan, room)
        await self._set_playing(bool(ladder.queued))
        for some in in_batches(planned, _ROWS_A_COMMIT):
            await self._database.write(jobs.add, self._id, some, now)
        self._is_planned, self._may_have_more = True, len(planned) >= room
        return bool(planned)

    async def stop(self, assignment: Assignment, now: float) -> None:
        """What has been played counts, and what has not is dropped."""
        await self._cancel([*self._ladder.queued], under_way=True)
        await self._catch_up(assignment)
        await self._refit(now)
        await self._set_playing(False)

    async def _set_playing(self, playing: bool) -> None:
        if playing != self._is_playing:
            await self._database.write(stored.set_playing, self._id, playing)
            self._is_playing = playing

    async def _catch_up(self, assignment: Assignment) -> bool:
        """Returns whether the field has changed."""
        ladder, keys = self._ladder, [*self._ladder.queued]
        field, (waiting, finished) = await self._database.read(
            lambda connection: (
                stored.field(connection, assignment),
                stored.progress(connection, self._id, keys),
            )
        )
        for job in finished:
            assert job.result is not None
            ladder.add(job.id, tuple(job.versions), job.result)
        ladder.queued = {key: each for key, each in ladder.queued.items() if key in waiting}
        # Sittings that the machine cannot run must leave room for the others.
        failing = sum(bool(waiting[key]) for key in ladder.queued)
        self._is_planned, self._failing = self._is_planned and failing <= self._failing, failing
        if is_changed := field != ladder.field:
            ladder.set_field(field)
        self._is_fitted &= not is_changed and len(ladder.queued) == len(keys)
        return is_changed

    async def _refit(self, now: float) -> None:
        changed = await asyncio.to_thread(self._ladder.refit, now)
        await self._write(stored.save, [*changed.items()])
        results, records = await asyncio.to_thread(self._ladder.forget)
        await self._write(stored.forget, results)
        await self._write(stored.forget_records, records)
        self._is_fitted, self._is_planned, self._fitted_at = True, False, now

    def _plan(self, room: int) -> list[Job]:
        """This runs the game's code, to draw openings."""
        league, planned = self._league, []
        for pairing in next_pairings(self._ladder, league.heat_size or 2, room):
            lineup, key = pairing.lineup, self.prefix + secrets.token_hex(8)
            seed = number_by_lot(SEEDS, league.seed, key)
            sitting = Sitting(
                key,
                tuple(range(len(lineup))),
                seed,
                league.openings(range(seed, seed + pairing.rounds)),
                bool(league.heat_size),
                self._secret,
                roles=tuple(f"player {n + 1}" for n in range(len(lineup))),
                is_graded=True,
                games_to_keep=1,
            )
            planned.append(Job(key, "ladder", PLACEMENT if pairing.is_placement else LADDER, lineup, sitting))
            self._ladder.queued[key] = pairing
        return planned

    async def _cancel(self, keys: Sequence[str], *, under_way: bool = False) -> None:
        for some in in_batches(keys, _ROWS_A_COMMIT):
            await self._database.write(stored.cancel, self._id, some, under_way=under_way)

    async def _write(self, query: Callable[[Connection, Any], None], items: Sequence[Any]) -> None:
        for some in in_batches(items, _ROWS_A_COMMIT):
            await self._database.write(query, some)
