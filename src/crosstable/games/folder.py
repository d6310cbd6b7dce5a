"""A server's folder of variations, followed as it changes."""

import os
import threading
from dataclasses import dataclass
from pathlib import Path

from crosstable.errors import CrosstableError, VariationError
from crosstable.games import registry
from crosstable.games.child_trial import try_in_child
from crosstable.games.game import Game, GameSpec
from crosstable.games.grid.definition import MAX_FILE_BYTES
from crosstable.games.grid.validation import parse_toml
from crosstable.games.grid.writing import with_format
from crosstable.text import read_text, write_text


@dataclass(frozen=True)
class _File:
    text: str | None
    game: Game | None = None
    problem: str = ""


class VariationFolder:
    """`games` maps names to games, the shipped ones first. `problems` maps file names to sentences.

    Both are replaced whole by a scan, so any thread may read them. Loading a new file can take seconds:
    keep `scan`, `publish` and `remove` off the event loop. The folder need not exist until a `publish`.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.games = _registered()
        self.problems = registry.installation_problems()
        self._files: dict[Path, _File] = {}
        self._homes: dict[str, Path] = {}
        # Every coded version seen, so that a run that froze one outlives the file's edit or removal.
        self._coded: dict[tuple[str, int], Game] = {}
        self._lock = threading.RLock()
        self.scan()

    def scan(self) -> bool:
        """Load what is new or edited and drop what is gone. Returns whether anything changed."""
        with self._lock:
            paths = [
                path
                for path in self.path.glob("[!._~]*")  # Editors' lock files begin with one of these.
                if path.suffix.lower() in (".toml", ".py") and path.is_file()
            ]
            files = {path: self._read(path) for path in sorted(paths)}
            if files.keys() == self._files.keys() and all(files[p] is self._files[p] for p in files):
                return False
            self._adopt(files)
            return True

    def find(self, spec: GameSpec) -> Game | None:
        """The rules that a log was played by, or None for a coded variation that is not here."""
        coded = self._coded.get((spec.name, spec.version))
        return coded if coded is not None and coded.spec == spec else registry.find_game(spec)

    def source(self, name: str) -> str | None:
        """The TOML text of a declared variation, even a broken one; None for any other name."""
        files = self._files
        path = self._declared_path(name, files)
        return registry.shipped_source(name) or (files[path].text if path else None)

    def publish(self, name: str, toml_text: str) -> Game:
        """Add a declared variation, or replace the one of that name. Raises CrosstableError.

        "My Game" is saved as my-game: the returned game has the name that counts.
        """
        game, text = checked_for_publishing(name, toml_text)
        name = game.name
        with self._lock:
            self.scan()
            if (home := self._homes.get(name)) and _is_coded(home):
                raise VariationError(f"The name {name} belongs to the coded variation in {home.name}.")
            write_text(self._declared_path(name, self._files) or self.path / f"{name}.toml", text)
            self.scan()
            return self.games[name]

    def remove(self, name: str) -> None:
        """Delete a declared variation's file. Code is left to whoever owns the disk."""
        with self._lock:
            self.scan()
            path = self._declared_path(name, self._files)
            if path is None:
                raise VariationError(
                    f"{name} is shipped or coded, and only a published variation can be removed."
                    if name in self.games
                    else f"There is no variation called {name[: registry.MAX_NAME]!r}."
                )
            try:
                path.unlink()
            except OSError as error:
                raise CrosstableError(f"Cannot remove {path.name}: {error.strerror}.") from None
            self.scan()

    def _declared_path(self, name: str, files: dict[Path, _File]) -> Path | None:
        paths = [path for path in files if not _is_coded(path) and registry.tidy_name(path.stem) == name]
        home = self._homes.get(name)
        return home if home in paths else next(iter(paths), None)

    def _read(self, path: Path) -> _File:
        # The text is compared, not the timestamp, which can miss a quick edit.
        known, text = self._files.get(path), None
        try:
            text = read_text(path, MAX_FILE_BYTES)
            if known and known.text == text:
                return known
            if _is_coded(path):
                try_in_child(path)
                if read_text(path, MAX_FILE_BYTES) != text:  # Saved again meanwhile, and so untried.
                    return self._read(path)
                game = registry.load_coded(path)
            else:
                game = parse_toml(registry.tidy_name(path.stem), text)
            _check_free(game.name)
            return _File(text, game)
        except CrosstableError as error:
            broken = _File(text, problem=str(error).replace(str(path), path.name))
            return known if known and known == broken else broken

    def _adopt(self, files: dict[Path, _File]) -> None:
        games, problems, homes = _registered(), registry.installation_problems(), dict[str, Path]()
        # A name stays with the file that has it, whatever arrives later.
        for path in sorted(files, key=lambda path: path not in self._homes.values()):
            game = files[path].game
            if game is None:
                problems[path.name] = files[path].problem
            elif game.name in homes:
                problems[path.name] = f"The name {game.name} is taken by {homes[game.name].name}."
            else:
                homes[game.name] = path
                if _is_coded(path):
                    self._coded[game.name, game.version] = game
        games |= {name: game for name in sorted(homes) if (game := files[homes[name]].game)}
        self._files, self._homes, self.games, self.problems = files, homes, games, problems


def checked_for_publishing(name: str, toml_text: str) -> tuple[Game, str]:
    """The game, and the text to keep. Raises CrosstableError."""
    _check_free(name := registry.tidy_name(name))
    return parse_toml(name, text := with_format(toml_text)), text


def _registered() -> dict[str, Game]:
    return {name: registry.load_game(name) for name in registry.game_names()}


def _is_coded(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _check_free(name: str) -> None:
    registry.check_new_name(name)
    if name in registry.game_names():
        raise VariationError(f"The name {name} belongs to a game from an installed package; choose another.")
