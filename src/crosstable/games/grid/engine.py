"""The one engine behind every declared variation."""

from collections.abc import Iterable
from functools import cache, cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Self

from crosstable.games.board import EMPTY, Line
from crosstable.games.game import Game
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.line_counts import LineCounts
from crosstable.games.grid.rules_text import rules_text
from crosstable.games.moves import NO_CELL, SWAP, Move, split_move
from crosstable.games.outcome import Outcome
from crosstable.games.position import MARKS, Position
from crosstable.games.spec import GameSpec

_new = object.__new__


class DeclaredGame(Game):
    def __init__(self, name: str, definition: Definition) -> None:
        has_turns = definition.swap or definition.per_turn != (1, 1)
        super().__init__(
            name,
            VanishingPosition
            if definition.then == "vanish"
            else TurnsPosition
            if has_turns
            else DeclaredPosition,
            title=definition.title,
            rules=definition.rules or rules_text(definition),
            max_moves=definition.max_moves,
            drops=definition.gravity,
        )
        self.definition = definition
        self.board = definition.board()
        # Its lines are the runs that lose.
        self.losing_runs = self.board.with_runs_of(definition.losing_k) if definition.losing_k else None
        self._has_own_marks = definition.symbols == "own"
        digest = sha256(repr(sorted(definition.parameters().items())).encode()).hexdigest()
        self.key = f"{name}#{digest[:8]}"

    @cached_property
    def spec(self) -> GameSpec:
        return GameSpec(self.name, self.version, self.board.size, self.definition.written())

    @cached_property
    def _start(self) -> Position:
        definition = self.definition
        marks = dict.fromkeys(definition.start_x, "x") | dict.fromkeys(definition.start_o, "o")
        cells = "".join(marks.get(cell, symbol) for cell, symbol in enumerate(self.board.empty))
        start = self._position(self, cells, moves_left=self.max_moves)
        if definition.then == "vanish":
            start = start.replace(placed=(definition.start_x, definition.start_o))
        extras = (definition.then, definition.exact, definition.losing_k, definition.max_moves)
        if self._position is DeclaredPosition and definition.symbols == "own" and not any(extras):
            counts = LineCounts(self.board, cells, self.drops, self.line_ending)
            vars(start)["_counts"] = (counts, *counts.at_start)
        return start._settle(None)

    def line_ending(self, mover: int, line: Line) -> Outcome:
        if self.definition.on_line == "mover-loses":
            return Outcome(1 - mover, "losing_line", line)
        return Outcome(0 if self.definition.on_line == "first-wins" else mover, "line", line)

    @property
    def slide_targets(self) -> tuple[Line, ...]:
        return self.board.next_along_lines if self.definition.steps == "lines" else self.board.beside


def has_few_positions(game: Game) -> bool:
    return isinstance(game, DeclaredGame) and len(game.board.cells) <= 9 and game.definition.then != "vanish"


@cache
def _no_move(rule: str, stuck: int, has_room: bool) -> Outcome:
    winner = {"draw": None, "stuck-loses": 1 - stuck, "second-wins": 1}[rule]
    return Outcome(winner, "stuck" if has_room else "full_board")


class DeclaredPosition(Position):
    """A position of a declared variation, which takes its rules from the definition."""

    if TYPE_CHECKING:
        game: DeclaredGame

    # Where a move only adds the mover's mark: the `LineCounts`, the mover's counts and the other's.
    _counts = None

    @property
    def definition(self) -> Definition:
        return self.game.definition

    def play(self, move: Any) -> Self:
        """Every search runs on this, so with counts it derives the position from its parent in one step."""
        if (counts := self._counts) is None:
            return super().play(move)
        tables, own, other = counts
        cells, mover, moves = self.cells, self.to_move, self.legal_moves
        try:
            index = moves.index(move) if type(move) is int else None
        except ValueError:
            index = None
        if index is None:
            return self.play(self.check(move))
        for cell, before, after, step, is_last in tables.targets[move]:  # noqa: B007
            if cells[cell] == EMPTY:
                break
        cells, own, outcome = cells[before] + MARKS[mover] + cells[after], own + step, None
        if completed := own & tables.top_bits:
            moves, outcome = (), tables.endings[completed.bit_length()][mover]
        elif is_last and not (moves := moves[:index] + moves[index + 1 :]):
            outcome = _no_move(self.game.definition.on_no_move, 1 - mover, EMPTY in cells)
        position = _new(DeclaredPosition)
        state = position.__dict__
        state["game"] = self.game
        state["cells"] = cells
        state["to_move"] = 1 - mover
        state["moves_left"] = None
        state["last_cell"] = cell
        state["legal_moves"] = moves
        state["outcome"] = outcome
        state["_counts"] = tables, other, own
        return position

    def replace(self, **changes: Any) -> Self:
        position = super().replace(**changes)
        position.__dict__.pop("_counts", None)  # They may no longer agree with it.
        return position

    def __deepcopy__(self, memo: object) -> Self:
        """Bots copy positions as they search, and the game's tables would be copied with each."""
        return self

    def moves(self) -> Iterable[Move]:
        definition, cells = self.definition, self.cells
        if definition.then == "slide" and cells.count(self.mark) == definition.marks:
            return self._slides()
        if definition.gravity:
            targets = [
                n for n, column in enumerate(self.game.board.column_cells) if cells[column[0]] == EMPTY
            ]
        else:
            targets = self.empty_cells()
        if definition.symbols == "either":
            return [f"{target}:{key}" for target in targets for key in "OX"]
        return targets

    def after(self, move: Move) -> Self:
        definition = self.definition
        cell, target, symbol = split_move(move)
        if target is not None:
            return super().after(move)
        if definition.gravity:
            cell = self._landing_cell(cell)
        return self.put(cell, symbol or ("x" if definition.symbols == "shared" else self.mark))

    def judge(self, mover: int) -> Outcome | None:
        line = self.completed_line()
        if line is None:
            run = self.losing_run() if self.definition.losing_k else ()
            return Outcome(1 - mover, "losing_run", run) if run else None
        return self.game.line_ending(mover, line)

    def judge_stuck(self) -> Outcome:
        return _no_move(self.definition.on_no_move, self.to_move, EMPTY in self.cells)

    def losing_run(self) -> Line:
        """The cells of any losing runs through the cell just filled."""
        runs, cell = self.game.losing_runs, self.last_cell
        if runs is None or cell == NO_CELL or not runs.completed_line(self.cells, cell):
            return ()
        made = (run for run in runs.lines_through[cell] if len(set(self.symbols(run))) == 1)
        return tuple(sorted({cell for run in made for cell in run}))

    def _slides(self) -> list[Move]:
        targets, mark = self.game.slide_targets, self.mark
        own = (cell for cell, symbol in enumerate(self.cells) if symbol == mark)
        return [f"{cell}>{target}" for cell in own for target in targets[cell] if self.cells[target] == EMPTY]

    def _landing_cell(self, column: int) -> int:
        landing, *below = self.game.board.column_cells[column]
        for cell in below:
            if self.cells[cell] != EMPTY:
                break
            landing = cell
        return landing


class TurnsPosition(DeclaredPosition):
    """With several marks a turn, or the swap rule. The marks on the board show how far the turn has come."""

    @property
    def left_in_turn(self) -> int:
        return self.definition.left_in_turn(self.cells.count("x") + self.cells.count("o"))

    def moves(self) -> Iterable[Move]:
        may_swap = self.definition.swap and self.to_move == 1 and "o" not in self.cells
        return [*super().moves(), SWAP] if may_swap else super().moves()

    def after(self, move: Move) -> Self:
        if move == SWAP:
            return self.replace(cells=self.cells.replace("x", "o"), to_move=0, last_cell=NO_CELL)
        position = super().after(move)
        return position.replace(to_move=self.to_move) if self.left_in_turn > 1 else position

    def _more_to_show(self) -> dict[str, Any]:
        return (
            {} if self.outcome or self.definition.per_turn == (1, 1) else {"left_in_turn": self.left_in_turn}
        )


class VanishingPosition(DeclaredPosition):
    # Each player's cells, oldest first.
    placed: tuple[Line, Line] = ((), ())

    def after(self, move: Move) -> Self:
        position, own = self, (*self.placed[self.to_move], int(move))
        if len(own) - 1 == self.definition.marks:
            position, own = self.put(own[0], EMPTY, to_move=self.to_move), own[1:]
        placed = (self.placed[0], own) if self.to_move else (own, self.placed[1])
        return position.put(int(move), self.mark, placed=placed)

    def faded_cells(self) -> Iterable[int]:
        return [own[0] for own in self.placed if len(own) == self.definition.marks and not self.outcome]
