"""The owner of one tournament: it takes entries and the director's orders, and moves the run along."""

import asyncio
import datetime
import logging
import multiprocessing
import secrets
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from math import inf
from typing import Any

from crosstable.errors import RefusedError
from crosstable.protocol.messages import Attend, Enter, Watch
from crosstable.server import leases, letters
from crosstable.server.hosting import entries
from crosstable.server.hosting.attendees import Attendees
from crosstable.server.hosting.commands import (
    AddHouseBots,
    Configure,
    Correct,
    DrawTables,
    Enrol,
    Inspect,
    RemoveHouseBots,
    Start,
)
from crosstable.server.hosting.floor import Floor
from crosstable.server.hosting.ledger import Ledger
from crosstable.server.hosting.overview import overview
from crosstable.server.hosting.status import tournament_status
from crosstable.server.hosting.wall import WallPainter
from crosstable.server.letters import Cancel, Departed, GameOver, Gone, Hold, Open, Remove, Tick, Visitor
from crosstable.server.owner import Owner
from crosstable.server.services import Services
from crosstable.store.database import StoreError
from crosstable.store.tournaments import Tournament
from crosstable.tournaments import decisions, formats
from crosstable.tournaments.events import Begun, Closed, Entrant, Held, Left
from crosstable.tournaments.run import Run

# The matching holds Python's lock, so a thread does not keep a long one off the event loop.
MOST_PLAYERS_TO_PAIR_HERE = 500
# A tournament that nobody plays or watches is left to the store.
IDLE_SECONDS = 600

logger = logging.getLogger(__name__)


class Host(Owner):
    """A run that was `handed_over` by another node has not been through a failure."""

    def __init__(self, services: Services, tournament: Tournament, *, handed_over: bool) -> None:
        super().__init__(services, letters.host_of(tournament.id))
        self._ledger = Ledger(services, tournament)
        self._attendees = Attendees(self.postmaster, self._ledger)
        self._wall = WallPainter(self.postmaster, self._ledger)
        self._floor = Floor(services, self._ledger, self._attendees, self._wall)
        self._break_ends: float | None = None
        self._loaded, self._handed_over = False, handed_over
        self._closes_at = inf

    async def handle(self, message: object, sender: Visitor) -> object:
        ledger, now = self._ledger, self.services.clock.now()
        if isinstance(message, Tick) and now >= self._closes_at and self._is_idle():
            await self._close_down()
            return None
        self._closes_at = now + IDLE_SECONDS
        match message:
            case Open():
                await self._load()
            case Inspect():
                return overview(ledger, self._attendees, self._wall)
            case Watch():
                self.postmaster.forward_to(sender.nickname, tournament_status(ledger))
                self.postmaster.forward_to(sender.nickname, self._wall.whole())
            case Enter():
                await self._enrol([sender.entrant], tell=False)
                self._attend(sender)
            case Attend():
                self._attend(sender)
            case Gone(sent_away):
                self._attendees.remove(sender, excused=sent_away)
            case Departed(nicknames):
                self._attendees.excuse(nicknames)
            case Enrol(entrants, keep):
                await self._enrol(
                    [each for each in entrants if not (keep and each.identity in ledger.entries)]
                )
            case AddHouseBots(players, count):
                await self._enrol(entries.house_bots(ledger, players, count))
            case RemoveHouseBots():
                await self._change_entries(
                    [], [each.identity for each in ledger.entries.values() if each.house_bot]
                )
            case Remove():
                await self._remove(message)
            case GameOver() if ledger.run:
                await self._floor.take_down(ledger.run, [message, *self.next_of_kind(GameOver)])
            case Configure() | DrawTables() | Start() | Hold() | Cancel() | Correct():
                await self._obey(message)
                await self._announce()
        await self._proceed()
        return None

    async def reload(self) -> None:
        await self._load()
        await self._proceed()

    def _is_idle(self) -> bool:
        watched = self.postmaster.has_members(letters.audience_of(self._ledger.id))
        return not (self._ledger.live_run or watched or self.waiting > 1)

    async def _close_down(self) -> None:
        self._wall.clear()
        self.close()
        await self.services.leases.release([leases.of_tournament(self._ledger.id)])

    async def _load(self) -> None:
        ledger = self._ledger
        await ledger.load()
        if run := ledger.run:
            await self._floor.recover(run)
        if run and not run.over:
            interrupted = run.under_way and not self._loaded
            if len(ledger.games) < len(run.drawn.games):
                await self._cancel("One of its variations is no longer on this server.")
            elif interrupted and not self._handed_over and run.settings.server_failure == "cancel":
                await self._cancel("The server stopped during this run. Its results so far are kept.")
            elif run.under_way:
                self._attendees.expect_back(run.entrants.values() if interrupted else ())
                self._floor.tell_tables(Hold(run.status == "paused"))
                self._floor.schedule(run)
                async with self._cancelling_on_a_crash():
                    self._floor.open_due_tables(run)
            if run.over:
                await self._floor.recover(run)
        self._loaded = True
        await self._announce()

    def _attend(self, visitor: Visitor) -> None:
        self._attendees.add(visitor)
        self.postmaster.forward_to(visitor.nickname, tournament_status(self._ledger))
        self._attendees.tell_entries([visitor.identity])
        if self._ledger.run:
            self._floor.seat(self._ledger.run, visitor)

    async def _enrol(self, entrants: Sequence[Entrant], *, tell: bool = True) -> None:
        changed = [each for each in entrants if self._ledger.entries.get(each.identity) != each]
        if changed:
            await self._change_entries(changed, entries.make_room(self._ledger, changed))
            self._attendees.tell_entries(each.identity for each in changed if tell)

    async def _change_entries(self, added: Sequence[Entrant], removed: Sequence[str]) -> None:
        await self._ledger.change_entries(added, removed)
        self._attendees.tell_count_soon()
        self._wall.changed(standings=True)

    async def _remove(self, removal: Remove) -> None:
        ledger, run = self._ledger, self._ledger.live_run
        if run and (player := ledger.player(removal.identity)):
            await ledger.record(Left(player, removal.reason))
            self._floor.remove(run, player, removal)
        if removal.identity in ledger.entries:
            await self._change_entries([], [removal.identity])
        self._attendees.tell_entries([removal.identity])

    async def _obey(self, order: object) -> None:
        ledger, run, status = self._ledger, self._ledger.run, self._ledger.tournament.status
        before = ledger.tournament.settings
        match order:
            case Configure(name, changes):
                if (changes.get("preset", before.preset) == "truckin") != before.in_heats:
                    raise RefusedError(
                        "bad_settings", "To change to or from Truckin', create another tournament."
                    )
                settings = await self.services.variations.check(before, changes)
                await ledger.configure(name or ledger.tournament.name, settings)
            case DrawTables() if not (run and run.under_way):
                await self._draw()
            case Start() if run and status == "drawn":
                await ledger.record(Begun())
                self._attendees.forget_the_absent()
                self._floor.schedule(run)
            case Hold(paused) if status == ("running" if paused else "paused"):
                await ledger.record(Held(paused))
                self._floor.tell_tables(order)
                self._break_ends = None
            case Cancel() if ledger.live_run:
                await self._cancel("The director stopped this run.")
            case Correct(number, correction):
                await ledger.correct(number, correction)
            case _:
                advice = " Draw the tables first." if isinstance(order, Start) and not ledger.live_run else ""
                raise RefusedError(
                    "wrong_status", f"That cannot be done while the tournament is {status}.{advice}"
                )

    async def _draw(self) -> None:
        ledger, settings = self._ledger, self._ledger.tournament.settings
        names = () if settings.in_heats else settings.variations
        games = dict([await self.services.variations.find(name) for name in names])
        field = sorted(ledger.entries.values(), key=lambda entry: entry.name.casefold())
        present = {entry.identity for entry in self._attendees.present_entries()}
        today = datetime.date.today().isoformat()
        drawn = decisions.draw(settings, list(games.values()), field, present, secrets.randbits(48), today)
        run = formats.begin(drawn)
        await ledger.record(drawn, run.next_round(await _find_tables(run, self.services.pairing), games))
        ledger.games = games
        self._floor.clear()

    async def _cancel(self, note: str) -> None:
        await self._ledger.record(Closed(cancelled=True, note=note))
        self._floor.tell_tables(Cancel())

    async def _proceed(self) -> None:
        """Does whatever is due. Calling it again does no harm."""
        async with self._cancelling_on_a_crash():
            await self._move_the_run_along()
        if not self._ledger.live_run:
            self.wake_at(self._closes_at)

    @asynccontextmanager
    async def _cancelling_on_a_crash(self) -> AsyncIterator[None]:
        try:
            yield
        except StoreError:
            raise
        except (Exception, SystemExit):  # An opening is played by a coded variation's own code.
            logger.exception("The run of %s cannot go on.", self._ledger.id)
            await self._cancel("The next games could not be set up; the server's log says why.")
            await self._announce()

    async def _move_the_run_along(self) -> None:
        ledger, run, now = self._ledger, self._ledger.run, self.services.clock.now()
        if run is None or run.status != "running":
            self._break_ends = None
            return
        if not run.rounds[-1].unfinished:
            if len(run.rounds) == run.drawn.rounds:
                await ledger.record(Closed())
                await self._announce()
                return
            if self._break_ends is None:
                self._break_ends = now + ledger.tournament.settings.break_seconds
                if now < self._break_ends:
                    await self._announce()
            if now < self._break_ends:
                self.wake_at(self._break_ends)
                return
            await self._pair_next_round(run)
        self.wake_at(self._floor.open_some_tables(run))

    async def _pair_next_round(self, run: Run[Any]) -> None:
        if arrivals := decisions.roll_call(run, self._attendees.present_entries()):
            await self._ledger.record(*arrivals)
        await self._ledger.record(
            run.next_round(await _find_tables(run, self.services.pairing), self._ledger.games)
        )
        self._break_ends = None
        if not run.over:
            self._floor.clear()
            self._floor.schedule(run)
        await self._announce()

    async def _announce(self) -> None:
        await self._ledger.rank()
        self._attendees.tell_all()
        self._wall.send_whole()


async def _find_tables(run: Run[Any], one_at_a_time: asyncio.Lock) -> Any:
    if len(run.active) <= MOST_PLAYERS_TO_PAIR_HERE:
        return await asyncio.to_thread(run.find_tables)
    async with one_at_a_time:
        elsewhere = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        try:
            return await asyncio.wrap_future(elsewhere.submit(run.find_tables))
        finally:
            elsewhere.shutdown(wait=False)
