"""The tables of the round being played: opening them, and taking down their results."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from crosstable.referee.events import Ended
from crosstable.referee.record import Record
from crosstable.server import letters
from crosstable.server.game_code import is_outsiders
from crosstable.server.hosting.attendees import Attendees
from crosstable.server.hosting.entries import stand_ins
from crosstable.server.hosting.state import TournamentState
from crosstable.server.hosting.wall import WallPainter
from crosstable.server.letters import GameOver, Hold, Remove, Visitor
from crosstable.server.services import Services
from crosstable.server.tables.archive import public_view, restored
from crosstable.server.tables.match_setup import MatchSetup
from crosstable.server.tables.presence import Presence, patience
from crosstable.server.tables.table import Table
from crosstable.store import matches
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.run import Run, RunTable

# Long enough to see how the first game of two ended.
MOST_SECONDS_BETWEEN_GAMES = 3
# Opening them takes the event loop some 15 ms, for which a move may have to wait.
TABLES_AT_ONCE = 32


class _Ending(NamedTuple):
    """A finished game that is not yet in the run's log. Its `absent` seats can show up until the deadline."""

    record: Record
    absent: Collection[int]
    deadline: float


class RoundTables:
    """The tables of the round being played: opens them, and logs their results."""

    def __init__(
        self, services: Services, state: TournamentState, attendees: Attendees, wall: WallPainter
    ) -> None:
        self._services = services
        self._state = state
        self._attendees = attendees
        self._wall = wall
        self._playing: dict[str, int] = {}
        self._latest: dict[int, tuple[str, int]] = {}
        self._opening_times: dict[int, float] = {}
        self._endings: dict[str, _Ending] = {}

    def clear(self) -> None:
        self._playing, self._latest, self._opening_times, self._endings = {}, {}, {}, {}
        self._wall.clear()

    def schedule(self, run: Run[Any]) -> None:
        """Makes every unfinished table of the round due, unless it is at play."""
        self._opening_times = dict.fromkeys(
            sorted(run.rounds[-1].unfinished - {*self._playing.values()}), self._services.clock.now()
        )

    def open_due_tables(self, run: Run[Any]) -> None:
        for number in list(self._due(self._services.clock.now())):
            self._open(run, number)

    async def open_some_tables(self, run: Run[Any]) -> None:
        """Those that are due. If they or the unsaved moves are many, tournaments take turns by commits."""
        due = list(islice(self._due(self._services.clock.now()), TABLES_AT_ONCE + 1))
        is_busy = self._services.opening_tables.locked() or self._services.database.waiting > TABLES_AT_ONCE
        if not due or (len(due) <= TABLES_AT_ONCE and not is_busy):
            return self.open_due_tables(run)
        async with self._services.opening_tables:
            for number in due[:TABLES_AT_ONCE]:
                self._open(run, number)
            return await self._services.database.write(lambda _: None)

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

    def note_endings(self, run: Run[Any], endings: Sequence[GameOver]) -> None:
        now, settings = self._services.clock.now(), self._state.tournament.settings
        for over in endings:
            if number := self._playing.get(over.match):
                ending = _Ending(over.record, over.absent, now)
                missed = self._unclaimed_by(run, run.rounds[-1].tables[number - 1], ending)
                wait = max(
                    (patience(settings, self._attendees.presence(each)) for each in missed.values()),
                    default=0,
                )
                self._endings[over.match] = ending._replace(deadline=now + wait)

    @property
    def next_deadline(self) -> float | None:
        """When there is next a table to open, or a result that can wait no longer."""
        endings = (ending.deadline for ending in self._endings.values())
        return min((*self._opening_times.values(), *endings), default=None)

    def absent_winners(self, run: Run[Any]) -> dict[int, Entrant]:
        """By table, whom its result is waiting for."""
        tables = {match: run.rounds[-1].tables[self._playing[match] - 1] for match in self._endings}
        return {
            table.number: entrant
            for match, table in tables.items()
            for entrant in self._unclaimed_by(run, table, self._endings[match]).values()
        }

    async def take_down(self, run: Run[Any]) -> None:
        """Logs the finished games in one commit, except those whose absent winner may yet show up."""
        ended, unearned = [], []
        for match, ending in list(self._endings.items()):
            table = run.rounds[-1].tables[self._playing[match] - 1]
            missed = self._unclaimed_by(run, table, ending)
            came = {seat for seat, entrant in missed.items() if self._attendees.is_present(entrant)}
            is_in_time = run.status == "paused" or self._services.clock.now() < ending.deadline
            if len(came) < len(missed) and is_in_time and not run.over:
                continue
            ending = ending._replace(
                absent=() if came and len(came) == len(missed) else {*ending.absent} - came
            )
            if (outcome := ending.record.outcome) and outcome.winner in ending.absent:
                unearned.append(match)
            del self._endings[match], self._playing[match]
            ended.append((table, ending))
        if unearned:
            await self._services.database.write(matches.withhold_wins, unearned)
        if not ended or run.over:
            return
        await self._state.record(
            *(event for table, over in ended for event in run.game_ended(table, over.record, over.absent))
        )
        pause = min(self._state.tournament.settings.break_seconds, MOST_SECONDS_BETWEEN_GAMES)
        for table, _ in ended:
            if table.number in run.rounds[-1].unfinished:
                self._opening_times[table.number] = self._services.clock.now() + pause
            self._attendees.tell_entries(run.entrants[player].identity for player in table.seated(1))
            self._wall.changed(table.number, standings=True)

    async def recover(self, run: Run[Any]) -> None:
        """Shows the round's stored games, and takes down those whose end the run's log has missed.

        Those that a cancelled run has left unfinished are cancelled too.
        """
        at_play = set(self._playing.values())
        for table in run.rounds[-1].tables if run.rounds else ():
            if table.number in at_play:
                continue
            for number in range(max(1, len(table.games)), table.games_due + 1):
                match_id = self._state.match_id(table, number)
                events = await self._services.database.read(matches.events, match_id)
                if not events:
                    break
                if run.over and events[-1]["type"] != Ended.type:
                    await self._services.database.write(matches.cancel, match_id)
                    events = await self._services.database.read(matches.events, match_id)
                record = Record.from_events(events)
                self._latest[table.number] = (match_id, number)
                if not is_outsiders(record.game):
                    await self._show_stored(table, (match_id, number), events)
                elif record.outcome:  # Slow code must hold up no other table. An open one shows itself.
                    self._services.spawn(self._show_stored(table, (match_id, number), events))
                if record.outcome and number > len(table.games) and not run.over:
                    absent = await self._services.database.read(matches.absentees, match_id)
                    self._playing[match_id] = table.number
                    self.note_endings(run, [GameOver(match_id, record, frozenset(absent), None)])
        await self.take_down(run)

    async def _show_stored(
        self, table: RunTable, game: tuple[str, int], events: list[dict[str, Any]]
    ) -> None:
        match = await restored(self._services, events, self._state.games.get(table.variation))
        view = await public_view(self._services, match)
        if self._latest.get(table.number) == game:
            self._wall.show(table.number, game[0], view)

    def _unclaimed_by(self, run: Run[Any], table: RunTable, ending: _Ending) -> dict[int, Entrant]:
        """By seat, those who would score by this game, though it ended before they came to the table."""
        seated = table.seated(len(table.games) + 1)
        scorers = {*ending.absent}.intersection(table.scoring_seats(ending.record)) if ending.absent else ()
        return {seat: run.entrants[seated[seat]] for seat in scorers if seated[seat] not in run.away}

    def _due(self, now: float) -> Iterator[int]:
        return (number for number, when in self._opening_times.items() if when <= now)

    def _open(self, run: Run[Any], number: int) -> None:
        del self._opening_times[number]
        table = run.rounds[-1].tables[number - 1]
        game = len(table.games) + 1
        match = self._state.match_id(table, game)
        seated = table.seated(game)
        players = [run.entrants[player] for player in seated]
        rules = self._state.games[table.variation]
        presence: list[Presence] = [
            "unseen" if n in run.away else self._attendees.presence(run.entrants[n]) for n in seated
        ]
        presence += ["house"] * table.stand_ins
        setup = MatchSetup(
            match,
            table.spec(rules),
            rules,
            [*players, *stand_ins(table.stand_ins, rules)],
            presence,
            self._state.tournament.settings,  # Unlike the rules, clocks and pace may change during a run.
            table.opening,
            tournament=self._state.id,
        )
        Table(self._services, setup)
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
