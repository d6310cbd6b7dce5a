"""A board game is played in the ordinary room."""

from crosstable.server.rooms.room import Room

KIND = Room
