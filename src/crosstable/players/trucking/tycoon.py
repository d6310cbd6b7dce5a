"""The house's best trucker."""

import math
from typing import NamedTuple

from crosstable.games.truckin.figures import FUEL, GOODS, START_CASH, UNION_HALL
from crosstable.games.truckin.world import Lot, Stop
from crosstable.players.trucking.base import HouseTrucker
from crosstable.players.trucking.route import best_leg, ransom, turns_to_drive


class Trip(NamedTuple):
    """A trade at `stop`: selling `lot`, or buying `quantity` for `buyer`. `rate` is in dollars a turn."""

    rate: float
    stop: Stop
    quantity: int
    lot: Lot | None = None
    buyer: Stop | None = None


class Tycoon(HouseTrucker):
    """The house's best trucker.

    Takes the haul that earns most per turn, prices each hazard on the way, and never strands itself.

    A haul counts only if it leaves the fuel to reach a pump and the time to reach an Alice's.
    """

    name = "tycoon"
    truck_type = "PeterBiltTruck"
    FUEL_RESERVE = 600
    SPARE_STOPS = 12
    DEPENDABLE_STOCK = 100

    def act(self) -> None:
        self._alices = self.road_stops("alices")
        self._pumps = [pump for pump in self.sellers(FUEL, self.fuel_range) if self._is_dependable(pump)]
        self._trip = trip = self._best_trip()
        self._turn_value = trip.rate if trip else 0.0
        if trip and trip.stop.number == self.truck.stop:
            self.sell(trip.lot, trip.quantity) if trip.lot else self.buy(trip.quantity)
            return
        goal = trip.stop if trip else min(self._alices, key=self.distance)
        self._pump = pump = self._pump_before(goal, last_trip=trip is None)
        self._spare = self._spare_range(pump or goal, last_trip=pump is not None or trip is None)
        if self.fill_up(below=1 if pump and pump.number == self.truck.stop else 0.6):
            return
        if pump:
            self._turn_value = max(self._turn_value, self._cost_of_delay())
            self.head_for(pump)
        elif trip:
            self.head_for(goal)
        elif self.truck.cash < START_CASH and self.truck.stop != UNION_HALL:
            self.move_towards(UNION_HALL)
        else:
            self._turn_value = self._cost_of_delay()
            self.finish_at_alices()

    def next_leg(self, goal: Stop) -> int:
        return best_leg(self.world, self.truck, goal.number, max(self._turn_value, 1), self._spare)

    def _is_dependable(self, pump: Stop) -> bool:
        return pump.quantity >= self.DEPENDABLE_STOCK and pump.cents(FUEL) < self.truck.cash * 10

    def _refuelling_stops(self) -> list[Stop]:
        """One of these has to stay within the fuel's range."""
        return self._pumps or self._alices

    @property
    def _is_rich(self) -> bool:
        """Too rich to start afresh for a full tank."""
        return self.truck.cash > 10 * START_CASH

    def _cost_of_delay(self) -> float:
        """What a turn is worth on the way to Alice's: more and more, as the doubling slips away."""
        slack = self.turns_left - self._turns(min(map(self.distance, self._alices)))
        return max(self.truck.cash, START_CASH) / math.pow(max(1, slack), 1.5)

    def _turns(self, distance: int) -> float:
        return turns_to_drive(self.truck, distance)

    def _leaves_time(self, turns: float, end: Stop) -> bool:
        return turns + self._turns_for_home(end) < self.turns_left

    def _turns_for_home(self, origin: Stop) -> float:
        """The turns to set aside for reaching an Alice's, with a margin for bad rolls."""
        return 1.5 * self._turns(min(self.distance(alices, origin) for alices in self._alices)) + 5

    def _best_trip(self) -> Trip | None:
        sales = [trip for lot in self.truck.cargo for trip in self._sales(lot)]
        hauls = [trip for seller in self.sellers() for trip in self._hauls(seller)]
        trips = [each for each in sales + hauls if each.rate > 0 and self.is_open(each.stop)]
        if not self._pumps and self._is_rich:
            trips = [each for each in trips if self._spare_range(each.stop, last_trip=False) >= 0]
        if here := [each for each in sales if each.stop.number == self.truck.stop and each.stop.ratio >= 300]:
            trips = here
        return max(trips, key=lambda trip: trip.rate, default=None)

    def _sales(self, lot: Lot) -> list[Trip]:
        trips = []
        for buyer in self.buyers(lot.goods, include_dumps=not lot.sound):
            quantity, turns = self.truck.can_sell(buyer, lot), self._turns(self.distance(buyer)) + 1
            if quantity and (turns == 1 or self._leaves_time(turns, buyer)):
                # Dumping pays by making room for the hauls to come.
                takings = quantity * (
                    buyer.cents(lot.goods) / 100 if lot.sound else GOODS[lot.goods].price * 6
                )
                if lot.sound or self.turns_left > 20:
                    trips.append(Trip(self._net(takings, self.here, buyer) / turns, buyer, quantity, lot))
        return trips

    def _hauls(self, seller: Stop) -> list[Trip]:
        goods, truck = seller.sells, self.truck
        load = truck.can_buy(seller, keep=self.FUEL_RESERVE)
        if goods is None or goods == FUEL or not load:
            return []
        aboard = sum(lot.quantity for lot in truck.cargo if lot.goods == goods and lot.sound)
        trips = []
        for buyer in self.buyers(goods):
            quantity, delivery = min(load, buyer.quantity - aboard), self._delivery(goods, seller, buyer)
            if quantity <= 0 or delivery is None:
                continue
            turns = self._turns(self.distance(seller)) + delivery + 2
            if self._leaves_time(turns, buyer):
                profit = quantity * (buyer.cents(goods) - seller.cents(goods)) / 100
                profit = self._net(self._net(profit, self.here, seller), seller, buyer)
                trips.append(Trip(profit / turns, seller, quantity, buyer=buyer))
        return trips

    def _delivery(self, goods: str, seller: Stop, buyer: Stop) -> float | None:
        """The turns that it takes, or None if the goods may not last."""
        unit, (low, high) = GOODS[goods], sorted((seller.number, buyer.number))
        turns = self._turns(high - low)
        if unit.fragility:
            turns += sum(stop.kind == "rough_road" for stop in self.world.stops[low : high - 1])
        return None if unit.lifetime and 1.5 * turns + 1 > unit.lifetime[0] else turns

    def _net(self, dollars: float, origin: Stop, end: Stop) -> float:
        """Less what a bandit on that stretch is likely to cost, in dodging or in robbery."""
        if origin.number == end.number or not self.any_bandits(end, origin):
            return dollars
        if self.world.bandit_at(end.number):
            return dollars / 5
        return max(dollars / 3, 0.8 * dollars - 0.1 * ransom(self.truck))

    def _spare_range(self, goal: Stop, last_trip: bool) -> int:
        """The stops' worth of fuel left over after driving to the goal, and on to a pump or to Alice's."""
        stops = [goal] if last_trip else self._refuelling_stops()
        onward = min(self.distance(stop, goal) for stop in stops)
        return self.fuel_range - self.distance(goal) - onward - self.SPARE_STOPS

    def _pump_before(self, goal: Stop, last_trip: bool) -> Stop | None:
        if self._spare_range(goal, last_trip) >= 0 or self.tank_share > 0.9:
            return None

        def detour(pump: Stop) -> float | None:
            if self.distance(pump) > self.fuel_range:
                return None
            away = pump.number != self.truck.stop
            trouble = away and (self.world.bandit_at(pump.number) is not None or not self.has_room(pump))
            # Rivals may empty it first, and then there has to be fuel to reach another.
            gamble = self.distance(pump) > self.fuel_range - self.SPARE_STOPS
            return 1.5 * self.distance(pump) + self.distance(goal, pump) + 100 * trouble + 50 * gamble

        return self.pick_low(self._pumps, detour)
