"""From the start of a match to its rules, whatever the game."""

from typing import Any

from crosstable.games.catalogue import FindGame, find_rules
from crosstable.games.registry import find_game
from crosstable.games.rules import Rules
from crosstable.referee.events import Started


def rules_for(started: Started, find: FindGame = find_game) -> Rules[Any] | None:
    """None for a coded variation that `find` lacks. Raises CrosstableError for a faulty definition.

    Where the seed is withheld, the rules of a game with dice can follow the match but not referee it.
    """
    players = [(seat.name, seat.kind == "person") for seat in started.seats]
    return find_rules(started.game, players, started.seed, find)
