"""Truckers' stay at one table of Truckin', all over one connection. No I/O."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from crosstable.client.follower import Follower
from crosstable.client.visit import hear_trouble
from crosstable.errors import RefusedError
from crosstable.games.registry import TRUCKIN, find_game
from crosstable.players.trucking.trucker import Trucker
from crosstable.protocol import messages
from crosstable.protocol.messages import ClientMessage, DepotStatus, Seated, Seek, ServerMessage, Welcome
from crosstable.referee.record import Record
from crosstable.text import counted


@dataclass
class Convoy:
    """`truckers` are keyed by the names that they ask for; None asks for the connection's own.

    `settings`, `house` truckers and `begin`, the number of players to wait for, are orders that only the
    table's creator or a director may give. `limit` counts games.
    """

    truckers: dict[str | None, Trucker]
    room: str | None
    settings: dict[str, Any]
    house: Sequence[str]
    begin: int | None
    limit: int
    report: Callable[[str], None]
    records: list[Record] = field(default_factory=list)
    resumes = False
    _followers: dict[Trucker, Follower] = field(default_factory=dict)
    _arrived: bool = False
    _asked_to_begin: bool = False
    _waiting_with: int = 0

    @property
    def done(self) -> bool:
        return len(self.records) >= self.limit

    def receive(self, message: ServerMessage) -> list[ClientMessage]:
        """Raises RefusedError when the server turns a trucker away."""
        hear_trouble(message, self.report)
        match message:
            case Welcome():
                unfinished = [follower.catch_up() for follower in self._followers.values()]
                return [*unfinished, Seek(TRUCKIN, self.room), *self._add_players()]
            case DepotStatus():
                return self._hear_of_table(message)
            case Seated(match_id, int() as seat, True, name):
                trucker = self.truckers.get(name) or self.truckers[None]
                if (earlier := self._followers.get(trucker)) and earlier.match != match_id:
                    self.abandon("A new game has begun.")
                self._followers.setdefault(trucker, Follower(trucker, match_id, seat, find_game))
        followers = list(self._followers.values())
        replies = [reply for follower in followers for reply in follower.receive(message)]
        if followers and all(follower.finished for follower in followers):
            self._followers, record = {}, Record(followers[0].log)
            # A game that was reset does not count.
            self.records += [record] if record.outcome and record.outcome.reason != "cancelled" else []
        return replies

    def abandon(self, why: str) -> None:
        for follower in self._followers.values():
            follower.abandon(why)
        self._followers = {}

    def _add_players(self) -> list[ClientMessage]:
        return [messages.AddPlayerRequest(name) for name in self.truckers] if self._arrived else []

    def _hear_of_table(self, table: DepotStatus) -> list[ClientMessage]:
        if not self._arrived:
            return self._arrive(table)
        own = sum(member["yours"] for member in table.members)
        if self._waiting_with and not own and not self._followers:
            raise RefusedError("removed", f"You were removed from table {table.room}.")
        present = sum(member["present"] for member in table.members)
        if table.playing or own < len(self.truckers):
            self._asked_to_begin = False
        elif self.begin and present >= self.begin and not self._asked_to_begin:
            self._asked_to_begin = True
            return [messages.BeginGameRequest()]
        elif present != self._waiting_with:
            until = f"{self.begin} are there" if self.begin else "its creator or a director says so"
            self.report(f"Table {table.room} has {counted(present, 'player')}, and begins when {until}.")
        self._waiting_with = present if own else 0
        return []

    def _arrive(self, table: DepotStatus) -> list[ClientMessage]:
        if (self.settings or self.house or self.begin) and not table.in_charge:
            message = f"Only the creator of table {table.room} or a director can set it up or begin it."
            raise RefusedError("not_in_charge", message)
        self.room, self._arrived = table.room, True
        new_game = [messages.NewGameRequest(self.settings)] if self.settings else []
        return [*new_game, *self._add_players(), *(messages.AddPlayerRequest(house=h) for h in self.house)]
