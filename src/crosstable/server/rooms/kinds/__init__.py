"""The class of room in which each kind of game is played."""

from crosstable.games.kinds import part_for
from crosstable.server.rooms.room import Room


def room_type(kind: str) -> type[Room]:
    found: type[Room] = part_for(__name__, kind)
    return found
