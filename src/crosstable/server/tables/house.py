"""House bots that the server seats itself. They follow a match just as a bot across the network does."""

import asyncio
from collections.abc import Callable, Collection
from typing import TypeVar

from crosstable.client.follower import Follower
from crosstable.errors import RefusedError
from crosstable.games.game import Game
from crosstable.players.house import HOUSE_BOTS
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.protocol.messages import Follow, ServerMessage
from crosstable.server import letters
from crosstable.server.letters import Open, Sit, Visitor
from crosstable.server.owner import Owner
from crosstable.server.services import Services
from crosstable.text import suggestion
from crosstable.tournaments.events import Entrant

Answer = TypeVar("Answer")


def house_entrant(player: str, number: int | None = None, known: Collection[str] = HOUSE_BOTS) -> Entrant:
    """`number` tells apart several of one kind."""
    player = player.strip().lower()
    if player not in known:
        message = f"There is no house bot called {player!r}; {suggestion(player, known)}"
        raise RefusedError("unknown_player", message)
    name = player if number is None else f"{player} {number}"
    return Entrant(f"house:{name}", name, "house", player)


class HouseSeat(Owner):
    def __init__(self, services: Services, match: str, seat: int, player: str, game: Game | None) -> None:
        super().__init__(services, f"house/{match}/{seat}")
        self._match, self._seat = match, seat
        create = HOUSE_BOTS[player] if game else HOUSE_TRUCKERS[player]
        self._create = lambda: Follower(create(), match, seat, lambda spec: game)
        self._threads = services.house_threads if game else services.trucker_thread
        self._follower: Follower | None = None

    async def handle(self, message: object, sender: Visitor) -> None:
        if isinstance(message, Open):
            self.lists.join(letters.followers_of(self._match, "events"))
            self._follower = await self._on_thread(self._create)
            self._send(Follow(self._match, mode="events"))
        elif isinstance(message, ServerMessage) and self._follower:
            was_new = not self._follower.log
            replies = await self._on_thread(self._follower.receive, message)
            # A searching bot may compile as its game starts, and its clock waits until it sits.
            if was_new and self._follower.log:
                self._send(Sit(self._seat))
            for reply in replies:
                self._send(reply)
            if self._follower.finished:
                self.close()

    async def crashed(self) -> None:
        self._send(letters.Cancel())

    def _send(self, message: object) -> None:
        if self.postmaster.knows(table := letters.table_of(self._match)):
            self.postmaster.forward_to(table, message, Visitor(self.nickname))
        else:
            self.close()

    async def _on_thread(self, function: Callable[..., Answer], *arguments: object) -> Answer:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)
