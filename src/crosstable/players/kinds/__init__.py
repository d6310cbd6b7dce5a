"""What the bots of each kind of game are: their class, the house's own, and how one is loaded and seated."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.kinds import KINDS, kind_of, part_for
from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.games.seeds import bot_seed
from crosstable.games.spec import GameSpec
from crosstable.games.turns import Forfeited, ResignRequest
from crosstable.players.adapter import Adapter, ProcessAdapter
from crosstable.players.loading import class_file, load_file, refuse, refuse_name
from crosstable.players.player import HOOKS
from crosstable.referee.events import Entry, Started
from crosstable.referee.rulebook import rules_for, rules_without_code


class Bots(ABC):
    """The bots of one kind of game. `base` is the class that they extend."""

    kind: ClassVar[str]
    base: ClassVar[type]
    # The argument of `start_bot` for these bots.
    trucker: ClassVar[bool] = False
    # The module that their files import, and the reason for the fault of one whose process has gone.
    library: ClassVar[str] = "crosstable"
    death: ClassVar[str] = "crashed"
    # Whether a match's seed decides dice, and so must be kept from the bots.
    has_chance: ClassVar[bool] = True

    @property
    @abstractmethod
    def house(self) -> Mapping[str, Callable[[], Any]]:
        """What makes each of our own bots. They are imported on first use, so a bot can be denied them."""

    def describe(self, name: str) -> str:
        """A house bot in one line, for a menu."""
        return (self.house[name].__doc__ or name).splitlines()[0]

    def load(self, player: object) -> Any:
        """An object of the base class, or the one that was typed. A file is loaded into this process.

        Raises CrosstableError.
        """
        if isinstance(player, self.base):
            return player
        typed = player if isinstance(player, str) else refuse(player, self.base)
        if named := class_file(typed):
            return load_file(*named, self.base)
        create = self.house.get(typed.strip().lower())
        return create() if create else self._load_other(typed)

    def takes(self, player: object) -> bool:
        """Whether an object or a process is one of these bots."""
        if isinstance(player, ProcessAdapter):
            return player.trucker == self.trucker
        return isinstance(player, self.base)

    def check(self, player: Any) -> None:  # noqa: B027
        """Raises CrosstableError if a loaded bot could not take a seat."""

    def check_for_game(self, player: Any, spec: GameSpec) -> None:
        """Raises CrosstableError if a bot cannot play the game at which a server has seated it."""
        if not self.takes(player):
            raise CrosstableError(f"This game is {spec.name}, which takes a {self.base.__name__}.")
        if not isinstance(player, ProcessAdapter):  # A process has checked itself.
            self.check(player)

    def hush(self, player: Any) -> Sequence[str]:
        """Silence what our defaults print. Returns the hooks of `Player` at which it must be told."""
        return HOOKS

    def rules_to_follow(self, started: Started, game: BaseGame | None) -> Rules[Any]:
        """Those by which a seat keeps its own copy of the game from what it is told."""
        return rules_for(started, lambda _: game) or rules_without_code(started)

    def adapter(
        self, player: Any, seat: int, started: Started, game: BaseGame | None, seed: int | None
    ) -> Adapter:
        """`game` is None where its code is not here. `seed` is for the bot's own random choices."""
        if isinstance(player, ProcessAdapter):
            rules = rules_for(replace(started, seed=None), lambda _: game) or rules_without_code(started)
            return player.attend(seat, rules, seed)
        return self._adapter(player, seat, started, game, seed)

    def seeds(self, spec: GameSpec, seats: int, seed: int) -> Sequence[int]:
        """For each seat's own random choices in a local match, whose log has this spec and seed."""
        return [bot_seed(seed, seat) for seat in range(seats)]

    def fault_in(self, event: Event) -> tuple[int, Fault] | None:
        """The seat and the fault that an event tells of."""
        if isinstance(event, Forfeited) and event.reason != "resigned":
            return event.seat, Fault(event.reason, event.detail)
        return None

    def time_at(self, state: Any, log: Sequence[Entry]) -> int:
        """How far a game has come with this log, as `debug --at` counts."""
        return sum(entry.event.type in ("moved", "sealed") for entry in log)

    @abstractmethod
    def situation(self, rules: Rules[Any], state: Any, seat: int, names: Sequence[str]) -> str:
        """What the bot at a seat faces, for its author to read."""

    def after_crash(self, *, can_go_on: bool) -> Request:
        """What to ask a server for when a bot has raised. It `can_go_on` if it was asked, and still runs."""
        return ResignRequest()

    def warm_up(self, player: object, game: Any) -> None:  # noqa: B027
        """Do before any clock starts whatever would make the bot's first move slow."""

    @abstractmethod
    def _adapter(self, player: Any, seat: int, started: Started, game: Any, seed: int | None) -> Adapter: ...

    def _load_other(self, typed: str) -> object:
        """Whatever is neither a house bot nor a file."""
        refuse_name(typed, self.base, self.house)


def bots_for(game: BaseGame | GameSpec | str) -> Bots:
    """For a game, for what a log says of one, or for the name of a kind."""
    kind = game if isinstance(game, str) else kind_of(game) if isinstance(game, GameSpec) else game.kind
    bots: Bots = part_for(__name__, kind)
    return bots


def all_bots() -> list[Bots]:
    return [bots_for(kind) for kind in KINDS]


def bots_started_as(trucker: bool) -> Bots:
    """The first kind whose bots `start_bot` starts with this argument. It imports no kind after that."""
    return next(each for each in map(bots_for, KINDS) if each.trucker == trucker)


def bots_of(player: object) -> Bots:
    """The first kind that takes an object or a house bot's name. Any other is taken for a `Player`."""
    name = player.strip().lower() if isinstance(player, str) else None
    kinds = all_bots()
    return next((each for each in kinds if each.takes(player) or name in each.house), kinds[0])
