"""The games of a hall with several nodes. What directors publish is in the database, not in a folder."""

import asyncio
from functools import lru_cache
from pathlib import Path

from crosstable.errors import VariationError
from crosstable.games.base import BaseGame
from crosstable.games.folder import checked_for_publishing
from crosstable.games.game import Game
from crosstable.games.grid.validation import parse_toml
from crosstable.games.registry import RESERVED_NAMES, is_shipped
from crosstable.server.tuning import Tuning
from crosstable.server.variations import MAX_DRAFTS, Variations, new_draft_key
from crosstable.store import variations
from crosstable.store.database import Database

_parse = lru_cache(maxsize=1024)(parse_toml)


class SharedVariations(Variations):
    """The games of a hall with several nodes, which keeps published ones in its database.

    One that is published hides a file of the same name.
    """

    def __init__(self, path: Path, tuning: Tuning, database: Database) -> None:
        super().__init__(path, tuning)
        self._database = database

    async def games(self) -> dict[str, BaseGame]:
        return await super().games() | await self._published()

    async def source(self, name: str) -> str | None:
        return (await self._database.read(variations.published)).get(name) or await super().source(name)

    async def code(self, name: str) -> str | None:
        return None if name in await self._published() else await super().code(name)

    async def publish(self, name: str, toml: str) -> Game:
        own = {name: each for name, each in (await self.games()).items() if not is_shipped(each)}
        game, text = await asyncio.to_thread(checked_for_publishing, name, toml, own)
        if game.name in own and not own[game.name].spec.is_declared:
            raise VariationError(f"The name {game.name} belongs to a coded variation.")
        await self._database.write(variations.publish, game.name, text)
        return game

    async def remove(self, name: str) -> None:
        if self.folder.has_broken_file(name):
            await super().remove(name)
        elif not await self._database.write(variations.remove, name):
            raise VariationError(f"No variation called {name[:50]!r} has been published to this hall.")

    async def add_draft(self, game: Game, toml: str) -> str:
        await self._database.write(variations.add_draft, key := new_draft_key(), game.name, toml, MAX_DRAFTS)
        return key

    async def _draft(self, key: str) -> Game | None:
        found = await self._database.read(variations.draft, key)
        return await asyncio.to_thread(_parse, *found) if found else None

    async def _game(self, name: str) -> BaseGame | None:
        published = {} if name in RESERVED_NAMES else await self._published()
        return published.get(name) or await super()._game(name)

    async def _published(self) -> dict[str, Game]:
        texts = await self._database.read(variations.published)
        return await asyncio.to_thread(lambda: {name: _parse(name, text) for name, text in texts.items()})
