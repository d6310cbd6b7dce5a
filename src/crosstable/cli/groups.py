"""What `crosstable` and `crosstable director` have in common."""

import typer

from crosstable.cli.output import say


def new_group(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        callback=show_help_if_alone,
        invoke_without_command=True,
        context_settings={"help_option_names": ["--help", "-h"]},
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Rich would take longer to import than all the rest.
    )


def show_help_if_alone(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        say(context.get_help())
