"""Finding games: by name, by the path of a file, or by what a log says of one."""

import tomllib
from functools import cache
from os import PathLike
from pathlib import Path

from crosstable.errors import VariationError
from crosstable.games.game import Game, GameSpec
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.source import run_file
from crosstable.text import read_text, suggestion

MAX_FILE_BYTES = 64 * 1024
_DECLARED = Path(__file__).parent / "grid" / "variations"


@cache
def game_names() -> tuple[str, ...]:
    """Classic, then the others in alphabetical order."""
    return tuple(sorted((path.stem for path in _DECLARED.glob("*.toml")), key=lambda n: (n != "classic", n)))


def load_game(game: Game | str | PathLike[str]) -> Game:
    """A game by its name, or from the path of a .toml or .py file. Raises CrosstableError."""
    if isinstance(game, Game):
        return game
    if isinstance(game, str) and not game.lower().endswith((".toml", ".py")):
        return _named(game.strip().lower().replace("_", "-").replace(" ", "-"))
    path = Path(game)
    try:
        return _coded(path) if path.suffix.lower() == ".py" else _declared(path)
    except VariationError as error:
        raise VariationError(f"{path.name}: {error}") from None


def find_game(spec: GameSpec) -> Game | None:
    """The rules that a log was played by, or None for a coded variation that is not installed here."""
    if spec.definition is not None:
        from crosstable.games.grid.validation import declare

        return declare(spec.name, spec.definition)
    game = _named(spec.name) if spec.name in game_names() else None
    return game if game is not None and game.spec == spec else None


@cache
def _named(name: str) -> Game:
    if name not in game_names():
        raise VariationError(f"There is no game called {name!r}; {suggestion(name, game_names())}")
    values = tomllib.loads((_DECLARED / f"{name}.toml").read_text(encoding="utf-8"))
    return DeclaredGame(name, Definition.trusted(values))


def _declared(path: Path) -> Game:
    from crosstable.games.grid.validation import parse_toml

    return parse_toml(path.stem, read_text(path, MAX_FILE_BYTES))


def _coded(path: Path) -> Game:
    game = getattr(run_file(path), "game", None)
    if not isinstance(game, Game):
        raise VariationError("A coded variation must set a variable game = Game(...).")
    return game
