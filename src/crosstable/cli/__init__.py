"""The `crosstable` command. Each module imports what it needs only when run, to keep --help quick."""

import sys
from collections.abc import Sequence
from typing import Annotated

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
from crosstable.cli.groups import new_group, show_help_if_alone
from crosstable.cli.output import say
from crosstable.errors import CrosstableError
from crosstable.text import printable, to_standard_error

_SERVE_SETTINGS = {"auto_envvar_prefix": "CROSSTABLE"}

app = new_group("A hall where people and bots play turn-based games. To see it at work: crosstable demo")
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


@app.callback(invoke_without_command=True)
def _before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        say(f"Crosstable {metadata.version('crosstable')}")
        raise typer.Exit
    show_help_if_alone(context)


def main(arguments: Sequence[str] | None = None) -> None:
    """Exits with 0; with 1 for a failure; with 2 for a command that cannot be read; or with 130 on Ctrl-C."""
    try:
        sys.exit(app(arguments, prog_name="crosstable", standalone_mode=False) or 0)
    except typer.TyperException as error:
        to_standard_error(_with_way_to_help(error))
        sys.exit(error.exit_code)
    except typer.Abort:
        sys.exit("The question was not answered.")
    except CrosstableError as error:
        sys.exit(printable(str(error)))
    except OSError as error:
        sys.exit(printable(f"{error.filename}: {error.strerror}." if error.filename else f"{error}."))


def _with_way_to_help(error: typer.TyperException) -> str:
    command = getattr(getattr(error, "ctx", None), "command_path", "crosstable")
    problem = " ".join(error.format_message().split())
    return problem if problem.endswith("?") else f"{problem.rstrip('.')}; see {command} --help."
