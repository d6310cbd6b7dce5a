"""The games that a check plays. It stops at a bot's first fault in each game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from crosstable.analysis.checking.kinds import checker_for
from crosstable.analysis.checking.report import Report
from crosstable.games.base import BaseGame
from crosstable.players.faults import faults_in
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.players.local import CommandLineMatch, LocalMatch
from crosstable.referee.record import Record


@dataclass(frozen=True)
class Trials:
    """The games that a check plays with one bot.

    `bot` is whatever `play` seats. `seconds` is roughly how long to spend on each game. `opponents`
    replace the usual ones, and play within the `limits`.
    """

    bot: Any
    move_time: float | None
    seconds: float
    seed: int
    opponents: Sequence[str] = ()
    limits: Limits = DEFAULT_LIMITS
    match_type: type[LocalMatch] = CommandLineMatch

    def run(self, game: BaseGame) -> Report:
        report = Report(game.name)
        checker_for(game.kind).run(self, report, game)
        return report

    def play(
        self, report: Report, game: BaseGame, seat: int, others: Sequence[Any], seed: int
    ) -> Record | None:
        """None if the bot has faulted."""
        players = [*others[:seat], self.bot, *others[seat:]]
        match = self.match_type(game, players, seed=seed, move_time=self.move_time, limits=self.limits)
        record = match.play_out()
        if self.opponents and not report.opponents_fault:
            rivals = (each for each in faults_in(record) if each.seat != seat)
            report.opponents_fault = next(
                (record.log[each.n - 1].event.narrate(record.players) for each in rivals), None
            )
        report.examine(record, seat, game)
        if report.problem and getattr(self.bot, "failure", None):  # It never saw a position.
            report.problem = replace(report.problem, position="")
        return None if report.problem else record
