"""A room for two at a board game, which starts when both are ready."""

from collections.abc import Collection, Sequence

from crosstable.games.game import Game
from crosstable.protocol.messages import RoomStatus, Seated, Seek
from crosstable.referee.events import Started
from crosstable.server.letters import Visitor, player_key
from crosstable.server.rooms.quotas import HOUSE_ROOMS, ROOMS
from crosstable.server.rooms.room import Member, Room, new_match_id
from crosstable.server.services import Services
from crosstable.server.tables.attendance import Presence
from crosstable.server.tables.fixture import Fixture
from crosstable.server.tables.table import Table
from crosstable.tournaments.settings import Settings

_FOR_PEOPLE = Settings(pace_seconds=0.4)
_FOR_BOTS = Settings(pace_seconds=0)


class PairRoom(Room):
    """`members` are in the order of the latest match's seats. Strangers meet in a `public` one."""

    def __init__(
        self, services: Services, code: str, key: str, game: Game, members: Sequence[Member], *, public: bool
    ) -> None:
        super().__init__(services, code, key, members)
        self.public = public
        self.quota = HOUSE_ROOMS if any(each.entrant.house_bot for each in members) else ROOMS
        self._game = game

    def enter(self, visitor: Visitor, seek: Seek) -> None:
        self.visitors[visitor.nickname] = visitor
        if member := next((m for m in self.members if player_key(m.entrant) == player_key(visitor)), None):
            self.take_over(member, visitor.nickname)
            member.ready = member.ready or not (seek.resume or self.playing)
        elif visitor.identity and self._make_a_place():
            # Whoever chose a house bot moves first; otherwise, whoever came first.
            place = 0 if self.members and self.members[0].entrant.house_bot else 1
            self.members.insert(place, Member(visitor.entrant, visitor.nickname))
        if len(self.members) == 2 and all(each.present and each.ready for each in self.members):
            self._start()
        elif self.match and (self.playing or seek.resume):
            self._seat(visitor.nickname)

    def continue_game(self, match: str, started: Started) -> None:
        self._open_table(match, "returning")

    def tell(self, nicknames: Collection[str]) -> None:
        members = [each.describe() | {"ready": each.ready} for each in self.members]
        for nickname in nicknames:
            status = RoomStatus(
                self.code, self.game, self.public, self.playing, members, self._place(nickname)
            )
            self.postmaster.forward_to(nickname, status)

    def _place(self, nickname: str) -> int | None:
        return next((n for n, member in enumerate(self.members) if member.nickname == nickname), None)

    def _make_a_place(self) -> bool:
        """Between games, a newcomer takes the place of a member who has left."""
        absent = next((member for member in self.members if not member.present), None)
        if len(self.members) == 2 and absent and not self.playing:
            self.members.remove(absent)
            self.match = None
        return len(self.members) < 2

    def _start(self) -> None:
        if self.match:
            self.members.reverse()
        self._open_table(new_match_id(), "seen")
        for nickname in self.visitors:
            self._seat(nickname)

    def _open_table(self, match: str, presence: Presence) -> None:
        players = [member.entrant for member in self.members]
        settings = _FOR_PEOPLE if any(player.kind == "person" for player in players) else _FOR_BOTS
        game = self._game
        Table(
            self.services, Fixture(match, game.spec, game, players, [presence] * 2, settings, room=self.code)
        )
        self.match, self.playing = match, True
        for member in self.members:
            member.ready = member.entrant.house_bot is not None

    def _seat(self, nickname: str) -> None:
        assert self.match is not None
        seat = self._place(nickname)
        self.postmaster.forward_to(nickname, Seated(self.match, seat, playing=seat is not None))
