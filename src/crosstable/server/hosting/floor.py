"""The tables of the round being played: opening them, and taking down their results."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from crosstable.referee.events import Ended
from crosstable.referee.record import Record
from crosstable.referee.views import view_of
from crosstable.server import letters
from crosstable.server.hosting.attendees import Attendees
from crosstable.server.hosting.ledger import Ledger
from crosstable.server.hosting.pacer import TABLES_AT_ONCE
from crosstable.server.hosting.wall import WallPainter
from crosstable.server.letters import GameOver, Hold, Remove, Visitor
from crosstable.server.services import Services
from crosstable.server.tables.archive import restore
from crosstable.server.tables.fixture import Fixture
from crosstable.server.tables.table import Table
from crosstable.store import matches
from crosstable.tournaments.run import Run

# Long enough to see how the first game of two ended.
MOST_SECONDS_BETWEEN_GAMES = 3


class Floor:
    def __init__(self, services: Services, ledger: Ledger, attendees: Attendees, wall: WallPainter) -> None:
        self._services = services
        self._ledger = ledger
        self._attendees = attendees
        self._wall = wall
        self._playing: dict[str, int] = {}
        self._latest: dict[int, tuple[str, int]] = {}
        self._opening_times: dict[int, float] = {}

    def clear(self) -> None:
        self._playing, self._latest, self._opening_times = {}, {}, {}
        self._wall.clear()

    def schedule(self, run: Run[Any]) -> None:
        """Makes every unfinished table of the round due, unless it is at play."""
        self._opening_times = dict.fromkeys(
            sorted(run.rounds[-1].unfinished - {*self._playing.values()}), self._services.clock.now()
        )

    def open_due_tables(self, run: Run[Any]) -> None:
        for number in list(self._due(self._services.clock.now())):
            self._open(run, number)

    def open_some_tables(self, run: Run[Any]) -> float | None:
        """A few of those that are due, so that no move waits for a whole round. Returns when to go on."""
        now, pacer = self._services.clock.now(), self._services.pacer
        if now >= pacer.rests_until and (due := list(islice(self._due(now), TABLES_AT_ONCE))):
            since = self._opening_times[due[0]]
            for number in due:
                self._open(run, number)
            pacer.note_opening(now, since, self._services.postmaster.count_here(letters.TABLES))
        return max(min(self._opening_times.values()), pacer.rests_until) if self._opening_times else None

    def tell_tables(self, message: object) -> None:
        for match in self._playing:
            self._tell(match, message)

    def remove(self, run: Run[Any], player: int, message: Remove) -> None:
        if (table := run.rounds[-1].table_of.get(player)) and table.number in self._latest:
            self._tell(self._latest[table.number][0], message)

    def seat(self, run: Run[Any], visitor: Visitor) -> None:
        """Shows someone who has just connected their latest game of this round."""
        player = run.numbers.get(visitor.identity, 0)
        if run.rounds and (table := run.rounds[-1].table_of.get(player)) and table.number in self._latest:
            match, game = self._latest[table.number]
            if match in self._playing or visitor.kind == "person":
                self._attendees.seat(run.entrants[player], match, table.seated(game).index(player), visitor)

    async def take_down(self, run: Run[Any], endings: Sequence[GameOver]) -> None:
        """All in one commit."""
        tables = run.rounds[-1].tables
        ended = [(tables[n - 1], each) for each in endings if (n := self._playing.pop(each.match, None))]
        if not ended or run.over:
            return
        await self._ledger.record(
            *(event for table, over in ended for event in run.game_ended(table, over.record, over.absent))
        )
        pause = min(self._ledger.tournament.settings.break_seconds, MOST_SECONDS_BETWEEN_GAMES)
        for table, _ in ended:
            if table.number in run.rounds[-1].unfinished:
                self._opening_times[table.number] = self._services.clock.now() + pause
            self._attendees.tell_entries(run.entrants[player].identity for player in table.seated(1))
            self._wall.changed(table.number, standings=True)

    async def recover(self, run: Run[Any]) -> None:
        """Shows the round's stored games, and takes down those whose end the run's log has missed.

        Those that a cancelled run has left unfinished are cancelled too.
        """
        for table in run.rounds[-1].tables if run.rounds else ():
            game = self._ledger.games.get(table.variation)
            for number in range(max(1, len(table.games)), table.games_due + 1):
                match_id = self._ledger.match_id(table, number)
                events = await self._services.database.read(matches.events, match_id)
                if not events or match_id in self._playing:
                    break
                if run.over and events[-1]["type"] != Ended.type:
                    await self._services.database.write(matches.cancel, match_id)
                    events = await self._services.database.read(matches.events, match_id)
                match = restore(events, game)
                self._latest[table.number] = (match_id, number)
                self._wall.show(table.number, match_id, view_of(match))
                if match.outcome and number > len(table.games) and not run.over:
                    absent = await self._services.database.read(matches.absentees, match_id)
                    await self._ledger.record(*run.game_ended(table, Record(match.log), absent))

    def _due(self, now: float) -> Iterator[int]:
        return (number for number, when in self._opening_times.items() if when <= now)

    def _open(self, run: Run[Any], number: int) -> None:
        del self._opening_times[number]
        table = run.rounds[-1].tables[number - 1]
        game = len(table.games) + 1
        match = self._ledger.match_id(table, game)
        seated = table.seated(game)
        players = [run.entrants[player] for player in seated]
        fixture = Fixture(
            match,
            table.spec(self._ledger.games),
            self._ledger.games.get(table.variation),
            players,
            ["unseen" if n in run.away else self._attendees.presence(run.entrants[n]) for n in seated],
            self._ledger.tournament.settings,  # Unlike the rules, clocks and pace may change during a run.
            table.opening,
            tournament=self._ledger.id,
        )
        Table(self._services, fixture)
        self._playing[match], self._latest[table.number] = table.number, (match, game)
        self._wall.follow(table.number, match)
        self._tell(match, Hold(run.status == "paused"))
        for seat, (player, entrant) in enumerate(zip(seated, players, strict=True)):
            if player in run.away:
                self._tell(match, Remove(entrant.identity, run.away[player]))
            else:
                self._attendees.seat(entrant, match, seat)

    def _tell(self, match: str, message: object) -> None:
        if self._services.postmaster.knows(table := letters.table_of(match)):
            self._services.postmaster.forward_to(table, message)
