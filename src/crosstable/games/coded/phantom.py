"""Phantom tic-tac-toe, in which you cannot see your opponent's marks."""

from typing import Any, Self

from crosstable import Game, Outcome, State, picture

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
MARKS = "xo"


class Phantom(State):
    # What each seat knows of the board: its own marks, and those that it has run into.
    boards: tuple[Any, Any] = ("." * 9, "." * 9)

    def moves(self, seat: int) -> list[int]:
        return [cell for cell, symbol in enumerate(self.boards[seat]) if symbol == "."]

    def after(self, move: int) -> Self:
        seat, other = self.to_move, 1 - self.to_move
        is_taken = self.boards[other][move] == MARKS[other]
        known = self.boards[seat][:move] + MARKS[other if is_taken else seat] + self.boards[seat][move + 1 :]
        boards = (self.boards[0], known) if seat else (known, self.boards[1])
        return self.replace(boards=boards, to_move=seat if is_taken else other)

    def judge(self) -> Outcome | None:
        cells = self._cells()
        for line in LINES:
            if cells[line[0]] == cells[line[1]] == cells[line[2]] != ".":
                return Outcome(MARKS.index(cells[line[0]]), "line", line)
        return None if "." in cells else Outcome(None, "full_board")

    def seen_by(self, seat: int | None) -> Self:
        own = tuple(board if each == seat else None for each, board in enumerate(self.boards))
        return self if self.outcome else self.replace(boards=own)

    def move_seen_by(self, seat: int | None, move: int) -> None:
        return None

    def picture(self, seat: int | None) -> list[Any]:
        if None not in self.boards:
            return [picture.board(self._cells(), 3)]
        if seat is None:
            return [picture.board([None] * 9, 3, "Only the players see their marks")]
        return [picture.board(self.boards[seat], 3, f"You are {MARKS[seat].upper()}", moves=range(9))]

    def _cells(self) -> list[str]:
        return [first if first != "." else second for first, second in zip(*self.boards, strict=True)]


game = Game(
    "phantom",
    Phantom,
    rules="Three in a row wins, but you cannot see your opponent's marks. If you try a cell that is taken, "
    "you see its mark and try again.",
)
