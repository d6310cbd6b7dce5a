"""A match as plain data, the same for a follower on a server and for a program on this machine."""

from collections.abc import Collection, Sequence
from typing import Any

from crosstable.games.rules import Viewer
from crosstable.referee.codec import encode_entry
from crosstable.referee.events import Entry
from crosstable.referee.match import Match

# The names in a view that are null until whoever keeps the time fills them in.
CLOCK = ("seconds_left", "clock_starts_in")
_UNTIMED = dict.fromkeys(CLOCK)


def view_of(
    match: Match[Any], present: Collection[int] | None = None, viewer: Viewer = None
) -> dict[str, Any]:
    """`present` are the seats whose players are connected; None where that does not matter."""
    seats = [vars(seat) | {"present": present is None or n in present} for n, seat in enumerate(match.seats)]
    view = match.view(viewer)
    view["seats"] = seats
    view.update(_UNTIMED)
    return view


def narrated(entries: Sequence[Entry], names: Sequence[str]) -> list[dict[str, Any]]:
    return [
        encode_entry(entry) | {"text": entry.event.narrate(names), "routine": entry.event.routine}
        for entry in entries
    ]
