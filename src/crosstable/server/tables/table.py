"""One match in progress: it judges requests, saves the events and only then posts them."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.rules import Fault
from crosstable.protocol.messages import Follow, Mode, Submit, YourTurn
from crosstable.referee.codec import decode
from crosstable.referee.events import Entry, distinct_names
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.replays.making import restore, without_code
from crosstable.server import letters
from crosstable.server.actor import Actor
from crosstable.server.game_code import is_outsiders
from crosstable.server.kinds import kind_for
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
    OpeningFailed,
    Pace,
    Remove,
    Renamed,
    SeatsOut,
    Sit,
    Tick,
    Visitor,
)
from crosstable.server.services import Services
from crosstable.server.tables.audience import Audience
from crosstable.server.tables.clocks import MoverClocks
from crosstable.server.tables.house import HouseSeat
from crosstable.server.tables.match_setup import MatchSetup
from crosstable.server.tables.presence import Presence, SeatPresence
from crosstable.server.tables.visibility import Sight, seat_of_bot
from crosstable.server.watchdog import held_up_notice
from crosstable.store import matches
from crosstable.store.database import StoreError
from crosstable.tournaments.events import Entrant

# Below the retransmit interval, so a slower echo means that a packet was probably lost.
SLOW_ECHO_SECONDS = 0.25


Answer = TypeVar("Answer")


class _Post:
    pass


class Table(Actor):
    """The actor that referees one match in progress.

    Its time, `_now`, stands still while an outsider's game code runs, so that no player pays for that.
    """

    refusals = (RefusedError, StoreError)  # Any other comes from a game's own code.

    def __init__(self, services: Services, setup: MatchSetup) -> None:
        started, self._is_outsiders = setup.started(), is_outsiders(setup.spec)
        # An outsider's game begins with the first letter, off the event loop.
        self._take_up(without_code([Entry(1, 0, started)]) if self._is_outsiders else setup.begin(started))
        super().__init__(services, letters.table_of(setup.match))
        self.match_id: str = setup.match
        self._setup, self._kind = setup, kind_for(setup.game)
        self._presence = SeatPresence(setup.settings)
        self._audience = Audience(
            self.postmaster,
            setup.match,
            per_seat=self._match.rules.per_seat,
            sends_changes=self._kind.sends_changes,
        )
        self._players: list[Entrant] = []
        self._house_bots: dict[int, HouseSeat] = {}
        self._sitters_saved: set[int] = set()
        self._seats_out: frozenset[int] = frozenset()
        self._lobby = letters.lobby_of(self.postmaster.node)
        self._posted, self._post_is_due = 0, False
        self._pace_seconds, self._paced_until = setup.settings.pace_seconds, 0.0
        self._seconds_in_code = 0.0
        for player, presence in zip(setup.players, setup.presence, strict=True):
            self._add_seat(player, presence)

    async def handle(self, message: object, sender: Visitor) -> int | None:
        now, match = self._now(), self._match
        self._clocks.catch_up(now)
        # Waiting for one of the server's threads is not a house bot's doing.
        for seat in self._house_bots and self._house_bots.keys() & match.movers:
            since = self._house_bots[seat].bot.thinking_since
            self._clocks.forgive_until(seat, since - self._seconds_in_code if since else now)
        match message:
            case Submit():
                await self._judge(message, sender, now)
            case Follow(after=after, mode=mode):
                await self._catch_up(sender, after, mode or "views")
            case _ if match.outcome:
                pass
            case Open():
                if self._is_outsiders:
                    await self._begin()
                await self._load()
                if self._match.outcome:
                    await self._post()
                else:
                    self._post_soon()
            case Renamed():
                await self._load()
                await self._post()
            case Sit(seat, early=True):
                # The catch-up, which comes next, is the seat's, and brings any offer.
                if match.rules.per_seat:
                    self._presence.sit(seat, sender.nickname)
            case Sit(seat):
                if not (match.rules.per_seat and seat in self._presence.seats_of(sender.nickname)):
                    self._presence.sit(seat, sender.nickname)
                    self._offer_turn(self._clocks.running & {seat}, now)
                self._post_soon()
            case Gone(sent_away):
                self._audience.forget([sender.nickname])
                if sent_away:
                    self._excuse([sender.nickname], now)
                elif self._presence.leave(sender.nickname):
                    self._post_soon()
            case Departed(nicknames):
                self._audience.forget(nicknames)
                self._excuse(nicknames.intersection(self._presence.players.values()), now)
            case _Post():
                self._post_is_due = False
                await self._post()
            case Tick():
                await self._check_deadlines(now)
            case Join(player):
                return await self._admit(player, now)
            case Remove(identity, reason, only):
                for seat, player in enumerate(self._players):
                    if (player.identity == identity if only is None else seat == only) and not match.outcome:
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
        self._presence.stop_waiting()
        self._audience.notify(held_up_notice(error, self.match_id))

    async def reload(self) -> None:
        await self.services.watchdog.until_sound()
        await self._load()
        await self._post()

    async def crashed(self) -> None:
        """The game is cancelled, and nobody is blamed."""
        self._match.cancel(self._now())
        await self._create()  # In case it failed before it was stored.
        await self.services.database.write(matches.cancel, self.match_id)
        await self._load()
        try:
            await self._post()
        except (Exception, SystemExit):  # What failed was showing it.
            self._take_up(without_code(self._match.log))
            await self._post()

    def _now(self) -> float:
        return self.services.clock.now() - self._seconds_in_code

    async def _run_code(self, function: Callable[..., Answer], *arguments: object) -> Answer:
        """Whatever calls the game's own code goes through here."""
        if not self._is_outsiders:
            return function(*arguments)
        began = self.services.clock.now()
        try:
            return await self.services.game_code.run(self._setup.spec, function, *arguments)
        finally:
            self._seconds_in_code += self.services.clock.now() - began

    def _take_up(self, match: Match[Any]) -> None:
        self._match, self._clocks = match, MoverClocks(match)

    async def _begin(self) -> None:
        try:
            self._take_up(await self._run_code(self._setup.begin, self._match.started))
        except (Exception, SystemExit):
            if self._setup.tournament and self._setup.opening:
                self.postmaster.forward_to(letters.host_of(self._setup.tournament), OpeningFailed())
            raise

    async def _create(self) -> list[dict[str, Any]]:
        """Stores the match, unless the store has it: then nothing changes, and the answer is its events."""
        setup = self._setup
        log = self._match.log
        new = matches.NewMatch(
            setup.match, setup.players, log, setup.tournament, setup.room, setup.room_setup
        )
        return await self.services.database.write_in_bulk(matches.create, new)

    async def _load(self) -> None:
        setup, database = self._setup, self.services.database
        if stored := await self._create():
            self._take_up(await self._run_code(restore, Record.from_events(stored), setup.game))
            self._sitters_saved = await database.read(matches.sitters, setup.match)
            self._presence.have_sat |= self._sitters_saved
            # Those who joined after the start.
            for player in (await database.read(matches.holders, setup.match))[len(self._players) :]:
                self._add_seat(player, "returning")
            if not self._match.rules.has_code:
                await self._save(self._match.cancel(self._now()))

    def _excuse(self, nicknames: Iterable[str], now: float) -> None:
        for nickname in nicknames:
            for seat in self._presence.seats_of(nickname):
                self._clocks.forgive(seat, now)
            self._presence.expect_back(nickname)
            self._post_soon()

    async def _check_deadlines(self, now: float) -> None:
        out_of_time = self._clocks.out_of_time(now)
        if out_of_time and await self._may_have_been_cut_off(out_of_time[0]):
            self._clocks.forgive(out_of_time[0], self._now())
            await self._commit([])
        elif overdue := self._presence.overdue(now, out_of_time):
            await self._penalise(*overdue)
        elif out_of_time:
            await self._commit(await self._run_code(self._match.fault, out_of_time[0], Fault("timeout"), now))
        else:
            await self._commit([])

    async def _may_have_been_cut_off(self, seat: int) -> bool:
        """Whether the seat's player is on another node, and a move of theirs could be stuck on its way."""
        player = self._presence.players.get(seat)
        if player is None or self.postmaster.is_here(player):
            return False
        wall = self.services.clock.wall
        asked = wall.now()
        with suppress(RefusedError):  # If its node has failed, that has taken long to find out.
            await self.postmaster.ask(player, Echo())
        return wall.now() - asked > SLOW_ECHO_SECONDS

    def _add_seat(self, player: Entrant, presence: Presence) -> None:
        self.lists.join(letters.tables_seating(player.identity))
        self._presence.expect("house" if player.house_bot else presence)
        if player.house_bot:
            seat = len(self._players)
            self._house_bots[seat] = HouseSeat(self.services, self._setup, seat, player)
        self._players.append(player)

    async def _admit(self, player: Entrant, now: float) -> int:
        name = distinct_names([*self._match.names, player.name])[-1]  # One who has left may come back.
        seat, entries = len(self._players), self._match.join(self._setup.seat_for(player, name), now)
        await self.services.database.write(matches.join, self.match_id, seat, player, entries)
        self._add_seat(player, "seen")
        await self._post()
        return seat

    async def _penalise(self, seat: int, fault: Fault) -> None:
        now = self._now()
        entries = await self._run_code(self._match.fault, seat, fault, now)
        if seat in self._match.movers:  # The same fault would fall due again, for ever.
            entries += self._match.cancel(now)
        self._presence.give_up_on(seat)
        await self._commit(entries)

    async def _judge(self, message: Submit, sender: Visitor, now: float) -> None:
        seats = [seat for seat in self._presence.seats_of(sender.nickname) if message.seat in (None, seat)]
        if len(seats) != 1:
            cause = "Name the seat that asks" if seats else "You have no such seat at this table"
            raise RefusedError("not_seated", f"{cause}.")
        (seat,) = seats
        try:
            request = decode(message.request, self._match.rules.requests)
        except CrosstableError as error:
            raise RefusedError("bad_request", str(error)) from None
        await self._commit(await self._run_code(self._match.submit, seat, message.turn, request, now))
        self.services.moves += 1

    async def _commit(self, entries: list[Entry]) -> None:
        if entries:
            await self._save(entries)
            await self._post()
        elif not self._post_is_due:
            now = self._now()
            if starting := self._run_clocks(now):
                self._offer_turn(starting, now)

    async def _save(self, entries: list[Entry]) -> None:
        """Who has sat down is saved with the next events, so that it costs no commit of its own."""
        if entries:
            sitters = self._presence.have_sat - self._sitters_saved
            addition = matches.Addition(self.match_id, entries, sitters)
            await self.services.database.write_in_bulk(matches.append, addition)
            self._sitters_saved |= sitters

    def _post_soon(self) -> None:
        """After the letters that are waiting, so that the opening and the players' arrival make one view."""
        if not self._post_is_due:
            self._post_is_due = True
            self.deliver(Letter(_Post()))

    async def _catch_up(self, follower: Visitor, after: int, mode: Mode) -> None:
        self._audience.followers[follower.nickname] = follower, mode
        seat = self._seat_shown_to(follower)
        sight = (await self._run_code(self._sights, [seat], after))[seat]
        now = self._now()
        self._show_clocks(sight.view, seat, now)
        missed = await self._run_code(sight.catch_up, self.match_id, mode)
        self.postmaster.forward_to(follower.nickname, missed)
        self._offer_turn(self._clocks.running.intersection(self._presence.seats_of(follower.nickname)), now)

    def _seat_shown_to(self, follower: Visitor) -> int | None:
        """Whose secrets a follower may see. It is never the follower that says."""
        if not self._match.rules.per_seat:
            return None
        house = [seat for seat, bot in self._house_bots.items() if bot.nickname == follower.nickname]
        seats = house or self._presence.seats_of(follower.nickname)
        return seats[0] if len(seats) == 1 else seat_of_bot(follower, self._players)

    def _sights(self, seats: Collection[int | None], after: int) -> dict[int | None, Sight]:
        # A page would call a handed-in bot offline while it loads.
        versions = (seat for seat in self._house_bots if self._players[seat].kind == "bot")
        present = None if self._match.outcome else {*self._presence.players, *versions}
        return {seat: Sight.of(self._match, seat, after, present) for seat in seats}

    async def _post(self) -> None:
        """Tells the followers what is new, which may be only who is present, and then what is wanted."""
        match = self._match
        groups = self._audience.grouped(self._seat_shown_to) if match.rules.per_seat else {}
        seats = {None, *(seat for seat, _ in groups)} if groups else [None]
        sights = await self._run_code(self._sights, seats, self._posted)
        now = self._now()
        if self._posted < len(match.log) and (self._pace_seconds or self._setup.sponsor):
            self._pace(now)
        starting = self._run_clocks(now)
        for seat, sight in sights.items():
            self._show_clocks(sight.view, seat, now)
        self._audience.post(sights, groups)
        self._posted = len(match.log)
        self._offer_turn(starting, now)
        if self._setup.room and (out := match.rules.seats_out(match.state)) != self._seats_out:
            self._seats_out = out
            self.postmaster.forward_to(self._lobby, SeatsOut(self.match_id, self._setup.room, out))
        if match.outcome:
            tournament = self._setup.tournament
            over = GameOver(self.match_id, Record(match.log), self._presence.absent, self._setup.room)
            self.postmaster.forward_to(letters.host_of(tournament) if tournament else self._lobby, over)
            self.close()

    def _pace(self, now: float) -> None:
        """A new turn waits, so that people can follow the game, unless one of them is to move."""
        movers = self._match.movers
        if movers and not self._clocks.running and all(self._match.seats[n].kind != "person" for n in movers):
            self._paced_until = now + self._pace_seconds
            if self._setup.sponsor and self._house_bots.keys() & movers:
                rest = self.services.cpu_shares.rests_until(self._setup.sponsor) - self._seconds_in_code
                self._paced_until = max(self._paced_until, rest)

    def _run_clocks(self, now: float) -> set[int]:
        """Starts the clocks whose time has come, and says whose. Sets the alarm for what is due next."""
        match, presence = self._match, self._presence
        if match.paused or match.outcome:
            presence.stop_waiting()
            self.wake_at(None)
            return set()
        pacing, movers = now < self._paced_until, match.movers
        ready = set() if pacing else {seat for seat in movers if not presence.clock_waits_for(seat)}
        starting = self._clocks.start(ready, now)
        due = [self._clocks.deadline(now), presence.wait(movers, now), self._paced_until if pacing else None]
        self.wake_at(min([when + self._seconds_in_code for when in due if when is not None], default=None))
        return starting

    def _offer_turn(self, seats: Iterable[int], now: float) -> None:
        match = self._match
        for seat in seats:
            if player := self._presence.players.get(seat):
                if self._setup.settings.advice and (advice := self._kind.advice(self.match_id, match, seat)):
                    self.postmaster.forward_to(player, advice)
                offer = YourTurn(self.match_id, match.turn, match.seconds_left(now, seat), seat)
                self.postmaster.forward_to(player, offer)

    def _show_clocks(self, view: dict[str, Any], viewer: int | None, now: float) -> None:
        match = self._match
        mover = viewer if viewer is not None and viewer in match.movers else match.awaited
        view["seconds_left"] = match.seconds_left(now, mover)
        if not (match.paused or match.outcome or self._presence.clock_waits_for(mover)):
            view["clock_starts_in"] = round(max(0, self._paced_until - now), 3)
        if match.rules.per_seat:
            view["clocks"] = self._clocks.describe(now)
