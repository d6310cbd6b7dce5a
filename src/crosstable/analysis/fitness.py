"""One plain sentence on whether a variation suits a tournament.

A flaw or a virtue is claimed only if its whole 95% interval supports it, and is given with its figure.
"""

from statistics import fmean

from crosstable.analysis.measures import CLEAR, FAIR, Measures
from crosstable.analysis.sampling import Estimate, percent
from crosstable.search.solver import Value
from crosstable.text import counted

MOSTLY_DRAWN = 0.6
_OFTEN_DRAWN = 0.4
_EASILY_LEARNT = 9  # Both players' moves.
_SHALLOW, DEEP = 1, 3  # Clear steps of the ladder.
TOO_EARLY = "It is too early to say whether this suits a tournament: give the analysis more time."
_BEGINNERS = "Fit only for a tournament of beginners"
_BOTH_SIDES = "Fit for a tournament only if each pair plays both sides"


def fitness(value: Value | None, win_in: int | None, measures: Measures | None) -> str:
    forced = f"the {value} player can force a win" if value in ("first", "second") else None
    if forced and win_in is not None and win_in <= _EASILY_LEARNT:
        return (
            f"Poor for a tournament: {forced} in {counted(win_in, 'move')}, which entrants will soon learn."
        )
    if measures is None:
        if forced:
            return f"{_BOTH_SIDES}: {forced}."
        return TOO_EARLY
    if trick := simple_flaw(measures):
        return f"Poor for a tournament: {trick}."
    return f"{_judgement(value, forced, measures)}; {_depth(measures)}."


def simple_flaw(measures: Measures) -> str | None:
    """How a player does well without thinking, if one does."""
    for idea in measures.ideas:
        for side, score in (("first", idea.as_first), ("second", idea.as_second)):
            if score and score.is_clear and idea.name != "late-start":
                return f"by {idea.description}, the {side} player scores {percent(score)} against search"
    even = measures.balance.low <= 0.5 <= measures.balance.high and measures.draws.high < _OFTEN_DRAWN
    for idea in measures.ideas:
        if even and idea.score and idea.score.low > 1 - CLEAR:
            figure = f"{idea.description} scores {percent(idea.score)} against search"
            return f"it is much like a coin toss, as {figure}"
    return None


def _judgement(value: Value | None, forced: str | None, measures: Measures) -> str:
    balance, draws = measures.balance, measures.draws
    if draws.low > MOSTLY_DRAWN:
        return f"{_BEGINNERS}: strong players draw {percent(draws)} of games, so the best will tie"
    if value == "draw" and measures.length.high <= _EASILY_LEARNT:
        return f"{_BEGINNERS}: best play draws, and games are so short that entrants will soon learn how"
    if balance.low > 0.5 or balance.high < 0.5:
        side, score = ("first", balance) if balance.mean > 0.5 else ("second", _rest(balance))
        growth = ", and more as play gets stronger" if _edge_grows(measures) else ""
        return f"{_BOTH_SIDES}: between strong players the {side} scores {percent(score)}{growth}"
    if forced:
        return f"{_BOTH_SIDES}: {forced}"
    figures = f"between strong players the first scores {percent(balance)} and {percent(draws)} are drawn"
    if _is_shallow(measures):
        return f"{_BEGINNERS}: {figures}"
    fair = FAIR[0] <= balance.mean <= FAIR[1] and balance.low > 1 - CLEAR and balance.high < CLEAR
    if fair and draws.high < _OFTEN_DRAWN and measures.depth.mean > _SHALLOW and not _edge_grows(measures):
        return f"Good for a tournament: {figures}"
    return f"Perhaps fit for a tournament, though {counted(balance.games, 'game')} do not show it: {figures}"


def _depth(measures: Measures) -> str:
    depth = measures.depth
    levels = counted(len(measures.ladder), "level")
    evidence = f"a player who searches four times as much clearly wins at {depth.mean} of {levels} of play"
    if depth.mean >= DEEP:
        return f"it {'is' if depth.low >= DEEP else 'looks'} deep, as {evidence}"
    won = sorted(step.score.mean for step in measures.ladder if step.score and step.score.low > 0.5)[-DEEP:]
    if len(won) == DEEP and fmean(won) >= CLEAR:
        return f"it looks deep, as {evidence}, and scores {fmean(won):.0%} over its best {DEEP}"
    if _is_shallow(measures):
        return f"it is shallow, as {evidence}"
    return evidence + (f", and more games could make that {depth.high}" if depth.high > depth.mean else "")


def _is_shallow(measures: Measures) -> bool:
    """It takes two failed steps at least, so a short ladder proves nothing."""
    return measures.depth.high <= min(_SHALLOW, len(measures.ladder) - 2)


def _edge_grows(measures: Measures) -> bool:
    drift = measures.drift
    return drift is not None and (drift.low > 0 if measures.balance.mean > 0.5 else drift.high < 0)


def _rest(score: Estimate) -> Estimate:
    return Estimate(1 - score.mean, 1 - score.high, 1 - score.low)
