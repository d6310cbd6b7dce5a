"""A server's folder of variations, followed as it changes."""

import logging
import os
import threading
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crosstable.errors import CrosstableError, VariationError
from crosstable.games import registry
from crosstable.games.base import BaseGame
from crosstable.games.child_trial import TRIAL_SECONDS, try_in_child
from crosstable.games.game import Game
from crosstable.games.grid.definition import MAX_FILE_BYTES
from crosstable.games.grid.validation import parse_toml
from crosstable.games.grid.writing import with_format
from crosstable.games.spec import GameSpec
from crosstable.text import read_text, write_text

logger = logging.getLogger(__name__)

_SAME_VERSION = (
    "%s was saved again, and is still version %d. If its rules have changed, raise version in Game(...), "
    "or earlier replays and the bots' copies of the file will not agree with it."
)


@dataclass(frozen=True)
class _File:
    """A file as it was last read. `name` is its game's, or if it is broken, the one that it stands for."""

    text: str | None
    name: str
    game: BaseGame | None = None
    problem: str = ""


class VariationFolder:
    """The games in a server's folder, kept up to date as its files change.

    `games` maps names to games of every kind, shipped ones first. `problems` maps file names to sentences.
    A board game of the folder's own hides a game that was shipped under its name after 1.0.0.

    Both are replaced whole by a scan, so any thread may read them. Loading a new file can take seconds:
    keep `scan`, `publish` and `remove` off the event loop. The folder need not exist until a `publish`.
    """

    def __init__(self, path: str | os.PathLike[str], trial_seconds: float = TRIAL_SECONDS) -> None:
        self.path, self._trial_seconds = Path(path), trial_seconds
        self.games = _registered()
        self.problems = registry.installation_problems()
        self._files: dict[Path, _File] = {}
        self._homes: dict[str, Path] = {}
        # Every coded version seen, so that a run that froze one outlives the file's edit or removal.
        self._coded: dict[tuple[str, int], BaseGame] = {}
        self._lock = threading.RLock()
        self.scan()

    def scan(self) -> bool:
        """Load what is new or edited and drop what is gone. Returns whether anything changed."""
        with self._lock:
            paths = [
                path
                for path in self.path.glob("[!._~]*")  # Editors' lock files begin with one of these.
                if path.name.lower().endswith((".toml", ".py", ".toml.txt", ".py.txt")) and path.is_file()
            ]
            files = {path: self._read(path) for path in sorted(paths)}
            if files.keys() == self._files.keys() and all(files[p] is self._files[p] for p in files):
                return False
            self._adopt(files)
            return True

    def find(self, spec: GameSpec) -> Any:
        """The rules that a log was played by, or None for a coded variation that is not here."""
        coded = self._coded.get((spec.name, spec.version))
        return (coded and coded.matching(spec)) or registry.find_game(spec)

    def unchanged(self, name: str) -> BaseGame | None:
        """The game of that name, if it has no file or that is as it was loaded. It never waits for a scan."""
        home = self._homes.get(name)
        if home is None:
            return self.games.get(name)
        if home and (file := self._files.get(home)) and file.game and file.game.name == name:
            with suppress(CrosstableError):
                return file.game if read_text(home, MAX_FILE_BYTES) == file.text else None
        return None

    def source(self, name: str) -> str | None:
        """The TOML text of a declared variation, even a broken one, by its name or by its file's."""
        files = self._files
        path = self._declared_path(name, files)
        return registry.shipped_source(name) or (files[path].text if path else None)

    def code(self, name: str) -> str | None:
        """The Python text that a coded game was loaded from, unless an installed package offers it."""
        game, home = self.games.get(name), self._homes.get(name)
        if home and (file := self._files.get(home)):
            return file.text if _is_coded(home) else None
        return registry.shipped_code(name) if game and registry.is_shipped(game) else None

    def has_broken_file(self, file: str) -> bool:
        return file in self.problems and any(path.name == file for path in self._files)

    def publish(self, name: str, toml_text: str) -> Game:
        """Add a declared variation, or replace the one of that name. Raises CrosstableError.

        "My Game" is saved as my-game: the returned game has the name that counts.
        """
        with self._lock:
            self.scan()
            game, text = checked_for_publishing(name, toml_text, {file.name for file in self._files.values()})
            name = game.name
            if (home := self._homes.get(name)) and _is_coded(home):
                raise VariationError(f"The name {name} belongs to the coded variation in {home.name}.")
            write_text(self._declared_path(name, self._files) or self.path / f"{name}.toml", text)
            self.scan()
            return game

    def remove(self, name: str) -> None:
        """Delete a declared variation's file, or a broken file by its own name.

        Code is never deleted: any file but a .toml one is renamed, so that scans pass it over.
        """
        with self._lock:
            self.scan()
            path = self.path / name if self.has_broken_file(name) else self._declared_path(name, self._files)
            if path is None:
                raise VariationError(
                    f"{name} is shipped or coded, and only a published variation can be removed."
                    if name in self.games
                    else f"There is no variation called {name[: registry.MAX_NAME]!r}."
                )
            try:
                if _is_declared(path):
                    path.unlink()
                else:
                    path.replace(f"{path}.removed")
            except OSError as error:
                raise CrosstableError(f"Cannot remove {path.name}: {error.strerror}.") from None
            self.scan()

    def _declared_path(self, name: str, files: dict[Path, _File]) -> Path | None:
        declared = [path for path in files if _is_declared(path)]
        paths = [path for path in declared if name in (registry.tidy_name(path.stem), path.name)]
        home = self._homes.get(name)
        return home if home in paths else next(iter(paths), None)

    def _read(self, path: Path) -> _File:
        # The text is compared, not the timestamp, which can miss a quick edit.
        known, text = self._files.get(path), None
        if path.suffix.lower() == ".txt":  # Notepad and TextEdit add this ending unasked.
            return known or _File(None, "", problem=f"Its name ends in .txt. Rename it to {path.stem}.")
        name = known.name if known and known.name else registry.tidy_name(path.stem)
        try:
            text = read_text(path, MAX_FILE_BYTES)
            if known and known.text == text:
                return known
            if _is_coded(path):
                try_in_child(registry.load_coded, str(path), self._trial_seconds)
                if read_text(path, MAX_FILE_BYTES) != text:  # Saved again meanwhile, and so untried.
                    return self._read(path)
                game = registry.load_coded(path)
            else:
                game = parse_toml(registry.tidy_name(path.stem), text)
            name = ""  # Refused for its name, it must not hide the game that has it.
            registry.check_own_game(game)
            _check_not_installed(game.name)
            return _File(text, game.name, game)
        except CrosstableError as error:
            broken = _File(text, name, problem=str(error).replace(str(path), path.name))
            return known if known and known == broken else broken

    def _adopt(self, files: dict[Path, _File]) -> None:
        games, problems, homes = _registered(), registry.installation_problems(), dict[str, Path]()
        # A name stays with the file that has it, whatever arrives later.
        for path in sorted(files, key=lambda path: path not in self._homes.values()):
            game = files[path].game
            if game is None:
                problems[path.name] = files[path].problem
                if _may_hide(files[path].name):  # Or its tournaments would go on with another game.
                    games.pop(files[path].name, None)
            elif game.name in homes:
                problems[path.name] = f"The name {game.name} is taken by {homes[game.name].name}."
            else:
                homes[game.name] = path
                if _is_coded(path):
                    if self._coded.get((game.name, game.version), game) is not game:
                        logger.warning(_SAME_VERSION, path.name, game.version)
                    self._coded[game.name, game.version] = game
        games |= {name: game for name in sorted(homes) if (game := files[homes[name]].game)}
        self._files, self._homes, self.games, self.problems = files, homes, games, problems


def checked_for_publishing(name: str, toml_text: str, own: Container[str] = ()) -> tuple[Game, str]:
    """The game, and the text to keep. `own` has the names of the hall's own games. Raises CrosstableError."""
    name = registry.tidy_name(name)
    registry.check_name(name, may_be_older=name in own)
    _check_not_installed(name)
    return parse_toml(name, text := with_format(toml_text)), text


def _registered() -> dict[str, BaseGame]:
    return {name: registry.open_game(name) for name in registry.game_names()}


def _is_declared(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def _is_coded(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _is_installed(name: str) -> bool:
    return name in registry.game_names() and not registry.is_shipped(registry.open_game(name))


def _may_hide(name: str) -> bool:
    return name not in registry.RESERVED_NAMES and not _is_installed(name)


def _check_not_installed(name: str) -> None:
    if _is_installed(name):
        raise VariationError(f"The name {name} belongs to a game from an installed package; choose another.")
