"""The job that checks one of the numbered steps of docs/first-bot.md, by playing."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from crosstable.analysis.oversights import winning_move
from crosstable.games.position import Position
from crosstable.players.faults import faults_in
from crosstable.players.limits import DEFAULT_LIMITS
from crosstable.players.processes.seeding import seed_globals
from crosstable.workshop.matches import WorkshopMatch
from crosstable.workshop.session import Job, Session

GAME = "classic"
GAMES = 200
_CENTRE = 4

# What is wrong with a legal move in a position, if anything is.
Rule = Callable[[Position, int], str | None]


@cache
def _value(position: Position) -> int:
    """For the player to move, with best play: 1 for a win, 0 for a draw and -1 for a loss."""
    if position.outcome:
        return 0 if position.outcome.winner is None else -1
    return max(-_value(position.play(move)) for move in position.legal_moves)


def _takes_the_centre(position: Position, move: int) -> str | None:
    return None if move == _CENTRE else f"Your bot opened with {move}, but the centre is {_CENTRE}."


def _takes_a_win(position: Position, move: int) -> str | None:
    win = winning_move(position, likely=move)
    return None if win in (None, move) else f"Your bot played {move}, but {win} would have won."


def _blocks(position: Position, move: int) -> str | None:
    safe = [each for each in position.legal_moves if winning_move(position.play(each)) is None]
    return f"Your bot played {move}, but had to block at {safe[0]}." if safe and move not in safe else None


def _plays_perfectly(position: Position, move: int) -> str | None:
    best = min(position.legal_moves, key=lambda each: _value(position.play(each)))
    if _value(position.play(move)) == _value(position.play(best)):
        return None
    result = "a win" if _value(position) > 0 else "a draw"
    return f"Your bot played {move}, but {best} would have made sure of {result}."


# Every step forbids crashes and illegal moves too. Minimax may rightly put off a win that is certain.
RULES: list[list[Rule]] = [
    [_takes_the_centre],
    [],
    [_takes_a_win],
    [_takes_a_win, _blocks],
    [_plays_perfectly],
]


def check_step(session: Session, file: str, step: int) -> Job:
    """Plays `random` until the first mistake, and shows that game. Step 1 needs only an opening."""
    seed_globals(1)
    # On a slow laptop, minimax would miss an assignment's short clock.
    if session.limits.move_time < DEFAULT_LIMITS.move_time:
        session = replace(session, limits=DEFAULT_LIMITS)
    bot, is_first = session.bot(file), step == 1
    for seed in range(GAMES):
        seat = 0 if is_first else seed % 2
        players = ["random", bot] if seat else [bot, "random"]
        match = WorkshopMatch(session.game, players, seed=seed, move_time=session.limits.move_time)
        while not match.outcome and not (is_first and match.record.moves):
            before = match.referee.state
            match.play_turn()
            if before.to_move == seat and (mistake := _mistake(session, match, before, RULES[step - 1])):
                yield session.replay(match.record, seat)
                yield {"type": "verdict", "passed": False, "text": mistake}
                return
    yield session.replay(match.record, seat)
    yield {"type": "verdict", "passed": True, "text": f"Your bot met the goal in all of {GAMES} games."}


def _mistake(session: Session, match: WorkshopMatch, before: Position, rules: list[Rule]) -> str | None:
    record = match.record
    if record.outcome and record.outcome.reason == "resigned":
        return "Your bot resigned."
    if faults_in(record) and (problem := session.problem(record, before.to_move)):
        return str(problem["explanation"])
    return next(filter(None, (rule(before, int(record.moves[-1])) for rule in rules)), None)
