"""Trying a trucker."""

from collections import Counter, defaultdict
from itertools import product
from typing import Any

from crosstable.analysis.checking.kinds import Checker
from crosstable.analysis.checking.report import Report
from crosstable.analysis.checking.trials import Trials
from crosstable.games.truckin.accounts import accounts, time_unit, waste
from crosstable.games.truckin.events import MoveMade, Trade
from crosstable.games.truckin.game import Truckin
from crosstable.games.truckin.report import tallies
from crosstable.players.debugging import picture, turn_before
from crosstable.players.limits import Limits
from crosstable.players.loading import class_file
from crosstable.players.processes.starting import launch_bot
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.referee.record import Record, rules_of

OPPONENT = "peddler"
SETTINGS: tuple[dict[str, Any], ...] = (
    {},
    {"board": "ColorTruckin"},
    {"game_type": "rounds", "duration": 60},
)


class TruckinChecker(Checker):
    """The check of a trucker, on each road and in each type of game."""

    def run(self, trials: Trials, report: Report, game: Truckin) -> None:
        played = []
        for opponent, (lap, settings) in product(trials.opponents or [OPPONENT], enumerate(SETTINGS)):
            tried = game if game.settings else game.configured(settings)
            record = trials.play(report, tried, 0, [opponent], trials.seed + lap)
            if record is None:
                return
            report.count(record, 0, opponent)
            played.append(record)
        report.advice = _advice(played)

    def game_for(self, player: str, limits: Limits) -> str | None:
        return Truckin.name if _is_trucker(player, limits) else None


def _is_trucker(player: str, limits: Limits) -> bool:
    if (named := class_file(player)) is None:
        return player.strip().lower() in HOUSE_TRUCKERS
    # Spares a board game's bot from being loaded twice.
    if not named[0].is_file() or b"truck" not in named[0].read_bytes().lower():
        return False
    with launch_bot(player, trucker=True, limits=limits) as bot:
        bot.ask_player_name()
        return bot.failure is None or (bot.mistake is not None and "no subclass" not in bot.mistake)


def _advice(records: list[Record]) -> list[str]:
    """On the trucker at seat 0: what is within the rules, but is seldom meant."""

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
        where = f"\n{picture(record, turn)}" if turn else ""
        advice.append(f"{times:,} of its requests came to nothing as {reason}. The first: {story}{where}")
    time: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        start = rules_of(record).start()
        time[time_unit(start)].update(accounts(start, (entry.event for entry in record.log))[0].time)
    advice += filter(None, (waste(spent, unit) for unit, spent in time.items()))
    tally = [tallies((entry.event for entry in record.log), 2)[0] for record in records]
    if not any(each.trades for each in tally):
        advice.append("It never made a trade, so it cannot earn: drive to a producer, and buy there.")
    if missed := sum(not each.at_alices for each in tally):
        advice.append(f"It ended {missed} of {len(tally)} games away from Alice's, where cash is doubled.")
    return advice


KIND = TruckinChecker()
