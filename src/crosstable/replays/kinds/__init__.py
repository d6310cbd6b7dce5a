"""How each kind of game is replayed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from crosstable.analysis.oversights import Oversight
from crosstable.games.kinds import kind_of, part_for
from crosstable.games.rules import Event
from crosstable.games.spec import GameSpec
from crosstable.games.turns import Forfeited
from crosstable.referee.match import Match


@dataclass(frozen=True)
class Accounting:
    """Tables that explain a seat's score, by title. A row is its heading and a cell for each player."""

    players: list[str]
    tables: dict[str, list[list[str]]]
    advice: str | None


class Replayer(ABC):
    """The maker of replays for one kind of game."""

    # How many replays one file may hold, which keeps it small enough to send.
    most_a_page = 3

    @abstractmethod
    def frames(self, finished: Match[Any]) -> Iterator[dict[str, Any]]:
        """Those of a replay. `n` is the number of a frame's last event, and the last has the outcome."""

    def agrees_with_log(self, match: Match[Any]) -> bool:
        """Code that was edited may accept a log's moves, and yet make something else of them."""
        ending = None if match.outcome and match.outcome.reason == "cancelled" else match.outcome
        return match.rules.outcome(match.state) == ending and match.rules.agrees_with_log(match.state)

    def reviewer(self, finished: Match[Any]) -> Callable[[float], dict[str, Any] | None] | None:
        """A search, given its seconds, for the move that lost the game."""
        return None

    def oversight(self, finished: Match[Any], seat: int) -> Oversight | None:
        """What to show a bot's author when that search proves nothing."""
        return None

    def accounting(self, finished: Match[Any], seat: int) -> Accounting | None:
        return None

    def reworded(self, event: Event, change: Callable[[str], str]) -> Event:
        """The event with a change made to each text in it that a bot was free to choose."""
        if not isinstance(event, Forfeited):
            return event
        return replace(
            event, detail=event.detail and change(event.detail), move=event.move and change(event.move)
        )


def replayer_for(spec: GameSpec) -> Replayer:
    replayer: Replayer = part_for(__name__, kind_of(spec))
    return replayer
