"""What followers of a match are sent. Everything that leaves a table or the archive is built here."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from crosstable.protocol.messages import Events, Mode, View
from crosstable.referee.codec import encode_entry
from crosstable.referee.events import Entry, Started
from crosstable.referee.match import Match


def view_of(match: Match[Any], present: Collection[int] | None = None) -> dict[str, Any]:
    """`present` are the seats whose players are connected; None where that no longer matters."""
    seats = [vars(seat) | {"present": present is None or n in present} for n, seat in enumerate(match.seats)]
    return match.view() | {"seats": seats, "seconds_left": None, "clock_starts_in": None}


def news(
    match_id: str, match: Match[Any], mode: Mode, after: int, view: dict[str, Any], *, describe: bool = False
) -> Events | View:
    """The events that follow number `after`, in the form that a follower in this mode takes."""
    entries = _visible(match.log[after:], finished=match.outcome is not None)
    if mode == "events":
        return Events(match_id, [encode_entry(entry) for entry in entries])
    names = match.names
    events = [encode_entry(entry) | {"text": entry.event.narrate(names)} for entry in entries]
    return View(match_id, events, view, match.rules.describe() if describe else None)


def _visible(entries: Sequence[Entry], finished: bool) -> Sequence[Entry]:
    """The seed of a match's dice is withheld until it is over."""
    if finished or not entries or not isinstance(started := entries[0].event, Started):
        return entries
    return [entries[0]._replace(event=replace(started, seed=None)), *entries[1:]]
