"""One plain sentence on whether a variation suits a tournament."""

from crosstable.analysis.sampling import Rates
from crosstable.search.solver import Value
from crosstable.text import counted

# A claim is made only when the whole 95% interval supports it.
_MOSTLY_DRAWN = 0.6
_LOPSIDED = 0.65
_CLEAR_EDGE = 0.5
_EASILY_LEARNT = 9  # Both players' moves.


def fitness(value: Value | None, win_in: int | None, strong: Rates | None) -> str:
    if value in ("first", "second") and win_in is not None and win_in <= _EASILY_LEARNT:
        return (
            f"Poor for a tournament: the {value} player can force a win in {counted(win_in, 'move')}, "
            "which entrants will soon learn."
        )
    if strong is not None:
        if strong.draw.low > _MOSTLY_DRAWN:
            return (
                f"Fit only for a tournament of beginners: strong players draw {strong.draw.mean:.0%} "
                "of games, so the best will tie."
            )
        if value == "draw" and strong.length.high <= _EASILY_LEARNT:
            return (
                "Fit only for a tournament of beginners: best play draws, and games are so short "
                "that entrants will soon learn how."
            )
        for side, wins in (("first", strong.first), ("second", strong.second)):
            if wins.low > _CLEAR_EDGE:
                return _swap_sides(f"the {side} player wins {wins.mean:.0%} of games between strong players")
    if value in ("first", "second"):
        return _swap_sides(f"the {value} player can force a win")
    if strong is None:
        return "It is too early to say whether this suits a tournament: give the analysis more time."
    if max(strong.first.high, strong.second.high) < _LOPSIDED and strong.draw.high < _MOSTLY_DRAWN:
        return "Good for a tournament: between strong players neither side dominates, nor do draws."
    return (
        f"Perhaps fit for a tournament: {counted(strong.games, 'game')} between strong players showed no "
        "clear flaw, but are too few to rule one out."
    )


def _swap_sides(reason: str) -> str:
    return f"Fit for a tournament only if each pair plays both sides: {reason}."
