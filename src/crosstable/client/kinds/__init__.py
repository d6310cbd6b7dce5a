"""What a client does differently for each kind of game. Each module's `KIND` is its class of `RoomVenue`."""

from crosstable.client.venues import RoomVenue
from crosstable.games.kinds import part_for


def room_for(kind: str) -> type[RoomVenue]:
    room: type[RoomVenue] = part_for(__name__, kind)
    return room
