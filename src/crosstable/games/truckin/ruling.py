"""The events that one request leads to."""

from crosstable.games.dice import Dice
from crosstable.games.rules import Event
from crosstable.games.truckin.effects import apply
from crosstable.games.truckin.world import World


class Ruling:
    """The referee's answer to one request, while it is being built.

    It has the events so far and the world that they lead to, so that each rule sees what the last one did.
    """

    def __init__(self, world: World, secret: str) -> None:
        self.world = world
        self.secret = secret
        self.dice = Dice(secret, world.events)
        self.events: list[Event] = []
        # By the identity of each event, the worlds before and after it.
        self.steps: dict[int, tuple[World, World]] = {}

    def announce(self, event: Event) -> None:
        before, self.world = self.world, apply(self.world, event)
        self.events.append(event)
        self.steps[id(event)] = (before, self.world)
