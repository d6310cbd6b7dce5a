"""Searches that pages ask for. They wait in line, so that the games keep their processor."""

import asyncio
from dataclasses import asdict
from typing import Any

from crosstable.games.board_rules import BoardRules
from crosstable.games.game import Game
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.server.letters import Visitor
from crosstable.server.limits.rations import Rations
from crosstable.server.limits.slow_work import SlowWork
from crosstable.server.services import Services

REVIEW_SECONDS = 1.0
MAX_WAITING = 64
MAX_REMEMBERED = 4096


class Analyst:
    def __init__(self, services: Services) -> None:
        self._rations = Rations(services, "asking for reviews")
        self.work = SlowWork("asking for analysis", MAX_WAITING)
        self._reviews: dict[str, dict[str, Any] | None] = {}

    async def analyze(self, game: Game, seconds: float) -> dict[str, Any]:
        def work() -> dict[str, Any]:
            from crosstable.analysis.verdict import analyze

            return analyze(game, seconds).to_json()

        return await self.work.run(work)

    async def review(self, match_id: str, finished: Match[Any], asker: Visitor) -> dict[str, Any] | None:
        """The move or the drawn opening that lost the game, where that can be proven."""
        if type(rules := finished.rules) is not BoardRules:
            return None

        def work() -> dict[str, Any] | None:
            from crosstable.analysis.review import review

            moves, opening = Record(finished.log).moves, finished.started.opening
            cause = review(rules.game, moves, REVIEW_SECONDS, opening=opening)
            return asdict(cause) if cause else None

        if match_id not in self._reviews:
            async with self._rations.turn(asker):
                if match_id not in self._reviews:  # Unless someone further up the line asked for the same.
                    found = await asyncio.to_thread(work)
                    if len(self._reviews) >= MAX_REMEMBERED:
                        self._reviews.clear()
                    self._reviews[match_id] = found
        return self._reviews[match_id]
