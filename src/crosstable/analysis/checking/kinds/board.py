"""Trying a bot at a board game."""

import re
import time
from itertools import product

from crosstable.analysis.checking.explanations import explain_answer
from crosstable.analysis.checking.kinds import Checker
from crosstable.analysis.checking.probing import Probe
from crosstable.analysis.checking.report import Report
from crosstable.analysis.checking.trials import Trials
from crosstable.games.board import BLOCKED, EMPTY
from crosstable.games.game import Game
from crosstable.games.moves import read_move, split_move
from crosstable.games.position import Position
from crosstable.players.debugging import AwaitedTurn

OPPONENTS = ("random", "greedy")
GAMES_A_SIDE = 10


class BoardChecker(Checker):
    """The check of a bot at a board game: games against house bots, and then a search for its mistakes."""

    def run(self, trials: Trials, report: Report, game: Game) -> None:
        played, seconds = [], trials.seconds / 3
        enough = time.monotonic() + seconds
        for lap in range(GAMES_A_SIDE):
            for opponent, seat in product(trials.opponents or OPPONENTS, (0, 1)):
                record = trials.play(report, game, seat, [opponent], trials.seed + lap)
                if record is None:
                    return
                report.count(record, seat, opponent)
                played.append((record, seat))
            if time.monotonic() > enough:
                break
        probe = Probe(game, seconds)
        if probe.solve():
            report.quality = probe.run(
                lambda seat, line: trials.play(report, game, seat, [line], trials.seed), played
            )
        else:
            report.unsolved, report.quality = True, probe.judge_games(played)

    def explain_illegal_move(self, answer: str, turn: AwaitedTurn, printed: str) -> str:
        position: Position = turn.state
        example = repr(position.legal_moves[0])
        if re.fullmatch(r"[(\[]\d+, \d+[)\]]", answer) and isinstance(position.legal_moves[0], int):
            rule = "a column" if position.game.drops else f"row * {position.game.board.columns} + column"
            return f"Your bot answered {answer}, but a move is one number: {rule}, counting from 0."
        if explanation := explain_answer(answer, position.legal_moves, printed):
            return explanation
        if len(answer) == len(position.cells) and set(answer.lower()) <= set(position.cells + "xo."):
            return f"Your bot answered with a whole board; return just the move, such as {example}."
        if re.fullmatch(r"-\d+", answer):
            return f"Your bot answered {answer}, but no move is negative; did a search find nothing?"
        if (move := read_move(answer)) is None:
            advice = f"return one of legal_moves, like {example}"
            return f"Your bot answered {answer!r}, which is no move here; {advice}."
        if type(move) not in set(map(type, position.legal_moves)):
            advice = f"here a move looks like {example}; return one of legal_moves"
            return f"Your bot answered {answer}, but {advice}."
        return _explain_choice(answer, split_move(move), position)


def _explain_choice(answer: str, parts: tuple[int, int | None, str | None], position: Position) -> str:
    game, (first, target, _) = position.game, parts
    noun, count = ("column", len(game.board.column_cells)) if game.drops else ("cell", len(position.cells))
    place = first if target is None else target
    if max(first, place) >= count:
        return f"Your bot played {answer}, but the {noun}s are numbered from 0 to {count - 1}."
    symbol = position.cells[game.board.column_cells[place][0] if game.drops else place]
    if place in game.board.off_board:
        return f"Your bot played {answer}, but cell {place} is off the hex board; choose from legal_moves."
    if symbol != EMPTY:
        trouble = "is full" if game.drops else "is blocked" if symbol == BLOCKED else "is already taken"
        return f"Your bot played {answer}, but {noun} {place} {trouble}; choose from legal_moves."
    return f"Your bot played {answer}, which the rules of {game.name} forbid here; choose from legal_moves."


KIND = BoardChecker()
