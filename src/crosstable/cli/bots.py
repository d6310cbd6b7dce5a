"""What the commands that run bots share."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from crosstable.cli.output import say
from crosstable.games.rules import Event
from crosstable.referee.output import Output
from crosstable.referee.record import Record
from crosstable.text import printable

PLAYER_HELP = "A house name, bot.py, bot.py:Class or exec:COMMAND."
StartTimeOption = Annotated[float, typer.Option(help="For a file or a command to load.", metavar="SECONDS")]
MemoryOption = Annotated[int, typer.Option(help="For a file or a command.", metavar="MEGABYTES")]


def with_output(record: Record) -> Iterator[tuple[int, Event]]:
    """Each event and its number, after printing what the bots printed on the way to it."""
    names, waiting = record.players, deque(sorted(record.output, key=lambda output: output.n))
    for n, _, event in record.log:
        while waiting and waiting[0].n == n:
            say(waiting.popleft().labelled(names))
        yield n, event


def echo(output: Output, names: Sequence[str]) -> None:
    print(printable(output.labelled(names)), file=sys.stderr, flush=True)
