"""Advice for a person who drives a truck: what a good trucker would do in their place, and why.

It reads only the world, which every player can see. The dice are no part of that.
"""

from typing import Any

from crosstable.games.rules import Request
from crosstable.games.truckin import requests as rq
from crosstable.games.truckin.commentary import dollars, plural, units
from crosstable.games.truckin.driving import breaks
from crosstable.games.truckin.figures import FUEL, GOODS, PARKING_PLACES, START_CASH, UNION_HALL
from crosstable.games.truckin.view import choice
from crosstable.games.truckin.world import Lot, Stop, World
from crosstable.players.trucking.prudent import PrudentTycoon
from crosstable.players.trucking.queries import TruckerContext
from crosstable.players.trucking.tycoon import Trip
from crosstable.text import counted

HAULS_LISTED = 3
_UNCOUNTABLE = (FUEL, "Gold")


def advise(world: World, seat: int) -> dict[str, Any]:
    """For the seat whose turn it is. docs/protocol-truckin.md describes the answer."""
    if world.trucks[seat].status == "choosing":
        reason = "It is slow, but carries most. You will buy cheap, sell dear, and end at Alice's."
        return choice(
            "Take the PeterBilt", rq.AddPlayerRequest(PrudentTycoon.truck_type), text=reason, deals=[]
        )
    if not any(stop.kind == "alices" for stop in world.stops):  # A saved world may have been edited so.
        return choice("No advice", rq.EndTurnRequest(), text="This road has no Alice's.", deals=[])
    return _Adviser(world, seat).advice()


def _amount(quantity: int, goods: str) -> str:
    return units(quantity, goods) if quantity == 1 or goods in _UNCOUNTABLE else f"{quantity} {plural(goods)}"


def _price(cents: int) -> str:
    return dollars(round(cents / 100))


def _paid(lot: Lot) -> str:
    return _price(lot.ratio * GOODS[lot.goods].price)


def _named(stop: Stop) -> str:
    return f"{stop.sign} (stop {stop.number})"


class _Adviser(PrudentTycoon):
    """A trucker whose one request is noted instead of sent, and then explained."""

    def __init__(self, world: World, seat: int) -> None:
        self._crosstable_context = TruckerContext(seat)
        self._crosstable_context.world = world
        self._goal: Stop | None = None
        self._pump = None

    def head_for(self, goal: Stop) -> None:
        self._goal = goal
        super().head_for(goal)

    def advice(self) -> dict[str, Any]:
        requests: list[Request] = []
        self._crosstable_context.send = requests.append
        self.act()
        (request,) = requests
        label, reason = self._explain(request)
        details = {"goal": self._goal and self._goal.number, "warning": self._warning()}
        present = {name: value for name, value in details.items() if value}
        return choice(label, request, text=reason, alices=self._timing(), deals=self._deals(), **present)

    def _explain(self, request: Request) -> tuple[str, str]:
        """The request in a few words, and the reason for it."""
        here, trip = self.here, self._trip
        match request:
            case rq.BuyRequest(_, int() as quantity) if here.sells:
                cost = _price(here.cents(here.sells))
                if here.sells == FUEL or not (trip and trip.buyer):
                    return "Fill up", f"Fuel is {cost} a unit here, and pumps run dry."
                fetched = _price(trip.buyer.cents(here.sells))
                return (
                    f"Buy {_amount(quantity, here.sells)}",
                    f"Each costs {cost}, and {_named(trip.buyer)} pays {fetched}.",
                )
            case rq.SellRequest(_, position, int() as quantity):
                lot = self.truck.cargo[position - 1]
                if here.kind == "dump":
                    return f"Dump {_amount(quantity, lot.goods)}", "Ruined goods only take up room."
                return (
                    f"Sell {_amount(quantity, lot.goods)}",
                    f"Each fetches {_price(here.cents(lot.goods))}, and you paid {_paid(lot)}.",
                )
            case rq.MoveRequest(_, int() as end) if end == UNION_HALL != here.number:
                if not self.has_room(end):
                    return "Roll again", "The Union Hall would give you a fresh start, but it is full."
                return "Start afresh", f"The Union Hall gives you a full tank and {dollars(START_CASH)}."
            case rq.MoveRequest(_, int() as end):
                label = "Roll again" if end == here.number else f"Drive to stop {end}"
                return label, f"{self._purpose()} {self._caution(end)}".rstrip()
        turn = self.world.turn
        if turn and turn.moved and self._goal and self._goal.number != here.number:
            return "End turn", f"You have had this turn's move. {self._purpose()}"
        return "End turn" if turn else "Wait here", self._purpose()

    def _purpose(self) -> str:
        if self._pump:
            return f"You need fuel, and {_named(self._pump)} has some."
        if self._trip:
            return self._describe(self._trip) + self._why_not_dearer(self._trip)
        if self.here.kind == "alices" and self.can_stay_to_the_end:
            early = "You parked too early. Step out and come back, to begin a new stay."
            return early if self._warning() else "Stay to the end, and your cash doubles."
        if not self.fuel_range:
            return "Staying here keeps your cash."
        if self._claims_a_place_early:
            return "Take a place at Alice's before the others do. Step out and in later, to begin a new stay."
        if self._is_shut_out:
            return "No trade is left to make."
        if self.can_stay_to_the_end:
            return "Park at Alice's now, to double your cash."
        return f"No trip is worth the time and fuel. Be next to Alice's: only {PARKING_PLACES} trucks fit."

    def _why_not_dearer(self, trip: Trip) -> str:
        """Mentions a buyer who pays more, so that the advice does not seem to have overlooked it."""
        buyers = self.buyers(trip.lot.goods) if trip.lot and trip.lot.sound else []
        best = self.pick_high(buyers, lambda buyer: buyer.ratio)
        if best and best.ratio > trip.stop.ratio and self.distance(best) > self.distance(trip.stop):
            return f" Stop {best.number} pays more, but takes longer."
        return ""

    def _describe(self, trip: Trip) -> str:
        stop, lot, buyer = trip.stop, trip.lot, trip.buyer
        where = "here" if stop.number == self.truck.stop else f"at stop {stop.number}"
        if lot and not lot.sound:
            return f"The dump {where} takes your {lot.status} {plural(lot.goods)}, which makes room."
        if lot:
            fetched = _price(stop.cents(lot.goods))
            return f"Sell your {plural(lot.goods)} {where} for {fetched} each; you paid {_paid(lot)}."
        assert stop.sells
        assert buyer
        cost, fetched = _price(stop.cents(stop.sells)), _price(buyer.cents(stop.sells))
        sale = f"sell at stop {buyer.number} for {fetched}"
        return f"Buy {plural(stop.sells)} {where} for {cost} each, and {sale}."

    def _caution(self, end: int) -> str:
        """Why the move is not simply as far towards the goal as the dice allow."""
        assert self._goal
        speed = min(self.reach, self.distance(self._goal))
        direction = self.direction_of(self._goal)
        direct = self.nth_road_stop(speed, direction)
        if end == direct.number:
            return ""
        if not self.has_room(direct):
            return f"Stop {direct.number} is full."
        passed = sorted(self.road_stops(None, speed, direction), key=self.distance)[1:]
        for stop in passed:
            if self.world.bandit_at(stop.number):
                trick = "; a fast truck gets by" if self.distance(end) > self.distance(stop) else ""
                return f"A bandit is at stop {stop.number}{trick}."
        for stop in passed:
            if stop.kind == "weigh_station":
                return f"The scales at stop {stop.number} fine fast trucks."
            if any(breaks(self.truck, lot, stop, speed) for lot in self.truck.cargo):
                return f"Go slowly past stop {stop.number}, or cargo breaks."
        return ""

    def _warning(self) -> str | None:
        settings, fresh_start = self.world.settings, f"no cargo and {dollars(START_CASH)}"
        grace = settings.alice_stay + 1 - self.time_at_stop
        if self.here.kind == "alices" and grace < self.time_left and not self._claims_a_place_early:
            within = counted(max(0, grace), settings.time_unit)
            return f"Do not stay at Alice's yet: in {within} you would be towed, with {fresh_start}."
        if not self.fuel_range and self.here.kind != "alices" and not self._can_refuel_here():
            return f"You are out of fuel. The only way on is the Union Hall, with {fresh_start}."
        return None

    def _can_refuel_here(self) -> bool:
        return self.here.sells == FUEL and self.truck.can_buy(self.here) > 0

    def _timing(self) -> str:
        """When to make for Alice's, counted in this driver's own turns."""
        settings = self.world.settings
        if self._is_shut_out:
            return "No place at Alice's is within reach."
        choices = self.restaurants()
        alices = f"Alice's (stop {(self.closest(choices) or min(choices, key=self.distance)).number})"
        if self.can_stay_to_the_end:
            return f"{alices} is safe now, to the end."
        spare = int(self.turns_left - self._turns_for_home(self.here))
        when = f"in {counted(spare, 'turn')}" if spare > 0 and (self._trip or self._pump) else "now"
        stay = counted(settings.alice_stay, settings.time_unit)
        if self._claims_a_place_early:
            return f"{alices} allows a stay of {stay}, and its places are about to go."
        if self._goal and self._goal.number == self.truck.stop and not self._trip:
            return f"Wait next to {alices}, and park only in the last {stay}."
        return f"Head for {alices} {when}, but park only in the last {stay}."

    def _deals(self) -> list[dict[str, Any]]:
        """The best buyer of each lot aboard, and then the best hauls, one for each sort of goods."""
        deals: list[dict[str, Any]] = [
            {"goods": lot.goods, "text": self._outlet(lot)} for lot in self.truck.cargo
        ]
        hauls = [haul for seller in self.sellers() for haul in self._hauls(seller) if haul.rate > 0]
        best: dict[str | None, Trip] = {}
        for haul in self.ranked(hauls, lambda haul: haul.rate):
            if len(best) < HAULS_LISTED or haul.stop.number == self.truck.stop:
                best.setdefault(haul.stop.sells, haul)
        deals += [{"goods": goods, "text": self._describe(haul)} for goods, haul in best.items()]
        return list({deal["text"]: deal for deal in deals}.values())

    def _outlet(self, lot: Lot) -> str:
        if sale := self.pick_high(self._sales(lot), lambda sale: sale.rate):
            return self._describe(sale)
        return f"Nobody that you can reach in time wants your {plural(lot.goods)}."
