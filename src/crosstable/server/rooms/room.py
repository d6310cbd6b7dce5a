"""A place outside tournaments where players meet, and play one game after another."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from crosstable.errors import RefusedError, VariationError
from crosstable.games.base import BaseGame
from crosstable.games.spec import GameSpec
from crosstable.players.kinds import bots_for
from crosstable.protocol.messages import (
    AddPlayerRequest,
    RoomRequest,
    RoomStatus,
    Seated,
    Seek,
    ServerMessage,
)
from crosstable.server.letters import TAKEN_OVER, Visitor, is_guest, player_key
from crosstable.server.rooms.quotas import HOUSE_ROOMS, ROOMS, VERSION_ROOMS, Quota
from crosstable.server.services import Services
from crosstable.server.tables.house import house_entrant
from crosstable.server.tables.match_setup import MatchSetup
from crosstable.server.tables.presence import Presence
from crosstable.server.tables.table import Table
from crosstable.text import counted
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.settings import Settings
from crosstable.tournaments.suitability import fewest_seats

# The identity of the demo, which has no director to ask. Its room puts every visitor in charge.
ANYONE = "anyone"
# Slow enough for a person to follow the bots' moves.
PACE_SECONDS = 0.4


def new_room_code() -> str:
    """Six characters that cannot be misread when copied from a screen."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(6))


@dataclass(eq=False)
class Member:
    """A player who has a place in a room.

    `nickname` is that of their connection, and `seat` theirs in the latest match.

    `asked_as` is the name by which their client knows them, if they do not play under it.
    """

    entrant: Entrant
    nickname: str | None = None
    seat: int | None = None
    ready: bool = True
    asked_as: str | None = None

    @property
    def present(self) -> bool:
        return bool(self.nickname or self.entrant.house_bot)

    def describe(self) -> dict[str, object]:
        return {"name": self.entrant.name, "kind": self.entrant.kind, "present": self.present}


class Room:
    """A room for any number of seats, whose game begins when all are taken by members who are ready.

    The lobby owns it. `key` is the name by which its game is asked for. With no `game`, the rules have left
    the server, and it can only show its last match. Strangers meet in a `public` room.

    `members` are in the order of their seats. `visitors` are all its connections, with a seat or without.
    While it is in use, it counts against the `quota` of the visitor that it is `charged_to`.

    A room with a handed-in bot is reserved for its `creator`, an identity, since the bot's assignment may be
    only for a class. Anyone can watch.
    """

    # Whether the front page lists it for anyone to come in. Its own page then sets up its games.
    is_listed = False

    def __init__(
        self, services: Services, code: str, key: str, game: BaseGame | None, players: Sequence[Entrant] = ()
    ) -> None:
        self.services, self.postmaster = services, services.postmaster
        self.code, self.key, self.game = code, key, game
        self.members = [Member(each, ready=bool(each.house_bot)) for each in players]
        self.seats = len(players)
        self.visitors: dict[str, Visitor] = {}
        self.match: str | None = None
        self.public = self.playing = False
        self.charged_to: Visitor | None = None
        self.creator = next((each.identity for each in players if not each.house_bot), "")

    def arrange(self, seek: Seek, visitor: Visitor) -> None:
        """Makes a new room what the visitor seeks. Raises RefusedError."""
        assert self.game is not None
        self.game = _as_chosen(self.game, seek.settings, freely=visitor.identity in self.services.directors)
        self.seats = fewest_seats(self.game, 1 + len(seek.opponents) + (seek.opponent is not None))
        if (left := self.seats - 1 - len(seek.opponents)) < 0:
            seats, bots = counted(self.seats, "seat"), counted(len(seek.opponents), "house bot")
            raise RefusedError("too_many_players", f"This game has {seats}, too few for you and {bots}.")
        for bot in seek.opponents + ([] if seek.opponent is None else [seek.opponent] * left):
            self.members.append(self._house_member(bot))
        self.public = seek.room is None and not self.members

    def reserve(self, creator: str, settings: Mapping[str, Any]) -> None:
        """Makes a new room, whose members are bots, wait for its creator. Its game has those `settings`."""
        self.creator, self.seats = creator, len(self.members) + 1

    def has_settings(self, settings: Mapping[str, Any]) -> bool:
        """Whether those that a seek names are the room's."""
        try:
            wanted = self.game and self.game.configured(settings)
        except VariationError:
            return False
        return not wanted or (wanted == self.game and self.seats in wanted.seats)

    def setup(self) -> dict[str, Any] | None:
        """What the store must keep of it: what neither its latest match nor its players' seeks would say."""
        if not (self._house_bots and self.has_empty_seats) or self.public:
            return None
        house = [*map(vars, self._house_bots)]
        reserved = {"creator": self.creator} if self.is_reserved else {}
        return {"game": self.key, "settings": self._settings, "seats": self.seats, "house": house} | reserved

    def restore(self, setup: dict[str, Any]) -> None:
        """Between games. People and their bots take their places again themselves."""
        self.seats, self.creator = setup["seats"], setup.get("creator", "")

    def resume(self, match: str, spec: GameSpec, starters: int, setup: dict[str, Any]) -> None:
        """Opens the table of an unfinished game, whose players are the members."""
        self._open_table(match, spec, starters, "returning")

    def show(self, match: str) -> None:
        """Makes this, whose players are the members, the room's latest match."""
        self.match = match
        for seat, member in enumerate(self.members):
            member.seat, member.ready = seat, bool(member.entrant.house_bot)

    @property
    def is_reserved(self) -> bool:
        return any(member.entrant.version for member in self.members)

    @property
    def quota(self) -> Quota:
        return VERSION_ROOMS if self.is_reserved else HOUSE_ROOMS if self._house_bots else ROOMS

    def quota_after(self, request: RoomRequest) -> Quota:
        adds_a_bot = isinstance(request, AddPlayerRequest) and request.house
        return HOUSE_ROOMS if adds_a_bot and self.quota is ROOMS else self.quota

    @property
    def terms(self) -> str:
        """Its game, seats and settings in a line. Strangers meet only on equal terms."""
        chosen = ({} if self.seats == 2 else {"seats": self.seats}) | self._settings
        return ", ".join([self.key, *(f"{name}={value}" for name, value in chosen.items())])

    @property
    def has_empty_seats(self) -> bool:
        return len(self.members) < self.seats

    @property
    def is_idle(self) -> bool:
        return not (self.visitors or self.playing)

    def describe(self) -> dict[str, Any]:
        players = [member.entrant.name for member in self.members if member.present or self.playing]
        return {"room": self.code, "playing": self.playing, "match": self.match, "players": players}

    def tell(self, nicknames: Collection[str]) -> None:
        """Sends how the room stands."""
        for nickname in nicknames:
            self.postmaster.forward_to(nickname, self._status_for(nickname))

    @property
    def host(self) -> str | None:
        """The name of whoever invites others to its empty seats."""
        players = (member.entrant.name for member in self.members if not member.entrant.house_bot)
        return next(players, None) if self.has_empty_seats and not self.public else None

    def enter(self, visitor: Visitor, seek: Seek) -> None:
        if not (self.game or seek.resume):
            raise _rules_are_gone()
        if not seek.resume:
            self._require_a_welcome(visitor)
        self.visitors[visitor.nickname] = visitor
        if member := next((m for m in self.members if player_key(m.entrant) == player_key(visitor)), None):
            self._take_over(member, visitor.nickname)
            member.ready = member.ready or not (seek.resume or self.playing)
        elif self._welcomes(visitor) and self._make_a_place(replacing=not seek.resume):
            self._add(Member(visitor.entrant, visitor.nickname))
        if not self._start_if_ready() and self.match and (self.playing or seek.resume):
            self._seat(visitor.nickname)

    def leave(self, nickname: str) -> None:
        if self.public and self.has_empty_seats:  # Nobody waits for a stranger who has gone.
            self.members = [member for member in self.members if member.nickname != nickname]
        self._disconnect(nickname)

    def hand_over(self, guest: str, visitor: Visitor) -> None:
        """A guest has logged in or changed their name, and keeps their place."""
        places = {player_key(member.entrant): member for member in self.members}
        if (member := places.get((guest, True))) and player_key(visitor) not in places:
            member.entrant = visitor.entrant

    async def obey(self, request: RoomRequest, sender: Visitor) -> None:
        """Whoever waits may give a house bot an empty seat, or that of a member who has left."""
        if not (isinstance(request, AddPlayerRequest) and request.house):
            raise RefusedError("no_room", "First seek a room that plays Truckin'.")
        if not self.game:
            raise _rules_are_gone()
        if not (member := next((each for each in self.members if each.nickname == sender.nickname), None)):
            raise RefusedError("not_seated", "Only a player in this room can add a house bot.")
        if self.playing:
            raise RefusedError("still_playing", "A game is being played; add a house bot after it.")
        bot = self._house_member(request.house)
        if not self._make_a_place(replacing=True):
            raise RefusedError("room_full", "Every seat in this room is taken.")
        self._add(bot)
        member.ready = True
        self._start_if_ready()

    def seats_out(self, seats: Collection[int]) -> None:
        """The game goes on without these. Their players keep their places, for the rematch."""

    def shut_out(self, is_barred: Callable[[str], bool]) -> None:
        """Some identities are barred from the hall. Their tables are told separately."""

    def close(self) -> None:
        """The lobby forgets it."""

    @property
    def _house_bots(self) -> list[Entrant]:
        return [member.entrant for member in self.members if member.entrant.house_bot]

    @property
    def _settings(self) -> dict[str, Any]:
        return dict(self.game.settings) if self.game else {}

    def _welcomes(self, visitor: Visitor) -> bool:
        return visitor.identity == self.creator if self.is_reserved else bool(visitor.identity)

    def _require_a_welcome(self, visitor: Visitor) -> None:
        if self.is_reserved and not self._welcomes(visitor):
            message = "This room is reserved. To play this bot, choose it on its assignment's ladder."
            raise RefusedError("room_full", message)

    def _house_member(self, bot: str) -> Member:
        """Several of one name are numbered."""
        assert self.game is not None
        names, known = {member.entrant.name for member in self.members}, bots_for(self.game).house
        numbered = (house_entrant(bot, n if n > 1 else None, known) for n in count(1))
        return Member(next(each for each in numbered if each.name not in names))

    def _status_for(self, nickname: str) -> ServerMessage:
        members = [each.describe() | {"ready": each.ready} for each in self.members]
        you = next((n for n, member in enumerate(self.members) if member.nickname == nickname), None)
        game = self.game
        coded = {game.name: game.version} if game and not game.spec.is_declared else {}
        return RoomStatus(
            self.code, self.key, self.public, self.playing, members, you, self.seats, self._settings, coded
        )

    def _disconnect(self, nickname: str) -> None:
        """A wish for a rematch goes with it, or merely coming back to look would start a game."""
        self.visitors.pop(nickname, None)
        for member in self.members:
            if member.nickname == nickname:
                member.nickname, member.ready = None, member.ready and not self.match

    def _take_over(self, member: Member, nickname: str) -> None:
        if member.nickname and member.nickname != nickname:
            self.postmaster.forward_to(member.nickname, TAKEN_OVER)
            self._disconnect(member.nickname)
        member.nickname = nickname

    def _make_a_place(self, *, replacing: bool) -> bool:
        """Between games, a newcomer who asks for it takes the place of a member who has left."""
        absent = next((member for member in self.members if not member.present), None)
        if replacing and absent and not (self.playing or self.has_empty_seats):
            self.members.remove(absent)
            self.match = None
        return self.has_empty_seats

    def _add(self, newcomer: Member) -> None:
        """Whoever came first moves first, and house bots last."""
        self.members = sorted([*self.members, newcomer], key=lambda each: bool(each.entrant.house_bot))

    def _start_if_ready(self) -> bool:
        if self.has_empty_seats or not all(each.present and each.ready for each in self.members):
            return False
        if self.match:
            self.members.append(self.members.pop(0))
        assert self.game is not None
        self._start(self.game.spec_for(self.seats, 0))
        return True

    def _start(self, spec: GameSpec) -> None:
        self._open_table(secrets.token_hex(6), spec, len(self.members), "seen")
        for nickname in self.visitors:
            self._seat(nickname)

    def _open_table(self, match: str, spec: GameSpec, starters: int, presence: Presence) -> None:
        """The table finds in the store those who joined a stored game after its start."""
        players = [member.entrant for member in self.members[:starters]]
        assert self.game is not None
        setup = MatchSetup(
            match, spec, self.game, players, [presence] * starters, room=self.code, **self._table_options()
        )
        Table(self.services, setup)
        self.show(match)
        self.playing = True

    def _table_options(self) -> dict[str, Any]:
        has_a_person = any(member.entrant.kind == "person" for member in self.members)
        # One house bot only answers its opponents' moves, but several keep each other going.
        payer = next(member.entrant.identity for member in self.members if not member.entrant.house_bot)
        sponsor = self._sponsor(payer) if len(self._house_bots) > 1 else None
        return {"settings": Settings(pace_seconds=PACE_SECONDS * has_a_person), "sponsor": sponsor}

    def _sponsor(self, identity: str) -> str | None:
        """A guest can change identity at will, so all guests have one share of the processor between them."""
        if identity == ANYONE or identity in self.services.directors:
            return None
        return "guests" if is_guest(identity) else identity

    def _seat(self, nickname: str, members: Sequence[Member] | None = None) -> None:
        assert self.match is not None
        seated = [
            Seated(self.match, each.seat, True, self._name_in_seat(each))
            for each in members or self.members
            if each.nickname == nickname and each.seat is not None
        ]
        for message in seated or [Seated(self.match, None, False)]:
            self.postmaster.forward_to(nickname, message)

    def _name_in_seat(self, member: Member) -> str | None:
        """Only a client that may have several players in the room needs it."""
        return None


def _as_chosen(game: BaseGame, settings: Mapping[str, Any], *, freely: bool) -> BaseGame:
    """A setting that lists no values could ask any amount of work of the server, so it needs `freely`."""
    try:
        chosen = game.configured(settings)
    except VariationError as error:
        raise RefusedError("bad_settings", str(error)) from None
    for name, setting in game.offered.items():
        if not (freely or setting.allowed is not None or chosen.settings[name] == game.settings[name]):
            raise RefusedError("bad_settings", f"Only a director can change the setting `{name}`.")
    return chosen


def _rules_are_gone() -> RefusedError:
    return RefusedError("unknown_game", "The rules of this game are no longer on this server.")
