"""How each kind of game is analysed, and how its verdict is put into words."""

from abc import ABC, abstractmethod
from typing import Any

from crosstable.analysis.verdict import STRONG_GAMES, Progress, Verdict
from crosstable.games.base import BaseGame
from crosstable.games.kinds import part_for


class Analyzer(ABC):
    """The analysis of one kind of game."""

    @abstractmethod
    def analyze(
        self,
        game: Any,
        seconds: float,
        seed: int = 0,
        progress: Progress | None = None,
        megabytes: float = 256,
        games: int = STRONG_GAMES,
        simulations: int | None = None,
    ) -> Verdict:
        """Takes at most about `seconds`, after any compiling. Raises CrosstableError."""

    def findings(self, game: Any, verdict: Any, seconds: float) -> list[str]:
        """Paragraphs on what was proven."""
        return []

    def tables(self, game: Any, verdict: Any) -> list[list[list[str]]]:
        """What the sample games show. Each table has headings, and then rows."""
        return []

    def note(self, verdict: Verdict) -> str:
        """How to read the tables."""
        return f"Ranges are 95% intervals. Strong play is {verdict.strong_simulations:,} simulations a move."


def analyzer_for(game: BaseGame) -> Analyzer:
    analyzer: Analyzer = part_for(__name__, game.kind)
    return analyzer
