"""Finding games: by name, by the path of a file, or by what a log says of one."""

import re
import tomllib
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path

from crosstable.errors import VariationError
from crosstable.games.game import Game, GameSpec
from crosstable.games.grid.definition import MAX_FILE_BYTES, Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.source import describe_crash, run_file
from crosstable.text import read_text, suggestion

ENTRY_POINTS = "crosstable.games"
TRUCKIN = "truckin"
MAX_NAME = 40
_HERE = Path(__file__).parent
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


@cache
def game_names() -> tuple[str, ...]:
    """The shipped and installed board games: classic, then the others in alphabetical order."""
    return tuple(sorted([*_shipped_files(), *_installed()[0]], key=lambda name: (name != "classic", name)))


def installation_problems() -> dict[str, str]:
    """One sentence for each entry point that gave no game."""
    return {f"entry point {name}": problem for name, problem in _installed()[1].items()}


def load_game(game: Game | str | PathLike[str]) -> Game:
    """A game by its name, or from the path of a .toml or .py file. Raises CrosstableError."""
    if isinstance(game, Game):
        return game
    if isinstance(game, str) and not game.lower().endswith((".toml", ".py")):
        return _named(game)
    path = Path(game)
    try:
        return load_coded(path) if path.suffix.lower() == ".py" else _load_declared(path)
    except VariationError as error:
        raise VariationError(f"{path.name}: {error}") from None


def load_coded(path: Path) -> Game:
    from crosstable.games.trial import tried

    return tried(getattr(run_file(path), "game", None))


def find_game(spec: GameSpec) -> Game | None:
    """The rules that a log was played by, or None for a coded variation that is not installed here."""
    if spec.definition is not None:
        from crosstable.games.grid.validation import declare

        return declare(spec.name, spec.definition)
    game = _registered(spec.name)
    return game if game is not None and game.spec == spec else None


def shipped_source(name: str) -> str | None:
    """The TOML text of a shipped declared variation."""
    path = _shipped_files().get(name)
    return path.read_text(encoding="utf-8") if path and path.suffix == ".toml" else None


def tidy_name(typed: str) -> str:
    return re.sub(r"[\s_]+", "-", typed.strip().lower())


def is_truckin(typed: str) -> bool:
    return typed.lower().strip(" '") == TRUCKIN


def check_new_name(name: str) -> None:
    """Raises VariationError unless the name is free, and safe both in an address and as a file's name."""
    if len(name) > MAX_NAME or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise VariationError(
            f"A variation's name is up to {MAX_NAME} lower-case letters a to z and digits, with hyphens "
            f"between words, as in my-game; {name[:MAX_NAME]!r} is not."
        )
    if WINDOWS_DEVICE.fullmatch(name):
        raise VariationError(f"Windows allows no file called {name}; choose another name.")
    if name in _shipped_files() or name == TRUCKIN:
        raise VariationError(f"The name {name} belongs to a game that comes with Crosstable; choose another.")


@cache
def _named(typed: str) -> Game:
    name = tidy_name(typed)
    if game := _registered(name):
        return game
    if problem := _installed()[1].get(name):
        raise VariationError(f"The installed game {name} is broken. {problem}")
    if is_truckin(name):
        raise VariationError("This needs a board game, and Truckin' is not one.")
    advice = _nearly_named_file(typed) or suggestion(name, (*game_names(), TRUCKIN))
    raise VariationError(f"There is no game called {name[:MAX_NAME]!r}; {advice}")


def _nearly_named_file(typed: str) -> str | None:
    if typed.lower().endswith((".toml.txt", ".py.txt")):
        return "if an editor added the .txt, rename it."
    return f"did you mean {typed}.toml?" if f"{typed}.toml" in map(str, Path().glob("*.toml")) else None


def _registered(name: str) -> Game | None:
    # Shipped games first: a search of the installed packages would slow every bot's start.
    return _shipped(name) if name in _shipped_files() else _installed()[0].get(name)


@cache
def _shipped_files() -> dict[str, Path]:
    return {
        path.stem: path for path in (*_HERE.glob("grid/variations/*.toml"), *_HERE.glob("coded/[a-z]*.py"))
    }


@cache
def _shipped(name: str) -> Game:
    if text := shipped_source(name):
        return DeclaredGame(name, Definition.trusted(tomllib.loads(text)))
    game: Game = import_module(f"crosstable.games.coded.{name}").game
    return game


@cache
def _installed() -> tuple[dict[str, Game], dict[str, str]]:
    """The games that other packages offer, and what is wrong with the rest of their entry points."""
    from importlib.metadata import entry_points

    from crosstable.games.trial import tried

    games, problems = {}, {}
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            check_new_name(entry.name)
            game = tried(entry.load())
            if game.name != entry.name:
                raise VariationError(f"The entry point must have its game's name, {game.name}.")
            games[entry.name] = game
        except VariationError as error:
            problems[entry.name] = str(error)
        except (Exception, SystemExit) as error:
            problems[entry.name] = f"{entry.value} failed to load: {describe_crash(error)}."
    return games, problems


def _load_declared(path: Path) -> Game:
    from crosstable.games.grid.validation import parse_toml

    return parse_toml(tidy_name(path.stem), read_text(path, MAX_FILE_BYTES))
