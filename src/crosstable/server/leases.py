"""Which server owns a tournament, a room or an assignment. A server on its own owns them all."""

from collections.abc import Collection
from contextlib import suppress

from crosstable.store import nodes
from crosstable.store.database import Database, StoreError
from crosstable.store.nodes import Lease


def of_tournament(tournament: str) -> str:
    return nodes.TOURNAMENT + tournament


def of_room(code: str) -> str:
    return f"room/{code}"


def of_assignment(assignment: str) -> str:
    return f"assignment/{assignment}"


def of_quick_match(game: str) -> str:
    """Held for as long as somebody waits for a stranger."""
    return f"quick-match/{game}"


class Leases:
    def __init__(self, node: str) -> None:
        self._node = node

    async def claim(self, name: str) -> Lease:
        """This node gets it unless another has it."""
        return Lease(self._node)

    async def release(self, names: Collection[str]) -> None:
        """Nothing more may be written for them."""

    async def held_by_others(self) -> set[str]:
        return set()


class SharedLeases(Leases):
    def __init__(self, node: str, database: Database) -> None:
        super().__init__(node)
        self._database = database

    async def claim(self, name: str) -> Lease:
        return await self._database.write(nodes.claim, name, self._node)

    async def release(self, names: Collection[str]) -> None:
        with suppress(StoreError):  # A lease that stays here only sends the next claimant here.
            await self._database.write(nodes.release, names, self._node)

    async def held_by_others(self) -> set[str]:
        return await self._database.read(nodes.held_by_others, self._node)
