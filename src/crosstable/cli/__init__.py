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
    hand_in,
    invent,
    league,
    new,
    play,
    replay,
    schema,
    serve,
    standings,
    tournaments,
    train,
)
from crosstable.cli.groups import add_commands, new_group, show_help_if_alone, with_option_headings
from crosstable.cli.output import say
from crosstable.errors import CrosstableError
from crosstable.text import EVENT_KINDS, printable, to_standard_error

_HALL = "Run a tournament or an assignment"

app = new_group(
    "A hall where people and bots play turn-based games. To see it at work: crosstable demo",
    epilog="\n\n".join(EVENT_KINDS.values()),
)
add_commands(app, "Try it", demo.demo, games.games, play.play, replay.replay)
add_commands(
    app,
    _HALL,
    serve.serve,
    cls=with_option_headings(serve.HEADINGS),
    context_settings={"auto_envvar_prefix": "CROSSTABLE"},
)
app.add_typer(director.app, name="director", rich_help_panel=_HALL)
add_commands(app, "Run a league", league.league, cls=with_option_headings(league.HEADINGS))
add_commands(app, "Write a bot", new.new, check.check, debug.debug)
add_commands(app, "Bring it to a hall", tournaments.tournaments, connect.connect, hand_in.hand_in)
add_commands(app, "Make a game", analyze.analyze, invent.invent)
add_commands(app, "Other tools", train.train, standings.standings, schema.schema)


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
