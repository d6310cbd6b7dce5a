"""The games whose code is on a client's machine. Code is never loaded from a server."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from crosstable.client.address import http_url
from crosstable.errors import CrosstableError
from crosstable.extras import advice
from crosstable.games.base import BaseGame
from crosstable.games.registry import OPENSPIEL, find_game, game_names, open_game
from crosstable.games.spec import GameSpec

_LIMIT = "so a bot cannot use self.game, self.position or self.sample() in it, and resigns if it tries"


class LocalGames:
    """The installed games and those of the given `files`, which come first. Raises CrosstableError."""

    def __init__(self, files: Sequence[str], server: str, report: Callable[[str], None]) -> None:
        self.given = {file: open_game(file) for file in files}
        # Only a Python bot can use a game's code.
        self.are_used = True
        self._server, self._report = server, report
        self._compared: Mapping[str, int] | None = None

    def open(self, typed: str) -> BaseGame | None:
        """A given file's game or an installed one. None for any other, which the server may yet have."""
        with suppress(CrosstableError):
            return self.given.get(typed) or (None if typed.lower().endswith(".json") else open_game(typed))
        return None

    def find(self, spec: GameSpec) -> BaseGame | None:
        for game in self.given.values():
            if matching := game.matching(spec):
                return matching
        with suppress(CrosstableError):  # It needs an extra, and can still be played without its code.
            return find_game(spec)
        return None

    def compare(self, versions: Mapping[str, int]) -> None:
        """Warns of how these differ from the coded games that a room or a tournament plays.

        The first time, before any play, a file of another version raises CrosstableError instead.
        """
        if versions == self._compared:
            return
        is_first, self._compared = self._compared is None, versions
        given = {(game.name, game.version) for game in self.given.values()}
        for file, game in self.given.items():
            wanted = versions.get(game.name)
            if wanted is None and not game.spec.is_declared:
                self._report(f"Warning: {file} holds {game.name}, which is not played here.")
            elif is_first and wanted is not None and (game.name, wanted) not in given:
                raise CrosstableError(
                    f"{file} is version {game.version} of {game.name}, but the server plays version "
                    f"{wanted}; download that from {self._address_of(game.name)}"
                )
            elif is_first and wanted == game.version and self._differs(file, game.name):
                self._report(
                    f"Warning: {file} differs from the server's file of {game.name}, though their versions "
                    f"agree. If your bot fails to look ahead, download {self._address_of(game.name)}"
                )
        for name, version in versions.items() if self.are_used else ():
            if name.startswith(f"{OPENSPIEL}-"):
                if not find_spec("pyspiel"):
                    self._report(f"Warning: this machine lacks {name}, {_LIMIT}. It {advice(OPENSPIEL)}")
            elif (name, version) not in given and not _is_installed(name, version):
                self._report(
                    f"Warning: this machine lacks version {version} of {name}, {_LIMIT}. "
                    f"Download {self._address_of(name)} and, if you trust its code, add: --game {name}.py"
                )

    def _differs(self, file: str, name: str) -> bool:
        """The server's file is only read as text."""
        from crosstable.client.api import Api

        with suppress(CrosstableError, OSError):
            theirs = Api(self._server).fetch("GET", f"/games/{quote(name)}.py", root="")
            return theirs.splitlines() != Path(file).read_bytes().splitlines()
        return False

    def _address_of(self, name: str) -> str:
        return f"{http_url(self._server)}/games/{quote(name)}.py"


def _is_installed(name: str, version: int) -> bool:
    """A server chose the name, so it must never be taken for a file's."""
    return name in game_names() and open_game(name).version == version
