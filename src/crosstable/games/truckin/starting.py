"""From what a log says of a game of Truckin' to the world that it starts in."""

from collections.abc import Sequence

from crosstable.errors import VariationError
from crosstable.games.spec import GameSpec
from crosstable.games.truckin import saves
from crosstable.games.truckin.road import build_road
from crosstable.games.truckin.settings import Settings
from crosstable.games.truckin.world import Truck, World
from crosstable.text import counted

VERSION = 1


def first_world(spec: GameSpec, drivers: Sequence[tuple[str, bool]]) -> World:
    """`drivers` has each seat's name, and whether it is a person's. Raises CrosstableError."""
    if spec.version != VERSION:
        raise VariationError(f"This is version {spec.version} of Truckin', and only {VERSION} is installed.")
    definition = spec.definition or {}
    seed, choices = definition.get("seed"), definition.get("settings")
    if "world" in definition:
        world = saves.from_document(definition["world"])
        require_drivers(world, len(drivers))
    elif type(seed) is int and isinstance(choices, dict):
        settings = Settings.suited_to(len(drivers), choices)
        world = World(settings=settings, trucks=(Truck(""),) * len(drivers), stops=build_road(settings, seed))
    else:
        raise VariationError("A game of Truckin' starts from a world, or from a seed and settings.")
    trucks = tuple(
        truck.replace(driver=name, person=person)
        for truck, (name, person) in zip(world.trucks, drivers, strict=True)
    )
    return world.replace(trucks=trucks)


def require_drivers(world: World, players: int) -> None:
    if players != len(world.trucks):
        raise VariationError(f"That world has {counted(len(world.trucks), 'truck')}; name a player for each.")
