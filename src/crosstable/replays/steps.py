"""A finished match, cut into the steps of a replay."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from crosstable.referee.events import Entry
from crosstable.referee.match import Match

Steps = Iterator[tuple[Sequence[Entry], Match[Any]]]


def steps(played: Match[Any]) -> Steps:
    """The start, and each request or fault with all that followed from it. The one match moves along."""
    rules, events = played.rules, (entry.event for entry in played.log)
    return steps_from(
        played, [n for n, each in enumerate(events) if each.type in rules.events and rules.cause(each)]
    )


def steps_from(played: Match[Any], cuts: Sequence[int]) -> Steps:
    """The same, with a new step at each of these indexes of the log."""
    log = played.log
    match = Match.from_log(played.rules, log[:1])
    for start, end in pairwise([0, *cuts, len(log)]):
        for entry in log[max(start, 1) : end]:
            match.apply(entry)
        yield log[start:end], match
