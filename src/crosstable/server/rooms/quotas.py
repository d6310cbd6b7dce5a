"""How many rooms one player, the guests at one address and the whole hall may keep, and how fast."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosstable.errors import RefusedError
from crosstable.server.letters import Visitor
from crosstable.server.limits.throttles import Rate
from crosstable.server.services import Services

ORDERS = Rate("orders", 600, 0.5, "You have asked for too many games")
GUESTS_ORDERS = Rate("guests' orders", 3000, 0.2, "The guests at your address have asked for too many games")


@dataclass(frozen=True)
class Quota:
    """The limits on one sort of room. `rooms` is what messages call them."""

    rooms: str
    for_a_player: int
    for_an_address: int
    for_the_hall: int

    def require_a_share(self, visitor: Visitor, users: Sequence[Visitor]) -> None:
        """`users` has the visitor that each such room in use is charged to."""
        neighbours = [each for each in users if each.payer == visitor.payer]
        if visitor.identity and sum(each.identity == visitor.identity for each in users) >= self.for_a_player:
            raise RefusedError("too_many", f"You already have {self.for_a_player} {self.rooms} in use.")
        if len(neighbours) >= self.for_an_address:
            message = f"The guests at your address already have {self.for_an_address} {self.rooms}; log in."
            raise RefusedError("too_many", message)


ROOMS = Quota("rooms", 32, 500, 10_000)
HOUSE_ROOMS = Quota("games against house bots", 8, 100, 250)
# Each has a process in the sandbox while it plays.
VERSION_ROOMS = Quota("games against handed-in bots", 3, 64, 64)
TRUCKIN_ROOMS = Quota("Truckin' rooms", 4, 64, 128)


async def count_orders(services: Services, visitor: Visitor, orders: float = 1) -> None:
    """Raises TooOftenError, but never for a director."""
    now = services.clock.wall.now()
    if visitor.identity and visitor.identity not in services.directors:
        await ORDERS.spend(services.throttles, visitor.identity, now, tokens=orders)
    if not visitor.has_account:
        await GUESTS_ORDERS.spend(services.throttles, visitor.address, now, tokens=orders)
