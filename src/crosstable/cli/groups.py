"""Groups of commands, and help that lists commands and options under headings."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from crosstable.cli.output import say


class _GroupWithHeadings(TyperGroup):
    """Typer itself shows `rich_help_panel` only through Rich."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        sections = defaultdict(list)
        for name, command in self.commands.items():
            summary = command.get_short_help_str(formatter.width - width - 4)
            sections[vars(command)["rich_help_panel"]].append((name.ljust(width), summary))
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


def with_option_headings(headings: dict[str, str]) -> type[TyperCommand]:
    """A command whose help has each of `headings` before the option that is its key."""

    class Command(TyperCommand):
        def format_options(self, ctx: Any, formatter: Any) -> None:
            heading, sections = "Arguments", defaultdict(list)
            for parameter in self.get_params(ctx):
                heading = headings.get(parameter.opts[0], heading)
                vars(parameter)["show_envvar"] = False  # One sentence of the description covers them all.
                sections[heading].append(parameter.get_help_record(ctx))
            for heading, rows in sections.items():
                with formatter.section(heading):
                    formatter.write_dl(rows)

    return Command


def new_group(description: str, epilog: str | None = None) -> typer.Typer:
    return typer.Typer(
        cls=_GroupWithHeadings,
        help=description,
        epilog=epilog,
        callback=show_help_if_alone,
        invoke_without_command=True,
        context_settings={"help_option_names": ["--help", "-h"]},
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Rich would take longer to import than all the rest.
    )


def add_commands(group: typer.Typer, heading: str, *commands: Callable[..., None], **options: Any) -> None:
    for command in commands:
        group.command(rich_help_panel=heading, **options)(command)


def show_help_if_alone(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        say(context.get_help())
