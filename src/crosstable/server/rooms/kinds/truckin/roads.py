"""The road on which a room will play its next game of Truckin'."""

import secrets
from dataclasses import dataclass, field
from typing import Any, Self

from crosstable.errors import RefusedError
from crosstable.games.spec import GameSpec
from crosstable.games.truckin import saves, view
from crosstable.games.truckin.game import Truckin
from crosstable.games.truckin.road import build_road
from crosstable.games.truckin.settings import MAX_TRUCKS, Settings
from crosstable.games.truckin.world import World
from crosstable.protocol.messages import NewGame, NewGameRequest, ReUseGame


def new_road_seed() -> int:
    """It is public, and short enough to copy into `--set layout=`."""
    return secrets.randbelow(10**9)


def _without_names(world: World) -> World:
    """A saved world names the drivers of another game, who may since have been erased."""
    trucks = (truck.replace(driver=f"Driver {number}") for number, truck in enumerate(world.trucks, start=1))
    return world.replace(trucks=tuple(trucks))


@dataclass(frozen=True)
class Road:
    """The road on which a room plays Truckin'.

    `choices` are the settings that were chosen; the others will suit the number of trucks.
    """

    choices: dict[str, Any] = field(default_factory=dict)
    saved: World | None = None
    seed: int = field(default_factory=new_road_seed)
    reused: bool = False

    @classmethod
    def asked_for(cls, request: NewGameRequest) -> Self:
        """Raises CrosstableError."""
        if request.world is not None and request.settings:
            raise RefusedError("bad_request", "A saved world brings its own settings.")
        choices = {name: value for name, value in request.settings.items() if value is not None}
        saved = None if request.world is None else _without_names(saves.from_document(request.world))
        road = cls(choices, saved)
        road._game()
        return road

    @classmethod
    def of(cls, spec: GameSpec, choices: dict[str, Any]) -> Self:
        """That of a game that has begun."""
        definition = spec.definition or {}
        if "world" in definition:
            return cls(saved=_without_names(saves.from_document(definition["world"])))
        return cls(choices, seed=definition["seed"])

    @classmethod
    def from_setup(cls, setup: dict[str, Any]) -> Self:
        saved = setup["world"] and saves.from_document(setup["world"])
        return cls(setup["choices"], saved, setup["seed"], setup["reused"])

    def setup(self) -> dict[str, Any]:
        world = self.saved and saves.to_document(self.saved)
        return {"choices": self.choices, "world": world, "seed": self.seed, "reused": self.reused}

    @property
    def seats(self) -> int:
        seats: int = self.saved.settings.seats if self.saved else self.choices.get("seats", MAX_TRUCKS)
        return seats

    def again(self) -> "Road":
        """The same stops, with new stocks and prices. A saved world starts over as it was saved."""
        layout = {} if self.saved else {"layout": self.choices.get("layout") or self.seed}
        return Road(self.choices | layout, self.saved, reused=True)

    def next(self) -> "Road":
        """Another road with the same settings."""
        return Road({name: value for name, value in self.choices.items() if name != "layout"}, self.saved)

    def spec_for(self, trucks: int) -> GameSpec:
        return self._game().spec_for(trucks, self.seed)

    def ticks_for(self, trucks: int) -> int:
        """How long the game is. A round counts a tick for each truck that may join it."""
        settings = self._settings_for(trucks)
        return settings.duration * (settings.seats if settings.in_rounds else 1)

    def announcement(self) -> NewGame:
        settings = self._settings_for(1)
        world = self.saved or World(settings=settings, trucks=(), stops=build_road(settings, self.seed))
        facts = (self.seed, settings.board, settings.game_type, self.choices)
        return (ReUseGame if self.reused else NewGame)(*facts, view.describe(world), view.view(world))

    def _settings_for(self, trucks: int) -> Settings:
        return self.saved.settings if self.saved else Settings.suited_to(trucks, self.choices)

    def _game(self) -> Truckin:
        return Truckin.from_world(self.saved) if self.saved else Truckin(**self.choices)
