"""Finding games: by name, by the path of a file, or by what a log says of one."""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any, cast

from crosstable.errors import VariationError
from crosstable.games.base import BaseGame
from crosstable.games.game import Game
from crosstable.games.grid.definition import MAX_FILE_BYTES, Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.kinds import TRUCKIN
from crosstable.games.source import describe_crash, run_file
from crosstable.games.spec import GameSpec
from crosstable.text import read_text, suggestion

FindGame = Callable[[GameSpec], BaseGame | None]

ENTRY_POINTS = "crosstable.games"
OPENSPIEL = "openspiel"
MAX_NAME = 40
_HERE = Path(__file__).parent
# The games of 1.0.0. A hall or a package may have used any other name before a game was shipped under it.
RESERVED_NAMES = frozenset(
    "annihilate classic cube four-by-four gomoku gravity misere neighbor notakto numerical order-and-chaos "
    f"qubic slide sos three-mens-morris torus {TRUCKIN} ultimate vanishing wild".split()
)
_IMPORTS_RANDOM = re.compile(rb"^\s*(import|from) .*\b(random|secrets|numpy|uuid)\b", re.MULTILINE)
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


@cache
def game_names() -> tuple[str, ...]:
    """The shipped and installed games: classic, the others in alphabetical order, and Truckin'."""
    names = sorted({*_shipped_files(), *_installed()[0]}, key=lambda name: (name != "classic", name))
    return (*names, TRUCKIN)


def installation_problems() -> dict[str, str]:
    """One sentence for each entry point that gave no game."""
    return {f"entry point {name}": problem for name, problem in _installed()[1].items()}


def load_game(game: BaseGame | str | PathLike[str], **settings: Any) -> Any:
    """A game by its name or from the path of its file, with any settings. Raises CrosstableError."""
    return open_game(game, settings)


def open_game(game: BaseGame | str | PathLike[str], settings: Mapping[str, Any] | None = None) -> BaseGame:
    """A game by its name, or from a .toml file, a .py file or a saved world. Raises CrosstableError."""
    if not isinstance(game, BaseGame):
        is_a_name = isinstance(game, str) and not game.lower().endswith((".toml", ".py", ".json"))
        game = _named(str(game)) if is_a_name else _from_file(Path(game))
    return game.configured(settings) if settings else game


def board_game(game: BaseGame | str | PathLike[str]) -> Game:
    """As `open_game`, for what cannot do without a board."""
    opened = open_game(game)
    if opened.kind != Game.kind:
        raise VariationError(f"This needs a board game, and {opened.title} is not one.")
    return cast(Game, opened)


def load_coded(file: str | Path) -> BaseGame:
    from crosstable.games.trial import tried

    path = Path(file)
    game = getattr(run_file(path), "game", None)
    if _IMPORTS_RANDOM.search(path.read_bytes()):  # It may shuffle as it loads, and so differ each time.
        return tried(getattr(run_file(path), "game", None), twin=game)
    return tried(game)


def find_game(spec: GameSpec) -> BaseGame | None:
    """The game that a log was played by, or None for a coded one that is not installed here."""
    if spec.is_declared:
        from crosstable.games.grid.validation import declare

        return declare(spec.name, spec.definition or {})
    named = (spec.definition or {}).get(OPENSPIEL)
    game = _from_openspiel(named) if isinstance(named, str) else _registered(spec.name)
    found = game and game.matching(spec)
    return found or (_shipped(spec.name).matching(spec) if spec.name in _shipped_files() else None)


def is_shipped(game: BaseGame) -> bool:
    """Whether its rules come with Crosstable. Its name does not tell, since a hall's own may have it too."""
    return ships(game.spec)


def ships(spec: GameSpec) -> bool:
    """The same, for what a log says of a game."""
    if spec.name not in _shipped_files():
        return spec.name == TRUCKIN
    return _shipped(spec.name).matching(spec) is not None


def shipped_code(name: str) -> str | None:
    """The Python text of a shipped coded game."""
    return _shipped_text(name, ".py")


def shipped_source(name: str) -> str | None:
    """The TOML text of a shipped declared variation."""
    return _shipped_text(name, ".toml")


def tidy_name(typed: str) -> str:
    return re.sub(r"[\s_]+", "-", typed.strip().lower())


def is_truckin(typed: str) -> bool:
    return typed.lower().strip(" '") == TRUCKIN


def check_own_game(game: BaseGame) -> None:
    """Checks the name of a game in a folder or a package, which may keep one that it had in 1.0.0."""
    check_name(game.name, may_be_older=game.kind == Game.kind and not is_shipped(game))


def check_name(name: str, *, may_be_older: bool) -> None:
    """Raises VariationError unless the name is free, and safe both in an address and as a file's name."""
    if len(name) > MAX_NAME or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise VariationError(
            f"A variation's name is up to {MAX_NAME} lower-case letters a to z and digits, with hyphens "
            f"between words, as in my-game; {name[:MAX_NAME]!r} is not."
        )
    if WINDOWS_DEVICE.fullmatch(name):
        raise VariationError(f"Windows allows no file called {name}; choose another name.")
    if name in RESERVED_NAMES or (name in _shipped_files() and not may_be_older):
        raise VariationError(f"The name {name} belongs to a game that comes with Crosstable; choose another.")


@cache
def _named(typed: str) -> BaseGame:
    prefix, colon, named = typed.partition(":")
    if colon and tidy_name(prefix) == OPENSPIEL:
        return _from_openspiel(named)
    name = tidy_name(typed)
    if game := _registered(name):
        return game
    if problem := _installed()[1].get(name):
        raise VariationError(f"The installed game {name} is broken. {problem}")
    advice = _nearly_named_file(typed) or suggestion(name, game_names())
    raise VariationError(f"There is no game called {name[:MAX_NAME]!r}; {advice}")


def _from_openspiel(named: str) -> BaseGame:
    from crosstable.games.state.openspiel import open_safely

    return open_safely(named)


def _nearly_named_file(typed: str) -> str | None:
    if typed.lower().endswith((".toml.txt", ".py.txt")):
        return "if an editor added the .txt, rename it."
    return f"did you mean {typed}.toml?" if f"{typed}.toml" in map(str, Path().glob("*.toml")) else None


def _registered(name: str) -> BaseGame | None:
    if is_truckin(name):
        from crosstable.games.truckin.game import Truckin

        return Truckin()
    # A search of the installed packages slows a bot's start.
    installed = None if name in RESERVED_NAMES else _installed()[0].get(name)
    return installed or (_shipped(name) if name in _shipped_files() else None)


def _shipped_text(name: str, suffix: str) -> str | None:
    path = _shipped_files().get(name)
    return path.read_text(encoding="utf-8") if path and path.suffix == suffix else None


@cache
def _shipped_files() -> dict[str, Path]:
    return {
        path.stem: path for path in (*_HERE.glob("grid/variations/*.toml"), *_HERE.glob("coded/[a-z]*.py"))
    }


@cache
def _shipped(name: str) -> BaseGame:
    if text := shipped_source(name):
        return DeclaredGame(name, Definition.trusted(tomllib.loads(text)))
    game: BaseGame = import_module(f"crosstable.games.coded.{name}").game
    return game


@cache
def _installed() -> tuple[dict[str, BaseGame], dict[str, str]]:
    """The games that other packages offer, and what is wrong with the rest of their entry points."""
    from importlib.metadata import entry_points

    games, problems = dict[str, BaseGame](), {}
    for entry in entry_points(group=ENTRY_POINTS):
        from crosstable.games.trial import tried

        try:
            check_name(entry.name, may_be_older=True)
            game = tried(entry.load())
            if game.name != entry.name:
                raise VariationError(f"The entry point must have its game's name, {game.name}.")
            check_own_game(game)
            games[entry.name] = game
        except VariationError as error:
            problems[entry.name] = str(error)
        except (Exception, SystemExit) as error:
            problems[entry.name] = f"{entry.value} failed to load: {describe_crash(error)}."
    return games, problems


def _from_file(path: Path) -> BaseGame:
    if path.suffix.lower() == ".json":
        from crosstable.games.truckin.game import Truckin
        from crosstable.games.truckin.saves import load_world

        return Truckin.from_world(load_world(path))
    from crosstable.games.grid.validation import parse_toml

    try:
        if path.suffix.lower() == ".py":
            return load_coded(path)
        return parse_toml(tidy_name(path.stem), read_text(path, MAX_FILE_BYTES))
    except VariationError as error:
        raise VariationError(f"{path.name}: {error}") from None
