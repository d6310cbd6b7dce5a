"""What the house truckers have in common: refuelling, driving, and finishing at Alice's."""

from crosstable.games.truckin.figures import FUEL, UNION_HALL
from crosstable.games.truckin.world import Stop
from crosstable.players.trucking.queries import in_turns
from crosstable.players.trucking.trucker import Trucker


class HouseTrucker(Trucker):
    """The base class of the house truckers.

    Looks at the world afresh before each request. A subclass writes `act`, which makes at least one.
    """

    def take_turn(self) -> None:
        while True:
            self.act()

    def act(self) -> None:
        raise NotImplementedError

    @property
    def tank_share(self) -> float:
        return self.truck.fuel / self.truck.model.tank

    @property
    def can_stay_to_the_end(self) -> bool:
        """Whether a truck that parks at an Alice's now will be left in peace."""
        return self.time_left <= self.world.settings.alice_stay

    def closing_in(self, turns: int) -> bool:
        """Whether Alice's can be entered for good within that many turns."""
        return in_turns(self.world, self.time_left - self.world.settings.alice_stay) <= turns

    def fill_up(self, below: float) -> bool:
        """Buys fuel if this stop sells it and the tank is under that share. True if it did."""
        if self.here.sells == FUEL and self.tank_share < below and self.truck.can_buy(self.here):
            self.buy()
            return True
        return False

    def is_open(self, stop: Stop) -> bool:
        return stop.number == self.truck.stop or self.has_room(stop)

    def closest(self, stops: list[Stop]) -> Stop | None:
        """Unlike `nearest`, this may be the truck's own stop, and is never a full one."""
        return next((stop for stop in sorted(stops, key=self.distance) if self.is_open(stop)), None)

    def by_way_of_pump(self, goal: Stop) -> Stop:
        """The nearest pump, if the tank is low or the next leg would leave none in range; else the goal."""
        if self.tank_share > 0.6:
            return goal
        pumps = [pump for pump in self.sellers(FUEL, self.fuel_range) if self.truck.can_buy(pump)]
        end = self.nth_road_stop(min(self.reach, self.distance(goal)), self.direction_of(goal))
        left = self.fuel_range - self.distance(end)
        if self.tank_share >= 0.25 and any(self.distance(pump, end) + 4 < left for pump in pumps):
            return goal
        return self.closest(pumps) or goal

    def next_leg(self, goal: Stop) -> int:
        """Where the next move towards the goal should end; the truck's own stop to wait."""
        direction = self.direction_of(goal)
        return self.nth_road_stop(min(self.reach, self.distance(goal)), direction, need_room=True).number

    def head_for(self, goal: Stop) -> None:
        if self.truck.stop == goal.number:
            self.end_turn()
        else:
            # Asking for one's own stop costs no more than a pass, and rolls the dice again.
            self.move_towards(self.next_leg(goal) if self.fuel_range else UNION_HALL)

    def restaurants(self) -> list[Stop]:
        """The Alice's at which it may finish."""
        return self.road_stops("alices")

    def finish_at_alices(self) -> None:
        """Wait beside an Alice's, and go in once it is safe to."""
        alices = self.restaurants()
        goal = self.closest(alices) or min(alices, key=self.distance)
        if not self.fuel_range or (self.can_stay_to_the_end and self.truck.stop == goal.number):
            self.wait()
        elif self.can_stay_to_the_end:
            self.head_for(goal)
        else:
            self.head_for(self.waiting_place(goal))

    def wait(self) -> None:
        """Pass, unless the truck is at an Alice's so early that it would be towed."""
        overstays = self.time_at_stop + self.time_left > self.world.settings.alice_stay + 1
        if self.here.kind == "alices" and overstays and self.fuel_range:
            self.head_for(self.waiting_place(self.here))
        else:
            self.end_turn()

    def waiting_place(self, alices: Stop) -> Stop:
        """A safe stop to wait at, close to the restaurant."""
        unsafe = ("alices", "union_hall", "weigh_station")
        stops = [s for s in self.world.stops if s.kind not in unsafe and not self.world.bandit_at(s.number)]
        stops.sort(key=lambda stop: (self.distance(stop, alices), self.distance(stop)))
        return next((stop for stop in stops if self.is_open(stop)), self.here)
