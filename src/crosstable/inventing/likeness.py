"""Whether two definitions are the same game, and how far apart they are if not."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import permutations, product, takewhile
from math import log2
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstable.games.board import BLOCKED, EMPTY
from crosstable.games.grid.definition import Definition

_ROW = 1  # Of the axes: layer, row, column.


def fingerprint(definition: Definition) -> str:
    """The same for definitions that differ only by turning, reflecting or shifting the board, by cells that
    no mark can reach, or by a rule that never applies.
    """
    cells = _cells_in_play(definition)
    symbols = np.array([ord(symbol) for symbol in cells.values()])
    index = {cell: number for number, cell in enumerate(cells)}
    extra = [[index[cell] for cell in line] for line in definition.extra_lines if index.keys() >= set(line)]
    # Vanishing marks leave in the order listed.
    ordered = [
        index.get(cell, 0) for cell in definition.start_x + definition.start_o if definition.then == "vanish"
    ]
    form = min(
        (
            sorted((256 * places + symbols).tolist()),
            sorted(sorted(places[line].tolist()) for line in extra),
            places[ordered].tolist(),
            size,
        )
        for places, size in _placings(definition, cells)
    )
    return sha256(repr((form, _rules(definition, len(cells)))).encode()).hexdigest()[:16]


def _cells_in_play(definition: Definition) -> dict[int, str]:
    board = definition.board()
    marks = dict.fromkeys(definition.start_x, "x") | dict.fromkeys(definition.start_o, "o")
    columns = board.column_cells if definition.gravity else [[cell] for cell in board.cells]
    reachable = (takewhile(lambda cell: board.empty[cell] != BLOCKED, column) for column in columns)
    return {cell: EMPTY for column in reachable for cell in column} | marks


def _placings(definition: Definition, cells: dict[int, str]) -> Iterator[tuple[NDArray[Any], list[int]]]:
    """A number for each cell's place under each symmetry, with the board's size if it wraps."""
    board = definition.board()
    size = np.array([board.layers, board.rows, board.columns])
    points = np.array(np.unravel_index(np.array(list(cells), int), tuple(size))).T
    if definition.grid == "hex":
        points[:, 0] = -points[:, 1] - points[:, 2]  # Cube coordinates, whose three axes are alike.
    for axes, signs in product(map(list, permutations(range(3))), product((1, -1), repeat=3)):
        if definition.grid == "hex":
            if len(set(signs)) > 1:
                continue
        elif (definition.gravity and (axes[_ROW], signs[_ROW]) != (_ROW, 1)) or size[axes[0]] != min(
            size[::2] if definition.gravity else size
        ):
            continue
        turned, sides = points[:, axes] * signs, size[axes]
        if not definition.wrap:
            yield (turned - turned.min(axis=0, initial=99)) @ (10_000, 100, 1), []
            continue
        odd = [cell for cell in board.cells if cells.get(cell) != EMPTY] + [*sum(definition.extra_lines, ())]
        for origin in np.array(np.unravel_index(odd or [0], tuple(size))).T[:, axes] * signs:
            origin[_ROW] *= not definition.gravity
            yield (turned - origin) % sides @ (10_000, 100, 1), sides.tolist()


def _rules(definition: Definition, cells: int) -> dict[str, Any]:
    rules = replace(definition, size=(3, 3), blocked=(), extra_lines=(), start_x=(), start_o=())
    if definition.k >= max(definition.size):
        rules = replace(rules, exact=False)
    if not definition.marks and not definition.swap:
        moves = cells - len(definition.start_x + definition.start_o)
        if (definition.max_moves or 0) > moves:
            rules = replace(rules, max_moves=None)
        if definition.on_no_move == "stuck-loses" and definition.per_turn == (1, 1) and moves % 2 == 0:
            rules = replace(rules, on_no_move="second-wins")
    return rules.parameters()


def open_cells(definition: Definition) -> int:
    return definition.board().empty.count(EMPTY)


def family(definition: Definition) -> tuple[object, ...]:
    """The rules that most change how a game feels."""
    return (
        definition.grid,
        len(definition.size),
        definition.gravity,
        definition.wrap,
        definition.symbols,
        definition.on_line,
        definition.then,
        definition.losing_k is not None,
        definition.per_turn[1] > 1,
    )


def distance(one: Definition, other: Definition) -> float:
    """1 for each difference of family, a half for each lesser rule, and 1 for twice the cells."""

    def lesser(each: Definition) -> tuple[object, ...]:
        lists = (each.blocked, each.start_x + each.start_o, each.extra_lines)
        return (each.k, each.exact, each.swap, each.on_no_move, *map(bool, lists))

    major, minor = (sum(map(lambda a, b: a != b, traits(one), traits(other))) for traits in (family, lesser))
    return major + minor / 2 + abs(log2(open_cells(one) / open_cells(other)))


def are_unlike(one: Definition, other: Definition) -> bool:
    return family(one) != family(other) and distance(one, other) >= 1.5
