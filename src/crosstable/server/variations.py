"""The games that this hall offers: shipped ones, those in its folder, and a director's drafts."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from crosstable.errors import RefusedError, first_problem
from crosstable.games.folder import VariationFolder
from crosstable.games.game import Game, GameSpec
from crosstable.games.registry import game_names, tidy_name
from crosstable.text import suggestion
from crosstable.tournaments.settings import Settings

MAX_DRAFTS = 200
SECONDS_TO_WAIT_FOR_A_SCAN = 1.0

logger = logging.getLogger(__name__)


class Variations:
    def __init__(self, path: Path) -> None:
        self.folder = VariationFolder(path)
        self._drafts: dict[str, Game] = {}
        self._scanning: asyncio.Task[None] | None = None
        self._log_problems()

    async def games(self) -> dict[str, Game]:
        """As the folder is now, or as it was last known while a new file is being tried."""
        if self._scanning is None or self._scanning.done():
            await asyncio.wait([self._scan()], timeout=SECONDS_TO_WAIT_FOR_A_SCAN)
        return self.folder.games

    async def find(self, typed: str) -> tuple[str, Game]:
        """A game, with the key by which it is asked for: its name, unless it is a draft."""
        key = tidy_name(typed)
        games = await self._games_including([key])
        if game := games.get(key) or await self._draft(key):
            return key, game
        raise _unknown(key, games)

    async def check(self, settings: Settings, changes: dict[str, Any]) -> Settings:
        """The settings with the changes made. Raises RefusedError, also for a variation that is not here."""
        try:
            changed = settings.changed(changes)
            if changed.in_heats:
                return changed
            names = [tidy_name(name) for name in changed.variations]
            games = await self._games_including(names)
            if unknown := [name for name in names if name not in games]:
                raise _unknown(unknown[0], games)
            return changed.changed({"variations": names})
        except ValidationError as error:
            raise RefusedError("bad_settings", f"In the settings, {first_problem(error.errors())}.") from None

    async def played_by(self, spec: GameSpec) -> Game | None:
        """The variation that a log was played by, if it has a board and is still here."""
        return await asyncio.to_thread(self.folder.find, spec) if spec.size else None

    async def source(self, name: str) -> str | None:
        """The TOML text of a declared variation."""
        await self.games()
        return self.folder.source(name)

    async def publish(self, name: str, toml: str) -> Game:
        return await asyncio.to_thread(self.folder.publish, name, toml)

    async def remove(self, name: str) -> None:
        await asyncio.to_thread(self.folder.remove, name)

    async def add_draft(self, game: Game, toml: str) -> str:
        """Lets an unpublished game be played for a while, under a key that nobody can guess."""
        key = new_draft_key()
        self._drafts[key] = game
        if len(self._drafts) > MAX_DRAFTS:
            del self._drafts[next(iter(self._drafts))]
        return key

    async def _draft(self, key: str) -> Game | None:
        return self._drafts.get(key)

    async def _games_including(self, names: Sequence[str]) -> dict[str, Game]:
        """Waits for the folder only if one of these may be in it, since an edit must not be missed."""
        if not all(name in game_names() or name in self._drafts for name in names):
            if self._scanning and not self._scanning.done():  # It may have passed the file before the edit.
                await asyncio.shield(self._scanning)
            await asyncio.shield(self._scan())
        return self.folder.games

    def _scan(self) -> asyncio.Task[None]:
        """One at a time, so that a slow one ties up a single thread."""

        async def scan() -> None:
            if await asyncio.to_thread(self.folder.scan):
                self._log_problems()

        if self._scanning is None or self._scanning.done():
            self._scanning = asyncio.create_task(scan())
        return self._scanning

    def _log_problems(self) -> None:
        for file, problem in self.folder.problems.items():
            logger.warning("The variation %s is left out. %s", file, problem)


def new_draft_key() -> str:
    return f"draft-{secrets.token_hex(6)}"


def _unknown(name: str, games: dict[str, Game]) -> RefusedError:
    return RefusedError(
        "unknown_game", f"There is no game called {name[:50]!r}; {suggestion(name[:50], games)}"
    )
