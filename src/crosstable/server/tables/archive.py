"""Matches as the store has them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import to_json

from crosstable.errors import RefusedError
from crosstable.games.board_rules import BoardRules, Moved
from crosstable.games.game import Game
from crosstable.games.position import Position
from crosstable.games.rules import Event
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.referee.rulebook import rules_for
from crosstable.server.services import Services
from crosstable.store import matches


class PicturesOnly(BoardRules):
    """Shows a game whose code is gone, has changed or crashes, from the pictures in its log."""

    def apply(self, state: Position, event: Event) -> Position:
        if isinstance(event, Moved):
            return state.replace(cells=event.state, legal_moves=())
        return super().apply(state, event)


def restore(events: Sequence[dict[str, Any]], game: Game | None) -> Match[Any]:
    """`game` is the variation that it was played by, if it has a board and that is still here."""
    record = Record.from_events(list(events))
    rules = rules_for(record.started, lambda _: game)
    if rules and not game:
        return Match.from_log(rules, record.log)
    if rules:
        with suppress(Exception, SystemExit):  # An outsider's code can fail in any way.
            match = Match.from_log(rules, record.log)
            to_json(match.view())
            if _agrees_with_its_log(match):
                return match
    spec = record.game
    missing = Game(spec.name, size=spec.size, rules="The rules of this game are no longer on this server.")
    return Match.from_log(PicturesOnly(missing), record.log)


def _agrees_with_its_log(match: Match[Position]) -> bool:
    """Code that was edited may accept the moves, and yet make something else of them."""
    pictures = [entry.event.state for entry in match.log if isinstance(entry.event, Moved)]
    ending = None if match.outcome and match.outcome.reason == "cancelled" else match.outcome
    return match.state.outcome == ending and pictures[-1:] in ([], [match.state.cells])


async def stored_match(services: Services, match: str) -> Match[Any]:
    events = await services.database.read(matches.events, match)
    if not events:
        raise RefusedError("not_found", "There is no such game.")
    game = await services.variations.played_by(Record.from_events(events[:1]).game)
    return await asyncio.to_thread(restore, events, game)
