"""From the start of a match to its rules, whatever the game."""

from typing import Any

from crosstable.games.kinds import rules_type
from crosstable.games.registry import FindGame, find_game
from crosstable.games.rules import Rules
from crosstable.referee.events import Started


def rules_for(started: Started, find: FindGame = find_game) -> Rules[Any] | None:
    """None for a coded game that `find` lacks. Raises CrosstableError for a faulty definition.

    Where the seed is withheld, the rules of a game with dice can follow the match but not referee it.
    """
    spec, players = started.game, [(seat.name, seat.kind == "person") for seat in started.seats]
    return rules_type(spec).for_match(find(spec), spec, players, started.seed)


def rules_without_code(started: Started) -> Rules[Any]:
    """Those that follow or show a match from its events alone."""
    return rules_type(started.game).without_code(started.game, len(started.seats))
