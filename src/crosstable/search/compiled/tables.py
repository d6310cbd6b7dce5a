"""Turns a game into the tables that kernels read, and its positions and moves into theirs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, takewhile

import numpy as np

from crosstable.games.board import EMPTY, Line
from crosstable.games.coded import ultimate
from crosstable.games.game import Game
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.engine import DeclaredGame, VanishingPosition
from crosstable.games.moves import SWAP, Move
from crosstable.games.position import MARKS, Position
from crosstable.search.compiled import board as kernels
from crosstable.search.compiled.jit import Array, Record, new_record


class Tables:
    """A game as the arrays that compiled code reads. Never changed once built, so threads share it."""

    def __init__(self, game: DeclaredGame) -> None:
        self.game = game
        definition, board = game.definition, game.board
        free = {cell for cell in board.cells if board.empty[cell] == EMPTY}
        # The cells that fill one after another, first one first. Without gravity each stands alone.
        self.stacks: list[Line] = [(cell,) for cell in sorted(free)]
        if definition.gravity:
            reachable = (tuple(takewhile(free.__contains__, column)) for column in board.column_cells)
            self.stacks = [column[::-1] for column in reachable if column]
            buried = {*definition.start_x, *definition.start_o}.difference(
                *self.stacks
            )  # Below a blocked cell.
            self.stacks += [(cell,) for cell in sorted(buried)]
        self.usable = set(chain(*self.stacks))
        self.lines = self.reachable(board.lines)
        self.steps = [
            [target for target in game.slide_targets[cell] if {cell, target} <= free]
            for cell in (board.cells if definition.then == "slide" else ())
        ]
        self.most_moves = max(2 * len(self.stacks), sum(map(len, self.steps)))
        self.rules = self._rules()
        self._empty = self._empty_state()

    def reachable(self, lines: Iterable[Line]) -> list[Line]:
        return [line for line in lines if self.usable.issuperset(line)]

    def placements(self, position: Position) -> Array:
        """Moves that put the position's marks on an empty board, lowest first.

        Where marks are limited they come oldest first and by turns, after a PASS for each that is lacking.
        """
        cells, limit = position.cells, self.game.definition.marks
        order = [cell for cell in reversed(range(len(cells))) if cells[cell] in MARKS]
        if not limit:
            return np.array([cell << 1 | MARKS.index(cells[cell]) for cell in order], np.int64)
        moves = np.full(2 * limit, kernels.PASS, np.int64)
        for turn, seat in enumerate((position.to_move, 1 - position.to_move)):
            if isinstance(position, VanishingPosition):
                order = list(position.placed[seat])
            own = [cell << 1 | seat for cell in order if cells[cell] == MARKS[seat]]
            moves[2 * (limit - len(own)) + turn :: 2] = own
        return moves

    def state(self, position: Position) -> Record:
        # Copied as bytes: NumPy copies a record field by field, many times slower.
        state = self._empty.copy().view(kernels.STATE)[0]
        kernels.set_up(self.rules, state, self.placements(position), position.to_move)
        return state

    def written(self, move: int) -> Move:
        definition, board = self.game.definition, self.game.board
        if move == kernels.SWAP:
            return SWAP
        origin, cell = (move >> kernels.ORIGIN_SHIFT) - 1, (move & kernels.PLACEMENT_MASK) >> 1
        if origin >= 0 and definition.then == "slide":
            return f"{origin}>{cell}"
        if definition.gravity:
            cell = cell // (board.rows * board.columns) * board.columns + cell % board.columns
        return f"{cell}:{MARKS[move & 1].upper()}" if definition.symbols == "either" else cell

    def _rules(self) -> Record:
        definition, rules = self.game.definition, new_record(kernels.RULES)
        rules.cell_count, rules.line_count = len(self.game.board.cells), len(self.lines)
        rules.symbols = {"own": kernels.OWN, "either": kernels.EITHER, "shared": kernels.SHARED}[
            definition.symbols
        ]
        rules.then = {None: kernels.PLACE, "slide": kernels.SLIDE, "vanish": kernels.VANISH}[definition.then]
        rules.marks_on_board = 2 * (definition.marks or 0)
        rules.gravity = definition.gravity
        if definition.symbols == "own":
            rules.line_worth = {"mover-wins": 1, "mover-loses": -1, "first-wins": 0}[definition.on_line]
        else:
            rules.poaching = definition.on_line == "mover-wins" and not (
                definition.gravity or definition.exact
            )
        rules.racing = rules.line_worth == 1 and not definition.marks
        rules.won_by_own_lines = rules.racing and definition.on_no_move == "draw" and not definition.losing_k
        rules.line_winner = {"mover-wins": (0, 1), "mover-loses": (1, 0), "first-wins": 0}[definition.on_line]
        stuck_winners = {"draw": kernels.DRAW, "stuck-loses": (1, 0), "second-wins": 1}
        rules.stuck_winner = stuck_winners[definition.on_no_move]
        rules.above = kernels.NO_CELL
        for stack in self.stacks:
            for cell, above in pairwise(stack):
                rules.above[cell] = above
        through: list[list[int]] = [[] for _ in range(rules.cell_count)]
        for number, line in enumerate(self.lines):
            for cell in line:
                through[cell].append(number)
        _pack(through, rules.lines_from, rules.lines)
        _pack(self.steps, rules.steps_from, rules.steps)
        rules.whole_line[: len(self.lines)] = [_lacking(line) for line in self.lines]
        self._fill_in_masks(rules, through)
        self._fill_in_turns(rules)
        self._fill_in_runs(rules)
        return rules

    def _fill_in_masks(self, rules: Record, through: list[list[int]]) -> None:
        most = max(map(len, through))
        if len(through) > kernels.WORD_BITS or most > kernels.MAX_MASKS:
            return
        rules.masks_a_cell, masks = most, rules.masks
        for cell, numbers in enumerate(through):
            masks[cell] = 1 << cell  # Padding that never matches, as the cell is vacant when tested.
            for index, number in enumerate(numbers):
                masks[cell, index] = sum(1 << other for other in self.lines[number] if other != cell)

    def _fill_in_turns(self, rules: Record) -> None:
        definition = self.game.definition
        rules.alternating = definition.per_turn == (1, 1)
        rules.swap_ply = definition.per_turn[0] if definition.swap else -1
        rules.ends_turn = True
        for marks in range(0 if rules.alternating else len(self.usable)):
            rules.ends_turn[marks] = definition.left_in_turn(marks) == 1

    def _fill_in_runs(self, rules: Record) -> None:
        definition, board = self.game.definition, self.game.board
        rules.counts_runs = definition.exact or bool(definition.losing_k)
        if not rules.counts_runs:
            return
        rules.exact_k = definition.k if definition.exact else 0
        rules.losing_k = definition.losing_k or kernels.NO_CELL
        extra = set(map(frozenset, board.extra_lines))
        rules.is_extra[: len(self.lines)] = [frozenset(line) in extra for line in self.lines]
        rules.directions, rules.neighbours = len(board.successors), kernels.NO_CELL
        for direction, successors in enumerate(board.successors):
            forwards, backwards = rules.neighbours[direction]
            for cell, successor in enumerate(successors):
                if successor is not None:
                    forwards[cell], backwards[successor] = successor, cell
            rules.longest_run[direction] = _ring_length(successors) if board.wrap else rules.cell_count

    def _empty_state(self) -> Array:
        state = new_record(kernels.STATE)
        open_cells = [stack[0] for stack in self.stacks]
        state.open_count = len(open_cells)
        state.open_cells[: len(open_cells)] = open_cells
        state.slot[open_cells] = range(len(open_cells))
        state.held = kernels.VACANT
        state.lacking = self.rules.whole_line
        for line in self.lines:
            if len(line) == 1:
                state.threats[:, line[0]] += 1
        return np.frombuffer(state.tobytes(), np.uint8)


class UltimateTables(Tables):
    def __init__(self) -> None:
        boards = (*ultimate.BOARDS, range(kernels.LARGE_BOARD, kernels.LARGE_BOARD + 9))
        lines = tuple(tuple(cells[n] for n in line) for cells in boards for line in ultimate.CLASSIC.lines)
        # No straight line of 11 fits, which leaves only those listed.
        super().__init__(DeclaredGame("ultimate", Definition(size=(9, 10), k=11, extra_lines=lines)))
        rules = self.rules
        rules.nested, rules.racing, rules.won_by_own_lines, rules.line_worth = True, False, False, 0
        rules.small_boards = ultimate.BOARDS
        rules.board_of, rules.spot_of = zip(
            *(place for _, place in sorted(ultimate.PLACES.items())), strict=True
        )

    def placements(self, position: Position) -> Array:
        """The last move last, since it says where the next one goes."""
        placements = super().placements(position)
        return placements[np.argsort(placements >> 1 == position.last_cell)]


@lru_cache(maxsize=16)
def tables_for(game: Game) -> Tables:
    return Tables(game) if isinstance(game, DeclaredGame) else UltimateTables()


def _ring_length(successors: Sequence[int | None]) -> int:
    cell, length = successors[0], 1
    while cell:
        cell, length = successors[cell], length + 1
    return length


def _lacking(line: Line) -> int:
    return len(line) * kernels.ONE_CELL + sum(line)


def _pack(lists: Sequence[Sequence[int]], starts: Array, items: Array) -> None:
    """List n becomes `items[starts[n] : starts[n + 1]]`."""
    starts[: len(lists) + 1] = list(accumulate(map(len, lists), initial=0))
    items[: starts[len(lists)]] = list(chain(*lists))
