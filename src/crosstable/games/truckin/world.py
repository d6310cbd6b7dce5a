"""The state of a game of Truckin'. All of it is immutable, and all of it may be seen by everyone."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from crosstable.games.truckin.figures import (
    DEFAULT_MODEL,
    FUEL,
    GOODS,
    KINDS,
    MODELS,
    PARKING_PLACES,
    SITES,
    START_CASH,
    Model,
    Site,
    StopKind,
)
from crosstable.games.truckin.settings import Settings

MAX_REQUESTS_IN_TURN = 20
# Counting those who have left, so that coming and going cannot grow a world without end.
MAX_SEATS_EVER = 100


class Value:
    """The base of the frozen dataclasses that make up a world."""

    # A misspelt field in a saved world is an error, not a silent default.
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed; several times quicker than `dataclasses.replace`."""
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        return copy


@dataclass(frozen=True)
class Stop(Value):
    """One place on the road.

    `quantity` is a seller's stock or a buyer's demand; `ratio` is in hundredths of the average price.
    """

    number: int
    sign: str
    quantity: int = 0
    ratio: int = 0

    @property
    def site(self) -> Site:
        return SITES[self.sign]

    @property
    def kind(self) -> StopKind:
        return SITES[self.sign].kind

    @property
    def goods(self) -> str | None:
        """What it sells, or the kind of thing that it buys."""
        return SITES[self.sign].goods

    @property
    def sells(self) -> str | None:
        site = SITES[self.sign]
        return site.goods if site.kind in ("producer", "gas_station") else None

    def buys(self, goods: str) -> bool:
        site = SITES[self.sign]
        return site.kind in ("consumer", "dump") and site.goods in KINDS[goods]

    def cents(self, goods: str) -> int:
        """The price of a unit of these goods here."""
        return self.ratio * GOODS[goods].price


@dataclass(frozen=True)
class Lot(Value):
    """One purchase. `ratio` is what was paid, and `lifetime` counts down to 0, when the lot spoils."""

    goods: str
    quantity: int
    ratio: int = 100
    status: Literal["sound", "broken", "spoiled"] = "sound"
    fragility: int | None = None
    lifetime: int | None = None
    number: int = 0

    @property
    def sound(self) -> bool:
        return self.status == "sound"


@dataclass(frozen=True)
class Truck(Value):
    """One seat's truck.

    `stop` is 0 off the road, and `place` is which parking place it has.
    """

    driver: str
    person: bool = False
    status: Literal["choosing", "driving", "removed"] = "choosing"
    truck_type: str = DEFAULT_MODEL
    stop: int = 0
    place: int = 0
    parked_at: int = 0
    cash: int = START_CASH
    fuel: int = 0
    max_move: int = 1
    cargo: tuple[Lot, ...] = ()
    missed_turns: int = 0
    time_used: int = 0
    last_ran: int = 0
    reason: str | None = None

    @property
    def model(self) -> Model:
        return MODELS[self.truck_type]

    @property
    def weight(self) -> int:
        return sum(lot.quantity * GOODS[lot.goods].weight for lot in self.cargo)

    @property
    def volume(self) -> int:
        return sum(lot.quantity * GOODS[lot.goods].volume for lot in self.cargo)

    @property
    def fuel_range(self) -> int:
        return self.fuel // self.model.fuel_per_stop

    def room_for(self, goods: str) -> int:
        """How many more units fit."""
        model, unit = self.model, GOODS[goods]
        if goods == FUEL:
            return model.tank - self.fuel
        by_weight = (model.max_weight - self.weight) // unit.weight
        return min(by_weight, (model.max_volume - self.volume) // unit.volume)

    def can_buy(self, stop: Stop, *, keep: int = 0) -> int:
        """The most that it could buy there without a penalty, keeping `keep` dollars."""
        if (goods := stop.sells) is None:
            return 0
        affordable = max(0, self.cash - keep) * 100 // stop.cents(goods)
        return min(stop.quantity, affordable, self.room_for(goods))

    def can_sell(self, stop: Stop, lot: Lot) -> int:
        """The most of the lot that it could sell there without a penalty."""
        wanted = stop.buys(lot.goods) and (lot.sound or stop.kind == "dump")
        return min(lot.quantity, stop.quantity) if wanted else 0


@dataclass(frozen=True)
class Bandit(Value):
    name: str
    stop: int = 0
    place: int = 0
    parked_at: int = 0
    forward: bool = True


@dataclass(frozen=True)
class Turn(Value):
    """The turn in progress in the round game."""

    seat: int
    requests_left: int = MAX_REQUESTS_IN_TURN
    moved: bool = False


@dataclass(frozen=True, kw_only=True)
class World(Value):
    """The whole state of a game of Truckin'.

    `clock` counts the ticks or the rounds that have passed, and `events` the events applied.
    """

    settings: Settings
    phase: Literal["waiting", "playing", "over"] = "waiting"
    clock: int = 0
    events: int = 0
    bandits_moved_at: int = 0
    gas_checked_at: int = 0
    gas_truck: int = 0
    turn: Turn | None = None
    trucks: tuple[Truck, ...]
    bandits: tuple[Bandit, ...] = ()
    stops: tuple[Stop, ...]

    @property
    def time_left(self) -> int:
        return self.settings.duration - self.clock

    @property
    def driving(self) -> list[int]:
        """The seats whose trucks are on the road."""
        return [seat for seat, truck in enumerate(self.trucks) if truck.status == "driving"]

    @property
    def awaited(self) -> int | None:
        """Newcomers choose their trucks first. Then whoever has used least time, or ran last, goes next."""
        if self.phase == "over":
            return None
        first, lowest = None, None
        for seat, truck in enumerate(self.trucks):
            if truck.status == "choosing":
                return seat
            if truck.status == "driving" and (lowest is None or (truck.time_used, -truck.last_ran) < lowest):
                first, lowest = seat, (truck.time_used, -truck.last_ran)
        if self.settings.in_rounds:
            return self.turn.seat if self.turn and self.turn.requests_left else None
        return first

    def stop(self, number: int) -> Stop:
        if not 1 <= number <= len(self.stops):
            raise IndexError(f"the stops are numbered from 1 to {len(self.stops)}, so there is no {number}")
        return self.stops[number - 1]

    def parked(self, number: int) -> list[Truck | Bandit]:
        return [each for each in self.trucks + self.bandits if each.stop == number]

    def has_room(self, number: int) -> bool:
        return len(self.parked(number)) < PARKING_PLACES

    def bandit_at(self, number: int) -> Bandit | None:
        for bandit in self.bandits:
            if bandit.stop == number:
                return bandit
        return None

    def last_with_room(self, origin: int, target: int) -> int | None:
        """The stop nearest the target, on the way there from the origin and including both, that has room."""
        back = -1 if target > origin else 1
        return next((n for n in range(target, origin + back, back) if self.has_room(n)), None)
