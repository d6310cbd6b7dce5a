"""Setting up a game of Truckin': from settings or a saved world to what its log says of it."""

from collections.abc import Mapping
from typing import Any, Self

from crosstable.errors import CrosstableError, VariationError
from crosstable.games.base import BaseGame
from crosstable.games.kinds import TRUCKIN
from crosstable.games.seeds import public_seed
from crosstable.games.spec import GameSpec
from crosstable.games.truckin import saves, view
from crosstable.games.truckin.settings import MAX_TRUCKS, OFFERED, Settings
from crosstable.games.truckin.starting import VERSION, require_drivers
from crosstable.games.truckin.world import Turn, World


class Truckin(BaseGame):
    """Truckin' with some of its settings chosen, for `play`. The others suit the number of trucks.

    Raises CrosstableError for a setting that is unknown or out of range.
    """

    kind = name = TRUCKIN
    title = view.TITLE
    rules = view.RULES
    version = VERSION
    seats = range(1, MAX_TRUCKS + 1)
    heats_only = True
    score_name, score_unit = "cash", "$"

    __eq__, __hash__ = object.__eq__, object.__hash__  # No key tells two saved worlds apart.

    def __init__(self, /, **settings: Any) -> None:
        Settings.suited_to(1, settings)
        self.offered, self.settings = OFFERED, settings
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

    def configured(self, changes: Mapping[str, Any]) -> Self:
        if self._world:
            raise VariationError("A saved world brings its own settings; change them in its file.")
        return type(self)(**{**self.settings, **changes})

    def matching(self, spec: GameSpec) -> Self | None:
        """Its rules start from the spec alone."""
        return self if (spec.name, spec.size) == (TRUCKIN, ()) else None

    def spec_for(self, players: int, seed: int) -> GameSpec:
        """`seed` builds the board, in its public form. Raises CrosstableError for a wrong number of trucks.

        Every default is written out, so that a log never depends on what the defaults are today.
        """
        if self._world is None:
            settings = dict(vars(Settings.suited_to(players, self.settings)))
            settings["layout"] = settings["layout"] and public_seed(settings["layout"])
            definition = {"seed": public_seed(seed), "settings": settings}
        else:
            require_drivers(self._world, players)
            definition = {"world": saves.to_document(self._world)}
        return GameSpec(TRUCKIN, VERSION, definition=definition)
