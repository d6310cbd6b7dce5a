"""Matches as the store has them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from pydantic_core import to_json

from crosstable.errors import RefusedError
from crosstable.games.base import BaseGame
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.replays.making import restore, without_code
from crosstable.server.game_code import is_outsiders
from crosstable.server.services import Services
from crosstable.server.tables.visibility import Sight
from crosstable.store import matches

Shown = TypeVar("Shown")


async def restored(services: Services, events: list[dict[str, Any]], game: BaseGame | None) -> Match[Any]:
    """`game` is the one that it was played by, if that is still here. If not, its rules have no code."""
    record = Record.from_events(events)
    return await services.game_code.run(record.game, restore, record, game)


async def stored_record(services: Services, match: str) -> Record:
    """This runs none of the game's code. It has every secret, even of a game that is being played."""
    events = await services.database.read(matches.events, match)
    if not events:
        raise RefusedError("not_found", "There is no such game.")
    return await asyncio.to_thread(Record.from_events, events)


async def stored_match(services: Services, match: str) -> Match[Any]:
    record = await stored_record(services, match)
    game = await services.variations.played_by(record.game)
    return await services.game_code.run_long(record.game, restore, record, game)


async def public_view(services: Services, match: Match[Any]) -> dict[str, Any]:
    """A spectator's."""
    return await shown(services, match, lambda each: Sight.of(each, None, len(each.log)).view)


async def shown(services: Services, match: Match[Any], show: Callable[[Match[Any]], Shown]) -> Shown:
    """What `show` makes of the match: with the game's code, or from the log alone if that fails."""

    def work() -> Shown:
        if is_outsiders(match.started.game):
            with suppress(Exception, SystemExit):  # Its pictures can fail where its moves do not.
                to_json(answer := show(match))
                return answer
            return show(without_code(match.log))
        return show(match)

    return await services.game_code.run_long(match.started.game, work)
