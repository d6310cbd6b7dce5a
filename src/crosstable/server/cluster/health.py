"""What one node makes of the others' silence. It counts looks, so its own pauses count for nothing."""

from collections.abc import Collection
from dataclasses import dataclass

LOOK_SECONDS = 0.25
LOOKS_TO_HOLD_UP = 8
LOOKS_TO_FAIL = 24
# One that is heard in only one way is alive, and is given time to recover.
LOOKS_TO_RELIEVE = 60


@dataclass
class Silence:
    """The looks since a node's last beat in the database, and since its last packet over NATS."""

    database: int = 0
    nats: int = 0

    @property
    def longer(self) -> int:
        return max(self.database, self.nats)


class Health:
    def __init__(self, node: str) -> None:
        self.others: dict[str, Silence] = {}
        self._node, self._own = node, Silence()

    def look(self, beating: Collection[str], heard: Collection[str]) -> None:
        for node, silence in {**self.others, self._node: self._own}.items():
            silence.database = 0 if node in beating else silence.database + 1
            silence.nats = 0 if node in heard else silence.nats + 1
        if self._own.longer >= LOOKS_TO_HOLD_UP:  # Whoever cannot hear is no judge of silence.
            self.others = {node: Silence() for node in self.others}

    def trouble(self, members: Collection[str]) -> str | None:
        """`members` are the nodes that have been met. One that has not been holds up nothing."""
        if self._own.database >= LOOKS_TO_HOLD_UP:
            return "The server cannot reach its database."
        if self._own.nats >= LOOKS_TO_HOLD_UP:
            return "The server cannot reach NATS, which joins it to the hall's other servers."
        if any(each.longer >= LOOKS_TO_HOLD_UP for node, each in self.others.items() if node in members):
            return "One of the hall's servers is not answering."
        return None

    def failed(self) -> list[str]:
        return [node for node, each in self.others.items() if min(each.database, each.nats) >= LOOKS_TO_FAIL]

    def cut_off(self) -> list[str]:
        return [node for node, each in self.others.items() if each.longer >= LOOKS_TO_RELIEVE]
