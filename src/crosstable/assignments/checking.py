"""The check of a version that has been handed in, in a worker."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from crosstable.analysis.checking.explanations import BROKE_DOWN
from crosstable.analysis.checking.findings import findings
from crosstable.analysis.checking.kinds import checker_for
from crosstable.analysis.checking.report import Report
from crosstable.analysis.checking.trials import Trials
from crosstable.games.outcome import Outcome
from crosstable.league.model import LeagueEntrant, Terms
from crosstable.league.sitting import game_of, start_entrant, without_paths
from crosstable.players.faults import GameFaultError
from crosstable.players.kinds import bots_for
from crosstable.players.local import LocalMatch
from crosstable.players.processes.process import BotProcess
from crosstable.sandbox.files import temporary_folder, unpack
from crosstable.sandbox.layout import BOT_FOLDER
from crosstable.text import printable

FORMAT = 1
SECONDS, SEED = 1.0, 1
# A slow bot's check is cut short, even in mid-game: after so much thought, or so long by the wall's clock.
MOST_THOUGHT, MOST_SECONDS = 5, 30
_CUT_SHORT = "The check was cut short, since its games take long. crosstable check can play them out."
_GAME_FAILED = "The check was cut short, since the game's own code failed; please tell the director."


class CutShortError(Exception):
    """A slow bot has had its time, in the middle of a game."""


def check_report(text: str, explanation: str | None) -> dict[str, Any]:
    """As it is stored. `text` is all that `check` would print, and `explanation` a fault in one sentence."""
    problem = None if explanation is None else {"explanation": printable(explanation)}
    return {"format": FORMAT, "text": printable(text.replace("\r\n", "\n")), "problem": problem}


@contextmanager
def started_alone(
    terms: Terms, entrant: LeagueEntrant, seed: int, scratch: Path, remote: bool
) -> Iterator[tuple[BotProcess, list[Path]]]:
    """The bot in a copy of its files, and the folders whose paths mean nothing to its author."""
    bots = bots_for(game_of(terms, scratch))
    with temporary_folder(scratch) as folder:
        unpack(entrant.files, folder)
        with start_entrant(entrant, folder, terms, bots, seed, remote, scratch) as bot:
            bot.ask_player_name()
            bot.name = entrant.name
            yield bot, [folder, Path(BOT_FOLDER)]


def check_version(
    terms: Terms, entrant: LeagueEntrant, scratch: Path, remote: bool
) -> tuple[dict[str, Any], list[str]]:
    """The report, and the record of the game with a fault, if there was one.

    Raises CrosstableError if this machine cannot run the bot.
    """
    game = game_of(terms, scratch)
    report = Report(game.name)
    with started_alone(terms, entrant, SEED, scratch, remote) as (bot, folders):
        # The referee is given no clock, since only the bot's own CPU time may count against it.
        trials = Trials(bot, None, SECONDS, SEED, (), terms.limits, match_type=bounded_match(bot))
        try:
            checker_for(game.kind).run(trials, report, game)
        except CutShortError:
            report.advice.append(_CUT_SHORT)
        except GameFaultError:
            report.advice.append(_GAME_FAILED)
    report.slowest_ms = round(1000 * max(bot.move_seconds, default=0))
    problem = report.problem
    text = without_paths(folders, findings(report, terms.limits.move_time))
    if problem is None:
        return check_report(text, None), []
    # It stands alone in the director's list and in the gradebook, so it must say why.
    why = f" {problem.detail[:300]}" * (problem.explanation == BROKE_DOWN)
    explanation = without_paths(folders, problem.explanation + why)
    return check_report(text, explanation), [without_paths(folders, problem.record.to_json())]


def bounded_match(bot: BotProcess) -> type[LocalMatch]:
    """A class of match that raises CutShortError once this bot has had its time."""
    enough = time.monotonic() + MOST_SECONDS

    class BoundedMatch(LocalMatch):
        def play_turn(self) -> Outcome | None:
            thought = bot.move_seconds
            if thought and (time.monotonic() > enough or sum(thought) > MOST_THOUGHT):
                raise CutShortError
            return super().play_turn()

    return BoundedMatch
