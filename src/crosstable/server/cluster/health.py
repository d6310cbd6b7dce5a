"""Failure detection. Timeouts count our own polls, so a pause of this node never makes another look dead."""

from collections.abc import Collection
from dataclasses import dataclass

POLL_SECONDS = 0.25
POLLS_TO_HOLD_UP = 8
POLLS_TO_FAIL = 24
# A node that reaches only one of the database and NATS is alive, so it gets longer to recover.
POLLS_TO_EVICT = 60


@dataclass
class Silence:
    """The polls since a node's last beat in the database, and since its last packet over NATS."""

    database: int = 0
    nats: int = 0

    @property
    def longer(self) -> int:
        return max(self.database, self.nats)


class Health:
    """One node's judgement of whether it, and each other node, is alive."""

    def __init__(self, node: str) -> None:
        self.others: dict[str, Silence] = {}
        self._node, self._own = node, Silence()

    def poll(self, beating: Collection[str], heard: Collection[str]) -> None:
        for node, silence in {**self.others, self._node: self._own}.items():
            silence.database = 0 if node in beating else silence.database + 1
            silence.nats = 0 if node in heard else silence.nats + 1
        if self._own.longer >= POLLS_TO_HOLD_UP:  # The fault may be this node's own.
            self.others = {node: Silence() for node in self.others}

    def trouble(self, members: Collection[str]) -> str | None:
        """`members` are the nodes that have been met. One that has not been holds up nothing."""
        if self._own.database >= POLLS_TO_HOLD_UP:
            return "The server cannot reach its database."
        if self._own.nats >= POLLS_TO_HOLD_UP:
            return "The server cannot reach NATS, which joins it to the hall's other servers."
        if any(each.longer >= POLLS_TO_HOLD_UP for node, each in self.others.items() if node in members):
            return "One of the hall's servers is not answering."
        return None

    def failed(self) -> list[str]:
        return [node for node, each in self.others.items() if min(each.database, each.nats) >= POLLS_TO_FAIL]

    def cut_off(self) -> list[str]:
        return [node for node, each in self.others.items() if each.longer >= POLLS_TO_EVICT]
