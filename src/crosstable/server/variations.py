"""The games that this hall offers: shipped ones, those in its folder, and a director's drafts."""

import asyncio
import logging
import secrets
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.base import BaseGame
from crosstable.games.folder import VariationFolder
from crosstable.games.game import Game
from crosstable.games.registry import RESERVED_NAMES, tidy_name
from crosstable.games.spec import GameSpec
from crosstable.server.tuning import Tuning
from crosstable.text import suggestion

MAX_DRAFTS = 200
_DRAFT = "draft-"

logger = logging.getLogger(__name__)


class Variations:
    """A hall's catalogue of games, which keeps the loading of files off the event loop."""

    def __init__(self, path: Path, tuning: Tuning) -> None:
        self.folder = VariationFolder(path, tuning.trial_seconds)
        self._scan_seconds = tuning.scan_seconds
        self._drafts: dict[str, Game] = {}
        self._scanning: asyncio.Task[None] | None = None
        self._overdue_at = 0.0
        self._log_problems()

    async def games(self) -> dict[str, BaseGame]:
        """As the folder is now, or as it was last known while a new file is being tried."""
        if earlier := self._running_scan():  # It may have passed a file before an edit.
            await self._unless_overdue(earlier)
        await self._unless_overdue(self._scan())
        return self.folder.games

    async def find(self, typed: str, settings: Mapping[str, Any] | None = None) -> tuple[str, BaseGame]:
        """A game with those settings, and the key that it is asked for by: its name, unless it is a draft."""
        key = tidy_name(typed).strip("'")
        game = (key.startswith(_DRAFT) and await self._draft(key)) or await self._game(key)
        if not game:
            raise await self._unknown(key)
        try:
            return key, game.configured(settings) if settings else game
        except CrosstableError as error:
            raise RefusedError("bad_settings", str(error)) from None

    async def played_by(self, spec: GameSpec) -> BaseGame | None:
        """The game that a log was played by, if it is still here."""
        game: BaseGame | None = await asyncio.to_thread(self.folder.find, spec)
        return game

    async def source(self, name: str) -> str | None:
        """The TOML text of a declared variation."""
        await self.games()
        return self.folder.source(name)

    async def code(self, name: str) -> str | None:
        """The Python text of a coded game."""
        await self.games()
        return self.folder.code(name)

    async def publish(self, name: str, toml: str) -> Game:
        return await asyncio.to_thread(self.folder.publish, name, toml)

    async def remove(self, name: str) -> None:
        """`name` is a variation's, or that of a file that could not be loaded."""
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

    async def _game(self, name: str) -> BaseGame | None:
        """Waits for a scan, and so for the trial of other files, only if the game may be new or edited."""
        if name in RESERVED_NAMES:
            return self.folder.games[name]
        if game := await asyncio.to_thread(self.folder.unchanged, name):
            return game
        if earlier := self._running_scan():  # It may have passed the file before the edit.
            await asyncio.shield(earlier)
        await asyncio.shield(self._scan())
        return self.folder.games.get(name)

    async def _unknown(self, name: str) -> RefusedError:
        advice = suggestion(name[:50], await self.games())
        return RefusedError("unknown_game", f"There is no game called {name[:50]!r}; {advice}")

    def _scan(self) -> asyncio.Task[None]:
        """One at a time, so that a slow one ties up a single thread."""

        async def scan() -> None:
            if await asyncio.to_thread(self.folder.scan):
                self._log_problems()

        if running := self._running_scan():
            return running
        self._scanning = asyncio.create_task(scan())
        self._overdue_at = time.monotonic() + self._scan_seconds
        return self._scanning

    def _running_scan(self) -> asyncio.Task[None] | None:
        return self._scanning if self._scanning and not self._scanning.done() else None

    async def _unless_overdue(self, scan: asyncio.Task[None]) -> None:
        await asyncio.wait([scan], timeout=self._overdue_at - time.monotonic())

    def _log_problems(self) -> None:
        for file, problem in self.folder.problems.items():
            logger.warning("The variation %s is left out. %s", file, problem)


def new_draft_key() -> str:
    return _DRAFT + secrets.token_hex(6)
