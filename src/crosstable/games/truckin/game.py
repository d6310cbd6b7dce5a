"""Setting up a game of Truckin': from settings or a saved world to a spec, and from a spec to its rules."""

from collections.abc import Sequence
from typing import Any, Self

from crosstable.errors import CrosstableError, VariationError
from crosstable.games.game import GameSpec
from crosstable.games.registry import TRUCKIN
from crosstable.games.truckin import saves, view
from crosstable.games.truckin.road import build_road
from crosstable.games.truckin.rules import TruckinRules
from crosstable.games.truckin.settings import Settings
from crosstable.games.truckin.world import Truck, Turn, World
from crosstable.text import counted

VERSION = 1


class Truckin:
    """Truckin' with some of its settings chosen, for `play`. The others suit the number of trucks.

    Raises CrosstableError for a setting that is unknown or out of range.
    """

    name = TRUCKIN
    title = view.TITLE
    rules = view.RULES
    version = VERSION

    def __init__(self, /, **settings: Any) -> None:
        Settings.suited_to(1, settings)
        self._choices = settings
        self._world: World | None = None

    @classmethod
    def from_world(cls, world: World, /) -> Self:
        """A game that goes on from this world. Its players take over, in order, the trucks still in it."""
        if world.phase == "over":
            raise CrosstableError("That world's game is over, so there is nothing left to play.")
        kept = [seat for seat, truck in enumerate(world.trucks) if truck.status != "removed"]
        if turn := world.turn:
            earlier = sum(seat <= turn.seat for seat in kept)
            world = world.replace(turn=Turn(earlier - 1, turn.requests_left, turn.moved) if earlier else None)
        game = cls()
        game._world = world.replace(trucks=tuple(world.trucks[seat] for seat in kept))
        return game


def truckin_spec(game: Truckin, trucks: int, seed: int) -> GameSpec:
    """`seed` builds the board, and everyone sees it. Raises CrosstableError for the wrong number of trucks.

    Every default is written out, so that a log never depends on what the defaults are today.
    """
    if game._world is None:
        definition = {"seed": seed, "settings": dict(vars(Settings.suited_to(trucks, game._choices)))}
    else:
        _require_drivers(game._world, trucks)
        definition = {"world": saves.to_document(game._world)}
    return GameSpec(TRUCKIN, VERSION, definition=definition)


def rules_from(spec: GameSpec, drivers: Sequence[tuple[str, bool]], secret: str | None) -> TruckinRules:
    """`drivers` has each seat's name, and whether it is a person's. Raises CrosstableError."""
    if spec.version != VERSION:
        raise VariationError(f"This is version {spec.version} of Truckin', and only {VERSION} is installed.")
    definition = spec.definition or {}
    seed, choices = definition.get("seed"), definition.get("settings")
    if "world" in definition:
        world = saves.from_document(definition["world"])
        _require_drivers(world, len(drivers))
    elif type(seed) is int and isinstance(choices, dict):
        settings = Settings.suited_to(len(drivers), choices)
        world = World(settings=settings, trucks=(Truck(""),) * len(drivers), stops=build_road(settings, seed))
    else:
        raise VariationError("A game of Truckin' starts from a world, or from a seed and settings.")
    trucks = tuple(
        truck.replace(driver=name, person=person)
        for truck, (name, person) in zip(world.trucks, drivers, strict=True)
    )
    return TruckinRules(spec, world.replace(trucks=trucks), secret)


def _require_drivers(world: World, players: int) -> None:
    if players != len(world.trucks):
        raise VariationError(f"That world has {counted(len(world.trucks), 'truck')}; name a player for each.")
