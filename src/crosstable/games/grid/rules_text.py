"""The rules of a declared variation in plain English, for files that bring no text of their own."""

from collections.abc import Iterator

from crosstable.games.grid.definition import Definition
from crosstable.text import counted, listed

_SYMBOLS = {
    "own": "The first player places X and the second O",
    "either": "On every move the player chooses to place X or O",
    "shared": "Both players place X",
}
_ON_LINE = {
    "mover-wins": "Whoever completes a line wins.",
    "mover-loses": "Whoever completes a line loses.",
    "first-wins": "A complete line wins for the first player, no matter who made it.",
}
_ON_FULL_BOARD = {
    "draw": "is a draw",
    "stuck-loses": "loses for the player who would move next",
    "second-wins": "wins for the second player",
}
_ON_STUCK = {
    "draw": "If a player cannot move, the game is a draw.",
    "stuck-loses": "A player who cannot move loses.",
    "second-wins": "If either player cannot move, the second player wins.",
}
_STEPS = {"orthogonal": "that shares a side with it", "lines": "next to it along a line"}


def rules_text(definition: Definition) -> str:
    return " ".join([*_board(definition), *_moves(definition), *_lines(definition), *_endings(definition)])


def _board(definition: Definition) -> Iterator[str]:
    columns, rows, *layers = definition.size
    sides = [counted(columns, "column"), counted(rows, "row"), *(counted(n, "layer") for n in layers)]
    if definition.grid == "hex":
        yield f"The board is a hexagon of six-sided cells, {columns // 2 + 1} to a side."
    else:
        yield f"The board has {listed(sides)}."
    if definition.blocked:
        yield f"Nothing can be placed on {_cells(definition.blocked)}."
    starting = {"X": definition.start_x, "O": definition.start_o}
    if marks := [f"{mark} on {_cells(cells)}" for mark, cells in starting.items() if cells]:
        ages = ", each player's oldest first" if definition.then == "vanish" else ""
        yield f"The game begins with {', and '.join(marks)}{ages}."


def _cells(cells: tuple[int, ...]) -> str:
    return f"{'cells' if len(cells) > 1 else 'cell'} {listed(cells)}"


def _moves(definition: Definition) -> Iterator[str]:
    where = (
        "dropped into a column, where it falls as far as it can" if definition.gravity else "on an empty cell"
    )
    first, later = definition.per_turn
    if first == later == 1:
        yield f"{_SYMBOLS[definition.symbols]}, one mark a turn, {where}."
    else:
        yield f"{_SYMBOLS[definition.symbols]}, each mark {where}."
        if first == later:
            yield f"A turn is {later} marks."

        else:
            yield f"The first turn is {counted(first, 'mark')} and every later turn is {later}."
        yield "Each mark is a move, and is judged at once."
    if definition.swap:
        yield (
            "Instead of their first turn, the second player may swap: every X becomes an O, "
            "and the first player moves again."
        )
    if definition.marks:
        holder = f"A player who has {counted(definition.marks, 'mark')} on the board"
        if definition.then == "slide":
            yield f"{holder} must instead slide one of them to an empty cell {_STEPS[definition.steps]}."
        else:
            yield f"{holder} loses the oldest as the next one is placed, before lines are checked."


def _lines(definition: Definition) -> Iterator[str]:
    through = ", within a layer or through the layers" if len(definition.size) == 3 else ""
    along = "a row or on either slant" if definition.grid == "hex" else "a row, a column or a diagonal"
    yield f"A line is {'exactly ' * definition.exact}{definition.k} of the same symbol in {along}{through}."
    if definition.exact:
        yield "A longer run is no line."
    if definition.wrap:
        yield "A line may leave by one edge and go on from the opposite one."
    if definition.extra_lines:
        groups = "; ".join(" ".join(map(str, line)) for line in definition.extra_lines)
        yield f"These cells also count as a line: {groups}."


def _endings(definition: Definition) -> Iterator[str]:
    yield _ON_LINE[definition.on_line]
    if definition.losing_k:
        yield (
            f"Whoever makes a straight run of {definition.losing_k} or more of the same symbol loses, "
            "unless that move also completes a line."
        )
    if definition.marks or (definition.gravity and definition.blocked):
        yield _ON_STUCK[definition.on_no_move]
    else:
        yield f"A full board without a line {_ON_FULL_BOARD[definition.on_no_move]}."
    if definition.max_moves:
        yield f"The game is drawn after move {definition.max_moves}, counting both players' moves."
