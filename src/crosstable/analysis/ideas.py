"""Ways to play a board game without searching. A game that one of them wins is a poor one.

Each idea only puts the moves in order: `safest` then picks the first that is not a plain blunder.
"""

from collections.abc import Iterable, Sequence

from crosstable.games.game import Game
from crosstable.games.moves import NO_CELL, Move, split_move
from crosstable.games.position import Position

# Each as the subject of a sentence.
IDEAS = {
    "mirror": "mirroring",
    "first-safe": "taking the first safe move",
    "late-start": "playing the first half at random",
}


def safest(position: Position, moves: Iterable[Move]) -> Move:
    """A move that wins at once, or else the first after which the opponent has not won and cannot at once."""
    mover = position.to_move
    results = {move: position.play(move) for move in moves}
    for move, after in results.items():
        if _has_won(after, mover):
            return move
    standing = [move for move, after in results.items() if not _has_won(after, 1 - mover)]
    threat: Move | None = None  # What refuted one move usually refutes the next, so it is tried first.
    for move in standing:
        after = results[move]
        replies = (
            sorted(after.legal_moves, key=lambda reply: reply != threat) if after.to_move != mover else ()
        )
        threat = next((reply for reply in replies if _has_won(after.play(reply), 1 - mover)), None)
        if threat is None:
            return move
    return next(iter(standing or results))


def mirrored(game: Game, position: Position, played: Sequence[Move]) -> list[Move]:
    """The legal moves: images of those played, the latest first; then the centre; then the rest."""
    images = [_image(game, move) for move in reversed(played)]
    centres = [move for move in position.legal_moves if _image(game, move) == move]
    legal = set(position.legal_moves)
    return [move for move in dict.fromkeys([*images, *centres, *position.legal_moves]) if move in legal]


def _image(game: Game, move: Move) -> Move:
    """The move turned half way round the centre. A drop goes to the opposite column."""
    last = len(game.board.column_cells if game.drops else game.board.cells) - 1
    pick, target, key = split_move(move)
    if pick == NO_CELL:
        return move
    if target is not None:
        return f"{last - pick}>{last - target}"
    return f"{last - pick}:{key.upper()}" if key else last - pick


def _has_won(position: Position, seat: int) -> bool:
    return position.outcome is not None and position.outcome.winner == seat
