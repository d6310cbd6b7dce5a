"""The players who are connected to a tournament, and what they are told of it."""

import asyncio
from collections.abc import Collection, Iterable, Iterator

from crosstable.protocol.messages import Seated, TournamentStatus
from crosstable.server import letters
from crosstable.server.clock import Clock
from crosstable.server.hosting.state import TournamentState
from crosstable.server.hosting.status import entry_status, tournament_status
from crosstable.server.letters import TAKEN_OVER, Visitor, player_key
from crosstable.server.postmaster import Postmaster
from crosstable.server.tables.presence import Presence
from crosstable.tournaments.events import Entrant

COUNTS_TOLD_A_SECOND = 500


class Attendees:
    """Who is connected to a tournament, and the news that they are sent."""

    def __init__(self, postmaster: Postmaster, state: TournamentState, clock: Clock) -> None:
        self._postmaster = postmaster
        self._clock = clock
        self._state = state
        self._connected: dict[tuple[str, bool], Visitor] = {}
        self._known: dict[tuple[str, bool], Presence] = {}
        self._due_back: dict[tuple[str, bool], float] = {}
        self._ranks: dict[str, int] = {}
        self._status: TournamentStatus | None = None
        self._count_is_due = False

    def add(self, visitor: Visitor) -> None:
        earlier = self._connected.get(player_key(visitor))
        if earlier and earlier != visitor:
            self._postmaster.forward_to(earlier.nickname, TAKEN_OVER)
        self._connected[player_key(visitor)] = visitor
        self._known[player_key(visitor)] = "seen"
        self._due_back.pop(player_key(visitor), None)

    def remove(self, visitor: Visitor, *, excused: bool) -> None:
        """The clock of one who is `excused` will wait for them."""
        if self._connected.get(key := player_key(visitor)) == visitor:
            del self._connected[key]
            settings = self._state.tournament.settings
            patience = settings.grace_seconds if excused else settings.no_show_seconds
            self._due_back[key] = self._clock.now() + patience
            if excused:
                self._known[key] = "returning"

    def excuse(self, nicknames: Collection[str]) -> None:
        for visitor in [each for each in self._connected.values() if each.nickname in nicknames]:
            self.remove(visitor, excused=True)

    def is_present(self, entrant: Entrant) -> bool:
        return entrant.house_bot is not None or player_key(entrant) in self._connected

    def present_entries(self) -> list[Entrant]:
        return [entry for entry in self._state.entries.values() if self.is_present(entry)]

    def presence(self, entrant: Entrant) -> Presence:
        return self._known.get(player_key(entrant), "unseen")

    def forget_the_absent(self) -> None:
        """At the start of a run: whoever is not here now has to show up."""
        self._known = dict.fromkeys(self._connected, "seen")

    def expect_back(self, entrants: Iterable[Entrant]) -> None:
        for key in (player_key(each) for each in entrants if not each.house_bot):
            if key not in self._known:
                self._known[key] = "returning"
                self._due_back[key] = self._clock.now() + self._state.tournament.settings.grace_seconds

    def due_back(self, entrants: Iterable[Entrant]) -> float:
        """Until when one of them may be only reloading a page, or dialling a server that has restarted."""
        return max((self._due_back.get(player_key(each), 0) for each in entrants), default=0)

    def seat(self, entrant: Entrant, match: str, seat: int, only: Visitor | None = None) -> None:
        """The entry's player takes the seat; the account's other connection, if any, looks on."""
        for visitor in [only] if only else self._visitors(entrant.identity):
            playing = player_key(visitor) == player_key(entrant)
            self._postmaster.forward_to(visitor.nickname, Seated(match, seat, playing))

    def tell_all(self) -> None:
        """After a change of round or of status. Ranks move only here."""
        run = self._state.run
        has_results = run and run.has_results and (run.over or run.rounds[1:] or not run.rounds[0].unfinished)
        ranked = self._state.ranking() if has_results else []
        self._ranks = {run.entrants[each["player"]].identity: each["rank"] for each in ranked if run}
        self._tell_status()
        self.tell_entries({identity for identity, _ in self._connected})

    def tell_count_soon(self) -> None:
        """The more there are to tell of each new entry, the less often they are told."""
        if not self._count_is_due:
            self._count_is_due = True
            seconds = max(0.1, len(self._connected) / COUNTS_TOLD_A_SECOND)
            asyncio.get_running_loop().call_later(seconds, self._tell_status)

    def _tell_status(self) -> None:
        self._count_is_due = False
        if (status := tournament_status(self._state)) != self._status:
            self._status = status
            self._postmaster.forward_to_all(letters.audience_of(self._state.id), status)

    def tell_entries(self, identities: Iterable[str]) -> None:
        for identity in identities:
            for visitor in self._visitors(identity):
                status = entry_status(self._state, identity, self._ranks.get(identity))
                self._postmaster.forward_to(visitor.nickname, status)

    def _visitors(self, identity: str) -> Iterator[Visitor]:
        return (
            self._connected[key] for key in ((identity, True), (identity, False)) if key in self._connected
        )
