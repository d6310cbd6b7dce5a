"""Mistakes that one move's look-ahead shows. They explain a loss in a game too large to solve."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from crosstable.games.game import Game
from crosstable.games.moves import Move
from crosstable.games.position import Position, positions_from


@dataclass(frozen=True)
class Oversight:
    """A move that missed a win, or allowed a loss, on the spot. `index` counts the game's moves from 0."""

    index: int
    better: str
    explanation: str


def winning_move(position: Position, likely: Move | None = None) -> Move | None:
    """One that wins at once for the player to move. The `likely` one is tried first."""
    legal = position.legal_moves
    moves = chain([likely] if likely is not None and likely in legal else [], legal)
    return next((move for move in moves if _has_won(position.play(move), position.to_move)), None)


def last_oversight(game: Game, moves: Sequence[Move], seat: int, opening: int = 0) -> Oversight | None:
    """The seat's last, after the `opening` moves that nobody chose. None if a fault ended the game."""
    positions = positions_from(game.start(), moves)
    if positions[-1].outcome is None:
        return None
    own = (index for index in reversed(range(opening, len(moves))) if positions[index].to_move == seat)
    return next(filter(None, (_oversight(index, positions[index], moves[index]) for index in own)), None)


def _oversight(index: int, position: Position, chosen: Move) -> Oversight | None:
    played = position.check(chosen)
    after, seat = position.play(played), position.to_move
    if not _has_won(after, seat) and (win := winning_move(position)) is not None:
        return Oversight(index, str(win), f"Your bot played {played}, but {win} would have won.")
    reply = _winning_reply(after, seat)
    if reply is None and not _has_won(after, 1 - seat):
        return None
    for move in position.legal_moves:
        other = position.play(move)
        if not _has_won(other, 1 - seat) and _winning_reply(other, seat, reply) is None:
            harm = "lost at once" if reply is None else f"gave its opponent the chance to win with {reply}"
            words = f"Your bot played {played}, which {harm}. Playing {move} would have avoided that."
            return Oversight(index, str(move), words)
    return None


def _winning_reply(after: Position, seat: int, likely: Move | None = None) -> Move | None:
    return None if after.outcome or after.to_move == seat else winning_move(after, likely)


def _has_won(position: Position, seat: int) -> bool:
    return position.outcome is not None and position.outcome.winner == seat
