"""Every game, with a board or without. Only this module tells them apart.

Truckin' is imported on first use, so that a bot for a board game never waits for it.
"""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from crosstable.errors import CrosstableError, VariationError
from crosstable.games.board_rules import BoardRules
from crosstable.games.game import Game, GameSpec
from crosstable.games.registry import TRUCKIN, game_names, is_truckin, load_game
from crosstable.games.rules import Rules

if TYPE_CHECKING:
    from crosstable.games.truckin.game import Truckin

FindGame = Callable[[GameSpec], Game | None]


def all_game_names() -> tuple[str, ...]:
    return (*game_names(), TRUCKIN)


def open_game(
    game: "Game | Truckin | str | PathLike[str]", settings: Mapping[str, Any] | None = None
) -> "Game | Truckin":
    """What `load_game` finds, or Truckin' by its name or a saved world's path. Raises CrosstableError."""
    if isinstance(game, (str, PathLike)):
        typed = fspath(game)
        if typed.lower().endswith(".json"):
            if settings:
                raise VariationError(f"A saved world brings its own settings; change them in {typed}.")
            from crosstable.games.truckin.saves import load_world

            return _truckin().from_world(load_world(typed))
        if is_truckin(typed):
            return _truckin()(**(settings or {}))
        game = load_game(game)
    if settings:
        raise VariationError(f"A game of {game.name} takes no settings here.")
    return game


def spec_for(game: "Game | Truckin", players: int, seed: int) -> GameSpec:
    """What a new match's log says of its game. Raises CrosstableError for the wrong number of players."""
    if isinstance(game, Game):
        if players != 2:
            raise CrosstableError(f"A game of {game.name} takes two players.")
        return game.spec
    from crosstable.games.truckin.game import truckin_spec

    return truckin_spec(game, players, seed)


def rules_type(spec: GameSpec) -> type[Rules[Any]]:
    """The class of a log's rules, which is enough to read the log."""
    if spec.name != TRUCKIN or spec.size:
        return BoardRules
    from crosstable.games.truckin.rules import TruckinRules

    return TruckinRules


def find_rules(
    spec: GameSpec, players: Sequence[tuple[str, bool]], seed: int | None, find: FindGame
) -> Rules[Any] | None:
    """`players` has each seat's name, and whether it is a person's."""
    if rules_type(spec) is BoardRules:
        game = find(spec)
        return None if game is None else BoardRules(game)
    from crosstable.games.truckin.game import rules_from

    return rules_from(spec, players, None if seed is None else str(seed))


def _truckin() -> "type[Truckin]":
    from crosstable.games.truckin.game import Truckin

    return Truckin
