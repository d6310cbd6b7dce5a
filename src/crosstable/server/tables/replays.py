"""A game as a series of pictures."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from crosstable.errors import RefusedError
from crosstable.referee.events import Entry
from crosstable.referee.match import Match
from crosstable.referee.values import changes
from crosstable.referee.views import narrated, view_of
from crosstable.server.tables.visibility import has_board


def require_finished(match: Match[Any]) -> Match[Any]:
    if match.outcome is None:
        raise RefusedError("still_playing", "This game is still being played.")
    return match


def steps(played: Match[Any]) -> Iterator[tuple[Sequence[Entry], Match[Any]]]:
    """The start, and each request or fault with all that followed from it. The one match moves along."""
    rules, log = played.rules, played.log
    match = Match.from_log(rules, log[:1])
    causes = [
        n for n, entry in enumerate(log) if entry.event.type in rules.events and rules.cause(entry.event)
    ]
    for start, end in pairwise([0, *causes, len(log)]):
        for entry in log[max(start, 1) : end]:
            match.apply(entry)
        yield log[start:end], match


def replay(finished: Match[Any]) -> dict[str, Any]:
    """A frame for each step. The last has the outcome."""
    frames = _whole_frames(finished) if has_board(finished) else _changed_frames(finished)
    return {"game": finished.rules.describe(), "frames": list(frames)}


def _whole_frames(finished: Match[Any]) -> Iterator[dict[str, Any]]:
    for entries, match in steps(finished):
        yield {"text": entries[0].event.narrate(match.names), "view": view_of(match)}


def _changed_frames(finished: Match[Any]) -> Iterator[dict[str, Any]]:
    before: dict[str, Any] = {}
    for entries, match in steps(finished):
        view = view_of(match) | {"choices": None}
        told = narrated([entry for entry in entries if entry.n > 1 and not entry.event.routine], match.names)
        yield {"changes": changes(before, view), "events": told}
        before = view
