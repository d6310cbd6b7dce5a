"""Likes the middle of the board, and never looks at it."""

from crosstable import Player
from crosstable.games.moves import Move

EFFORT = 1


class Centre(Player):
    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        drawn = self.random.choices(range(len(legal_moves)), k=EFFORT)
        return legal_moves[min(drawn, key=lambda n: abs(n - len(legal_moves) // 2))]
