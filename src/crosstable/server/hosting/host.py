"""The owner of one tournament: it takes entries and the director's orders, and moves the run along."""

import asyncio
import datetime
import logging
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from math import inf
from typing import Any

from crosstable.errors import RefusedError
from crosstable.games.base import BaseGame
from crosstable.protocol.messages import Attend, Enter, Watch
from crosstable.server import leases, letters
from crosstable.server.actor import Actor
from crosstable.server.hosting import entries
from crosstable.server.hosting.attendees import Attendees
from crosstable.server.hosting.commands import (
    AddHouseBots,
    Configure,
    Correct,
    DrawTables,
    Enrol,
    EnrolVersions,
    Erase,
    Inspect,
    RemoveAll,
    RemoveHouseBots,
    Start,
)
from crosstable.server.hosting.configuring import changed_settings, games_to_draw
from crosstable.server.hosting.overview import overview
from crosstable.server.hosting.round_tables import RoundTables
from crosstable.server.hosting.state import TournamentState
from crosstable.server.hosting.status import tournament_status
from crosstable.server.hosting.wall import WallPainter
from crosstable.server.letters import (
    Cancel,
    Departed,
    Dismiss,
    GameOver,
    Gone,
    Hold,
    Open,
    OpeningFailed,
    Remove,
    Renamed,
    Tick,
    Visitor,
)
from crosstable.server.services import Services
from crosstable.store.database import StoreError
from crosstable.store.tournaments import Tournament
from crosstable.tournaments import decisions, formats
from crosstable.tournaments.events import Begun, ByeAttended, Closed, Entrant, Held, Paired, RunEvent
from crosstable.tournaments.run import Run

# A tournament that nobody plays or watches is left to the store.
IDLE_SECONDS = 600

_ERASED = "This tournament has been erased."

logger = logging.getLogger(__name__)


class Host(Actor):
    """The actor that runs one tournament.

    A run that was `handed_over` by another node has not been through a failure.
    """

    def __init__(self, services: Services, tournament: Tournament, *, handed_over: bool) -> None:
        super().__init__(services, letters.host_of(tournament.id))
        self._state = TournamentState(services, tournament)
        self._attendees = Attendees(self.postmaster, self._state, services.clock)
        self._wall = WallPainter(self.postmaster, self._state, services.tuning)
        self._tables = RoundTables(services, self._state, self._attendees, self._wall)
        self._break_ends: float | None = None
        self._loaded, self._handed_over = False, handed_over
        self._closes_at = inf

    async def handle(self, message: object, sender: Visitor) -> object:
        state, now = self._state, self.services.clock.now()
        if state.is_erased:  # The letter was already waiting.
            raise RefusedError("not_found", _ERASED)
        if isinstance(message, Tick) and now >= self._closes_at and self._is_idle():
            await self._close_down()
            return None
        self._closes_at = now + IDLE_SECONDS
        match message:
            case Open() | Renamed():
                await self._load()
            case Inspect():
                return overview(state, self._attendees, self._tables, self._wall)
            case Watch():
                self.postmaster.forward_to(sender.nickname, tournament_status(state))
                self.postmaster.forward_to(sender.nickname, self._wall.whole())
            case Enter():
                await self._enrol([sender.entrant], tell=False)
                await self._attend(sender)
            case Attend():
                await self._attend(sender)
            case Gone(sent_away):
                self._attendees.remove(sender, excused=sent_away)
            case Departed(nicknames):
                self._attendees.excuse(nicknames)
            case Enrol(entrants, keep):
                await self._enrol(
                    [each for each in entrants if not (keep and each.identity in state.entries)]
                )
            case EnrolVersions(bots) if not (state.run and state.run.under_way):
                await self._change_entries(
                    bots, [each.identity for each in state.entries.values() if each.version]
                )
            case AddHouseBots(players, count):
                await self._enrol(entries.house_bots(state, players, count))
            case RemoveHouseBots():
                await self._change_entries(
                    [], [each.identity for each in state.entries.values() if each.is_house_bot]
                )
            case Remove():
                await self._remove(message)
            case RemoveAll(identities, reason):
                for identity in filter(state.player, identities):
                    await self._remove(Remove(identity, reason))
                await self._change_entries([], [each for each in identities if each in state.entries])
            case Erase():
                await state.erase()
                # They dial again, and so leave the lists that another tournament of this id would use.
                self.postmaster.forward_to_all(letters.audience_of(state.id), Dismiss("moved", _ERASED))
                await self._close_down()
                return None
            case OpeningFailed() if state.live_run:
                await self._cancel("The next games could not be set up; the server's log says why.")
                await self._announce()
            case GameOver() if state.run:
                self._tables.note_endings(state.run, [message, *self.next_of_kind(GameOver)])
            case Configure() | DrawTables() | Start() | Hold() | Cancel() | Correct():
                await self._obey(message)
                await self._announce()
        await self._proceed()
        return None

    async def reload(self) -> None:
        await self._load()
        await self._proceed()

    def _is_idle(self) -> bool:
        watched = self.postmaster.has_members(letters.audience_of(self._state.id))
        return not (self._state.live_run or watched or self.waiting > 1)

    async def _close_down(self) -> None:
        self._wall.clear()
        self.close()
        await self.services.leases.release([leases.of_tournament(self._state.id)])

    async def _load(self) -> None:
        state = self._state
        await state.load()
        await self._wall.describe_games(self.services.game_code)
        if run := state.run:
            interrupted = run.under_way and not self._loaded
            self._attendees.expect_back(run.entrants.values() if interrupted else ())
            await self._tables.recover(run)
        if run and not run.over:
            if len(state.games) < len(run.drawn.games):
                await self._cancel("One of its variations is no longer on this server.")
            elif interrupted and not self._handed_over and run.settings.server_failure == "cancel":
                await self._cancel("The server stopped during this run. Its results so far are kept.")
            elif run.under_way:
                self._tables.tell_tables(Hold(run.status == "paused"))
                self._tables.schedule(run)
                async with self._cancelling_on_a_crash():
                    self._tables.open_due_tables(run)
            if run.over:
                await self._tables.recover(run)
        self._loaded = True
        await self._announce()

    async def _attend(self, visitor: Visitor) -> None:
        self._attendees.add(visitor)
        if (run := self._state.live_run) and (player := run.numbers.get(visitor.identity)):
            came = self._attendees.is_present(run.entrants[player])
            if came and (claim := decisions.bye_attendance(run, player, attended=True)):
                await self._state.record(*claim)
                self._wall.changed(standings=True)
        self.postmaster.forward_to(visitor.nickname, tournament_status(self._state))
        self._attendees.tell_entries([visitor.identity])
        if self._state.run:
            self._tables.seat(self._state.run, visitor)

    async def _enrol(self, entrants: Sequence[Entrant], *, tell: bool = True) -> None:
        changed = [each for each in entrants if self._state.entries.get(each.identity) != each]
        if changed:
            await self._change_entries(changed, entries.make_room(self._state, changed))
            self._attendees.tell_entries(each.identity for each in changed if tell)

    async def _change_entries(self, added: Sequence[Entrant], removed: Sequence[str]) -> None:
        await self._state.change_entries(added, removed)
        self._attendees.tell_count_soon()
        self._wall.changed(standings=True)

    async def _remove(self, removal: Remove) -> None:
        state, run = self._state, self._state.live_run
        if run and (player := state.player(removal.identity)):
            await state.record(*decisions.departure(run, player, removal.reason))
            self._tables.remove(run, player, removal)
        if removal.identity in state.entries:
            await self._change_entries([], [removal.identity])
        self._attendees.tell_entries([removal.identity])

    async def _obey(self, order: object) -> None:
        state, run, status = self._state, self._state.run, self._state.tournament.status
        before = state.tournament.settings
        match order:
            case Configure(name, changes):
                settings = await changed_settings(self.services.variations, before, changes)
                await state.configure(name or state.tournament.name, settings)
            case DrawTables() if not (run and run.under_way):
                await self._draw()
            case Start() if run and status == "drawn":
                await state.record(Begun(), *self._missed_bye(run, run.rounds[-1].bye))
                self._attendees.forget_the_absent()
                self._tables.schedule(run)
            case Hold(paused) if status == ("running" if paused else "paused"):
                await state.record(Held(paused))
                self._tables.tell_tables(order)
                self._break_ends = None
            case Cancel() if state.live_run:
                await self._cancel("The director stopped this run.")
            case Correct(number, correction):
                await state.correct(number, correction)
            case _:
                advice = " Draw the tables first." if isinstance(order, Start) and not state.live_run else ""
                raise RefusedError(
                    "wrong_status", f"That cannot be done while the tournament is {status}.{advice}"
                )

    async def _draw(self) -> None:
        state, settings = self._state, self._state.tournament.settings
        games = await games_to_draw(self.services.variations, settings)
        entries.require_able_house_bots(state.entries.values(), games.values())
        field = sorted(state.entries.values(), key=lambda entry: entry.name.casefold())
        present = {entry.identity for entry in self._attendees.present_entries()}
        today = datetime.date.today().isoformat()
        drawn = decisions.draw(settings, list(games.values()), field, present, secrets.randbits(48), today)
        run = formats.begin(drawn)
        await state.record(drawn, await self._next_round(run, games))
        state.games = games
        self._tables.clear()
        await self._wall.describe_games(self.services.game_code)

    async def _cancel(self, note: str) -> None:
        await self._state.record(Closed(cancelled=True, note=note))
        self._tables.tell_tables(Cancel())

    async def _proceed(self) -> None:
        """Does whatever is due. Calling it again does no harm."""
        async with self._cancelling_on_a_crash():
            await self._move_the_run_along()
        if not self._state.live_run:
            self.wake_at(self._closes_at)

    @asynccontextmanager
    async def _cancelling_on_a_crash(self) -> AsyncIterator[None]:
        try:
            yield
        except StoreError:
            raise
        except (Exception, SystemExit):  # An opening is played by a coded variation's own code.
            logger.exception("The run of %s cannot go on.", self._state.id)
            await self._cancel("The next games could not be set up; the server's log says why.")
            await self._announce()

    async def _move_the_run_along(self) -> None:
        state, run, now = self._state, self._state.run, self.services.clock.now()
        if run:
            await self._tables.take_down(run)
        if run is None or run.status != "running":
            self._break_ends = None
            return
        if not run.rounds[-1].unfinished:
            if len(run.rounds) == run.drawn.rounds:
                await state.record(Closed())
                await self._announce()
                return
            if self._break_ends is None:
                self._break_ends = now + state.tournament.settings.break_seconds
                if now < self._break_ends:
                    await self._announce()
            if now < (roll_call_at := self._roll_call_time(run, self._break_ends)):
                self.wake_at(roll_call_at)
                return
            await self._pair_next_round(run)
        await self._tables.open_some_tables(run)
        self.wake_at(self._tables.next_deadline)

    def _roll_call_time(self, run: Run[Any], break_ends: float) -> float:
        """It waits for those who have just gone, but not for ever: in a large class someone always has."""
        awaited = [run.entrants[player] for player in run.active if run.seats_only_the_present]
        settings = self._state.tournament.settings
        latest = break_ends + max(settings.grace_seconds, settings.no_show_seconds)
        return max(break_ends, min(self._attendees.due_back(awaited), latest))

    def _missed_bye(self, run: Run[Any], holder: int | None) -> list[ByeAttended]:
        """As a round begins. Its holder can still earn it by coming before the round is over."""
        is_missed = holder and not self._attendees.is_present(run.entrants[holder])
        return [ByeAttended(attended=False)] if is_missed else []

    async def _pair_next_round(self, run: Run[Any]) -> None:
        if arrivals := decisions.roll_call(run, self._attendees.present_entries()):
            await self._state.record(*arrivals)
        paired = await self._next_round(run, self._state.games)
        await self._state.record(
            paired, *self._missed_bye(run, paired.bye if isinstance(paired, Paired) else None)
        )
        self._break_ends = None
        if not run.over:
            self._tables.clear()
            self._tables.schedule(run)
        await self._announce()

    async def _next_round(self, run: Run[Any], games: Mapping[str, BaseGame]) -> RunEvent:
        is_large = len(run.active) > self.services.tuning.most_paired_in_process
        found = await (self.services.pairing.run if is_large else asyncio.to_thread)(run.find_tables)
        if run.settings.opening_moves:  # They are played by the games' own code, which may be slow.
            return await asyncio.to_thread(run.next_round, found, games)
        return run.next_round(found, games)

    async def _announce(self) -> None:
        await self._state.rank()
        self._attendees.tell_all()
        self._wall.send_whole()
