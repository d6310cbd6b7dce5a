"""Whether well-typed parameters make a game: within limits, consistent, winnable and sure to end."""

from functools import lru_cache
from itertools import takewhile
from math import prod

from crosstable.errors import VariationError
from crosstable.games.grid.definition import FORMAT, Definition
from crosstable.games.grid.engine import DeclaredGame
from crosstable.text import can_be_stored

MAX_CELLS = 512
MAX_SIDE = 32
MAX_EXTRA_LINES = 500
MAX_MOVES = 1000
MAX_TITLE = 60
MAX_RULES = 10_000
SIZE_HINT = "Write size as [columns, rows] or [columns, rows, layers]."
# Cells looked at in the search for a repetition: about a second's work.
_CYCLE_SEARCH_CELLS = 600_000


@lru_cache(maxsize=128)
def sound_game(name: str, definition: Definition) -> DeclaredGame:
    _check_limits(definition)
    _check_cells(definition)
    _check_consistency(definition)
    game = DeclaredGame(name, definition)
    _check_a_line_is_possible(game)
    if definition.marks and definition.max_moves is None:
        _check_it_ends(game)
    return game


def require(condition: object, message: str) -> None:
    if not condition:
        raise VariationError(message)


def check_size(size: tuple[int, ...]) -> None:
    require(len(size) in (2, 3), SIZE_HINT)
    require(min(size) >= 1, "Each number of size must be at least 1.")
    require(
        max(size) <= MAX_SIDE and prod(size) <= MAX_CELLS,
        f"The size {list(size)} is past the limit of {MAX_CELLS} cells, {MAX_SIDE} to a side.",
    )


def _check_limits(definition: Definition) -> None:
    require(definition.format == FORMAT, f"format must be {FORMAT}.")
    check_size(definition.size)
    require(2 <= definition.k <= MAX_SIDE, f"k must be from 2 to {MAX_SIDE}.")
    require(
        definition.marks is None or 1 <= definition.marks <= MAX_CELLS,
        f"marks must be at least 1, and at most {MAX_CELLS}.",
    )
    require(
        definition.max_moves is None or 1 <= definition.max_moves <= MAX_MOVES,
        f"max_moves must be from 1 to {MAX_MOVES}.",
    )
    require(len(definition.extra_lines) <= MAX_EXTRA_LINES, f"The limit is {MAX_EXTRA_LINES} extra_lines.")
    require(len(definition.title or "") <= MAX_TITLE, f"The title is longer than {MAX_TITLE} characters.")
    require(len(definition.rules or "") <= MAX_RULES, f"The rules are longer than {MAX_RULES:,} characters.")
    require(
        can_be_stored(f"{definition.title}{definition.rules}"),
        "The title or the rules have a NUL character, or are not valid Unicode.",
    )


def _check_cells(definition: Definition) -> None:
    last = prod(definition.size) - 1
    require(all(definition.extra_lines), "One of the extra_lines has no cells.")
    for key, cells in [
        ("blocked", definition.blocked),
        *(("extra_lines", x) for x in definition.extra_lines),
    ]:
        for cell in cells:
            require(0 <= cell <= last, f"{key} names cell {cell}, but this board's cells are 0 to {last}.")
        require(len(set(cells)) == len(cells), f"{key} names a cell twice in one list.")


def _check_consistency(definition: Definition) -> None:
    if definition.marks:
        require(definition.then, 'marks needs a then: "slide" or "vanish".')
        require(definition.symbols == "own", 'marks needs symbols = "own", since marks must have owners.')
        require(not definition.gravity, "marks cannot go with gravity: a mark that left would leave a hole.")
    else:
        require(not definition.then, "then needs marks: the number of marks after which it applies.")
    require(definition.steps == "orthogonal" or definition.then == "slide", 'steps needs then = "slide".')


def _check_a_line_is_possible(game: DeclaredGame) -> None:
    definition, board = game.definition, game.board
    cause = "is blocked" if definition.blocked and definition.k <= max(board.size) else "is too long to fit"
    require(board.lines, f"No line is possible: every line of k = {definition.k} {cause} on this board.")
    usable = set(board.cells) - set(board.blocked)
    if definition.gravity:
        usable = {cell for column in board.column_cells for cell in takewhile(usable.__contains__, column)}
    lengths = [len(line) for line in board.lines if usable.issuperset(line)]
    require(lengths, "No line is possible: each has a cell below a blocked one, where no mark can fall.")
    shortest = min(lengths)
    require(
        (definition.marks or shortest) >= shortest,
        f"No line is possible: a line takes {shortest} marks, but marks = {definition.marks}.",
    )
    needed = 2 * shortest - 1 if definition.symbols == "own" else shortest
    require(
        needed <= len(usable),
        f"No line is possible: it takes {needed} moves to make one, but only {len(usable)} cells are open.",
    )
    require(
        needed <= (definition.max_moves or needed),
        f"No line is possible: it takes {needed} moves to make one, but max_moves = {definition.max_moves}.",
    )


def _check_it_ends(game: DeclaredGame) -> None:
    """Search depth first for a position that can come round again."""
    cells = len(game.board.cells)
    if 2 * (game.definition.marks or 0) >= cells - len(game.board.blocked):
        return  # The board fills before any mark can move.
    start = game.start()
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
            require(following not in on_path, "This game can repeat positions for ever: set max_moves.")
            on_path.add(following)
            stack.append((following, iter(following.legal_moves)))
    raise VariationError("This game may repeat positions for ever, and is too large to tell: set max_moves.")
