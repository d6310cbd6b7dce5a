"""The `crosstable` command. Each module imports what it needs only when run, to keep --help quick."""

import sys

import typer

from crosstable.cli import games, play, replay, standings
from crosstable.errors import CrosstableError
from crosstable.text import printable

app = typer.Typer(
    help="A hall where people and bots play turn-based games. To see it at work: crosstable demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(games.games)
app.command()(play.play)
app.command()(replay.replay)
app.command()(standings.standings)


def main() -> None:
    try:
        app(prog_name="crosstable")
    except CrosstableError as error:
        sys.exit(printable(str(error)))
    except OSError as error:
        sys.exit(printable(f"{error.filename}: {error.strerror}." if error.filename else f"{error}."))
