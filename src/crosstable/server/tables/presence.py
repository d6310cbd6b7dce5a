"""Who is at a table, and how long it waits for those who are not."""

from collections.abc import Collection
from typing import Literal

from crosstable.games.rules import Fault
from crosstable.tournaments.settings import Settings

# What is known of a seat's player when the table opens. A house bot is sure to come.
Presence = Literal["seen", "unseen", "returning", "house"]


def patience(settings: Settings, presence: Presence) -> float:
    """How many seconds a table waits for a player who is not at it."""
    return settings.no_show_seconds if presence == "unseen" else settings.grace_seconds


class SeatPresence:
    """Who is at one table, and how long it waits for those who are not."""

    def __init__(self, settings: Settings) -> None:
        self.players: dict[int, str] = {}
        self._presence: dict[int, Presence] = {}
        self.have_sat: set[int] = set()
        self._given_up: set[int] = set()
        self._settings = settings
        self._waiting_since: dict[int, float] = {}

    @property
    def no_shows(self) -> frozenset[int]:
        return frozenset(seat for seat, presence in self._presence.items() if presence == "unseen")

    @property
    def absent(self) -> frozenset[int]:
        """The seats that nobody has ever taken at this table."""
        expected = (seat for seat, presence in self._presence.items() if presence != "house")
        return frozenset(expected) - self.have_sat

    def expect(self, presence: Presence) -> None:
        """Adds the next seat."""
        self._presence[len(self._presence)] = presence

    def give_up_on(self, seat: int) -> None:
        """Where a game goes on without a seat, it is missed no longer."""
        self._given_up.add(seat)

    def seats_of(self, nickname: str) -> list[int]:
        return [seat for seat, player in self.players.items() if player == nickname]

    def sit(self, seat: int, nickname: str) -> None:
        self.players[seat], self._presence[seat] = nickname, "seen"
        self.have_sat.add(seat)

    def leave(self, nickname: str) -> bool:
        return bool([self.players.pop(seat) for seat in self.seats_of(nickname)])

    def expect_back(self, nickname: str) -> None:
        """It has left through no fault of its own."""
        for seat in self.seats_of(nickname):
            del self.players[seat]
            self._presence[seat] = "returning"

    def clock_waits_for(self, seat: int | None) -> bool:
        """Nobody is charged for a server's restart, or before they have found their table."""
        return seat is not None and self._presence[seat] != "seen"

    def wait(self, movers: Collection[int], now: float) -> float | None:
        """Counts from now for whoever has begun to be missed. Returns when patience first runs out."""
        if len(self.players) == len(self._presence):
            self._waiting_since = {}
            return None
        missed = set(self.no_shows - self._given_up)
        missed.update(seat for seat in movers if seat not in self.players and self._presence[seat] != "house")
        self._waiting_since = {seat: self._waiting_since.get(seat, now) for seat in sorted(missed)}
        return min(map(self._deadline, self._waiting_since), default=None)

    def stop_waiting(self) -> None:
        self._waiting_since = {}

    def overdue(self, now: float, out_of_time: Collection[int]) -> tuple[int, Fault] | None:
        """A missed seat past its deadline, or past its clock if it is `out_of_time`."""
        for seat in self._waiting_since:
            if now >= self._deadline(seat) or seat in out_of_time:
                return seat, Fault("no_show" if seat in self.no_shows else "disconnected")
        return None

    def _deadline(self, seat: int) -> float:
        return self._waiting_since[seat] + patience(self._settings, self._presence[seat])
