"""Printing."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import TYPE_CHECKING

from crosstable.text import for_stdout

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn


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


def progress_bar(*columns: "str | ProgressColumn") -> "Progress":
    """Drawn only on a terminal, and wiped when it ends."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, refresh_per_second=4
    )
