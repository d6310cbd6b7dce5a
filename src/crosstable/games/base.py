"""What a game of any kind says of itself."""

import json
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, ClassVar, Self

from crosstable.errors import VariationError
from crosstable.games.setting import Setting, read_setting, wanted
from crosstable.games.spec import GameSpec
from crosstable.text import suggestion

MAX_SEATS = 24


class BaseGame:
    """The base of every kind of game.

    `kind` names the modules that referee, seat and show it: see `games/kinds.py`. `seats` are the numbers of
    players that it takes. `offered` are its settings, and `settings` their values in this game.
    """

    kind: ClassVar[str]
    # Whether a seat can be kept from seeing part of the game.
    hides = False
    # The moves after which the game is drawn.
    max_moves: int | None = None
    # Whether a match can start from a few random moves.
    has_openings = False
    # Whether its tournaments are in heats even for two seats.
    heats_only = False
    # What an outcome's scores are called, and what is written before each.
    score_name = "score"
    score_unit = ""

    def __init__(
        self,
        name: str,
        *,
        rules: str,
        title: str | None = None,
        version: int = 1,
        seats: int | Collection[int] = 2,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self.name, self.rules, self.version = name, rules, version
        self.title = title or name.replace("-", " ").replace("_", " ").capitalize()
        self.seats = _seat_range(seats)
        self.offered = {
            name: each if isinstance(each, Setting) else Setting(each)
            for name, each in (settings or {}).items()
        }
        if taken := self.offered.keys() & {"game", "seats"}:
            raise VariationError(f"A game's own setting cannot be called {min(taken)}.")
        self.settings: Mapping[str, Any] = {name: each.default for name, each in self.offered.items()}

    @cached_property
    def key(self) -> str:
        """A string that is the same for equal games."""
        return f"{self.name}@{self.version}" + "".join(f",{n}={v}" for n, v in self.settings.items())

    @cached_property
    def spec(self) -> GameSpec:
        """What a record says of this game."""
        return GameSpec(self.name, self.version, definition={"settings": dict(self.settings)})

    def spec_for(self, players: int, seed: int) -> GameSpec:
        """What a new match's log says of its game. Raises VariationError for the wrong number of players."""
        if players not in self.seats:
            number = "two" if self.seats == range(2, 3) else wanted(Setting(self.seats[0], self.seats))
            raise VariationError(f"A game of {self.name} takes {number} player{'s' * (number != '1')}.")
        return self.spec

    def configured(self, changes: Mapping[str, Any]) -> Self:
        """This game with other settings; `seats` fixes its number of players. Raises VariationError."""
        offered = {**self.offered, "seats": Setting(self.seats[0], self.seats)}
        for name in changes.keys() - offered.keys():
            if not self.offered and len(self.seats) == 1:
                raise VariationError(f"A game of {self.name} takes no settings here.")
            raise VariationError(
                f"{self.title} has no setting {name[:40]!r}; {suggestion(name[:40], offered)}"
            )
        chosen = {name: read_setting(name, offered[name], value) for name, value in changes.items()}
        seats = _seat_range(chosen.pop("seats", self.seats))
        if seats == self.seats and chosen.items() <= self.settings.items():
            return self
        game = object.__new__(type(self))
        for name, value in vars(self).items():
            if not isinstance(getattr(type(self), name, None), cached_property):
                setattr(game, name, value)
        game.seats, game.settings = seats, {**self.settings, **chosen}
        return game

    def matching(self, spec: GameSpec) -> Self | None:
        """This game with the settings that a log was played by, or None if the log is of another game."""
        try:
            game = self.configured(spec.settings)
        except VariationError:
            return None
        # A stored log has lists where a definition has tuples.
        ours, theirs = (json.loads(json.dumps(vars(each))) for each in (game.spec, spec))
        return game if ours == theirs else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BaseGame) and (self.kind, self.key) == (other.kind, other.key)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


def _seat_range(seats: int | Collection[int]) -> range:
    numbers = list(seats) if isinstance(seats, Collection) else [seats]
    if not numbers or not all(type(each) is int and 1 <= each <= MAX_SEATS for each in numbers):
        raise VariationError(f"seats is a number from 1 to {MAX_SEATS}, or a range such as range(2, 5).")
    return range(min(numbers), max(numbers) + 1)
