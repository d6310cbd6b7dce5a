"""The players who are connected to a tournament, and what they are told of it."""

import asyncio
from collections.abc import Collection, Iterable, Iterator

from crosstable.protocol.messages import Seated, TournamentStatus
from crosstable.server import letters
from crosstable.server.hosting.ledger import Ledger
from crosstable.server.hosting.status import entry_status, tournament_status
from crosstable.server.letters import TAKEN_OVER, Visitor, player_key
from crosstable.server.postmaster import Postmaster
from crosstable.server.tables.attendance import Presence
from crosstable.tournaments.events import Entrant

COUNTS_TOLD_A_SECOND = 500


class Attendees:
    def __init__(self, postmaster: Postmaster, ledger: Ledger) -> None:
        self._postmaster = postmaster
        self._ledger = ledger
        self._connected: dict[tuple[str, bool], Visitor] = {}
        self._known: dict[tuple[str, bool], Presence] = {}
        self._ranks: dict[str, int] = {}
        self._status: TournamentStatus | None = None
        self._count_is_due = False

    def add(self, visitor: Visitor) -> None:
        earlier = self._connected.get(player_key(visitor))
        if earlier and earlier != visitor:
            self._postmaster.forward_to(earlier.nickname, TAKEN_OVER)
        self._connected[player_key(visitor)] = visitor
        self._known[player_key(visitor)] = "seen"

    def remove(self, visitor: Visitor, *, excused: bool) -> None:
        """The clock of one who is `excused` will wait for them."""
        if self._connected.get(key := player_key(visitor)) == visitor:
            del self._connected[key]
            if excused:
                self._known[key] = "returning"

    def excuse(self, nicknames: Collection[str]) -> None:
        for visitor in [each for each in self._connected.values() if each.nickname in nicknames]:
            self.remove(visitor, excused=True)

    def is_present(self, entrant: Entrant) -> bool:
        return entrant.house_bot is not None or player_key(entrant) in self._connected

    def present_entries(self) -> list[Entrant]:
        return [entry for entry in self._ledger.entries.values() if self.is_present(entry)]

    def presence(self, entrant: Entrant) -> Presence:
        return self._known.get(player_key(entrant), "unseen")

    def forget_the_absent(self) -> None:
        """At the start of a run: whoever is not here now has to show up."""
        self._known = dict.fromkeys(self._connected, "seen")

    def expect_back(self, entrants: Iterable[Entrant]) -> None:
        self._known = {**dict.fromkeys(map(player_key, entrants), "returning"), **self._known}

    def seat(self, entrant: Entrant, match: str, seat: int, only: Visitor | None = None) -> None:
        """The entry's player takes the seat; the account's other connection, if any, looks on."""
        for visitor in [only] if only else self._visitors(entrant.identity):
            playing = player_key(visitor) == player_key(entrant)
            self._postmaster.forward_to(visitor.nickname, Seated(match, seat, playing))

    def tell_all(self) -> None:
        """After a change of round or of status. Ranks move only here."""
        run = self._ledger.run
        has_results = run and (run.over or run.rounds[1:] or not run.rounds[0].unfinished)
        ranked = self._ledger.ranking() if has_results else []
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
        if (status := tournament_status(self._ledger)) != self._status:
            self._status = status
            self._postmaster.forward_to_all(letters.audience_of(self._ledger.id), status)

    def tell_entries(self, identities: Iterable[str]) -> None:
        for identity in identities:
            for visitor in self._visitors(identity):
                status = entry_status(self._ledger, identity, self._ranks.get(identity))
                self._postmaster.forward_to(visitor.nickname, status)

    def _visitors(self, identity: str) -> Iterator[Visitor]:
        return (
            self._connected[key] for key in ((identity, True), (identity, False)) if key in self._connected
        )
