"""Searches that pages ask for. They wait in line, so that the games keep their processor."""

import asyncio
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.games.registry import find_game
from crosstable.games.spec import GameSpec
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.replays.kinds import replayer_for
from crosstable.server.game_code import is_outsiders
from crosstable.server.letters import Visitor
from crosstable.server.limits.background import in_background
from crosstable.server.limits.cost_limiter import CostLimiter
from crosstable.server.limits.slow_work import SlowWork, WaitingLine, giving_way
from crosstable.server.services import HOUSE_THREADS, Services
from crosstable.workshop.transcripts import Transcript, house_move

MAX_WAITING = 64
MAX_REMEMBERED = 4096


class Analyst:
    """The queue and cache of the searches that pages ask for."""

    def __init__(self, services: Services) -> None:
        self._game_code, self._house_threads = services.game_code, services.house_threads
        self._review_seconds = services.tuning.review_seconds
        self._move_limiter = CostLimiter(services, "asking the house bots for moves")
        self._cost_limiter = CostLimiter(services, "asking for reviews")
        self.work = SlowWork("asking for analysis", MAX_WAITING)
        self._line = WaitingLine("asking for analysis", MAX_WAITING)
        self._reviews: dict[str, dict[str, Any] | None] = {}

    async def analyze(self, game: BaseGame, seconds: float) -> dict[str, Any]:
        if is_outsiders(game.spec):  # Only this process has its code.
            return await self.work.run(lambda: _verdict(game, seconds))
        async with self._line.turn(0):
            return await in_background(_verdict_by_spec, game.spec, seconds)

    async def house_move(
        self, game: BaseGame, played: Transcript, seat: int, bot: str, asker: Visitor
    ) -> str:
        """A house bot's next move in a game that a browser referees."""
        threads = self._game_code.pool(game.spec, HOUSE_THREADS)
        async with self._move_limiter.turn(asker):
            work = asyncio.get_running_loop().run_in_executor(
                threads or self._house_threads, house_move, game, played, seat, bot
            )
            return await (giving_way(work) if threads else work)

    async def review(self, finished: Match[Any], asker: Visitor) -> dict[str, Any] | None:
        """The move or the drawn opening that lost the game, where that can be proven."""
        spec, opening = finished.started.game, finished.started.opening
        if (search := replayer_for(spec).reviewer(finished)) is None:
            return None
        # Not the match's id, which an erasure frees for another.
        key = repr((spec, Record(finished.log).moves, opening))
        if key not in self._reviews:
            async with self._cost_limiter.turn(asker):
                if key not in self._reviews:  # Unless someone further up the line asked for the same.
                    found = await self._game_code.run_long(spec, search, self._review_seconds)
                    if len(self._reviews) >= MAX_REMEMBERED:
                        self._reviews.clear()
                    self._reviews[key] = found
        return self._reviews[key]


def _verdict(game: Any, seconds: float) -> dict[str, Any]:
    from crosstable.analysis.kinds import analyzer_for

    return analyzer_for(game).analyze(game, seconds).to_json()


def _verdict_by_spec(spec: GameSpec, seconds: float) -> dict[str, Any]:
    return _verdict(find_game(spec), seconds)
