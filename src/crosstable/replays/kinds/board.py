"""Replaying board games."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from crosstable.analysis.oversights import Oversight, last_oversight
from crosstable.games.board_rules import BoardRules, Moved
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.referee.views import view_of
from crosstable.replays.kinds import Replayer
from crosstable.replays.steps import steps


class BoardReplayer(Replayer):
    """The maker of replays for board games."""

    def frames(self, finished: Match[Any]) -> Iterator[dict[str, Any]]:
        for entries, match in steps(finished):
            cause = entries[0].event
            move = {"move": cause.move} if isinstance(cause, Moved) else {}
            yield {"n": entries[-1].n, "text": cause.narrate(match.names), **move, "view": view_of(match)}

    def agrees_with_log(self, match: Match[Any]) -> bool:
        pictures = [entry.event.state for entry in match.log if isinstance(entry.event, Moved)]
        return super().agrees_with_log(match) and pictures[-1:] in ([], [match.state.cells])

    def reviewer(self, finished: Match[Any]) -> Callable[[float], dict[str, Any] | None] | None:
        if type(rules := finished.rules) is not BoardRules:
            return None

        def search(seconds: float) -> dict[str, Any] | None:
            from crosstable.analysis.review import review

            moves, opening = Record(finished.log).moves, finished.started.opening
            cause = review(rules.game, moves, seconds, opening=opening)
            return asdict(cause) if cause else None

        return search

    def oversight(self, finished: Match[Any], seat: int) -> Oversight | None:
        if type(rules := finished.rules) is not BoardRules:
            return None
        return last_oversight(rules.game, Record(finished.log).moves, seat, finished.started.opening)


KIND = BoardReplayer()
