"""Bots that the server seats itself. They follow a match just as a bot across the network does."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack
from typing import Any, TypeVar

from crosstable.client.follower import Follower
from crosstable.errors import CrosstableError, RefusedError
from crosstable.players.kinds import bots_for
from crosstable.players.warming_up import not_waiting_for_the_compiler
from crosstable.protocol.messages import Follow, ServerMessage
from crosstable.server import letters
from crosstable.server.actor import Actor
from crosstable.server.kinds import kind_for
from crosstable.server.letters import NOBODY, Cancel, Letter, Open, Remove, Sit, Visitor
from crosstable.server.services import HOUSE_THREADS, Services
from crosstable.server.tables.match_setup import MatchSetup
from crosstable.server.tables.versions import VersionBot, VersionGoneError
from crosstable.store.database import StoreError
from crosstable.text import suggestion
from crosstable.tournaments.events import Entrant

MOST_STARTS = 3

Answer = TypeVar("Answer")
logger = logging.getLogger(__name__)


def house_entrant(player: str, number: int | None, known: Collection[str]) -> Entrant:
    """`number` tells apart several of one kind."""
    player = player.strip().lower()
    if player not in known:
        message = f"There is no house bot called {player!r}; {suggestion(player, known)}"
        raise RefusedError("unknown_player", message)
    name = player if number is None else f"{player} {number}"
    return Entrant(f"house:{name}", name, "house", player)


class HouseBot:
    """What plays a seat for one of our own bots, on threads that they all share.

    `thinking_since` is when its latest letter got a thread, if it has one.
    """

    def __init__(self, services: Services, setup: MatchSetup, seat: int, player: Entrant) -> None:
        game, create = setup.game, bots_for(setup.game).house[player.house_bot or ""]
        self.thinking_since: float | None = None
        self._services, self._sponsor = services, setup.sponsor
        self._create = lambda: Follower(create(), setup.match, seat, lambda spec: game)
        shared = services.lone_house_thread if kind_for(game).bots_keep_a_thread else services.house_threads
        self._threads = services.game_code.pool(setup.spec, HOUSE_THREADS) or shared

    async def start(self, stack: ExitStack) -> Follower:
        self._follower = await self._on_thread(self._create)
        return self._follower

    async def receive(self, message: ServerMessage) -> list[Any]:
        return await self._on_thread(self._follower.receive, message)

    async def _on_thread(self, function: Callable[..., Answer], *arguments: object) -> Answer:
        def work() -> tuple[Answer, float]:
            self.thinking_since, began = self._services.clock.now(), time.thread_time()
            with not_waiting_for_the_compiler():
                return function(*arguments), time.thread_time() - began

        self.thinking_since = None
        answer, cpu_seconds = await asyncio.get_running_loop().run_in_executor(self._threads, work)
        if self._sponsor:
            self._services.cpu_shares.charge(self._sponsor, cpu_seconds)
        return answer


class HouseSeat(Actor):
    """One seat that the server plays, with a house bot or a version.

    Where the machine fails, the bot is started afresh and told the game so far. In the end the game is
    cancelled, and nobody is blamed.
    """

    refusals = (StoreError,)

    def __init__(self, services: Services, setup: MatchSetup, seat: int, player: Entrant) -> None:
        super().__init__(services, f"house/{setup.match}/{seat}")
        self.bot = (VersionBot if player.version else HouseBot)(services, setup, seat, player)
        self._match, self._seat, self._identity = setup.match, seat, player.identity
        self._follower: Follower | None = None
        self._stack, self._starts = ExitStack(), 0

    async def handle(self, message: object, sender: Visitor) -> None:
        try:
            if isinstance(message, Open):
                await self._start()
            elif isinstance(message, ServerMessage) and self._follower:
                await self._play(self._follower, message)
        except StoreError:
            raise
        except VersionGoneError:
            self._leave(Remove(self._identity, "exited", self._seat))
        except (CrosstableError, OSError) as error:
            logger.error("The server could not play seat %d of %s. %s", self._seat, self._match, error)
            if self._starts >= MOST_STARTS:
                self._leave(Cancel())
            else:
                self._stop()
                await asyncio.sleep(self.services.tuning.retry_seconds)
                self.deliver(Letter(Open()))

    async def crashed(self) -> None:
        self._leave(Cancel())

    def close(self) -> None:
        self._stop()
        super().close()

    async def _start(self) -> None:
        self._stop()
        self._starts += 1
        self.lists.join(letters.followers_of(self._match, "events"))
        self._follower = await self.bot.start(self._stack)
        self._send(Follow(self._match, mode="events"))

    def _stop(self) -> None:
        self._follower = None
        self._stack.close()

    async def _play(self, follower: Follower, message: ServerMessage) -> None:
        was_new = not follower.log
        replies = await self.bot.receive(message)
        # A searching bot may load its search as its game starts, and its clock waits until it sits.
        if was_new and follower.log:
            self._send(Sit(self._seat))
        for reply in replies:
            (self._leave if isinstance(reply, Remove) else self._send)(reply)
        if follower.finished:
            self.close()

    def _leave(self, last_word: Remove | Cancel) -> None:
        self._send(last_word, signed=False)  # So the table tries again by itself if its commit fails.
        self.close()

    def _send(self, message: object, *, signed: bool = True) -> None:
        if self.postmaster.knows(table := letters.table_of(self._match)):
            self.postmaster.forward_to(table, message, Visitor(self.nickname) if signed else NOBODY)
        else:
            self.close()
