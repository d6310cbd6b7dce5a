"""What a trucker can ask about the world. Asking takes no game time."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Literal, TypeVar

from crosstable.errors import CrosstableError
from crosstable.games.rules import Request
from crosstable.games.truckin.figures import GOODS, KINDS, SITES
from crosstable.games.truckin.world import Stop, Truck, World
from crosstable.players.countdown import Countdown
from crosstable.text import suggestion

Direction = Literal["forward", "backward"]
Where = Stop | int
Item = TypeVar("Item")

_STOP_KINDS = sorted({site.kind for site in SITES.values()})
_GOODS_KINDS = sorted(set().union(*KINDS.values()))
# A sign decides what a stop trades in, so these hold on any road.
_TILES = [Stop(0, sign) for sign in SITES]
_BUYING = {goods: {stop.sign for stop in _TILES if stop.buys(goods)} for goods in GOODS}
_SELLING = {kind: {s.sign for s in _TILES if s.sells and kind in KINDS[s.sells]} for kind in _GOODS_KINDS}


def number_of(stop: Where) -> int:
    if isinstance(stop, Stop):
        return stop.number
    if stop is None or isinstance(stop, (str, list)):
        why = "did a search find nothing?" if stop is None else "pick one from what road_stops finds."
        raise CrosstableError(f"A stop is a Stop or its number, not {stop!r:.40}; {why}")
    return stop


def _require(word: str, known: Iterable[str], noun: str) -> None:
    if word not in known:
        raise CrosstableError(f"There is no {noun} {word!r}; {suggestion(str(word), known)}")


def _step(direction: Direction) -> int:
    _require(direction, ("forward", "backward"), "direction")
    return 1 if direction == "forward" else -1


def in_turns(world: World, time: int) -> int:
    """One truck's share of so many ticks or rounds."""
    return time if world.settings.in_rounds else time // max(1, len(world.driving))


def _in_business(stops: list[Stop], signs: set[str]) -> list[Stop]:
    return [stop for stop in reversed(stops) if stop.sign in signs and stop.quantity]


def _start(trucker: "TruckerQueries", origin: Where | None) -> int:
    return trucker.truck.stop if origin is None else number_of(origin)


class TruckerContext(Countdown):
    """What a trucker knows of its game. `send` makes a request, and is set only while `take_turn` runs."""

    def __init__(self, seat: int = 0, seed: int | None = None) -> None:
        self.seat, self.seed = seat, seed
        self.world: World | None = None
        self.random: Random | None = None
        self.send: Callable[[Request], Any] | None = None


class TruckerQueries:
    """The questions that a trucker can ask about the world.

    A stop is given as a `Stop` or by its number, and an `origin` left out is the truck's own stop.

    Whatever these return is a snapshot: after a request, ask again.
    """

    # On the class, so that a subclass's __init__ need not call ours. It leaves every plain name to them.
    _crosstable_context = TruckerContext()

    @property
    def world(self) -> World:
        """Everything, rivals included: `stops`, `trucks`, `bandits`, `settings`, `clock`."""
        world = self._crosstable_context.world
        if world is None:
            raise CrosstableError("self.world is not available: this trucker is not in a game yet.")
        return world

    @property
    def truck(self) -> Truck:
        return self.world.trucks[self._crosstable_context.seat]

    @property
    def here(self) -> Stop:
        return self.world.stop(self.truck.stop)

    @property
    def random(self) -> Random:
        """A generator of this trucker's own, seeded so that a game with a seed can be repeated."""
        context = self._crosstable_context
        if context.random is None:
            context.random = Random(context.seed)
        return context.random

    @property
    def time_left(self) -> int:
        """In ticks, which all trucks share, or in rounds."""
        return self.world.time_left

    @property
    def turns_left(self) -> int:
        """This truck's share of the time left."""
        return in_turns(self.world, self.time_left)

    @property
    def time_at_stop(self) -> int:
        return self.world.clock - self.truck.parked_at

    @property
    def turns_at_stop(self) -> int:
        return in_turns(self.world, self.time_at_stop)

    @property
    def fuel_range(self) -> int:
        return self.truck.fuel_range

    @property
    def reach(self) -> int:
        """The longest move that the dice and the fuel allow now."""
        return min(self.truck.fuel_range, self.truck.max_move)

    def road_stops(
        self,
        kind: str | None = None,
        within: int | None = None,
        direction: Direction | None = None,
        *,
        need_room: bool = False,
    ) -> list[Stop]:
        """Stops of a kind such as "gas_station", this one included. Lowest first; forward, highest first."""
        world, origin = self.world, self.truck.stop
        step = 0 if direction is None else _step(direction)
        span = len(world.stops) if within is None else max(0, int(within))
        stops = list(world.stops[max(0, origin - 1 - span * (step <= 0)) : origin + span * (step >= 0)])
        if kind is not None:
            _require(kind, _STOP_KINDS, "kind of stop")
            stops = [stop for stop in stops if stop.kind == kind]
        if need_room:
            stops = [stop for stop in stops if world.has_room(stop.number)]
        return stops[::-1] if step > 0 else stops

    def any_road_stop(
        self,
        kind: str | None = None,
        within: int | None = None,
        direction: Direction | None = None,
        *,
        need_room: bool = False,
    ) -> Stop | None:
        stops = self.road_stops(kind, within, direction, need_room=need_room)
        # Of the generator's methods, only random() gives the same numbers in every version of Python.
        return stops[int(self.random.random() * len(stops))] if stops else None

    def buyers(self, goods: str, within: int | None = None, *, include_dumps: bool = False) -> list[Stop]:
        """Those that accept the goods and have demand left, highest number first."""
        _require(goods, GOODS, "such goods as")
        buyers = _in_business(self.road_stops(within=within), _BUYING[goods])
        return [stop for stop in buyers if include_dumps or stop.kind != "dump"]

    def sellers(self, kind: str = "Commodity", within: int | None = None) -> list[Stop]:
        """Producers and gas stations with stock of that kind, highest number first."""
        _require(kind, _GOODS_KINDS, "kind of goods")
        return _in_business(self.road_stops(within=within), _SELLING[kind])

    def nth_road_stop(
        self,
        n: int,
        direction: Direction = "forward",
        origin: Where | None = None,
        *,
        need_room: bool = False,
    ) -> Stop:
        """The stop `n` away, or the road's end. With `need_room`, it backs off as far as the origin."""
        world, start = self.world, _start(self, origin)
        target = max(1, min(start + n * _step(direction), len(world.stops)))
        return world.stop((world.last_with_room(start, target) or start) if need_room else target)

    def nearest(self, stops: Iterable[Stop], origin: Where | None = None) -> Stop | None:
        """Never the origin itself. The first listed wins a tie."""
        return self.pick_low(stops, lambda stop: self.distance(stop, origin) or None)

    def furthest(self, stops: Iterable[Stop], origin: Where | None = None) -> Stop | None:
        return self.pick_high(stops, lambda stop: self.distance(stop, origin) or None)

    def distance(self, to: Where, origin: Where | None = None) -> int:
        return abs(number_of(to) - _start(self, origin))

    def direction_of(self, to: Where, origin: Where | None = None) -> Direction:
        return "forward" if number_of(to) > _start(self, origin) else "backward"

    def any_bandits(self, to: Where, origin: Where | None = None) -> bool:
        """Whether one is parked on that stretch, both ends included."""
        low, high = sorted((number_of(to), _start(self, origin)))
        return any(low <= bandit.stop <= high for bandit in self.world.bandits)

    def has_room(self, stop: Where) -> bool:
        return self.world.has_room(number_of(stop))

    def price_per_unit(self, stop: Where, goods: str | None = None) -> float:
        """In dollars: what a seller asks, or what a buyer pays for `goods`; otherwise 1, as in 1983."""
        there = self.world.stop(number_of(stop))
        if goods is not None:
            _require(goods, GOODS, "such goods as")
        traded = goods if goods is not None and there.buys(goods) else there.sells
        return 1 if traded is None else there.cents(traded) / 100

    @staticmethod
    def is_kind(goods: str, kind: str) -> bool:
        """For example, "Apple" is of the kinds "Apple", "Fruit", "Groceries" and "Commodity"."""
        _require(goods, GOODS, "such goods as")
        _require(kind, _GOODS_KINDS, "kind of goods")
        return kind in KINDS[goods]

    @staticmethod
    def ranked(items: Iterable[Item], rate: Callable[[Item], float | None]) -> list[Item]:
        """Best first. Here and in the two picks, an item rated None is left out."""
        rated = [(rating, item) for item in items if (rating := rate(item)) is not None]
        return [item for _, item in sorted(rated, key=lambda pair: -pair[0])]

    def pick_high(self, items: Iterable[Item], rate: Callable[[Item], float | None]) -> Item | None:
        return next(iter(self.ranked(items, rate)), None)

    def pick_low(self, items: Iterable[Item], rate: Callable[[Item], float | None]) -> Item | None:
        return self.pick_high(items, lambda item: None if (rating := rate(item)) is None else -rating)
