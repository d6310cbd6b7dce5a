"""Whether well-typed parameters make a game: within limits, consistent, winnable and sure to end."""

from functools import lru_cache
from itertools import pairwise, takewhile
from math import ceil, prod
from typing import cast

from crosstable.errors import VariationError
from crosstable.games.board import BLOCKED, EMPTY, is_hexagon
from crosstable.games.grid.definition import FORMAT, Definition
from crosstable.games.grid.engine import DeclaredGame, DeclaredPosition
from crosstable.text import can_be_stored, listed

MAX_CELLS = 512
MAX_SIDE = 32
MAX_EXTRA_LINES = 500
MAX_MOVES = 1000
MAX_TITLE = 60
MAX_RULES = 10_000
SIZE_HINT = "Write size as [columns, rows] or [columns, rows, layers]."
PER_TURN_HINT = "Write per_turn as [marks in the first turn, marks in each later one], as in [1, 2]."
# Cells looked at in the search for a repetition: about a second's work.
_CYCLE_SEARCH_CELLS = 600_000


@lru_cache(maxsize=128)
def sound_game(name: str, definition: Definition) -> DeclaredGame:
    _check_limits(definition)
    _check_grid(definition)
    _check_cells(definition)
    _check_consistency(definition)
    _check_runs(definition)
    _check_turns(definition)
    game = DeclaredGame(name, definition)
    _check_start(game)
    _check_a_line_is_possible(game)
    require(game.start().legal_moves, "The starting marks leave the first player no move.")
    if definition.marks and definition.max_moves is None:
        _check_it_ends(game)
    return game


def require(condition: object, message: str) -> None:
    if not condition:
        raise VariationError(message)


def check_size(size: tuple[int, ...]) -> None:
    require(len(size) in (2, 3), SIZE_HINT)
    require(min(size) >= 1, "Each number of the size must be at least 1.")
    require(
        max(size) <= MAX_SIDE and prod(size) <= MAX_CELLS,
        f"The size {list(size)} is past the limit of {MAX_CELLS} cells, {MAX_SIDE} to a side.",
    )


def _check_limits(definition: Definition) -> None:
    require(definition.format == FORMAT, f"`format` must be {FORMAT}.")
    check_size(definition.size)
    require(2 <= definition.k <= MAX_SIDE, f"`k` must be from 2 to {MAX_SIDE}.")
    require(
        definition.marks is None or 1 <= definition.marks <= MAX_CELLS,
        f"`marks` must be at least 1, and at most {MAX_CELLS}.",
    )
    require(
        definition.max_moves is None or 1 <= definition.max_moves <= MAX_MOVES,
        f"`max_moves` must be from 1 to {MAX_MOVES}.",
    )
    require(len(definition.extra_lines) <= MAX_EXTRA_LINES, f"The limit is {MAX_EXTRA_LINES} `extra_lines`.")
    require(len(definition.title or "") <= MAX_TITLE, f"The title is longer than {MAX_TITLE} characters.")
    require(len(definition.rules or "") <= MAX_RULES, f"The rules are longer than {MAX_RULES:,} characters.")
    require(
        can_be_stored(f"{definition.title}{definition.rules}"),
        "The title or the rules have a NUL character, or are not valid Unicode.",
    )


def _check_grid(definition: Definition) -> None:
    if definition.grid == "hex":
        require(
            is_hexagon(definition.size),
            "A hex board needs the same odd number of columns and rows, as in 9 by 9, and no layers.",
        )
        require(not definition.gravity, "A hex board cannot go with `gravity`.")
        require(not definition.wrap, "A hex board cannot go with `wrap`.")


def _check_cells(definition: Definition) -> None:
    last, off_board = prod(definition.size) - 1, definition.board().off_board
    require(all(definition.extra_lines), "One of the `extra_lines` has no cells.")
    for key, cells in [
        ("blocked", definition.blocked),
        ("start_x", definition.start_x),
        ("start_o", definition.start_o),
        *(("extra_lines", x) for x in definition.extra_lines),
    ]:
        for cell in cells:
            require(0 <= cell <= last, f"`{key}` names cell {cell}, but this board's cells are 0 to {last}.")
            require(
                key == "blocked" or cell not in off_board,
                f"`{key}` names cell {cell}, which is off the hex board.",
            )
        require(len(set(cells)) == len(cells), f"`{key}` names a cell twice in one list.")
    for one, other in (("blocked", "start_x"), ("blocked", "start_o"), ("start_x", "start_o")):
        for cell in set(getattr(definition, one)).intersection(getattr(definition, other)):
            raise VariationError(f"Cell {cell} is in both `{one}` and `{other}`.")


def _check_consistency(definition: Definition) -> None:
    if definition.marks:
        require(definition.then, 'With `marks`, choose `then = "slide"` or `then = "vanish"`.')
        require(definition.symbols == "own", '`marks` needs `symbols = "own"`, since marks must have owners.')
        require(not definition.gravity, "`marks` cannot go with `gravity`: a mark would leave a hole.")
    else:
        require(not definition.then, "`then` needs a number for `marks`.")
    require(
        definition.steps == "orthogonal" or definition.then == "slide",
        '`steps = "lines"` needs `then = "slide"`.',
    )


def _check_runs(definition: Definition) -> None:
    require(
        not (definition.exact and definition.wrap), "`exact` cannot go with `wrap`: a run may have no ends."
    )
    if definition.losing_k is not None:
        require(
            2 <= definition.losing_k < definition.k,
            f"`losing_k` must be at least 2, and less than `k`, which is {definition.k}.",
        )
        require(definition.on_line == "mover-wins", '`losing_k` needs `on_line = "mover-wins"`.')


def _check_turns(definition: Definition) -> None:
    require(len(definition.per_turn) == 2, PER_TURN_HINT)
    require(
        all(1 <= marks <= MAX_CELLS for marks in definition.per_turn),
        f"Each number of `per_turn` must be from 1 to {MAX_CELLS}.",
    )
    require(definition.per_turn == (1, 1) or not definition.marks, "`per_turn` cannot go with `marks`.")
    if definition.swap:
        require(definition.symbols == "own", '`swap` needs `symbols = "own"`, since marks must have owners.')
        for key in ("start_x", "start_o", "marks"):
            require(not getattr(definition, key), f"`swap` cannot go with `{key}`.")
        for key, value in (("on_line", "first-wins"), ("on_no_move", "second-wins")):
            require(
                getattr(definition, key) != value,
                f'`swap` cannot go with `{key} = "{value}"`: the players must have the same aim.',
            )


def _check_start(game: DeclaredGame) -> None:
    definition, start = game.definition, cast(DeclaredPosition, game.start())
    columns = game.board.column_cells if definition.gravity else ()
    below = dict(pair for column in columns for pair in pairwise(column))
    for key, cells in (("start_x", definition.start_x), ("start_o", definition.start_o)):
        require(
            len(cells) <= (definition.marks or MAX_CELLS),
            f"`{key}` has {len(cells)} cells, but `marks` is {definition.marks}.",
        )
        for cell in cells:
            placed = start.replace(last_cell=cell)
            if line := placed.completed_line():
                raise VariationError(f"`{key}` already makes a line, on {listed(line)}.")
            if run := placed.losing_run():
                raise VariationError(f"`{key}` already makes a losing run, on {listed(run)}.")
            require(
                start.cells[below.get(cell, cell)] != EMPTY,
                f"`{key}` names cell {cell}, where a mark would float under `gravity`.",
            )


def _check_a_line_is_possible(game: DeclaredGame) -> None:
    definition, board = game.definition, game.board
    cause = "is blocked" if definition.blocked and definition.k <= max(board.size) else "is too long to fit"
    require(board.lines, f"No line is possible: with `k = {definition.k}`, every line {cause} on this board.")
    start = game.start()
    usable = {cell for cell in board.cells if start.cells[cell] != BLOCKED}
    if definition.gravity:
        usable = {cell for column in board.column_cells for cell in takewhile(usable.__contains__, column)}
    usable.update(definition.start_x, definition.start_o)
    lines = [start.symbols(line) for line in board.lines if usable.issuperset(line)]
    require(lines, "No line is possible: each has a cell below a blocked one, where no mark can fall.")
    shortest = min(map(len, lines))
    require(
        (definition.marks or shortest) >= shortest,
        f"No line is possible: a line takes {shortest} marks, but `marks` is {definition.marks}.",
    )
    symbols = [("x", "o")] if definition.symbols == "shared" else [("x", "o"), ("o", "x")]
    lengths = [
        _moves_to_place(definition, seat, len(line) - line.count(own))
        for seat, (own, other) in enumerate(symbols)
        for line in lines
        if (definition.marks or other not in line) and line.count(own) < len(line)
    ]
    require(lengths, "No line is possible: the starting marks are in the way of each.")
    needed = min(lengths)
    room = len(usable) - (0 if definition.marks else len(definition.start_x + definition.start_o))
    require(
        needed <= room,
        f"No line is possible: it takes {needed} moves to make one, but only {room} cells are open.",
    )
    require(
        needed <= (definition.max_moves or needed),
        f"No line is possible: it takes {needed} moves to make one; `max_moves` is {definition.max_moves}.",
    )


def _moves_to_place(definition: Definition, seat: int, marks: int) -> int:
    """The fewest moves, by both players, that add so many marks of the seat's symbol."""
    first, later = definition.per_turn
    if definition.symbols != "own":
        return marks
    if seat == 0:
        return marks + later * ceil(max(0, marks - first) / later)
    return marks + first + later * (ceil(marks / later) - 1)


def _check_it_ends(game: DeclaredGame) -> None:
    """Search depth first for a position that can come round again."""
    cells, start = len(game.board.cells), game.start()
    if start.cells == game.board.empty and 2 * (game.definition.marks or 0) >= start.cells.count(EMPTY):
        return  # The board fills before any mark can move.
    stack, on_path, cleared = [(start, iter(start.legal_moves))], {start}, set()
    for _ in range(_CYCLE_SEARCH_CELLS // cells):
        position, moves = stack[-1]
        move = next(moves, None)
        if move is None:
            stack.pop()
            on_path.remove(position)
            cleared.add(position)
            if not stack:
                return
        elif (following := position.play(move)) not in cleared:
            require(following not in on_path, "This game can repeat positions for ever: set `max_moves`.")
            on_path.add(following)
            stack.append((following, iter(following.legal_moves)))
    raise VariationError(
        "This game may repeat positions for ever, and is too large to tell: set `max_moves`."
    )
