"""A coded variation. Try it with: crosstable play examples/keep_away.py human greedy"""

from crosstable import Game, Position


class KeepAway(Position):
    forbidden: tuple[int, ...] = ()

    def moves(self):
        return [cell for cell in self.empty_cells() if cell not in self.forbidden]

    def after(self, move):
        return self.put(move, self.mark, forbidden=self.game.board.beside[move])


game = Game(
    "keep-away",
    KeepAway,
    size=(4, 4),
    rules="Never play on a cell that shares a side with your opponent's last move. Three in a line win. "
    "If a player cannot move, the game is a draw.",
)
