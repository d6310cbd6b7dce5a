"""Crosstable: a hall where people and bots play turn-based games.

Names are imported on first use, so that a bot never pays for the server's libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crosstable import picture as picture
    from crosstable.client.submit import submit_player as submit_player
    from crosstable.errors import CrosstableError as CrosstableError
    from crosstable.errors import IllegalMoveError as IllegalMoveError
    from crosstable.games.game import Game as Game
    from crosstable.games.outcome import Outcome as Outcome
    from crosstable.games.position import Position as Position
    from crosstable.games.position import Region as Region
    from crosstable.games.registry import load_game as load_game
    from crosstable.games.setting import Setting as Setting
    from crosstable.games.state.state import CHANCE as CHANCE
    from crosstable.games.state.state import State as State
    from crosstable.players.learner import Learner as Learner
    from crosstable.players.limits import Limits as Limits
    from crosstable.players.local import LocalMatch as LocalMatch
    from crosstable.players.local import play as play
    from crosstable.players.player import Player as Player
    from crosstable.players.processes.starting import start_bot as start_bot
    from crosstable.referee.record import Record as Record

_HOMES = {
    "CHANCE": "games.state.state",
    "CrosstableError": "errors",
    "Game": "games.game",
    "IllegalMoveError": "errors",
    "Learner": "players.learner",
    "Limits": "players.limits",
    "LocalMatch": "players.local",
    "Outcome": "games.outcome",
    "Player": "players.player",
    "Position": "games.position",
    "Record": "referee.record",
    "Region": "games.position",
    "Setting": "games.setting",
    "State": "games.state.state",
    "load_game": "games.registry",
    "play": "players.local",
    "start_bot": "players.processes.starting",
    "submit_player": "client.submit",
}
__all__ = [*_HOMES, "picture"]


if not TYPE_CHECKING:  # A type checker would accept any misspelt name on the strength of it.

    def __getattr__(name: str) -> object:
        if name == "picture":
            return import_module("crosstable.picture")
        if name not in _HOMES:
            raise AttributeError(f"module 'crosstable' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"crosstable.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return __all__
