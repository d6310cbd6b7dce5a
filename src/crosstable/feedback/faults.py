"""A bot's faults, explained as `check` explains them, with like ones grouped."""

import re
from collections.abc import Callable
from contextlib import suppress

from crosstable.analysis.checking.explanations import explain_crash
from crosstable.analysis.checking.report import Report
from crosstable.errors import CrosstableError
from crosstable.feedback.model import FaultExample, FaultGroup
from crosstable.games.base import BaseGame
from crosstable.grading.marks import SeatedGame, StudentGames

_MOST_EXAMPLES = 3


def fault_groups(
    played: StudentGames[SeatedGame], game: BaseGame, redact: Callable[[str], str]
) -> list[FaultGroup]:
    """The commonest first."""
    examples: dict[str, dict[str, FaultExample]] = {each.reason: {} for each in played.faults}
    for record, seat in [*(each.first for each in played.faults if each.first), *played.losses]:
        report = Report(game.name)
        with suppress(CrosstableError):  # The record has been edited.
            report.examine(record, seat, game)
        if (found := report.problem) and found.reason in examples:
            texts = (found.explanation, found.detail, found.position, found.printed, found.traceback)
            examples[found.reason].setdefault(_likeness(found.explanation), FaultExample(*map(redact, texts)))
    return [
        FaultGroup(
            each.reason,
            each.games,
            [*examples[each.reason].values()][:_MOST_EXAMPLES]
            or [FaultExample(redact(explain_crash(each.detail)), redact(each.detail))],
        )
        for each in sorted(played.faults, key=lambda each: -each.games)
    ]


def _likeness(explanation: str) -> str:
    """Faults are alike if they differ only in numbers other than a line's."""
    return re.sub(r"(?<!line )\b\d+", "0", explanation)
