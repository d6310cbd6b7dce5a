"""The trucker whose choices are given to people as advice."""

from functools import cached_property

from crosstable.games.truckin.figures import FUEL, PARKING_PLACES
from crosstable.games.truckin.world import Stop, Truck
from crosstable.players.trucking.queries import in_turns
from crosstable.players.trucking.tycoon import Tycoon

# A rival within this many stops of an Alice's is taken to be waiting for it.
_WAITING_DISTANCE = 4
# So many turns before parking is safe, it begins to pick its Alice's.
_LAST_TURNS = 25
# The most turns by which it sets off earlier when the places at Alice's are contested.
_HEAD_START = 4


class PrudentTycoon(Tycoon):
    """A tycoon that takes more care to finish at Alice's, where fuel is scarce or the places are contested.

    It caches what it sees, so each object is good for one request.
    """

    @cached_property
    def _rivals(self) -> list[Truck]:
        return [truck for truck in self.world.trucks if truck.stop and truck is not self.truck]

    @property
    def can_stay_to_the_end(self) -> bool:
        """Exactly, since parking is a race: nobody is towed at the end itself, and a move takes a tick."""
        settings = self.world.settings
        return self.time_left <= settings.alice_stay + (1 if settings.in_rounds else 2)

    @cached_property
    def _turns_until_safe(self) -> int:
        return in_turns(self.world, self.time_left - self.world.settings.alice_stay)

    @cached_property
    def _is_shut_out(self) -> bool:
        """Whether every place at an Alice's that its fuel could reach is taken for good."""
        in_range = self.road_stops("alices", self.fuel_range)
        return self.can_stay_to_the_end and not any(map(self.is_open, in_range))

    @cached_property
    def _claims_a_place_early(self) -> bool:
        """Whether it parks before that is safe, because the places would be gone by its next turn.

        Only the first and the last seat move twice running, and so can step out and in to begin a new stay.
        """
        settings, driving = self.world.settings, self.world.driving
        moves_twice = not settings.in_rounds and self._crosstable_context.seat in (driving[0], driving[-1])
        is_last_chance = self.time_left - (2 * len(driving) - 1) < settings.alice_stay - PARKING_PLACES
        is_contested = len(driving) > 2 * PARKING_PLACES and settings.alice_stay > 2 * len(driving)
        return moves_twice and is_last_chance and is_contested and not self.can_stay_to_the_end

    def finish_at_alices(self) -> None:
        if self._is_shut_out:
            self.end_turn()
        elif self._claims_a_place_early and (goal := self.closest(self.restaurants())) and self.fuel_range:
            self.head_for(goal)
        else:
            super().finish_at_alices()

    def restaurants(self) -> list[Stop]:
        """Those where fewer rivals wait than there are places, if it can get to one in time."""
        every = super().restaurants()
        if self.can_stay_to_the_end or self._turns_until_safe >= _LAST_TURNS:
            return every
        return [
            alices
            for alices in every
            if self._waiting_at(alices) < PARKING_PLACES
            and self.distance(alices) + _WAITING_DISTANCE <= self.fuel_range
            and self._turns(self.distance(alices)) <= self._turns_until_safe + 2
        ] or every

    def _waiting_at(self, alices: Stop) -> int:
        return sum(
            self.distance(alices, rival.stop) <= min(_WAITING_DISTANCE, rival.fuel_range)
            for rival in self._rivals
        )

    def _turns_for_home(self, origin: Stop) -> float:
        if self._is_shut_out:
            return 0
        # The usual margin already covers a short stay.
        stay = self.turns_left - self._turns_until_safe
        head_start = max(0, min(_HEAD_START, stay - 3)) if len(self._rivals) >= PARKING_PLACES else 0
        return super()._turns_for_home(origin) + head_start

    def _can_finish_from(self, stop: Stop) -> bool:
        onward = min(self.distance(alices, stop) for alices in self._alices)
        return self.distance(stop) + onward <= self.fuel_range

    @cached_property
    def _saves_fuel(self) -> bool:
        """Whether it keeps the fuel to reach an Alice's, because its rivals could empty every pump."""
        stock = sum(pump.quantity for pump in self.sellers(FUEL))
        scarce = stock < sum(rival.model.tank for rival in self._rivals)
        return scarce and self._is_rich and self._can_finish_from(self.here)

    def _is_dependable(self, pump: Stop) -> bool:
        return super()._is_dependable(pump) and (not self._saves_fuel or self._can_finish_from(pump))

    def _refuelling_stops(self) -> list[Stop]:
        return self._alices if self._saves_fuel else super()._refuelling_stops()

    def _pump_before(self, goal: Stop, last_trip: bool) -> Stop | None:
        """None at the very end, if the fuel will do: a detour could cost it its place."""
        will_do = self.distance(goal) + _WAITING_DISTANCE <= self.fuel_range
        if last_trip and will_do and self.turns_left < self._turns_for_home(self.here) + _HEAD_START:
            return None
        return super()._pump_before(goal, last_trip)
