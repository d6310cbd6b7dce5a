"""No module of games/ leads back to itself, even by an import for types or inside a function."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import crosstable.games

ROOT = Path(crosstable.games.__path__[0])


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{each.name}" for each in node.names))
        elif isinstance(node, ast.Import):
            yield from (each.name for each in node.names)


def test_there_is_no_import_circle():
    graph = {}
    for path in ROOT.rglob("*.py"):
        parts = path.relative_to(ROOT.parents[1]).with_suffix("").parts
        graph[".".join(parts).removesuffix(".__init__")] = set(imported_by(path))
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("crosstable.games.svg") < order.index("crosstable.games.position")
