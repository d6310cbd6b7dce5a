"""Who holds the server's connections, and which one gives way when there is no room. No I/O."""

from collections import Counter
from collections.abc import Hashable
from typing import Generic, TypeVar

Socket = TypeVar("Socket", bound=Hashable)
# An address, and who holds connections there: None for HTTP, and one name for all who have no account.
_Party = tuple[str, str | None]


class SocketShares(Generic[Socket]):
    """A count of who holds the server's sockets, which chooses the one to close when there is no room.

    A room may share one address, so it is the largest party there that gives way, and not the newcomer.

    Of HTTP connections the idlest goes. Of a holder's WebSockets the newest goes, but never the first `kept`.
    """

    def __init__(self, kept: int) -> None:
        self._kept = kept
        self._party_of: dict[Socket, _Party] = {}
        self._parties: dict[_Party, dict[Socket, None]] = {}
        self._yielding: set[_Party] = set()
        self._at: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._party_of)

    def __contains__(self, connection: Socket) -> bool:
        return connection in self._party_of

    def all(self) -> list[Socket]:
        return list(self._party_of)

    def at(self, address: str) -> int:
        return self._at[address]

    def put(self, connection: Socket, address: str, holder: str | None = None) -> None:
        """It becomes the latest of its party."""
        self.remove(connection)
        party = self._party_of[connection] = (address, holder)
        self._parties.setdefault(party, {})[connection] = None
        self._recount(party, 1)

    def remove(self, connection: Socket) -> None:
        if party := self._party_of.pop(connection, None):
            del self._parties[party][connection]
            self._recount(party, -1)

    def next_to_go(self, address: str | None = None) -> Socket | None:
        """At this address, or at any."""
        parties = [party for party in self._yielding if address in (None, party[0])]
        if not parties:
            return None
        largest = max(parties, key=lambda party: len(self._parties[party]))
        connections = self._parties[largest]
        return next(iter(connections) if largest[1] is None else reversed(connections))

    def _recount(self, party: _Party, change: int) -> None:
        address, holder = party
        self._at[address] += change
        if len(self._parties[party]) > (0 if holder is None else self._kept):
            self._yielding.add(party)
        else:
            self._yielding.discard(party)
        if not self._parties[party]:
            del self._parties[party]
        if not self._at[address]:
            del self._at[address]
