"""A Truckin' room to watch and join, at which the house truckers play one game after another."""

import asyncio
from typing import Any

from crosstable.games.registry import TRUCKIN
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.protocol.messages import AddPlayerRequest, BeginGameRequest, PaceRequest, Seek
from crosstable.referee.record import Record
from crosstable.server import letters
from crosstable.server.hall import Hall
from crosstable.server.letters import ListTruckinRooms, Visitor
from crosstable.server.rooms.truckin import ANYONE
from crosstable.server.tables.archive import stored_match

ROOM = "demo"
SECONDS_BEFORE_A_GAME = 3
SECONDS_TO_SEE_THE_RESULT = 15

_HOST = Visitor("demo", ANYONE, "Demo", "bot")


class TruckinDemo:
    def __init__(self, hall: Hall, *, paced: bool) -> None:
        self._services, self._paced = hall.services, paced
        self._lobby = letters.lobby_of(hall.services.postmaster.node)
        self._wait = SECONDS_BEFORE_A_GAME

    def gather_the_field(self) -> None:
        self._order(Seek(TRUCKIN, ROOM))
        for name in reversed(list(HOUSE_TRUCKERS)):
            self._order(AddPlayerRequest(house=name))
        if not self._paced:
            self._order(PaceRequest(seconds=0))

    async def play_a_game(self) -> Record:
        await asyncio.sleep(self._wait * self._paced)
        self._wait = SECONDS_TO_SEE_THE_RESULT
        self._order(BeginGameRequest())
        while (room := await self._room())["playing"] or not room["match"]:
            await asyncio.sleep(0.1)
            if not room["match"]:  # A visitor has asked for a new road.
                self._order(BeginGameRequest())
        return Record((await stored_match(self._services, room["match"])).log)

    def _order(self, message: object) -> None:
        self._services.postmaster.forward_to(self._lobby, message, _HOST)

    async def _room(self) -> dict[str, Any]:
        rooms: list[dict[str, Any]] = await self._services.postmaster.ask(self._lobby, ListTruckinRooms())
        return next(room for room in rooms if room["room"] == ROOM)
