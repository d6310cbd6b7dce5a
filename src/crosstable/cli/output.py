"""What the commands share: their common options, and printing."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import Annotated

import typer

from crosstable.text import for_stdout

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
GameArgument = Annotated[str, typer.Argument(help="A game's name, or a .toml or .py file.", metavar="GAME")]


def say(text: str = "") -> None:
    print(for_stdout(text), flush=True)


def spare_stdout(as_json: bool) -> AbstractContextManager[object]:
    """Sends what users' code prints to standard error, where it cannot spoil the JSON."""
    return redirect_stdout(sys.stderr if as_json else sys.stdout)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(for_stdout(str(cell)) for cell in row))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 1000  # Wrapped cells would break grep.
    console.print(table)
