"""Every message of the WebSocket protocol. docs/protocol.md tells when each is sent."""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

VERSION = 1
HEARTBEAT_SECONDS = 1.5
# A client that has heard nothing for this long says that the server is gone.
SILENCE_SECONDS = 4.0

# The reasons of the notices after which the server closes the connection.
DISMISSALS = ("taken_over", "kicked", "revoked")

Short = Annotated[str, Field(max_length=200)]
Mode = Literal["events", "views"]


@dataclass(frozen=True)
class Message:
    type: ClassVar[str]


@dataclass(frozen=True)
class ClientMessage(Message):
    pass


@dataclass(frozen=True)
class Hello(ClientMessage):
    """With no token, name or login cookie, a client can only watch."""

    type = "hello"
    protocol: int
    token: Short | None = None
    name: Short | None = None
    guest_key: Short | None = None
    kind: Literal["person", "bot"] = "bot"
    mode: Mode = "views"


@dataclass(frozen=True)
class Alive(ClientMessage):
    type = "heartbeat"


@dataclass(frozen=True)
class Seek(ClientMessage):
    """Asks for a game, or in a room for a rematch. With `resume`, a member only takes their place again."""

    type = "seek"
    game: Short | None = None
    room: Short | None = None
    opponent: Short | None = None
    resume: bool = False


@dataclass(frozen=True)
class Enter(ClientMessage):
    type = "enter"
    tournament: Short


@dataclass(frozen=True)
class Attend(ClientMessage):
    type = "attend"
    tournament: Short


@dataclass(frozen=True)
class Watch(ClientMessage):
    type = "watch"
    tournament: Short


@dataclass(frozen=True)
class Follow(ClientMessage):
    type = "follow"
    match: Short
    after: Annotated[int, Field(ge=0)] = 0
    mode: Mode | None = None


@dataclass(frozen=True)
class Submit(ClientMessage):
    type = "request"
    match: Short
    request: dict[str, Any]
    turn: int | None = None


@dataclass(frozen=True)
class ServerMessage(Message):
    pass


@dataclass(frozen=True)
class Welcome(ServerMessage):
    type = "welcome"
    protocol: int
    name: str | None
    guest_key: str | None


@dataclass(frozen=True)
class Heartbeat(ServerMessage):
    """`matches` has the latest event number of each match in progress that the client follows."""

    type = "heartbeat"
    matches: dict[str, int]


@dataclass(frozen=True)
class Refused(ServerMessage):
    type = "refused"
    reason: str
    message: str
    match: str | None = None


@dataclass(frozen=True)
class Notice(ServerMessage):
    type = "notice"
    reason: str
    message: str
    match: str | None = None


@dataclass(frozen=True)
class RoomStatus(ServerMessage):
    """`members` each have name, kind, present and ready. `you` is the recipient's index among them."""

    type = "room"
    room: str
    game: str
    public: bool
    playing: bool
    members: list[dict[str, Any]]
    you: int | None


@dataclass(frozen=True)
class Seated(ServerMessage):
    """The client now follows this match. Unless `playing`, it only looks on."""

    type = "seated"
    match: str
    seat: int | None
    playing: bool


@dataclass(frozen=True)
class Events(ServerMessage):
    type = "events"
    match: str
    events: list[dict[str, Any]]


@dataclass(frozen=True)
class View(ServerMessage):
    """Each event has a `text`. `game` describes the board, and comes in the answer to a follow."""

    type = "view"
    match: str
    events: list[dict[str, Any]]
    view: dict[str, Any]
    game: dict[str, Any] | None = None


@dataclass(frozen=True)
class YourTurn(ServerMessage):
    type = "your_turn"
    match: str
    turn: int
    seconds: float | None


@dataclass(frozen=True)
class TournamentStatus(ServerMessage):
    type = "tournament"
    tournament: str
    name: str
    status: str
    text: str
    run: int
    round: int
    rounds: int
    players: int
    resumes: bool


@dataclass(frozen=True)
class EntryStatus(ServerMessage):
    type = "entry"
    tournament: str
    state: str
    text: str
    kind: str | None = None
    points: float | None = None
    rank: int | None = None


@dataclass(frozen=True)
class Wall(ServerMessage):
    """Unless `whole`, only the tables that changed; a part that is None has not changed."""

    type = "wall"
    tournament: str
    whole: bool
    tables: list[dict[str, Any]]
    standings: list[dict[str, Any]] | None = None
    statistics: list[dict[str, Any]] | None = None
    games: dict[str, Any] = field(default_factory=dict)


FROM_CLIENT = {each.type: each for each in ClientMessage.__subclasses__()}
FROM_SERVER = {each.type: each for each in ServerMessage.__subclasses__()}
