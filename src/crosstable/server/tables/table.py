"""One match in progress: it judges requests, saves the events and only then posts them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, get_args

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.rules import Fault
from crosstable.protocol.messages import Follow, Mode, Submit, YourTurn
from crosstable.referee.codec import decode
from crosstable.referee.events import Entry, distinct_names
from crosstable.referee.record import Record
from crosstable.referee.views import view_of
from crosstable.server import letters
from crosstable.server.letters import (
    Cancel,
    Departed,
    Echo,
    GameOver,
    Gone,
    Hold,
    Join,
    Letter,
    Open,
    Pace,
    Remove,
    SeatsOut,
    Sit,
    Tick,
    Visitor,
)
from crosstable.server.owner import Owner
from crosstable.server.services import Services
from crosstable.server.tables.archive import PicturesOnly, restore
from crosstable.server.tables.attendance import Attendance, Presence
from crosstable.server.tables.fixture import Fixture
from crosstable.server.tables.house import HouseSeat
from crosstable.server.tables.visibility import catch_up, news
from crosstable.server.watchdog import held_up_notice
from crosstable.store import matches
from crosstable.store.database import StoreError
from crosstable.tournaments.events import Entrant

MODES: tuple[Mode, ...] = get_args(Mode)
# Less than it takes to send a lost letter again.
SLOW_ECHO_SECONDS = 0.25


class _Post:
    pass


class Table(Owner):
    refusals = (RefusedError, StoreError)  # Any other comes from a variation's own code.

    def __init__(self, services: Services, fixture: Fixture) -> None:
        self._match = fixture.new_match()  # First, so that rules that crash leave no table behind.
        super().__init__(services, letters.table_of(fixture.match))
        self.match_id: str = fixture.match
        self._fixture = fixture
        self.lists.join(letters.TABLES)
        self._attendance = Attendance(fixture.settings)
        self._players: list[Entrant] = []
        self._sitters_saved: set[int] = set()
        self._seats_out: frozenset[int] = frozenset()
        self._followers = {mode: letters.followers_of(fixture.match, mode) for mode in MODES}
        self._lobby = letters.lobby_of(self.postmaster.node)
        self._posted, self._post_is_due = 0, False
        self._posted_view: dict[str, Any] = {}
        self._pace_seconds, self._paced_until = fixture.settings.pace_seconds, 0.0
        for player, presence in zip(fixture.players, fixture.presence, strict=True):
            self._add_seat(player, presence)

    async def handle(self, message: object, sender: Visitor) -> int | None:
        now, match = self.services.clock.now(), self._match
        match message:
            case Submit():
                await self._judge(message, sender, now)
            case Follow(after=after, mode=mode):
                missed = catch_up(self.match_id, match, mode or "views", after, self._view(now))
                self.postmaster.forward_to(sender.nickname, missed)
                self._offer_turn(now, only_to=sender.nickname)
            case _ if match.outcome:
                pass
            case Open():
                await self._load()
                if self._match.outcome:
                    self._post()
                else:
                    self._post_soon()
            case Sit(seat):
                self._attendance.sit(seat, sender.nickname)
                if seat == match.awaited:
                    self._offer_turn(now)
                self._post_soon()
            case Gone(sent_away=True):
                self._excuse([sender.nickname])
            case Gone() if self._attendance.leave(sender.nickname):
                self._post_soon()
            case Departed(nicknames):
                self._excuse(nicknames.intersection(self._attendance.players.values()))
            case _Post():
                self._post_is_due = False
                self._post()
            case Tick() if match.seconds_left(now) == 0 and await self._may_have_been_cut_off():
                match.clock.forgive()
                await self._commit([])
            case Tick():
                out_of_time = match.awaited if match.seconds_left(now) == 0 else None
                overdue = self._attendance.overdue(now, out_of_time)
                await (self._penalise(*overdue) if overdue else self._commit(match.tick(now)))
            case Join(player):
                return await self._admit(player, now)
            case Remove(identity, reason, only):
                for seat, player in enumerate(self._players):
                    if player.identity == identity and only in (None, seat) and not match.outcome:
                        await self._penalise(seat, Fault(reason))
            case Pace(seconds):
                self._pace_seconds, self._paced_until = seconds, min(self._paced_until, now + seconds)
                await self._commit([])
            case Hold(paused):
                await self._commit(match.pause(now) if paused else match.resume(now))
            case Cancel():
                await self._commit(match.cancel(now))
        return None

    def held_up(self, error: StoreError) -> None:
        self.wake_at(None)
        self._attendance.stop_waiting()
        for followers in self._followers.values():
            self.postmaster.forward_to_all(followers, held_up_notice(error, self.match_id))

    async def reload(self) -> None:
        await self.services.watchdog.until_sound()
        await self._load()
        self._post()

    async def crashed(self) -> None:
        await self.services.database.write(matches.cancel, self.match_id)
        await self._load()
        self._post()

    async def _load(self) -> None:
        fixture = self._fixture
        place = {"tournament_id": fixture.tournament, "room": fixture.room, "room_setup": fixture.room_setup}
        database = self.services.database
        new = matches.NewMatch(fixture.match, fixture.players, self._match.log, place)
        if stored := await database.write_in_bulk(matches.create, new):
            self._match = restore(stored, fixture.game)
            self._sitters_saved = await database.read(matches.sitters, fixture.match)
            self._attendance.have_sat |= self._sitters_saved
            # Those who joined after the start.
            for player in (await database.read(matches.holders, fixture.match))[len(self._players) :]:
                self._add_seat(player, "returning")
            if isinstance(self._match.rules, PicturesOnly):
                await self._save(self._match.cancel(self.services.clock.now()))

    def _excuse(self, nicknames: Iterable[str]) -> None:
        for nickname in nicknames:
            if self._match.awaited in self._attendance.seats_of(nickname):
                self._match.clock.forgive()
            self._attendance.expect_back(nickname)
            self._post_soon()

    async def _may_have_been_cut_off(self) -> bool:
        """Whether the awaited player is on another node, and a move of theirs could be stuck on its way."""
        player = None if self._match.awaited is None else self._attendance.players.get(self._match.awaited)
        if player is None or self.postmaster.is_here(player):
            return False
        wall = self.services.clock.wall
        asked = wall.now()
        with suppress(RefusedError):  # If its node has failed, that has taken long to find out.
            await self.postmaster.ask(player, Echo())
        return wall.now() - asked > SLOW_ECHO_SECONDS

    def _add_seat(self, player: Entrant, presence: Presence) -> None:
        self.lists.join(letters.tables_seating(player.identity))
        self._attendance.expect("house" if player.house_bot else presence)
        if player.house_bot:
            HouseSeat(self.services, self.match_id, len(self._players), player.house_bot, self._fixture.game)
        self._players.append(player)

    async def _admit(self, player: Entrant, now: float) -> int:
        name = distinct_names([*self._match.names, player.name])[-1]  # One who has left may come back.
        seat, entries = len(self._players), self._match.join(self._fixture.seat_for(player, name), now)
        await self.services.database.write(matches.join, self.match_id, seat, player, entries)
        self._add_seat(player, "seen")
        self._post()
        return seat

    async def _penalise(self, seat: int, fault: Fault) -> None:
        now = self.services.clock.now()
        entries = self._match.fault(seat, fault, now)
        if self._match.awaited == seat:  # The same fault would fall due again, for ever.
            entries += self._match.cancel(now)
        self._attendance.give_up_on(seat)
        await self._commit(entries)

    async def _judge(self, message: Submit, sender: Visitor, now: float) -> None:
        seats = [seat for seat in self._attendance.seats_of(sender.nickname) if message.seat in (None, seat)]
        if len(seats) != 1:
            cause = "Name the seat that asks" if seats else "You have no such seat at this table"
            raise RefusedError("not_seated", f"{cause}.")
        (seat,) = seats
        try:
            request = decode(message.request, self._match.rules.requests)
        except CrosstableError as error:
            raise RefusedError("bad_request", str(error)) from None
        await self._commit(self._match.submit(seat, message.turn, request, now))
        self.services.moves += 1

    async def _commit(self, entries: list[Entry]) -> None:
        if entries:
            await self._save(entries)
            self._post()
        elif not self._post_is_due and self._run_clocks(now := self.services.clock.now()):
            self._offer_turn(now)

    async def _save(self, entries: list[Entry]) -> None:
        """Who has sat down is saved with the next events, so that it costs no commit of its own."""
        if entries:
            sitters = self._attendance.have_sat - self._sitters_saved
            addition = matches.Addition(self.match_id, entries, sitters)
            await self.services.database.write_in_bulk(matches.append, addition)
            self._sitters_saved |= sitters

    def _post_soon(self) -> None:
        """After the letters that are waiting, so that the opening and the players' arrival make one view."""
        if not self._post_is_due:
            self._post_is_due = True
            self.deliver(Letter(_Post()))

    def _post(self) -> None:
        """Tells the followers what is new, which may be only who is present, and then what is wanted."""
        now, match = self.services.clock.now(), self._match
        after, self._posted = self._posted, len(match.log)
        if after < self._posted and match.awaited is not None and match.seats[match.awaited].kind != "person":
            self._paced_until = now + self._pace_seconds
        turn_begins = self._run_clocks(now)
        before, view = self._posted_view, self._view(now)
        self._posted_view = view
        for mode in MODES if after < self._posted else ("views",):
            if self.postmaster.has_members(followers := self._followers[mode]):
                self.postmaster.forward_to_all(
                    followers, news(self.match_id, match, mode, after, view, before)
                )
        if turn_begins:
            self._offer_turn(now)
        if self._fixture.room and (out := match.rules.seats_out(match.state)) != self._seats_out:
            self._seats_out = out
            self.postmaster.forward_to(self._lobby, SeatsOut(self.match_id, self._fixture.room, out))
        if match.outcome:
            tournament = self._fixture.tournament
            over = GameOver(self.match_id, Record(match.log), self._attendance.absent, self._fixture.room)
            self.postmaster.forward_to(letters.host_of(tournament) if tournament else self._lobby, over)
            self.close()

    def _run_clocks(self, now: float) -> bool:
        """Starts the clock if its time has come, and says so. Sets the alarm for what is due next."""
        match, attendance = self._match, self._attendance
        if match.paused or match.outcome:
            attendance.stop_waiting()
            self.wake_at(None)
            return False
        pacing = now < self._paced_until
        starts = not (match.clock.running or pacing or attendance.clock_waits_for(match.awaited))
        if starts:
            match.start_clock(now)
        due = [
            match.deadline(now),
            attendance.wait(match.awaited, now),
            self._paced_until if pacing else None,
        ]
        self.wake_at(min([when for when in due if when is not None], default=None))
        return starts

    def _offer_turn(self, now: float, only_to: str | None = None) -> None:
        match, seat = self._match, self._match.awaited
        player = None if seat is None else self._attendance.players.get(seat)
        if seat is not None and player and match.clock.running and only_to in (None, player):
            self.postmaster.forward_to(
                player, YourTurn(self.match_id, match.turn, match.seconds_left(now), seat)
            )

    def _view(self, now: float) -> dict[str, Any]:
        match = self._match
        view = view_of(match, None if match.outcome else self._attendance.players)
        view["seconds_left"] = match.seconds_left(now)
        if not (match.paused or match.outcome or self._attendance.clock_waits_for(match.awaited)):
            view["clock_starts_in"] = round(max(0, self._paced_until - now), 3)
        return view
