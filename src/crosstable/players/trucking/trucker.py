"""The class that every trucker extends."""

from numbers import Real
from typing import Any, NoReturn

from crosstable.errors import CrosstableError
from crosstable.games.rules import Request
from crosstable.games.truckin import requests as rq
from crosstable.games.truckin.events import BuyMade, MoveMade, SellMade
from crosstable.games.truckin.figures import DEFAULT_MODEL, UNION_HALL
from crosstable.games.truckin.world import Lot, Stop
from crosstable.players.countdown import SecondsLeft
from crosstable.players.trucking.queries import TruckerQueries, Where, number_of


class Trucker(TruckerQueries):
    """The base class of a player of Truckin'.

    Write `take_turn`, and set `truck_type` to choose a truck.

    `move`, `buy`, `sell` and `end_turn` are one request each. They return when this trucker is next
    scheduled, with what happened: `reason` is None if all went as asked. One object may play many games,
    one after another.
    """

    name: str | None = None
    truck_type = DEFAULT_MODEL
    seconds_left = SecondsLeft("_crosstable_context")

    def __init__(self, name: str | None = None) -> None:
        if name is not None:
            self.name = name

    def take_turn(self) -> None:
        """Make any number of requests. Returning is a pass, after which this is called again.

        An exception costs only a pass. When the game ends, the request in progress raises an exception
        that `except Exception` does not catch, so `finally` blocks run.
        """
        raise NotImplementedError(f"{type(self).__name__} must define take_turn(self)")

    def ask_player_name(self) -> str:
        return self.name or type(self).__name__

    def move(self, to: Where | None = None, *, by: int | None = None) -> MoveMade:
        """Drive to a stop, or `by` a signed number of stops. Only the Union Hall may be beyond `max_move`."""
        origin = self.truck.stop
        target: object = to.number if isinstance(to, Stop) else to
        if by is not None:
            if to is not None:
                raise TypeError("move takes a stop or by=, not both")
            target = origin + by
        # What is not a stop at all is passed on, for the referee to rule on.
        stop = _whole(target) if isinstance(target, Real) else str(target)[: rq.MAX_TEXT]
        made: MoveMade = _send(self, rq.MoveRequest(origin, stop))
        return made

    def buy(self, quantity: float | None = None) -> BuyMade:
        """Buy here. With no quantity, as much as the stock, the cash and the truck allow."""
        quantity = self.truck.can_buy(self.here) if quantity is None else _whole(quantity)
        made: BuyMade = _send(self, rq.BuyRequest(self.truck.stop, quantity))
        return made

    def sell(
        self, lot: Lot | int = 1, quantity: float | None = None, *, asking_ratio: int | None = None
    ) -> SellMade:
        """Sell from a lot, or the one at that position, 1 being the newest. With no quantity, all it can."""
        cargo = self.truck.cargo
        if isinstance(lot, Lot):
            position = next((n for n, each in enumerate(cargo, start=1) if each.number == lot.number), 0)
        else:
            position = _whole(lot)
        if quantity is None:
            quantity = (
                self.truck.can_sell(self.here, cargo[position - 1]) if 1 <= position <= len(cargo) else 0
            )
        asking = None if asking_ratio is None else _whole(asking_ratio)
        made: SellMade = _send(self, rq.SellRequest(self.truck.stop, position, _whole(quantity), asking))
        return made

    def end_turn(self) -> None:
        """Pass, without returning from `take_turn`."""
        _send(self, rq.EndTurnRequest())

    def leave(self, reason: str = "") -> NoReturn:
        """Give up the game."""
        _send(self, rq.RemovePlayerRequest(str(reason)[: rq.MAX_TEXT]))
        raise AssertionError("a trucker that has left is never scheduled again")

    def move_towards(self, to: Where) -> MoveMade | None:
        """One leg of a journey: as far as `max_move` allows, and in the round game on a fresh turn.

        Returns None, having only ended the turn, if this turn's move is used up.
        """
        turn, origin, target = self.world.turn, self.truck.stop, number_of(to)
        if turn and turn.moved:
            self.end_turn()
            return None
        limit = self.truck.max_move
        return self.move(target if target == UNION_HALL else max(origin - limit, min(target, origin + limit)))

    def drive_to(self, to: Where) -> bool:
        """Leg after leg, heedless of hazards. False if it gave up, for want of fuel or a parking place."""
        target = self.world.stop(number_of(to)).number
        while self.truck.stop != target:
            made = self.move_towards(target)
            if made and made.reason in ("NoFuel", "LowFuel", "NoRoomStayPut"):
                return False
            if made and made.reason == "NoRoom" and made.requested_stop == target:
                return False
        return True


def _send(trucker: Trucker, request: Request) -> Any:
    if (send := trucker._crosstable_context.send) is None:
        raise CrosstableError("A trucker can move, buy and sell only from within take_turn.")
    return send(request)


def _whole(number: Any) -> int:
    if not isinstance(number, Real):
        raise TypeError(f"expected a number, not {number!r:.40}")
    return rq.whole(number)  # type: ignore[arg-type]
