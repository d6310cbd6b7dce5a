"""A game as a series of pictures."""

from typing import Any, TypeVar

from crosstable.errors import RefusedError
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.replays.making import replay_of
from crosstable.server.services import Services
from crosstable.server.tables.archive import shown

Played = TypeVar("Played", Match[Any], Record)


def require_finished(match: Played) -> Played:
    if match.outcome is None:
        raise RefusedError("still_playing", "This game is still being played.")
    return match


async def replay(services: Services, finished: Match[Any]) -> dict[str, Any]:
    """A frame for each step, with nothing hidden. Raises RefusedError while the game runs."""
    return await shown(services, require_finished(finished), replay_of)
