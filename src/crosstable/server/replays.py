"""A finished game as a series of pictures."""

from typing import Any

from crosstable.errors import RefusedError
from crosstable.referee.match import Match
from crosstable.server.visibility import view_of


def require_finished(match: Match[Any]) -> Match[Any]:
    if match.outcome is None:
        raise RefusedError("still_playing", "This game is still being played.")
    return match


def replay(finished: Match[Any]) -> dict[str, Any]:
    """One frame for the start and one after each turn, the last of which has the outcome."""
    match = Match.from_log(finished.rules, finished.log[:1])
    frames = [{"text": match.started.narrate(match.names), "view": view_of(match)}]
    for entry in finished.log[1:]:
        match.apply(entry)
        if entry.event.type in match.rules.events:
            frames.append({"text": entry.event.narrate(match.names), "view": view_of(match)})
    frames[-1]["view"] = view_of(match)
    return {"game": match.rules.describe(), "frames": frames}
