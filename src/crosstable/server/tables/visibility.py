"""What followers of a match are sent. Everything that leaves a table or the archive is built here."""

from typing import Any

from crosstable.protocol.messages import Changes, Events, Mode, View
from crosstable.referee.codec import encode_entry
from crosstable.referee.match import Match
from crosstable.referee.values import changes, fingerprint
from crosstable.referee.views import CLOCK, narrated


def has_board(match: Match[Any]) -> bool:
    """A board's view is small enough to send whole every time."""
    return bool(match.started.game.size)


def catch_up(match_id: str, match: Match[Any], mode: Mode, after: int, view: dict[str, Any]) -> Events | View:
    """The events that follow number `after`, in the form that a follower in this mode takes."""
    entries = match.visible_log(after)
    if mode == "events":
        return Events(match_id, [encode_entry(entry) for entry in entries], _fingerprint(match, view))
    return View(match_id, narrated(entries, match.names), view, match.rules.describe())


def news(
    match_id: str, match: Match[Any], mode: Mode, after: int, view: dict[str, Any], before: dict[str, Any]
) -> Events | View | Changes:
    """The same for those who are up to date: they have the view `before`, unless that is empty."""
    if mode == "events":
        return catch_up(match_id, match, mode, after, view)
    events = narrated(match.visible_log(after), match.names)
    if has_board(match) or not before:
        return View(match_id, events, view)
    # Each follower caught up at another reading of the clock, and perhaps while a player was briefly away.
    changed = changes(before, view) | {name: view[name] for name in (CLOCK if events else ("seats", *CLOCK))}
    return Changes(match_id, after, events, changed, _fingerprint(match, view))


def _fingerprint(match: Match[Any], view: dict[str, Any]) -> str | None:
    return None if has_board(match) else fingerprint(match.rules.essentials(view))
