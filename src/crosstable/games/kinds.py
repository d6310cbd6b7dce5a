"""The kinds of game. Apart from a kind's own modules, only this one and the registry name them.

A kind is imported on first use, so that a bot waits for no other than its own.
"""

from functools import cache
from importlib import import_module
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.games.rules import Rules
from crosstable.games.spec import GameSpec

TRUCKIN = "truckin"
_RULES = {
    "board": ("crosstable.games.board_rules", "BoardRules"),
    "state": ("crosstable.games.state.rules", "StateRules"),
    TRUCKIN: ("crosstable.games.truckin.rules", "TruckinRules"),
}
KINDS = tuple(_RULES)


def kind_of(spec: GameSpec) -> str:
    if spec.name == TRUCKIN and not spec.size:
        return TRUCKIN
    return "state" if not spec.size and "settings" in (spec.definition or {}) else "board"


def rules_type(spec: GameSpec) -> type[Rules[Any]]:
    """The class of a log's rules, which is enough to read the log."""
    return rules_type_of(kind_of(spec))


def describe_game(game: BaseGame) -> dict[str, Any]:
    return rules_type_of(game.kind).describe_game(game)


@cache
def part_for(package: str, kind: str) -> Any:
    """What a package does differently for a kind of game: the `KIND` of its module of that name."""
    return import_module(f"{package}.{kind}").KIND


@cache
def rules_type_of(kind: str) -> type[Rules[Any]]:
    module, name = _RULES[kind]
    rules: type[Rules[Any]] = getattr(import_module(module), name)
    return rules
