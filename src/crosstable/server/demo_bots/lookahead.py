"""Looks a few moves ahead for a win or a loss, by negamax."""

from crosstable import Player
from crosstable.games.moves import Move
from crosstable.games.position import Position

EFFORT = 1


def value(position: Position, move: Move, depth: int) -> int:
    after = position.play(move)
    if after.outcome:
        return 0 if after.outcome.winner is None else 1
    return -max(value(after, reply, depth - 1) for reply in after.legal_moves) if depth > 1 else 0


class Lookahead(Player):
    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        values = {move: value(self.position, move, EFFORT) for move in legal_moves}
        print(values)
        return max(legal_moves, key=lambda move: (values[move], self.random.random()))
