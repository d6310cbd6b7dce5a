"""One match in progress: it judges requests, saves the events and only then posts them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

from crosstable.errors import RefusedError
from crosstable.games.rules import Fault, Request, Rules
from crosstable.protocol.messages import Follow, Mode, Notice, Submit, YourTurn
from crosstable.referee.codec import decode
from crosstable.referee.events import Entry, Seat, Started, distinct_names
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.server import letters
from crosstable.server.archive import restore
from crosstable.server.attendance import Attendance, Presence
from crosstable.server.house import HouseSeat
from crosstable.server.letters import Cancel, GameOver, Gone, Hold, Open, Remove, Sit, Tick, Visitor
from crosstable.server.owner import Owner
from crosstable.server.services import Services
from crosstable.server.visibility import news, view_of
from crosstable.store import matches
from crosstable.store.database import StoreError
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.settings import PERSON_SECONDS, Settings

MODES: tuple[Mode, ...] = get_args(Mode)


@dataclass(frozen=True)
class Fixture:
    """A match to be played, or to be continued if the store has it. `settings` gives its clocks and pace."""

    match: str
    rules: Rules[Any]
    players: Sequence[Entrant]
    presence: Sequence[Presence]
    settings: Settings
    opening: Sequence[Request] = ()
    tournament: str | None = None
    room: str | None = None

    def new_match(self) -> Match[Any]:
        # House bots queue for the server's few threads, which must not cost them a game.
        seconds = {
            "person": self.settings.person_seconds,
            "bot": self.settings.bot_seconds,
            "house": max(self.settings.bot_seconds, PERSON_SECONDS),
        }
        names = distinct_names([player.name for player in self.players])
        seats = tuple(
            Seat(name, p.kind, seconds[p.kind]) for name, p in zip(names, self.players, strict=True)
        )
        match = Match(self.rules, Started(self.rules.spec, seats, opening=len(self.opening)))
        for request in self.opening:
            assert match.awaited is not None
            match.submit(match.awaited, match.turn, request, 0)
        return match


class Table(Owner):
    def __init__(self, services: Services, fixture: Fixture) -> None:
        self._match = fixture.new_match()  # First, so that rules that crash leave no table behind.
        super().__init__(services, letters.table_of(fixture.match))
        self.match_id: str = fixture.match
        self._fixture = fixture
        known = zip(fixture.players, fixture.presence, strict=True)
        self._attendance = Attendance(
            ["house" if p.house_player else seen for p, seen in known], fixture.settings
        )
        self._posted = 0
        self._paced_until = 0.0
        for seat, player in enumerate(fixture.players):
            self.lists.join(letters.tables_seating(player.identity))
            if player.house_player:
                HouseSeat(services, fixture.match, seat, player.house_player, fixture.rules)

    async def handle(self, message: object, sender: Visitor) -> None:
        now, match = self.services.clock.now(), self._match
        match message:
            case Submit():
                await self._judge(message, sender, now)
            case Follow(after=after, mode=mode):
                catch_up = news(self.match_id, match, mode or "views", after, self._view(now), describe=True)
                self.postmaster.forward_to(sender.nickname, catch_up)
                self._offer_turn(now, only_to=sender.nickname)
            case _ if match.outcome:
                pass
            case Open():
                await self._load()
            case Sit(seat):
                self._attendance.sit(seat, sender.nickname)
                self._post(offer_again=seat == match.awaited)
            case Gone() if self._attendance.leave(sender.nickname):
                self._post()
            case Tick():
                out_of_time = match.awaited if match.seconds_left(now) == 0 else None
                overdue = self._attendance.overdue(now, out_of_time)
                await self._commit(match.fault(*overdue, now) if overdue else match.tick(now))
            case Remove(identity, reason):
                seat = [player.identity for player in self._fixture.players].index(identity)
                await self._commit(match.fault(seat, Fault(reason), now))
            case Hold(paused):
                await self._commit(match.pause(now) if paused else match.resume(now))
            case Cancel():
                await self._commit(match.cancel(now))

    def held_up(self, error: StoreError) -> None:
        self.wake_at(None)
        self._attendance.stop_waiting()
        for mode in MODES:
            notice = Notice("store_failed", f"Play is held up, and the clocks stand. {error}", self.match_id)
            self.postmaster.forward_to_all(letters.followers_of(self.match_id, mode), notice)

    async def reload(self) -> None:
        await self._load()

    async def crashed(self) -> None:
        await self.services.database.write(matches.cancel, self.match_id)
        await self._load()

    async def _load(self) -> None:
        fixture, self._match = self._fixture, self._fixture.new_match()
        stored = await self.services.database.write(
            matches.create, fixture.match, fixture.players, self._match.log, fixture.tournament, fixture.room
        )
        if stored:
            self._match = restore(stored, fixture.rules)
        self._post()

    async def _judge(self, message: Submit, sender: Visitor, now: float) -> None:
        seat = self._attendance.seat_of(sender.nickname)
        if seat is None:
            raise RefusedError("not_seated", "You have no seat at this table.")
        request = decode(message.request, self._match.rules.requests)
        await self._commit(self._match.submit(seat, message.turn, request, now))

    async def _commit(self, entries: list[Entry]) -> None:
        if entries:
            await self.services.database.write(matches.append, self.match_id, entries)
            self._post()
        elif self._run_clocks(now := self.services.clock.now()):
            self._offer_turn(now)

    def _post(self, *, offer_again: bool = False) -> None:
        """Tells the followers what is new, which may be only who is present, and then what is wanted."""
        now, match = self.services.clock.now(), self._match
        after, self._posted = self._posted, len(match.log)
        if after < self._posted and match.awaited is not None and match.seats[match.awaited].kind != "person":
            self._paced_until = now + self._fixture.settings.pace_seconds
        turn_begins = self._run_clocks(now)
        view = self._view(now)
        for mode in MODES if after < self._posted else ("views",):
            followers = letters.followers_of(self.match_id, mode)
            self.postmaster.forward_to_all(followers, news(self.match_id, match, mode, after, view))
        if turn_begins or offer_again:
            self._offer_turn(now)
        if match.outcome:
            tournament = self._fixture.tournament
            over = GameOver(self.match_id, Record(match.log), self._attendance.no_shows)
            self.postmaster.forward_to(letters.host_of(tournament) if tournament else letters.LOBBY, over)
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
        due = (
            match.deadline(now),
            attendance.wait(match.awaited, now),
            self._paced_until if pacing else None,
        )
        self.wake_at(min((when for when in due if when is not None), default=None))
        return starts

    def _offer_turn(self, now: float, only_to: str | None = None) -> None:
        match = self._match
        player = None if match.awaited is None else self._attendance.players.get(match.awaited)
        if player and match.clock.running and only_to in (None, player):
            self.postmaster.forward_to(player, YourTurn(self.match_id, match.turn, match.seconds_left(now)))

    def _view(self, now: float) -> dict[str, Any]:
        match = self._match
        view = view_of(match, None if match.outcome else self._attendance.players)
        view["seconds_left"] = match.seconds_left(now)
        if not (match.paused or match.outcome or self._attendance.clock_waits_for(match.awaited)):
            view["clock_starts_in"] = round(max(0, self._paced_until - now), 3)
        return view
