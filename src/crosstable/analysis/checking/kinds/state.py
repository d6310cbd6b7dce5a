"""Trying a bot at a `State` game."""

import time

from crosstable.analysis.checking.kinds import Checker
from crosstable.analysis.checking.report import Report
from crosstable.analysis.checking.trials import Trials
from crosstable.games.base import BaseGame

GAMES = 40


class StateChecker(Checker):
    """The check of a bot at a `State` game."""

    def run(self, trials: Trials, report: Report, game: BaseGame) -> None:
        """Each seat of the smallest table and of the largest is tried, however long that takes."""
        places = [
            (seats, seat, opponent)
            for opponent in trials.opponents or ["random"]
            for seats in sorted({game.seats[0], game.seats[-1]})
            for seat in range(seats)
        ]
        enough = time.monotonic() + trials.seconds
        for lap in range(max(GAMES, len(places))):
            seats, seat, opponent = places[lap % len(places)]
            record = trials.play(report, game, seat, [opponent] * (seats - 1), trials.seed + lap)
            if record is None:
                return
            report.count(record, seat, opponent if seats == 2 else f"{seats - 1} of {opponent}")
            if lap + 1 >= len(places) and time.monotonic() > enough:
                return


KIND = StateChecker()
