"""Truckin', the trading game. Subclass `Trucker` to play it."""

from crosstable.games.truckin.figures import GOODS
from crosstable.games.truckin.game import Truckin
from crosstable.games.truckin.saves import save_world
from crosstable.players.trucking.trucker import Trucker

__all__ = ["GOODS", "Trucker", "Truckin", "save_world"]
