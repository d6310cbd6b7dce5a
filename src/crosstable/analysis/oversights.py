"""Mistakes that one move's look-ahead shows. They explain a loss in a game too large to solve."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

from crosstable.games.game import Game
from crosstable.games.moves import Move
from crosstable.games.position import Position


@dataclass(frozen=True)
class Oversight:
    """A move that missed a win, or allowed a loss, on the spot. `index` counts the game's moves from 0."""

    index: int
    explanation: str


def winning_move(position: Position, likely: Move | None = None) -> Move | None:
    """One that wins at once for the player to move. The `likely` one is tried first."""
    legal = position.legal_moves
    moves = chain([likely] if likely is not None and likely in legal else [], legal)
    return next((move for move in moves if _has_won(position.play(move), position.to_move)), None)


def last_oversight(game: Game, moves: Sequence[Move], seat: int, opening: int = 0) -> Oversight | None:
    """The seat's last, leaving out the first `opening` moves, which nobody chose."""
    positions = list(accumulate(moves, lambda position, move: position.play(move), initial=game.start()))
    for index in reversed(range(opening, len(moves))):
        position = positions[index]
        if position.to_move == seat and (words := _explanation(position, position.check(moves[index]))):
            return Oversight(index, words)
    return None


def _explanation(position: Position, played: Move) -> str | None:
    after, seat = position.play(played), position.to_move
    if not _has_won(after, seat) and (win := winning_move(position)) is not None:
        return f"Your bot played {played}, but {win} would have won."
    reply = _winning_reply(after, seat)
    if reply is None and not _has_won(after, 1 - seat):
        return None
    for move in position.legal_moves:
        other = position.play(move)
        if not _has_won(other, 1 - seat) and _winning_reply(other, seat, reply) is None:
            harm = "lost at once" if reply is None else f"let its opponent win with {reply}"
            return f"Your bot played {played}, which {harm}. Playing {move} would have kept it in the game."
    return None


def _winning_reply(after: Position, seat: int, likely: Move | None = None) -> Move | None:
    return None if after.outcome or after.to_move == seat else winning_move(after, likely)


def _has_won(position: Position, seat: int) -> bool:
    return position.outcome is not None and position.outcome.winner == seat
