"""The definitions that the search tries: random ones, and small changes to others. Some prove unsound."""

from dataclasses import replace
from random import Random
from typing import Any

from crosstable.games.board import EMPTY
from crosstable.games.grid.definition import Definition

_PLAIN = Definition()
_CELL_LISTS = ("blocked", "start_x", "start_o")
# Each rule, with the chance that a random definition has it.
_RULES = {
    "gravity": 0.35,
    "wrap": 0.12,
    "exact": 0.12,
    "losing_k": 0.3,
    "per_turn": 0.2,
    "swap": 0.35,
    "symbols": 0.08,
    "on_line": 0.08,
    "on_no_move": 0.12,
    "marks": 0.06,
    "blocked": 0.25,
    "start_o": 0.2,
    "start_x": 0.06,
}
_CHOICES: dict[str, list[Any]] = {
    "per_turn": [(1, 2), (1, 2), (1, 2), (2, 2), (2, 3), (1, 3)],
    "symbols": ["either", "either", "shared"],
    "on_line": ["mover-loses", "mover-loses", "first-wins"],
    "on_no_move": ["stuck-loses", "second-wins"],
}
# Rules that cannot go together. The later one to be added stays.
_CONFLICTS = [
    *(("swap", other) for other in ("start_x", "start_o", "marks", "symbols")),
    *(("marks", other) for other in ("gravity", "symbols", "per_turn")),
    *(("symbols", other) for other in ("start_x", "start_o")),
    ("exact", "wrap"),
    ("losing_k", "on_line"),
]
_MOVE_LIMIT = 80  # Where marks move. Without one, most such games could go on for ever.


def random_definition(random: Random) -> Definition:
    definition = _reshaped(_PLAIN, random)
    k = random.choice([k for k in (3, 4, 4, 4, 4, 5, 5, 5, 6) if k <= max(definition.size)])
    definition = replace(definition, k=k)
    for rule in sorted(_RULES, key=lambda _: random.random()):
        if random.random() < _RULES[rule]:
            definition = _with_rule(definition, rule, random)
    return definition


def mutated(definition: Definition, random: Random) -> Definition:
    """With one change, and sometimes more."""
    change = random.choices(["size", "k", "shape", *_RULES], [0.7, 0.25, 0.1, *_RULES.values()])[0]
    if change == "size":
        definition = _resized(definition, _nudged_size(definition, random), definition.grid)
    elif change == "k":
        k = max(3, definition.k + random.choice((-1, 1)))
        definition = replace(definition, k=k, losing_k=definition.losing_k and k - 1)
    elif change == "shape":
        definition = _reshaped(definition, random)
    elif getattr(definition, change) != getattr(_PLAIN, change) and random.random() < 0.6:
        definition = _without(definition, change)
    else:
        definition = _with_rule(definition, change, random)
    return mutated(definition, random) if random.random() < 0.35 else definition


def _reshaped(definition: Definition, random: Random) -> Definition:
    shape = random.random()
    if shape < 0.25:
        side = random.choice((5, 7, 7, 9))
        return _resized(replace(definition, gravity=False, wrap=False), (side, side), "hex")
    if shape < 0.32:
        return _resized(
            definition, (random.randint(3, 5), random.randint(3, 4), random.randint(2, 4)), "square"
        )
    columns = random.randint(4, 9)
    return _resized(definition, (columns, max(3, columns + random.randint(-3, 1))), "square")


def _nudged_size(definition: Definition, random: Random) -> tuple[int, ...]:
    size, step = definition.size, random.choice((-1, 1))
    if definition.grid == "hex":
        return (max(3, size[0] + 2 * step),) * 2
    axis = random.randrange(len(size))
    return tuple(max(2, side + step) if number == axis else side for number, side in enumerate(size))


def _resized(definition: Definition, size: tuple[int, ...], grid: Any) -> Definition:
    """Whatever names cells is dropped, since the cells get new numbers."""
    return replace(definition, size=size, grid=grid, blocked=(), start_x=(), start_o=(), extra_lines=())


def _without(definition: Definition, rule: str) -> Definition:
    keys = ("marks", "then", "steps", "max_moves") if rule == "marks" and definition.marks else (rule,)
    return replace(definition, **{key: getattr(_PLAIN, key) for key in keys})


def _with_rule(definition: Definition, rule: str, random: Random) -> Definition:
    if rule in ("gravity", "wrap") and definition.grid == "hex":
        return definition
    for pair in _CONFLICTS:
        if rule in pair:
            definition = _without(definition, pair[pair[0] == rule])
    changes: dict[str, Any]
    if rule == "marks":
        marks, then = definition.k + random.randint(0, 4), random.choice(("slide", "vanish"))
        changes = {"marks": marks, "then": then, "steps": _PLAIN.steps, "max_moves": _MOVE_LIMIT}
    elif rule == "losing_k":
        changes = {rule: definition.k - 1}
    elif rule == "gravity":
        changes = {rule: True} | dict.fromkeys(_CELL_LISTS, ())
    elif rule in _CELL_LISTS:
        changes = {rule: _cells(_without(definition, rule), rule == "blocked", random)}
    else:
        changes = {rule: random.choice(_CHOICES.get(rule, [True]))}
    return replace(definition, **changes)


def _cells(definition: Definition, paired: bool, random: Random) -> tuple[int, ...]:
    """A free cell, and perhaps the one opposite: symmetrical boards look better."""
    board, taken = definition.board(), definition.blocked + definition.start_x + definition.start_o
    cells = [column[-1] for column in board.column_cells] if definition.gravity else board.cells
    cells = [cell for cell in cells if board.empty[cell] == EMPTY or cell in taken]
    index = len(cells) // 2 if random.random() < 0.2 else random.randrange(len(cells))
    chosen = {cells[index], cells[-1 - index]} if paired or random.random() < 0.3 else {cells[index]}
    return tuple(sorted(chosen.difference(taken)))
