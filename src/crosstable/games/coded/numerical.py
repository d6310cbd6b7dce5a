"""Ronald Graham's numerical tic-tac-toe."""

from crosstable.games.board import EMPTY
from crosstable.games.game import Game
from crosstable.games.outcome import Outcome
from crosstable.games.position import Position

DIGITS = ("13579", "2468")


class NumericalPosition(Position):
    def moves(self) -> list[str]:
        unplayed = [digit for digit in DIGITS[self.to_move] if digit not in self.cells]
        return [f"{cell}:{digit}" for cell in self.empty_cells() for digit in unplayed]

    def judge(self, mover: int) -> Outcome | None:
        for line in self.game.board.lines_through[self.last_cell]:
            digits = self.symbols(line)
            if EMPTY not in digits and sum(map(int, digits)) == 15:
                return Outcome(mover, "line", line)
        return None


game = Game(
    "numerical",
    NumericalPosition,
    rules="The first player has the odd digits from 1 to 9 and the second the even ones. Put one of yours "
    "that is not yet on the board on an empty cell. Whoever fills a line whose three digits add up to 15 "
    "wins, no matter whose they are. A full board without such a line is a draw.",
)
