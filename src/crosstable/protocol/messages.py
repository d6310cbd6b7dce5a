"""Every message of the WebSocket protocol. docs/protocol.md tells when each is sent."""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import AfterValidator, Field

VERSION = 1
HEARTBEAT_SECONDS = 1.5
# Other news puts a heartbeat off, so a server that is well can be silent for this long.
QUIET_SECONDS = 2.5
# A client that has heard nothing for this long says that the server is gone.
SILENCE_SECONDS = 4.0

# The reasons of the notices after which the server closes the connection.
DISMISSALS = ("taken_over", "kicked", "revoked")
STOPPING = "server_stopping"
# The reasons of the refusals that are worth another try.
PASSING_TROUBLES = ("busy", "store_failed")


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("it cannot have a NUL character")
    return text


Short = Annotated[str, Field(max_length=200)]
# It is looked up in the database, and PostgreSQL's text cannot hold a NUL.
Id = Annotated[Short, AfterValidator(_without_nul)]
Mode = Literal["events", "views"]


@dataclass(frozen=True)
class Message:
    type: ClassVar[str]


Sent = TypeVar("Sent", bound=Message)


@dataclass(frozen=True)
class ClientMessage(Message):
    pass


@dataclass(frozen=True)
class Hello(ClientMessage):
    """A client's first message, which says who it is.

    With no token, name or login cookie, a client can only watch. A login cookie stands for its account in
    person, or with `as_bot` for the account's bot.
    """

    type = "hello"
    protocol: int
    token: Short | None = None
    name: Short | None = None
    guest_key: Short | None = None
    kind: Literal["person", "bot"] = "bot"
    mode: Mode = "views"
    as_bot: bool = False


@dataclass(frozen=True)
class Alive(ClientMessage):
    type = "heartbeat"


@dataclass(frozen=True)
class Seek(ClientMessage):
    """Asks for a game, or in a room for a rematch. With `resume`, a member only takes their place again.

    `former_name` is the name under which this client was in the room as a guest, if it now has another.

    `settings` are the game's, and may have `seats`. In a new room, each house bot in `opponents` takes one
    seat, and the house bot `opponent` takes all that are left beside the client's.
    """

    type = "seek"
    game: Id | None = None
    room: Short | None = None
    opponent: Short | None = None
    resume: bool = False
    former_name: Short | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    opponents: list[Short] = field(default_factory=list)


@dataclass(frozen=True)
class Enter(ClientMessage):
    type = "enter"
    tournament: Id


@dataclass(frozen=True)
class Attend(ClientMessage):
    type = "attend"
    tournament: Id


@dataclass(frozen=True)
class Watch(ClientMessage):
    type = "watch"
    tournament: Id


@dataclass(frozen=True)
class Follow(ClientMessage):
    type = "follow"
    match: Id
    after: Annotated[int, Field(ge=0)] = 0
    mode: Mode | None = None


@dataclass(frozen=True)
class Submit(ClientMessage):
    """A move, or another request at a table. A client with several seats at the table names the `seat`."""

    type = "request"
    match: Short
    request: dict[str, Any]
    turn: int | None = None
    seat: int | None = None


@dataclass(frozen=True)
class RoomRequest(ClientMessage):
    """An order to the room that the client is in.

    The names follow the MultiMachine Truckin memo, and all but `add_player` are for Truckin' alone.
    """


@dataclass(frozen=True)
class NewGameRequest(RoomRequest):
    type = "new_game"
    settings: dict[str, Any] = field(default_factory=dict)
    world: dict[str, Any] | None = None


@dataclass(frozen=True)
class ReUseGameRequest(RoomRequest):
    type = "reuse_game"


@dataclass(frozen=True)
class BeginGameRequest(RoomRequest):
    type = "begin_game"


@dataclass(frozen=True)
class AddPlayerRequest(RoomRequest):
    """An order to seat a player.

    The client's own player, under the client's name unless given; or else a `house` bot, which is all
    that a room for any other game takes.
    """

    type = "add_player"
    name: Short | None = None
    house: Short | None = None


@dataclass(frozen=True)
class RemovePlayerRequest(RoomRequest):
    type = "remove_player"
    name: Short | None = None


@dataclass(frozen=True)
class PaceRequest(RoomRequest):
    type = "pace"
    seconds: Annotated[float, Field(ge=0, le=30)] | None = None
    paused: bool | None = None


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
    """The server's sign of life.

    `matches` has the latest event number of each match in progress that the client follows.
    """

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
    """How a room stands. Its game begins when all its `seats` are taken by members who are ready.

    `members` each have name, kind, present and ready. `you` is the recipient's index among them.
    `coded_games` has the name and version of its game, if the rules are code that no log carries.
    """

    type = "room"
    room: str
    game: str
    public: bool
    playing: bool
    members: list[dict[str, Any]]
    you: int | None
    seats: int = 2
    settings: dict[str, Any] = field(default_factory=dict)
    coded_games: dict[str, int] | None = None


@dataclass(frozen=True)
class TruckinRoomStatus(ServerMessage):
    """How a Truckin' room stands.

    `members` each have name, kind, present and yours. Whoever is `in_charge` may begin and reset games.
    """

    type = "truckin_room"
    room: str
    playing: bool
    members: list[dict[str, Any]]
    in_charge: bool
    settings: dict[str, Any]
    pace_seconds: float


@dataclass(frozen=True)
class NewGame(ServerMessage):
    """The road of a room's next game. `game` and `view` draw it, for clients with no rules."""

    type = "new_game"
    seed: int
    board_type: str
    game_type: str
    settings: dict[str, Any]
    game: dict[str, Any]
    view: dict[str, Any]


@dataclass(frozen=True)
class ReUseGame(NewGame):
    type = "reuse_game"


@dataclass(frozen=True)
class Seated(ServerMessage):
    """A client's seat at a match.

    The client now follows this match. Unless `playing`, it only looks on. `name` is its player's.
    """

    type = "seated"
    match: str
    seat: int | None
    playing: bool
    name: str | None = None


@dataclass(frozen=True)
class Events(ServerMessage):
    """News of a match, for a client that keeps its own copy of the game.

    `fingerprint` is that of the view's essentials after these events, in a game without a board.
    """

    type = "events"
    match: str
    events: list[dict[str, Any]]
    fingerprint: str | None = None


@dataclass(frozen=True)
class View(ServerMessage):
    """News of a match with its whole view, for a client that has no rules.

    Each event has a `text`. `game` describes the board, and comes in the answer to a follow.
    """

    type = "view"
    match: str
    events: list[dict[str, Any]]
    view: dict[str, Any]
    game: dict[str, Any] | None = None


@dataclass(frozen=True)
class Changes(ServerMessage):
    """News of a match with only what has changed in its view.

    `changes` is a JSON merge patch on the view as it was after event number `after`.
    """

    type = "changes"
    match: str
    after: int
    events: list[dict[str, Any]]
    changes: dict[str, Any]
    fingerprint: str | None


@dataclass(frozen=True)
class YourTurn(ServerMessage):
    type = "your_turn"
    match: str
    turn: int
    seconds: float | None
    seat: int


@dataclass(frozen=True)
class Advice(ServerMessage):
    """For a person who drives a truck, just before `your_turn`: a `request` to send, and why."""

    type = "advice"
    match: str
    turn: int
    label: str
    request: dict[str, Any]
    text: str
    deals: list[dict[str, Any]]
    alices: str | None = None
    goal: int | None = None
    warning: str | None = None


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
    coded_games: dict[str, int] | None = None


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
    """A tournament's tables and standings.

    Unless `whole`, only the tables that changed; a part that is None has not changed.
    """

    type = "wall"
    tournament: str
    whole: bool
    tables: list[dict[str, Any]]
    standings: list[dict[str, Any]] | None = None
    statistics: list[dict[str, Any]] | None = None
    games: dict[str, Any] = field(default_factory=dict)
    players: int | None = None
    not_selected: str | None = None


def _by_type(base: type[Sent]) -> dict[str, type[Sent]]:
    own = {base.type: base} if "type" in vars(base) else {}
    return own | {name: each for child in base.__subclasses__() for name, each in _by_type(child).items()}


FROM_CLIENT = _by_type(ClientMessage)
FROM_SERVER = _by_type(ServerMessage)
