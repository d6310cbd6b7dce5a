"""The games that a check plays. It stops at a bot's first fault in each variation."""

import time
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from crosstable.analysis.checking.probing import Probe, solver_for
from crosstable.analysis.checking.report import Report
from crosstable.games.game import Game
from crosstable.players.local import play
from crosstable.referee.record import Record

OPPONENTS = ("random", "greedy")
GAMES_A_SIDE = 10
TRUCKIN_OPPONENT = "peddler"
TRUCKIN_SETTINGS: tuple[dict[str, Any], ...] = (
    {},
    {"board": "ColorTruckin"},
    {"game_type": "rounds", "duration": 60},
)


@dataclass(frozen=True)
class Trials:
    """`bot` is whatever `play` seats. `seconds` is roughly how long to spend on each board game."""

    bot: Any
    move_time: float
    seconds: float
    seed: int

    def board_game(self, game: Game) -> Report:
        report, played = Report(game.name), []
        enough = time.monotonic() + self.seconds / 3
        for lap in range(GAMES_A_SIDE):
            for opponent, seat in product(OPPONENTS, (0, 1)):
                record = self._play(report, game, seat, opponent, self.seed + lap)
                if record is None:
                    return report
                report.count(record, seat, opponent)
                played.append((record, seat))
            if time.monotonic() > enough:
                break
        if solver := solver_for(game, self.seconds / 3):
            probe = Probe(game, solver, self.seconds / 3)
            report.quality = probe.run(
                lambda seat, line: self._play(report, game, seat, line, self.seed), played
            )
        return report

    def truckin(self) -> Report:
        from crosstable.games.truckin.game import Truckin

        report, played = Report(Truckin.name), []
        for lap, settings in enumerate(TRUCKIN_SETTINGS):
            record = self._play(report, Truckin(**settings), 0, TRUCKIN_OPPONENT, self.seed + lap)
            if record is None:
                return report
            report.count(record, 0, TRUCKIN_OPPONENT)
            played.append(record)
        report.advice = _trucking_advice(played)
        return report

    def _play(self, report: Report, game: Any, seat: int, opponent: Any, seed: int) -> Record | None:
        players = [opponent, self.bot] if seat else [self.bot, opponent]
        record = play(game, players, seed=seed, move_time=self.move_time)
        report.examine(record, seat, game if isinstance(game, Game) else None)
        if report.problem and getattr(self.bot, "failure", None):  # It never saw a position.
            report.problem = replace(report.problem, position="")
        return None if report.problem else record


def _trucking_advice(records: list[Record]) -> list[str]:
    """On the trucker at seat 0: what is within the rules, but is seldom meant."""
    from crosstable.games.truckin.events import MoveMade, Trade
    from crosstable.games.truckin.report import tallies
    from crosstable.players.rehearsal import picture, turn_before

    refused: Counter[str] = Counter()
    examples: dict[str, tuple[Record, int]] = {}
    for record in records:
        for n, _, event in record.log:
            went_nowhere = isinstance(event, MoveMade) and event.from_stop == event.to_stop
            facts = vars(event)
            if (went_nowhere or isinstance(event, Trade)) and facts["seat"] == 0 and facts["reason"]:
                refused[facts["reason"]] += 1
                examples.setdefault(facts["reason"], (record, n))
    advice = []
    for reason, times in refused.most_common(3):
        record, n = examples[reason]
        story = record.log[n - 1].event.narrate(record.players)
        turn = turn_before(record, 0, n)
        where = f"\n{picture(turn.state, 0)}" if turn else ""
        advice.append(f"{times:,} of its requests came to nothing as {reason}. The first: {story}{where}")
    tally = [tallies((entry.event for entry in record.log), 2)[0] for record in records]
    if not any(each.trades for each in tally):
        advice.append("It never made a trade, so it cannot earn: drive to a producer, and buy there.")
    if missed := sum(not each.at_alices for each in tally):
        advice.append(f"It ended {missed} of {len(tally)} games away from Alice's, where cash is doubled.")
    return advice
