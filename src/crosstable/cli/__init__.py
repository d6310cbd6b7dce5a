"""The `crosstable` command. Each module imports what it needs only when run, to keep --help quick."""

import sys

import typer

from crosstable.cli import (
    analyze,
    check,
    connect,
    debug,
    demo,
    director,
    games,
    league,
    play,
    replay,
    schema,
    serve,
    standings,
    tournaments,
    train,
)
from crosstable.errors import CrosstableError
from crosstable.text import printable

_SERVE_SETTINGS = {"auto_envvar_prefix": "CROSSTABLE"}

app = typer.Typer(
    help="A hall where people and bots play turn-based games. To see it at work: crosstable demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    demo.demo,
    serve.serve,
    games.games,
    play.play,
    check.check,
    debug.debug,
    league.league,
    connect.connect,
    tournaments.tournaments,
    train.train,
    analyze.analyze,
    replay.replay,
    standings.standings,
    schema.schema,
):
    app.command(context_settings=_SERVE_SETTINGS if command is serve.serve else None)(command)
app.add_typer(director.app, name="director")


def main() -> None:
    try:
        app(prog_name="crosstable")
    except CrosstableError as error:
        sys.exit(printable(str(error)))
    except OSError as error:
        sys.exit(printable(f"{error.filename}: {error.strerror}." if error.filename else f"{error}."))
