"""What a trucker can ask for. Who is asking is known from the seat, and is never part of a request."""

from dataclasses import dataclass

from crosstable.games.rules import Request
from crosstable.games.truckin.figures import DEFAULT_MODEL

# Whatever a request holds is cut to these before it is logged.
MAX_NUMBER = 10**9
MAX_TEXT = 200


@dataclass(frozen=True)
class AddPlayerRequest(Request):
    """A seat's first request, which takes no time."""

    type = "add_player"
    truck_type: str = DEFAULT_MODEL


@dataclass(frozen=True)
class RemovePlayerRequest(Request):
    type = "remove_player"
    needs_turn = False
    reason: str = ""


@dataclass(frozen=True)
class MoveRequest(Request):
    """A request to drive.

    `to_stop` is a number or a name such as "RS12". Only the world itself may give a `system_reason`.
    """

    type = "move"
    from_stop: int
    to_stop: int | str
    system_reason: str | None = None


@dataclass(frozen=True)
class BuyRequest(Request):
    """A request to buy at the truck's stop. With no quantity, it asks for the whole stock."""

    type = "buy"
    road_position: int
    requested_quantity: int | float | None = None


@dataclass(frozen=True)
class SellRequest(Request):
    """A request to sell at the truck's stop.

    Lots count from 1, newest first. With no quantity, it offers the whole lot.
    """

    type = "sell"
    road_position: int
    cargo_position: int
    requested_quantity: int | float | None = None
    asking_ratio: int | None = None


@dataclass(frozen=True)
class EndTurnRequest(Request):
    type = "end_turn"


REQUESTS = (AddPlayerRequest, RemovePlayerRequest, MoveRequest, BuyRequest, SellRequest, EndTurnRequest)


def whole(number: float) -> int:
    """Without its fraction and within bounds; NaN counts as nothing."""
    return int(max(-MAX_NUMBER, min(number, MAX_NUMBER))) if number == number else 0
