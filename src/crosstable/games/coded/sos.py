"""SOS, in which lines score points and do not end the game."""

from typing import Self

from crosstable.games.game import Game
from crosstable.games.outcome import Outcome
from crosstable.games.position import Position


class SosPosition(Position):
    points: tuple[int, ...] = (0, 0)

    def moves(self) -> list[str]:
        return [f"{cell}:{key}" for cell in self.empty_cells() for key in "OS"]

    def after(self, move: str) -> Self:
        position = super().after(move)
        lines = self.game.board.lines_through[position.last_cell]
        made = [position.symbols(line) for line in lines].count("sos")
        if not made:
            return position
        points = list(self.points)
        points[self.to_move] += made
        return position.replace(points=tuple(points), to_move=self.to_move)

    def judge(self, mover: int) -> None:
        return None

    def judge_stuck(self) -> Outcome:
        first, second = self.points
        return Outcome(None if first == second else int(second > first), "score")

    def scores(self) -> tuple[int, ...]:
        return self.points


game = Game(
    "sos",
    SosPosition,
    title="SOS",
    rules="Put an S or an O on an empty cell. Each line that your move makes read S, O, S scores a point, "
    "and after scoring you move again. When the board is full the higher score wins; equal scores draw.",
)
