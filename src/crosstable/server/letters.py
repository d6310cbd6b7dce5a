"""What the postmaster carries besides the wire's own messages, and the names that it is sent to."""

from dataclasses import dataclass, replace
from typing import Any

from crosstable.protocol.messages import Message, Mode, Seek
from crosstable.protocol.wire import encode
from crosstable.referee.events import Kind
from crosstable.referee.record import Record
from crosstable.tournaments.events import Entrant

# Other nodes are not told of lists whose names begin so. A letter to the first kind stays on its node,
# and one to the second goes to every node, so that it finds even a member who has only just joined.
LOCAL, ANYWHERE = "local/", "anywhere/"
ACTORS = f"{LOCAL}owners"
CONNECTIONS = f"{LOCAL}connections"
LOBBIES = f"{ANYWHERE}lobbies"
GUESTS = f"{ANYWHERE}guests"


def lobby_of(node: str) -> str:
    return f"lobby/{node}"


# These two keep the nicknames by which nodes of every release know them.
def loader_of(node: str) -> str:
    return f"steward/{node}"


def admissions_of(node: str) -> str:
    return f"door/{node}"


def table_of(match: str) -> str:
    return f"table/{match}"


def followers_of(match: str, mode: Mode) -> str:
    return f"match/{match}/{mode}"


def painters_of(match: str) -> str:
    """The wall's painter, which is sent a spectator's views."""
    return f"{LOCAL}match/{match}/wall"


def host_of(tournament: str) -> str:
    return f"host/{tournament}"


def audience_of(tournament: str) -> str:
    return f"tournament/{tournament}/status"


def walls_of(tournament: str) -> str:
    return f"tournament/{tournament}/walls"


def tables_seating(identity: str) -> str:
    return f"{ANYWHERE}seats/{identity}"


def connections_of(identity_or_credential: str) -> str:
    return f"{ANYWHERE}connections/{identity_or_credential}"


def is_guest(identity: str) -> bool:
    return identity.startswith("guest:")


@dataclass(frozen=True)
class Visitor:
    """Whoever is behind a connection. One with no `identity` can only watch."""

    nickname: str
    identity: str = ""
    name: str = ""
    kind: Kind = "person"
    address: str = ""

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.identity, self.name, self.kind)

    @property
    def is_guest(self) -> bool:
        return is_guest(self.identity)

    @property
    def has_account(self) -> bool:
        return self.identity.startswith("account:")

    @property
    def payer(self) -> str:
        """Whose limits it uses up. A guest can change identity at will, so guests share their address's."""
        return self.identity if self.has_account else self.address


def player_key(player: Visitor | Entrant) -> tuple[str, bool]:
    """A person and their bot share an account, but never a seat."""
    return player.identity, player.kind == "person"


NOBODY = Visitor("")


@dataclass(slots=True)
class Letter:
    """A message between two parts of the server. Whoever is `reply_to` waits for an Answer or a refusal."""

    message: object
    sender: Visitor = NOBODY
    reply_to: str = ""
    _text: str = ""

    @property
    def text(self) -> str:
        """Encoded once, however many receive it."""
        if not self._text:
            assert isinstance(self.message, Message)
            self._text = encode(self.message)
        return self._text


@dataclass(frozen=True)
class Answer:
    value: Any


@dataclass(frozen=True)
class Open:
    """An owner's first letter."""


@dataclass(frozen=True)
class Tick:
    """An owner's alarm has rung."""


@dataclass(frozen=True)
class Gone:
    """The sender's connection has closed. If it was `sent_away` to dial again, that costs it nothing."""

    sent_away: bool = False


@dataclass(frozen=True)
class Echo:
    """To a connection. The answer comes after all that the connection had sent."""


@dataclass(frozen=True)
class Departed:
    """These connections and owners were on another node, and are there no longer."""

    nicknames: frozenset[str]


@dataclass(frozen=True)
class TakeTournament:
    """To a tournament loader: host it, unless another node does."""

    tournament: str


@dataclass(frozen=True)
class ContinueGame:
    """To a lobby: take up this stored room and its game. Is answered with whether that lobby has it."""

    room: str


@dataclass(frozen=True)
class OpenRoom:
    """To a lobby: open a room that is reserved for the sender and these bots. Is answered with its code."""

    game: str
    settings: dict[str, Any]
    bots: list[Entrant]


@dataclass(frozen=True)
class Reclaim:
    """To a lobby: a Seek from someone who may have a place in the room as this `guest`, an identity."""

    seek: Seek
    guest: str


@dataclass(frozen=True)
class DescribeRoom:
    """To a lobby. Is answered with the room as plain data, or with None if it is not open there."""

    room: str


@dataclass(frozen=True)
class ListTruckinRooms:
    """To a lobby. Is answered with its listed rooms, as plain data, the newest first."""


@dataclass(frozen=True)
class WhoIsIn:
    """To admissions. Is answered with the visitors as plain data, or only the guests of about that name."""

    guests_named: str | None = None


@dataclass(frozen=True)
class Reread:
    """To admissions: the policy, or who is a director, has changed in the store."""


@dataclass(frozen=True)
class Renamed:
    """To a lobby, host or table: the store has these `names` for these identities.

    Without a `former` name they were erased, and all their trucks take the new name too.
    """

    names: dict[str, str]
    former: str | None = None

    def applied_to(self, player: Entrant) -> Entrant:
        is_meant = player.identity in self.names and self.former in (None, player.name)
        return replace(player, name=self.names[player.identity]) if is_meant else player


@dataclass(frozen=True)
class Dismiss:
    """Tells a connection why, and closes it."""

    reason: str
    message: str


@dataclass(frozen=True)
class Sit:
    """The sender, seated by the table's room or tournament, plays this seat from now on.

    It is sent on both sides of the catch-up. A table whose seats see different things heeds the `early` one.
    """

    seat: int
    early: bool = False


@dataclass(frozen=True)
class Join:
    """A newcomer's request to a table.

    Is answered with the newcomer's seat, or None if the game has just ended.
    """

    player: Entrant


@dataclass(frozen=True)
class Remove:
    """Takes a player out of a tournament or a game, for the `reason` exited or kicked; or only one `seat`."""

    identity: str
    reason: str
    seat: int | None = None


@dataclass(frozen=True)
class Pace:
    seconds: float


@dataclass(frozen=True)
class Hold:
    paused: bool


@dataclass(frozen=True)
class Cancel:
    pass


@dataclass(frozen=True)
class GameOver:
    """From a table to its room or tournament. `absent` are the seats that never came."""

    match: str
    record: Record
    absent: frozenset[int]
    room: str | None


@dataclass(frozen=True)
class OpeningFailed:
    """From a table to its tournament: the game's code did not play the opening that the run has drawn."""


@dataclass(frozen=True)
class SeatsOut:
    """From a table to its room: the game goes on without these."""

    match: str
    room: str
    seats: frozenset[int]


TAKEN_OVER = Dismiss("taken_over", "You are now playing from another tab or program.")
