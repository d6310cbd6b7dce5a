"""A listed room to watch and join, at which the house bots play one game after another."""

import asyncio
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.players.kinds import bots_for
from crosstable.protocol.messages import AddPlayerRequest, BeginGameRequest, PaceRequest, Seek
from crosstable.referee.record import Record
from crosstable.server import letters
from crosstable.server.hall import Hall
from crosstable.server.letters import Visitor
from crosstable.server.rooms.lobby import listed_rooms
from crosstable.server.rooms.room import ANYONE
from crosstable.server.tables.archive import stored_match

ROOM = "demo"
SECONDS_BEFORE_A_GAME = 3
SECONDS_TO_SEE_THE_RESULT = 15

_HOST = Visitor("demo", ANYONE, "Demo", "bot")


class RoomDemo:
    """The demo's room, for a game whose players are seated by orders."""

    def __init__(self, hall: Hall, game: BaseGame, *, paced: bool) -> None:
        self._services, self._game, self._paced = hall.services, game, paced
        self._lobby = letters.lobby_of(hall.services.postmaster.node)
        self._wait = SECONDS_BEFORE_A_GAME

    def gather_the_field(self) -> None:
        self.order(Seek(self._game.name, ROOM))
        for name in reversed(list(bots_for(self._game).house)):
            self.order(AddPlayerRequest(house=name))
        if not self._paced:
            self.order(PaceRequest(seconds=0))

    async def play_a_game(self) -> Record:
        await asyncio.sleep(self._wait * self._paced)
        self._wait = SECONDS_TO_SEE_THE_RESULT
        self.order(BeginGameRequest())
        while (room := await self._room())["playing"] or not room["match"]:
            await asyncio.sleep(0.1)
            if not room["match"]:  # A visitor has asked for a new road.
                self.order(BeginGameRequest())
        return Record((await stored_match(self._services, room["match"])).log)

    def order(self, message: object) -> None:
        self._services.postmaster.forward_to(self._lobby, message, _HOST)

    async def _room(self) -> dict[str, Any]:
        return next(room for room in await listed_rooms(self._services) if room["room"] == ROOM)
