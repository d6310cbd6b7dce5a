"""One player's tie-breaks, opponent by opponent."""

from collections.abc import Mapping
from typing import Any

from crosstable.text import counted
from crosstable.tournaments.results import WORDS
from crosstable.tournaments.standings import RoundValue, Standing


def explain(standing: Standing, names: Mapping[int, str]) -> list[dict[str, Any]]:
    """A row a round. `value` adds up to Buchholz, and `points` and `sonneborn_berger` to their namesakes."""
    return [
        {
            "round": each.round,
            "opponent": each.line.opponent,
            "opponent_name": None if each.line.opponent is None else names[each.line.opponent],
            "mark": each.line.mark,
            "result": WORDS[each.line.mark],
            "points": each.line.half_points / 2,
            "value": each.value,
            "sonneborn_berger": each.sonneborn_berger,
            "cut": each.cut,
            "note": " ".join(_reasons(each)),
        }
        for each in standing.rounds
    ]


def _reasons(each: RoundValue) -> list[str]:
    """Why the round is not simply worth the opponent's points."""
    if each.line.mark is None:
        return ["A round counts once it has a result."]
    reasons = []
    if each.opponent_points is None:
        reasons.append(f"With no opponent, it is worth half the number of rounds: {each.uncapped:g}.")
    elif each.uncapped != each.opponent_points:
        reasons.append(
            f"The opponent has {counted(each.opponent_points, 'point')}, adjusted to {each.uncapped:g}: "
            "absences after their last game count as draws."
        )
    if each.value < each.uncapped:
        own = counted(each.value, "point")
        reasons.append(f"It was not played, so {each.uncapped:g} is capped at the player's own {own}.")
    return reasons
