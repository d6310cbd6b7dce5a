"""From the log of a run to the kind of run that it is."""

from collections.abc import Iterable
from typing import Any

from crosstable.tournaments.events import Drawn, RunEvent
from crosstable.tournaments.heats import HeatsRun
from crosstable.tournaments.run import Run
from crosstable.tournaments.swiss import SwissRun


def begin(drawn: Drawn) -> Run[Any]:
    return HeatsRun(drawn) if drawn.settings.in_heats else SwissRun(drawn)


def from_log(log: Iterable[RunEvent]) -> Run[Any]:
    for event in log:
        if isinstance(event, Drawn):
            run = begin(event)
        else:
            run.apply(event)
    return run
