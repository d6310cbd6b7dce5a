"""How a bot is tried at each kind of game."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from crosstable.analysis.checking.explanations import explain_answer
from crosstable.games.kinds import KINDS, part_for
from crosstable.games.moves import as_listed
from crosstable.players.limits import Limits

if TYPE_CHECKING:
    from crosstable.analysis.checking.report import Report
    from crosstable.analysis.checking.trials import Trials
    from crosstable.players.debugging import AwaitedTurn


class Checker(ABC):
    """The part of a check that depends on the kind of game."""

    @abstractmethod
    def run(self, trials: "Trials", report: "Report", game: Any) -> None:
        """Play games until there have been enough, or the bot has faulted."""

    def game_for(self, player: str, limits: Limits) -> str | None:
        """The game to try if none is named, where the bot can only be of this kind."""
        return None

    def explain_illegal_move(self, answer: str, turn: "AwaitedTurn", printed: str) -> str:
        """`answer` is as the record has it: a string that was returned, or else the repr of the value."""
        legal_moves = tuple(map(as_listed, turn.rules.view_for(turn.state, turn.seat)["legal_moves"]))
        return explain_answer(answer, legal_moves, printed) or (
            f"Your bot answered {answer}, which is not legal here; return one of legal_moves, "
            f"like {legal_moves[0]!r}."
        )


def checker_for(kind: str) -> Checker:
    checker: Checker = part_for(__name__, kind)
    return checker


def usual_game(player: str, limits: Limits) -> str:
    return next(filter(None, (checker_for(kind).game_for(player, limits) for kind in KINDS)), "classic")
