"""Truckin' has no analysis."""

from typing import Any, NoReturn

from crosstable.analysis.kinds import Analyzer
from crosstable.errors import VariationError


class TruckinAnalyzer(Analyzer):
    def analyze(self, game: Any, *_: Any, **__: Any) -> NoReturn:
        raise VariationError(f"{game.title} has no analysis; to compare truckers, use crosstable league.")


KIND = TruckinAnalyzer()
