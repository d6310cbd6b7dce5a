"""Truckin' has a room of its own."""

from crosstable.server.rooms.kinds.truckin.room import TruckinRoom

KIND = TruckinRoom
