"""Reversi, in which discs that are outflanked change sides."""

from typing import Any, Self

from crosstable import Game, Outcome, Position

STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def ray(cell: int, down: int, right: int) -> list[int]:
    """The cells that lie beyond this one in one direction."""
    row, column = cell // 8 + down, cell % 8 + right
    is_inside = 0 <= row < 8 and 0 <= column < 8
    return [row * 8 + column, *ray(row * 8 + column, down, right)] if is_inside else []


RAYS = [[cells for step in STEPS if len(cells := ray(cell, *step)) > 1] for cell in range(64)]


class Reversi(Position):
    cells: str = "." * 27 + "ox......xo" + "." * 27

    def moves(self) -> list[Any]:
        return self._placings(self.to_move) or (["pass"] if self._placings(1 - self.to_move) else [])

    def after(self, move: Any) -> Self:
        if move == "pass":
            return super().after(move)
        cells = list(self.cells)
        for cell in self._outflanked(move, self.to_move):
            cells[cell] = self.mark
        return self.replace(cells="".join(cells)).put(move, self.mark)

    def judge(self, mover: int) -> None:
        return None

    def judge_stuck(self) -> Outcome:
        return Outcome.from_scores(self.scores())

    def scores(self) -> tuple[int, int]:
        return self.cells.count("x"), self.cells.count("o")

    def _placings(self, seat: int) -> list[Any]:
        return [cell for cell in self.empty_cells() if self._outflanked(cell, seat)]

    def _outflanked(self, cell: int, seat: int) -> list[int]:
        own, other, found = "xo"[seat], "ox"[seat], []
        for cells in RAYS[cell]:
            if self.cells[cells[0]] == other:
                beyond = self.symbols(cells).lstrip(other)
                found += cells[: -len(beyond)] if beyond.startswith(own) else []
        return found


game = Game(
    "reversi",
    Reversi,
    size=(8, 8),
    pieces="discs",
    version=100,  # Logs give only a name and a version, and a hall may have a reversi of its own.
    rules="Black moves first. Place a disc so that a straight run of your opponent's lies between it and "
    "another of yours: every such run is flipped to your colour. If you cannot, you must pass. When neither "
    "can place a disc, whoever has more wins.",
)
