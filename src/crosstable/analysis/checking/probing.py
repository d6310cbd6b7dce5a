"""Tries every reply to a bot, shortest lines first, and has the solver judge each of its moves.

Each line is a whole refereed game from the same seed, so a bot that keeps state is probed fairly.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count

from crosstable.analysis.checking.report import Blunder, Quality
from crosstable.analysis.review import ready_solver
from crosstable.games.game import Game
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.players.kinds.board import describe_position
from crosstable.players.player import RESIGN, Player
from crosstable.players.quiet import QuietPlayer
from crosstable.referee.record import Record
from crosstable.search.work import OutOfTimeError, finish

_MEGABYTES = 128
# Seconds for each position, at the first try.
_FIRST_TIME_LIMIT = 0.002
# Plays the bot at a seat against an opponent. It gives None if the bot has faulted.
PlayGame = Callable[[int, Player], Record | None]


class _ScriptedOpponent(QuietPlayer):
    """An opponent that plays the given moves, and then resigns."""

    name = "opponent"

    def __init__(self, moves: Sequence[Move]) -> None:
        self._moves = iter(moves)

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        move = next(self._moves, RESIGN)
        return move if move in legal_moves else RESIGN


class Probe:
    """A walk through every line of play against one bot, which notes the moves that lose value.

    Each of its public methods takes up to `seconds`.
    """

    def __init__(self, game: Game, seconds: float) -> None:
        self._game, self._seconds = game, seconds
        self._solver = ready_solver(game, _MEGABYTES, wait=False)
        self._quality = Quality()
        self._judged: set[Position] = set()
        self._branched: set[Position] = set()
        self._order = count()
        # The least length of the game, the order of finding, the bot's seat, and the opponent's moves.
        self._lines: list[tuple[int, int, int, tuple[Move, ...]]] = [(0, -2, 0, ()), (0, -1, 1, ())]

    def solve(self) -> bool:
        """Whether the game is solved from its start."""
        with suppress(OutOfTimeError):
            finish(self._solver.winner(self._game.start()), time.monotonic() + self._seconds)
            return True
        return False

    def judge_games(self, played: Sequence[tuple[Record, int]]) -> Quality | None:
        """For a game that is not solved: the bot's moves in these games, the easiest to judge first.

        None if not one position that held a win or a draw could be solved.
        """
        waiting: dict[Position, tuple[list[str], str]] = {}
        for record, seat in played:
            self._note_loss(record, seat)
            moves, position = record.moves, self._game.start()
            for index, move in enumerate(moves):
                if position.to_move == seat:
                    waiting.setdefault(position, (moves[:index], move))
                position = position.play(move)
        deadline, time_limit, quality = time.monotonic() + self._seconds, _FIRST_TIME_LIMIT, self._quality
        while waiting and time.monotonic() < deadline:
            for position, (moves, move) in sorted(waiting.items(), key=lambda each: -len(each[1][0])):
                if (now := time.monotonic()) < deadline:
                    self._deadline = min(deadline, now + time_limit)
                    with suppress(OutOfTimeError):
                        self._judge_move(position, position.play(move), moves, move)
                        del waiting[position]
            time_limit *= 4
        return quality if quality.wins_held or quality.draws_held else None

    def run(self, play_game: PlayGame, earlier: Sequence[tuple[Record, int]]) -> Quality | None:
        """`earlier` games, with the bot's seats, may hold a loss that is too long to be found in time."""
        quality, self._deadline = self._quality, time.monotonic() + self._seconds
        for record, seat in earlier:
            self._note_loss(record, seat)
        with suppress(OutOfTimeError):
            while self._lines and time.monotonic() < self._deadline:
                _, _, seat, replies = self._lines[0]
                if (played := play_game(seat, _ScriptedOpponent(replies))) is None:
                    return None
                self._note_loss(played, seat)
                position = self._judge(played.moves, seat)
                heappop(self._lines)
                self._branch(position, played.moves, seat, replies)
        quality.complete = not self._lines
        if quality.beaten_by is not None:
            quality.shortest = quality.complete or self._lines[0][0] >= len(quality.beaten_by)
        return quality

    def _note_loss(self, record: Record, seat: int) -> None:
        if record.outcome and record.outcome.winner == 1 - seat:
            self._note_line(record.moves, seat)

    def _note_line(self, moves: list[str], seat: int) -> None:
        quality = self._quality
        if quality.beaten_by is None or len(moves) < len(quality.beaten_by):
            quality.beaten_by, quality.beaten_at_seat = moves, seat

    def _branch(self, position: Position, moves: list[str], seat: int, replies: tuple[Move, ...]) -> None:
        if position.to_move == seat or position in self._branched:
            return
        self._branched.add(position)
        for reply in position.legal_moves:
            if (outcome := position.play(reply).outcome) is None:
                heappush(self._lines, (len(moves) + 1, next(self._order), seat, (*replies, reply)))
            elif outcome.winner == 1 - seat:
                self._note_line([*moves, str(reply)], seat)

    def _judge(self, moves: list[str], seat: int) -> Position:
        """Returns the last position."""
        position = self._game.start()
        for index, move in enumerate(moves):
            following = position.play(move)
            if position.to_move == seat and position not in self._judged:
                self._judge_move(position, following, moves[:index], move)
                self._judged.add(position)
            position = following
        return position

    def _judge_move(self, position: Position, following: Position, moves: list[str], move: str) -> None:
        quality, solver, seat = self._quality, self._solver, position.to_move
        winner = finish(solver.winner(position), self._deadline)
        if winner == 1 - seat:
            return
        thrown = finish(solver.winner(following), self._deadline) != winner
        if thrown and quality.first_blunder is None:
            better = finish(solver.keeper(position, winner, position.legal_moves), self._deadline)
            prize = "win" if winner == seat else "draw"
            quality.first_blunder = Blunder(moves, describe_position(position), move, str(better), prize)
        if winner == seat:
            quality.wins_held, quality.wins_thrown = quality.wins_held + 1, quality.wins_thrown + thrown
        else:
            quality.draws_held, quality.draws_thrown = quality.draws_held + 1, quality.draws_thrown + thrown
