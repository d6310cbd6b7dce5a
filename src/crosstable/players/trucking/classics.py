"""Three truckers after those that came with the 1983 game. Like them, they take the truck they are given."""

from collections.abc import Callable

from crosstable.games.truckin.figures import FUEL, GOODS, LUXURIES, UNION_HALL
from crosstable.games.truckin.world import Lot, Stop
from crosstable.players.trucking.base import HouseTrucker


class Traveler(HouseTrucker):
    """Never trades: it shuttles between the Union Hall and an Alice's, and stops at all scales and pumps."""

    name = "traveler"

    def take_turn(self) -> None:
        while True:
            alices = self.any_road_stop("alices")
            for goal in (alices or self.here, self.world.stop(UNION_HALL)):
                while self.truck.stop != goal.number:
                    if not self.fill_up(below=1):
                        self.head_for(goal)

    def next_leg(self, goal: Stop) -> int:
        ahead = (min(self.reach, self.distance(goal) - 1), self.direction_of(goal))
        scales = self.nearest(self.road_stops("weigh_station", *ahead, need_room=True))
        stop = scales or self.furthest(self.road_stops("gas_station", *ahead, need_room=True))
        return stop.number if stop else super().next_leg(goal)


class Peddler(HouseTrucker):
    """Hauls one lot at a time, shuns what spoils, stops at the scales and never parks beside a bandit."""

    name = "peddler"
    RESERVE = 1_000
    LOWEST_RATIO = 110

    def take_turn(self) -> None:
        self._supplier: int | None = None
        super().take_turn()

    def act(self) -> None:
        truck = self.truck
        lot = truck.cargo[0] if truck.cargo else None
        if self.fill_up(below=0.75):
            return
        if self.closing_in(turns=5):
            if lot and lot.sound and self._rate_buyer(self.here, lot) is not None:
                self.sell()
            else:
                self.finish_at_alices()
        elif lot and (buyer := self._buyer(lot)):
            self.sell() if buyer.number == truck.stop else self.head_for(self.by_way_of_pump(buyer))
        elif seller := self._seller():
            load = truck.can_buy(seller, keep=self.RESERVE)
            self.buy(load) if seller.number == truck.stop else self.head_for(self.by_way_of_pump(seller))
        else:
            self.wait()

    def next_leg(self, goal: Stop) -> int:
        origin, end = self.truck.stop, super().next_leg(goal)
        step = 1 if end > origin else -1
        for number in range(origin + step, end, step):
            if self.world.stop(number).kind == "weigh_station" and self._is_safe(number):
                return number
        return next((number for number in range(end, origin, -step) if self._is_safe(number)), origin)

    def _is_safe(self, number: int) -> bool:
        return self.has_room(number) and not self.world.bandit_at(number)

    def _best(self, stops: list[Stop], rate: Callable[[Stop], float | None]) -> Stop | None:
        here = self.truck.stop
        return next(
            (s for s in self.ranked(stops, rate) if s.number == here or self._is_safe(s.number)), None
        )

    def _seller(self) -> Stop | None:
        """It keeps to its choice until it gets there, unless that sells out or becomes unsafe."""
        chosen = [self.world.stop(self._supplier)] if self._supplier else []
        seller = self._best(chosen, self._rate_seller) or self._best(self.sellers(), self._rate_seller)
        self._supplier = seller.number if seller and seller.number != self.truck.stop else None
        return seller

    def _buyer(self, lot: Lot) -> Stop | None:
        """A dump, if the lot is ruined or nobody wants it."""
        buyers = self.buyers(lot.goods, include_dumps=True)
        best = self._best(buyers, lambda stop: self._rate_buyer(stop, lot))
        if best is None and not any(self._rate_buyer(stop, lot) is not None for stop in buyers):
            return self.closest([stop for stop in buyers if stop.kind == "dump"])
        return best

    def _rate_buyer(self, stop: Stop, lot: Lot) -> float | None:
        if stop.ratio < self.LOWEST_RATIO or not self.truck.can_sell(stop, lot):
            return None
        return stop.ratio - self._fuel_to(stop)

    def _rate_seller(self, stop: Stop) -> float | None:
        goods = stop.sells
        if goods is None or goods == FUEL or GOODS[goods].lifetime:
            return None
        if not (load := self.truck.can_buy(stop, keep=self.RESERVE)):
            return None
        extras = 200 * self.is_kind(goods, LUXURIES) - 500 * (GOODS[goods].fragility or 0)
        return 10 * load + 200 - stop.ratio + extras - self._fuel_to(stop)

    def _fuel_to(self, stop: Stop) -> int:
        return self.distance(stop) * self.truck.model.fuel_per_stop


class HighRoller(HouseTrucker):
    """After Dick Lyon's winner of 1983: luxuries only, nearest seller to nearest buyer, bandits or no."""

    name = "highroller"

    def act(self) -> None:
        truck = self.truck
        if self.fill_up(below=0.75):
            return
        goal, lot = self._trip()
        if lot and goal and goal.number == truck.stop:
            self.sell(lot)
        elif goal is None or self.closing_in(turns=5):
            self.finish_at_alices()
        elif goal.number == truck.stop:
            self.buy()
        else:
            self.head_for(self.by_way_of_pump(goal))

    def _trip(self) -> tuple[Stop | None, Lot | None]:
        for lot in self.truck.cargo:
            if lot.sound and (buyer := self.closest(self.buyers(lot.goods))):
                return buyer, lot
        sellers = [stop for stop in self.sellers(LUXURIES) if self.truck.can_buy(stop)]
        return self.closest([stop for stop in sellers if stop.goods and self.buyers(stop.goods)]), None
