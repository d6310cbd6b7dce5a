"""The geometry of a board: its cells, its lines and which cells are neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from math import prod

EMPTY = "."
BLOCKED = "#"

Line = tuple[int, ...]
_DIRECTIONS = tuple(step for step in product((-1, 0, 1), repeat=3) if any(step))


@dataclass(frozen=True)
class Board:
    """Cells count from 0, left to right, top row first, then layer by layer."""

    size: tuple[int, ...] = (3, 3)
    k: int = 3
    wrap: bool = False
    blocked: tuple[int, ...] = ()
    extra_lines: tuple[Line, ...] = ()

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
    def empty(self) -> str:
        return "".join(BLOCKED if cell in self.blocked else EMPTY for cell in self.cells)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """Every line without a blocked cell, once each, straight ones in order along their length."""
        unique: dict[frozenset[int], Line] = {}
        for line in (*self._straight_runs(), *self.extra_lines):
            unique.setdefault(frozenset(line), line)
        return tuple(line for cells, line in unique.items() if cells.isdisjoint(self.blocked))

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
        return self._neighbours(_DIRECTIONS)

    @cached_property
    def beside(self) -> tuple[Line, ...]:
        """For each cell, those that share a side with it."""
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

    def completed_line(self, cells: str, through: int) -> Line | None:
        """A line through the cell whose cells all hold that cell's symbol."""
        symbol = cells[through]
        for line in self.lines_through[through] if symbol != EMPTY else ():
            for cell in line:
                if cells[cell] != symbol:
                    break
            else:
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
        width = max(map(len, labels))

        def row_of(layer: int, row: int) -> str:
            start = (layer * self.rows + row) * self.columns
            return " ".join(label.rjust(width) for label in labels[start : start + self.columns])

        return "\n".join(
            "  |  ".join(row_of(layer, row) for layer in range(self.layers)) for row in range(self.rows)
        )

    def _neighbours(self, steps: tuple[tuple[int, ...], ...]) -> tuple[Line, ...]:
        reached = ((self._walk(cell, step, 1, wrap=False) for step in steps) for cell in self.cells)
        return tuple(tuple(sorted(cell for cell in cells if cell is not None)) for cells in reached)

    def _straight_runs(self) -> Iterator[Line]:
        forwards = [step for step in _DIRECTIONS if step > (0, 0, 0) and (self.layers > 1 or not step[0])]
        for step, start in product(forwards, self.cells):
            walk = (self._walk(start, step, distance, self.wrap) for distance in range(self.k))
            run = tuple(cell for cell in walk if cell is not None)
            if len(set(run)) == self.k:
                yield run

    def _walk(self, cell: int, step: tuple[int, ...], distance: int, wrap: bool) -> int | None:
        layer = cell // (self.rows * self.columns) + step[0] * distance
        row = cell // self.columns % self.rows + step[1] * distance
        column = cell % self.columns + step[2] * distance
        if wrap or (0 <= layer < self.layers and 0 <= row < self.rows and 0 <= column < self.columns):
            return (layer % self.layers * self.rows + row % self.rows) * self.columns + column % self.columns
        return None
