"""The geometry of a board: its cells, its lines and which cells are neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product
from math import prod
from typing import Self

from crosstable.games.spec import GameSpec

EMPTY = "."
BLOCKED = "#"

Line = tuple[int, ...]
_DIRECTIONS = tuple(step for step in product((-1, 0, 1), repeat=3) if any(step))
_HEX_DIRECTIONS = tuple(step for step in _DIRECTIONS if not step[0] and step[1] != step[2])


def is_hexagon(size: Sequence[int]) -> bool:
    """Whether a hex board can have this size."""
    return len(size) == 2 and size[0] == size[1] and size[0] % 2 == 1


@dataclass(frozen=True)
class Board:
    """The geometry of a board. Cells count from 0, left to right, top row first, then layer by layer.

    A hex board is a square one that leans: each row lies half a cell to the right of the one above, and two
    corners are off the board. With `exact`, a straight run longer than `k` is no line.
    """

    size: tuple[int, ...] = (3, 3)
    k: int = 3
    wrap: bool = False
    blocked: tuple[int, ...] = ()
    extra_lines: tuple[Line, ...] = ()
    grid: str = "square"
    exact: bool = False

    @classmethod
    def shaped_like(cls, spec: GameSpec) -> Self:
        """Enough of a logged game's board to draw it."""
        is_hex = (spec.definition or {}).get("grid") == "hex" and is_hexagon(spec.size)
        return cls(spec.size, grid="hex" if is_hex else "square")

    @cached_property
    def columns(self) -> int:
        return self.size[0]

    @cached_property
    def rows(self) -> int:
        return self.size[1]

    @cached_property
    def layers(self) -> int:
        return prod(self.size[2:])

    @cached_property
    def cells(self) -> range:
        return range(prod(self.size))

    @cached_property
    def off_board(self) -> frozenset[int]:
        """The cells that a hex board lacks. They keep their numbers, count as blocked, and are not drawn."""
        half, cells = self.columns // 2, self.cells if self.grid == "hex" else ()
        return frozenset(cell for cell in cells if not half <= sum(divmod(cell, self.columns)) <= 3 * half)

    @cached_property
    def empty(self) -> str:
        closed = self.off_board.union(self.blocked)
        return "".join(BLOCKED if cell in closed else EMPTY for cell in self.cells)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """Every line without a blocked cell, once each, straight ones in order along their length."""
        unique: dict[frozenset[int], Line] = {}
        for line in (*self._straight_runs(), *self.extra_lines):
            unique.setdefault(frozenset(line), line)
        closed = self.off_board.union(self.blocked)
        return tuple(line for cells, line in unique.items() if cells.isdisjoint(closed))

    @cached_property
    def lines_through(self) -> tuple[tuple[Line, ...], ...]:
        through: list[list[Line]] = [[] for _ in self.cells]
        for line in self.lines:
            for cell in line:
                through[cell].append(line)
        return tuple(map(tuple, through))

    @cached_property
    def touching(self) -> tuple[Line, ...]:
        """For each cell, those that share a side or a corner with it."""
        return self._neighbours(self._directions)

    @cached_property
    def beside(self) -> tuple[Line, ...]:
        """For each cell, those that share a side with it."""
        if self.grid == "hex":
            return self.touching
        return self._neighbours(tuple(step for step in _DIRECTIONS if step.count(0) == 2))

    @cached_property
    def next_along_lines(self) -> tuple[Line, ...]:
        """For each cell, those next to it on some straight line."""
        found: list[set[int]] = [set() for _ in self.cells]
        for run in self._straight_runs():
            for one, other in pairwise(run):
                found[one].add(other)
                found[other].add(one)
        return tuple(tuple(sorted(cells)) for cells in found)

    @cached_property
    def column_cells(self) -> tuple[Line, ...]:
        """Each column from the top down. Columns are numbered on through the layers."""
        return tuple(
            tuple((layer * self.rows + row) * self.columns + column for row in range(self.rows))
            for layer in range(self.layers)
            for column in range(self.columns)
        )

    @cached_property
    def successors(self) -> tuple[tuple[int | None, ...], ...]:
        """For each direction in which runs are read, and for each cell, the next cell that way."""
        return tuple(
            tuple(self._walk(cell, step, 1, self.wrap) for cell in self.cells) for step in self._forwards
        )

    def with_runs_of(self, length: int) -> "Board":
        """The same board, with every straight run of that length as a line, and no others."""
        return replace(self, k=length, extra_lines=(), exact=False)

    def completed_line(self, cells: Sequence[str], through: int) -> Line | None:
        """A line through the cell whose cells all hold that cell's symbol."""
        symbol = cells[through]
        for line in self.lines_through[through] if symbol != EMPTY else ():
            for cell in line:
                if cells[cell] != symbol:
                    break
            else:
                if not (self.exact and self._is_overlong(line, cells)):
                    return line
        return None

    def draw(self, cells: str, *, numbered: bool = False) -> str:
        """A picture for the terminal, layers side by side. `numbered` shows empty cells' numbers."""
        labels = [str(n) if numbered and c == EMPTY else c.upper() for n, c in enumerate(cells)]
        if numbered:  # Brackets keep a digit that was played apart from a cell's number.
            labels = [f"[{c}]" if c.isdigit() else label for c, label in zip(cells, labels, strict=True)]
        return self.lay_out(labels)

    def lay_out(self, labels: list[str]) -> str:
        """One label a cell, aligned in the board's shape."""
        if self.grid == "hex":
            return self._lay_out_hexagons(labels)
        width = max(map(len, labels))

        def row_of(layer: int, row: int) -> str:
            start = (layer * self.rows + row) * self.columns
            return " ".join(label.rjust(width) for label in labels[start : start + self.columns])

        return "\n".join(
            "  |  ".join(row_of(layer, row) for layer in range(self.layers)) for row in range(self.rows)
        )

    def _lay_out_hexagons(self, labels: list[str]) -> str:
        rows = [
            [labels[cell] for cell in self.cells[start : start + self.columns] if cell not in self.off_board]
            for start in self.cells[:: self.columns]
        ]
        width = max(len(label) for row in rows for label in row)
        half = width // 2 + 1  # Of the distance between cells, which is even, so that rows can be staggered.
        gap = " " * (2 * half - width)
        return "\n".join(
            " " * half * (self.columns - len(row)) + gap.join(label.rjust(width) for label in row)
            for row in rows
        )

    def _is_overlong(self, line: Line, cells: Sequence[str]) -> bool:
        if any(set(line) == set(extra) for extra in self.extra_lines):
            return False
        longer = (run for run in self._longer.lines_through[line[0]] if set(run).issuperset(line))
        return any(len({cells[cell] for cell in run}) == 1 for run in longer)

    @cached_property
    def _longer(self) -> "Board":
        return self.with_runs_of(self.k + 1)

    @cached_property
    def _directions(self) -> tuple[tuple[int, ...], ...]:
        return _HEX_DIRECTIONS if self.grid == "hex" else _DIRECTIONS

    @cached_property
    def _forwards(self) -> list[tuple[int, ...]]:
        return [step for step in self._directions if step > (0, 0, 0) and (self.layers > 1 or not step[0])]

    def _neighbours(self, steps: tuple[tuple[int, ...], ...]) -> tuple[Line, ...]:
        reached = ((self._walk(cell, step, 1, wrap=False) for step in steps) for cell in self.cells)
        return tuple(tuple(sorted(cell for cell in cells if cell is not None)) for cells in reached)

    def _straight_runs(self) -> Iterator[Line]:
        for step, start in product(self._forwards, self.cells):
            walk = (self._walk(start, step, distance, self.wrap) for distance in range(self.k))
            run = tuple(cell for cell in walk if cell is not None)
            if len(set(run)) == self.k:
                yield run

    def _walk(self, cell: int, step: tuple[int, ...], distance: int, wrap: bool) -> int | None:
        layer = cell // (self.rows * self.columns) + step[0] * distance
        row = cell // self.columns % self.rows + step[1] * distance
        column = cell % self.columns + step[2] * distance
        if wrap or (0 <= layer < self.layers and 0 <= row < self.rows and 0 <= column < self.columns):
            found = (layer % self.layers * self.rows + row % self.rows) * self.columns + column % self.columns
            return None if found in self.off_board or cell in self.off_board else found
        return None
