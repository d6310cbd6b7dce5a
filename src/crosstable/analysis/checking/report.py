"""What a check found, and reading that from the records of its games."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from crosstable.analysis.checking.explanations import explain_crash
from crosstable.analysis.checking.kinds import checker_for
from crosstable.games.base import BaseGame
from crosstable.games.outcome import result_for
from crosstable.games.turns import Forfeited
from crosstable.players.debugging import picture, turn_before
from crosstable.players.faults import AFTER_THE_GAME, faults_in
from crosstable.referee.record import Record


@dataclass(frozen=True)
class Problem:
    """One fault that a check found.

    `position` is the picture that provoked it, and is empty where no position did.
    """

    reason: str
    explanation: str
    detail: str
    position: str
    printed: str
    traceback: str
    record: Record


@dataclass(frozen=True)
class Blunder:
    """A move that a check found to lose value.

    After `moves`, the bot `played` a move that threw away what `better` would have kept.
    """

    moves: list[str]
    position: str
    played: str
    better: str
    threw_away: str


@dataclass
class Quality:
    """How often a bot kept what a position was worth.

    Counts of the different positions in which the bot could force a win, or at best a draw.

    `complete` says that every reply to it was tried, and `shortest` that no shorter line beats it.
    """

    wins_held: int = 0
    wins_thrown: int = 0
    draws_held: int = 0
    draws_thrown: int = 0
    first_blunder: Blunder | None = None
    beaten_by: list[str] | None = None
    beaten_at_seat: int | None = None
    complete: bool = False
    shortest: bool = False


@dataclass
class Report:
    """All that a check found about one bot at one game.

    `results` counts "won", "drawn" and "lost" against each opponent. `unsolved` says that the solver was
    tried, and ran out of time; `quality` is then of those positions of its games that could be solved.
    """

    game: str
    results: dict[str, Counter[str]] = field(default_factory=dict)
    slowest_ms: int = 0
    problem: Problem | None = None
    quality: Quality | None = None
    unsolved: bool = False
    opponents_fault: str | None = None
    advice: list[str] = field(default_factory=list)

    def count(self, record: Record, seat: int, opponent: str) -> None:
        assert record.outcome is not None
        self.results.setdefault(opponent, Counter(won=0, drawn=0, lost=0))[
            result_for(record.outcome, seat)
        ] += 1

    def examine(self, record: Record, seat: int, game: BaseGame) -> None:
        own = (ms for _, ms, event in record.log if getattr(event, "seat", None) == seat)
        self.slowest_ms = max(self.slowest_ms, max(own, default=0))
        self.problem = _problem_in(record, seat, game)

    def to_json(self) -> dict[str, Any]:
        problem, quality = self.problem, self.quality
        blunder = quality and quality.first_blunder and vars(quality.first_blunder)
        facts = problem and {name: value for name, value in vars(problem).items() if name != "record"}
        return vars(self) | {
            "problem": problem and facts and facts | {"moves": problem.record.moves},
            "quality": quality and vars(quality) | {"first_blunder": blunder},
        }


def _problem_in(record: Record, seat: int, game: BaseGame) -> Problem | None:
    fault = next((each for each in faults_in(record) if each.seat == seat), None)
    output = [each for each in record.output if each.seat == seat]
    if fault is None:
        for each in output:
            traceback, late, detail = each.traceback.partition(AFTER_THE_GAME)
            if late:
                return Problem("after_game", explain_crash(detail), detail.strip(), "", "", traceback, record)
        return None
    # What led to a fault at the start is kept with the first event.
    at_start = not any(hasattr(entry.event, "seat") for entry in record.log[: fault.n - 1])
    output = [each for each in output if each.n == fault.n or (at_start and each.n < fault.n)]
    printed = "".join(each.printed for each in output)
    turn = turn_before(record, seat, fault.n, game)
    event, explanation = record.log[fault.n - 1].event, explain_crash(fault.detail)
    if turn and isinstance(event, Forfeited) and event.move is not None:
        explanation = checker_for(game.kind).explain_illegal_move(event.move, turn, printed)
    elif fault.reason == "timeout" and not fault.detail:
        explanation = explain_crash("did not move within")
    position = picture(record, turn) if turn else ""
    traceback = "".join(each.traceback for each in output)
    return Problem(fault.reason, explanation, fault.detail, position, printed, traceback, record)
