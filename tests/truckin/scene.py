"""Small made-up positions, to try one rule at a time."""

from crosstable.games.spec import GameSpec
from crosstable.games.truckin import requests as rq
from crosstable.games.truckin.figures import MODELS, SITES
from crosstable.games.truckin.game import Truckin
from crosstable.games.truckin.rules import TruckinRules
from crosstable.games.truckin.settings import Settings
from crosstable.games.truckin.world import Bandit, Stop, Truck, Turn, World
from crosstable.referee.events import Seat, Started
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for

NAMES = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def stop(number, sign, **market):
    site = SITES[sign]
    return Stop(number, sign, site.quantity, site.ratio).replace(**market)


def position(*stops, rivals=(), bandits=(), settings=None, clock=0, **truck):
    """Ada's MacTruck at stop 10, on a road of flea markets. Rivals and bandits are given by their stops.

    In the timed game the rivals have used so much time that it stays Ada's turn.
    """
    settings = Settings.suited_to(4, {"bandit_period": 999} | (settings or {}))
    road = {n: stop(n, "Flea Mkt" if n > 1 else "Union Hall") for n in range(1, 67)}
    road |= {each.number: each for each in stops}
    tank = MODELS[truck.get("truck_type", "MacTruck")].tank
    trucks = [
        Truck("Ada", status="driving", stop=10, fuel=tank, max_move=20, parked_at=clock).replace(**truck)
    ]
    taken = [trucks[0].stop]
    for name, at in zip(NAMES[1:], rivals, strict=False):
        trucks.append(Truck(name, False, "driving", stop=at, place=taken.count(at), fuel=160, time_used=5000))
        taken.append(at)
    gang = []
    for name, at in zip(["Bonnie", "Clyde"], bandits, strict=False):
        gang.append(Bandit(name, at, taken.count(at)))
        taken.append(at)
    return World(
        settings=settings,
        phase="playing",
        clock=clock,
        gas_checked_at=clock,
        turn=Turn(0) if settings.in_rounds else None,
        trucks=tuple(trucks),
        bandits=tuple(gang),
        stops=tuple(road.values()),
    )


class Scene:
    def __init__(self, *stops, secret="dice", **arrangement):
        self.world = position(*stops, **arrangement)
        self.rules = TruckinRules(GameSpec("truckin"), self.world, secret)
        self.events = []

    @property
    def truck(self):
        return self.world.trucks[0]

    @property
    def types(self):
        return [event.type for event in self.events]

    def send(self, request, seat=None, thought_ms=0):
        """The event that answers the request. `events` has all that followed from it."""
        seat = self.world.awaited if seat is None else seat
        self.take(self.rules.decide(self.world, seat, request, thought_ms))
        return next(event for event in self.events if self.rules.cause(event))

    def take(self, events):
        self.events = events
        for event in events:
            self.world = self.rules.apply(self.world, event)

    def move(self, to, **more):
        return self.send(rq.MoveRequest(self.truck.stop, to), **more)

    def buy(self, quantity=None, **more):
        return self.send(rq.BuyRequest(self.truck.stop, quantity), **more)

    def sell(self, lot=1, quantity=None, asking_ratio=None, **more):
        return self.send(rq.SellRequest(self.truck.stop, lot, quantity, asking_ratio), **more)

    def wait(self, passes=1):
        events = []
        for _ in range(passes):
            self.send(rq.EndTurnRequest())
            events += self.events
        self.events = events

    def all(self, kind):
        return [event for event in self.events if event.type == kind]


def new_match(trucks=3, seed=1, secret=12345, game=None, move_time=None, **settings):
    spec = (game or Truckin(**settings)).spec_for(trucks, seed)
    started = Started(spec, tuple(Seat(name, "bot", move_time) for name in NAMES[:trucks]), secret)
    return Match(rules_for(started), started)


def submit(match, request, now=0):
    return match.submit(match.awaited, match.turn, request, now)


def open_road(match):
    while match.state.phase == "waiting":
        submit(match, rq.AddPlayerRequest())
    return match
