"""The one owner of a match, a tournament, the lobby or admissions. It reads its letters one at a time."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import deque
from math import inf
from typing import TypeVar

from crosstable.errors import CrosstableError, RefusedError
from crosstable.protocol.messages import Refused
from crosstable.server.clock import Alarm
from crosstable.server.letters import ACTORS, Answer, Letter, Open, Tick, Visitor
from crosstable.server.postmaster import Memberships
from crosstable.server.services import Services
from crosstable.store.database import StoreError

Message = TypeVar("Message")
logger = logging.getLogger(__name__)


def refusal(error: CrosstableError, match: str | None = None) -> Refused:
    reason = "store_failed" if isinstance(error, StoreError) else "bad_request"
    return Refused(error.reason if isinstance(error, RefusedError) else reason, str(error), match)


class Actor(ABC):
    """The sole owner of some state, which handles the letters in its inbox one at a time."""

    match_id: str | None = None
    refusals: tuple[type[CrosstableError], ...] = (CrosstableError,)

    def __init__(self, services: Services, nickname: str) -> None:
        self.services = services
        self.postmaster = services.postmaster
        self.nickname = nickname
        self.lists = Memberships(services.postmaster, nickname, self)
        self._inbox: deque[Letter] = deque()
        self._alarm: Alarm | None = None
        self._wakes_at = self._rings_at = inf
        self.lists.join(ACTORS)
        self.deliver(Letter(Open()))

    @abstractmethod
    async def handle(self, message: object, sender: Visitor) -> object:
        """What it returns goes to a sender who asked. Any sender is told of one of the `refusals`."""

    def held_up(self, error: StoreError) -> None:  # noqa: B027 (an owner that saves nothing has no need)
        """A commit has just failed."""

    async def reload(self) -> None:  # noqa: B027
        """After a failed commit: drop all that is not in the store. Called again for as long as it fails."""

    async def crashed(self) -> None:  # noqa: B027
        """A letter raised an unexpected exception."""

    @property
    def waiting(self) -> int:
        return len(self._inbox)

    def deliver(self, letter: Letter) -> None:
        self._inbox.append(letter)
        if len(self._inbox) == 1:
            self.services.spawn(self._read_inbox())

    def next_of_kind(self, kind: type[Message]) -> list[Message]:
        """Takes from the inbox the letters of that kind that directly follow the one being read."""
        found = []
        while len(self._inbox) > 1 and isinstance(message := self._inbox[1].message, kind):
            found.append(message)
            del self._inbox[1]
        return found

    def wake_at(self, when: float | None) -> None:
        """Replaces the alarm that was set."""
        self._wakes_at = inf if when is None else when
        # Each move puts its table's alarm off, and that is cheaper to note than to do.
        if when is None or when < self._rings_at:
            if self._alarm:
                self._alarm.cancel()
            self._rings_at = self._wakes_at
            self._alarm = None if when is None else self.services.clock.call_at(when, self._ring)

    def close(self) -> None:
        """Letters already in the inbox are still read."""
        self.wake_at(None)
        self.lists.leave_all()

    def _ring(self) -> None:
        put_off, self._rings_at = self._wakes_at > self._rings_at, inf
        if put_off:
            self.wake_at(self._wakes_at)
        else:
            self.deliver(Letter(Tick()))

    async def _read_inbox(self) -> None:
        while self._inbox:
            # The letter stays in the inbox meanwhile, so that `deliver` starts no second reader.
            try:
                while not await self._read(self._inbox[0]):
                    pass
            except (Exception, SystemExit):
                logger.exception("%s could not recover.", self.nickname)
            self._inbox.popleft()

    async def _read(self, letter: Letter) -> bool:
        """False if it must be read again: the store failed, and there is no sender to try again."""
        try:
            answer = await self.handle(letter.message, letter.sender)
        except self.refusals as error:
            self._reply(letter, refusal(error, self.match_id))
            if isinstance(error, StoreError):
                await self._recover(error)
                return bool(letter.reply_to or letter.sender.nickname)
        except (Exception, SystemExit):
            logger.exception("%s failed on %s.", self.nickname, type(letter.message).__name__)
            self._reply(
                letter, Refused("server_error", "The server failed; its log says why.", self.match_id)
            )
            await self._clear_up()
        else:
            if letter.reply_to:
                self._reply(letter, Answer(answer))
        return True

    def _reply(self, letter: Letter, message: object) -> None:
        if nickname := letter.reply_to or letter.sender.nickname:
            self.postmaster.forward_to(nickname, message)

    async def _clear_up(self) -> None:
        while True:
            try:
                return await self.crashed()
            except StoreError as error:
                self._report(error)
                await asyncio.sleep(self.services.tuning.retry_seconds)
                await self.services.watchdog.until_sound()

    def _report(self, error: StoreError) -> None:
        logger.error("%s: %s", self.nickname, error)
        self.services.watchdog.suspect()
        self.held_up(error)

    async def _recover(self, error: StoreError) -> None:
        self._report(error)
        while True:
            await asyncio.sleep(self.services.tuning.retry_seconds)  # Reads may work while writes do not.
            try:
                return await self.reload()
            except StoreError:
                self.services.watchdog.suspect()
