"""Carries all traffic between connections, tables, rooms and tournaments. This one stays in its process."""

import asyncio
import weakref
from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import Any, Protocol

from crosstable.errors import RefusedError
from crosstable.protocol.messages import Refused
from crosstable.server.letters import LOCAL, NOBODY, Answer, Letter, Visitor

MOVED = Refused("busy", "That is moving from one of the hall's servers to another; try again in a moment.")
_QUESTIONS = f"{LOCAL}questions"


class Address(Protocol):
    def deliver(self, letter: Letter) -> None:
        """Must neither wait nor fail. One that keeps letters for later has their number as `waiting`."""


class Postmaster:
    """The router of letters among the parts of one server.

    A nickname stands for one address, and is known for as long as it is on some list.

    `nodes` are the hall's servers, this `node` among them.
    """

    def __init__(self, node: str = "only") -> None:
        self.node, self.nodes = node, [node]
        self.dead_letters = 0
        self._lists: dict[str, dict[str, Address]] = {}
        self._addresses: dict[str, Address] = {}
        self._memberships: Counter[str] = Counter()
        self._questions = count(1)
        self._turns: Counter[str] = Counter()

    def register(self, list_name: str, nickname: str, address: Address) -> None:
        if self._addresses.get(nickname, address) is not address:
            raise ValueError(f"{nickname} is the nickname of another address")
        if nickname in self._lists.get(list_name, ()):
            raise ValueError(f"{nickname} is already on {list_name}")
        self._lists.setdefault(list_name, {})[nickname] = self._addresses[nickname] = address
        self._memberships[nickname] += 1

    def unregister(self, list_name: str, nickname: str) -> None:
        if nickname not in self._lists.get(list_name, ()):
            raise ValueError(f"{nickname} is not on {list_name}")
        del self._lists[list_name][nickname]
        if not self._lists[list_name]:
            del self._lists[list_name]
        self._memberships[nickname] -= 1
        if not self._memberships[nickname]:
            del self._memberships[nickname], self._addresses[nickname]

    def knows(self, nickname: str) -> bool:
        return nickname in self._addresses

    def is_here(self, nickname: str) -> bool:
        return nickname in self._addresses

    def has_members(self, list_name: str) -> bool:
        return list_name in self._lists

    def census(self) -> dict[str, int]:
        """How many addresses there are of each kind, which is the first part of a nickname."""
        return Counter(nickname.partition("/")[0] for nickname in self._addresses)

    def queues(self) -> dict[str, int]:
        """How many letters wait at the addresses of each kind."""
        waiting: Counter[str] = Counter()
        for nickname, address in self._addresses.items():
            waiting[nickname.partition("/")[0]] += getattr(address, "waiting", 0)
        return waiting

    def forward_to(self, nickname: str, message: object, sender: Visitor = NOBODY) -> None:
        self._post(nickname, Letter(message, sender))

    def forward_to_all(self, list_name: str, message: object) -> None:
        self._post_to_all(list_name, Letter(message))

    def forward_to_each(self, nicknames: Iterable[str], message: object) -> None:
        letter = Letter(message)
        for nickname in nicknames:
            self._post(nickname, letter)

    async def ask(self, nickname: str, message: object, sender: Visitor = NOBODY) -> Any:
        """Waits until an owner has dealt with the message. Raises RefusedError if it is not done."""
        asker, reply = f"question/{self.node}/{next(self._questions)}", _Reply()
        self.register(_QUESTIONS, asker, reply)
        try:
            self._post(nickname, Letter(message, sender, asker))
            answer = await reply.message
        finally:
            self.unregister(_QUESTIONS, asker)
        if isinstance(answer, Refused):
            raise RefusedError(answer.reason, answer.message)
        assert isinstance(answer, Answer)
        return answer.value

    def next_node(self, purpose: str) -> str:
        """Each in its turn."""
        self._turns[purpose] += 1
        return self.nodes[self._turns[purpose] % len(self.nodes)]

    def _post(self, nickname: str, letter: Letter) -> None:
        if (address := self._addresses.get(nickname)) is not None:
            address.deliver(letter)
            return
        self.dead_letters += 1
        if letter.reply_to:
            self.forward_to(letter.reply_to, MOVED)

    def _post_to_all(self, list_name: str, letter: Letter) -> None:
        for address in list(self._lists.get(list_name, {}).values()):  # A letter may make one unregister.
            address.deliver(letter)


class _Reply:
    def __init__(self) -> None:
        self.message: asyncio.Future[object] = asyncio.get_running_loop().create_future()

    def deliver(self, letter: Letter) -> None:
        if not self.message.done():
            self.message.set_result(letter.message)


class Memberships:
    """The lists that one address is on, so that it can leave them all."""

    def __init__(self, postmaster: Postmaster, nickname: str, address: Address) -> None:
        self._postmaster, self._nickname = postmaster, nickname
        self._address = weakref.ref(address)  # In a cycle, a finished table would wait for a full collection.
        self._lists: set[str] = set()

    def join(self, list_name: str) -> None:
        if list_name not in self._lists and (address := self._address()) is not None:
            self._postmaster.register(list_name, self._nickname, address)
            self._lists.add(list_name)

    def leave(self, list_name: str) -> None:
        if list_name in self._lists:
            self._postmaster.unregister(list_name, self._nickname)
            self._lists.remove(list_name)

    def leave_all(self) -> None:
        for list_name in list(self._lists):
            self.leave(list_name)
