"""Erasing an account, a class or a tournament."""

from typing import Annotated

import typer

from crosstable.cli.director.login import api
from crosstable.cli.director.people import Exact, Person
from crosstable.cli.director.tournaments import Tournament
from crosstable.cli.options import JsonOption
from crosstable.cli.output import say, say_json, say_table
from crosstable.errors import CrosstableError

Yes = Annotated[bool, typer.Option("--yes", help="Erase it for good. Without this, only say what would go.")]


def erase(name: Person, exact: Exact = False, yes: Yes = False, as_json: JsonOption = False) -> None:
    """Erase an account. Its opponents keep their results, against a placeholder."""
    _erase({"what": "account", "name": name, "exact": exact}, yes, as_json)


def erase_class(
    tournament: Annotated[
        str | None, typer.Option(help="Only the class of this tournament.", metavar="NAME")
    ] = None,
    yes: Yes = False,
    as_json: JsonOption = False,
) -> None:
    """Erase every student who came from a class list."""
    if tournament == "":  # As from a script's empty variable, which must not come to mean everyone.
        raise CrosstableError("--tournament needs the name of a tournament.")
    _erase({"what": "class", "name": tournament or ""}, yes, as_json)


def erase_tournament(tournament: Tournament, yes: Yes = False, as_json: JsonOption = False) -> None:
    """Erase a tournament with its results and games."""
    _erase({"what": "tournament", "name": tournament}, yes, as_json)


def _erase(order: dict[str, object], yes: bool, as_json: bool) -> None:
    preview = api().call("POST", "/erase" if yes else "/erase/preview", json=order)
    if as_json:
        say_json(preview)
        return
    if rows := [[value or "" for value in each.values()] for each in preview["accounts"]]:
        say_table(("Name", "Real name", "Student ID"), rows)
    for heading, key in (("Gone for good:" if yes else "Would go for good:", "goes"), ("Stays:", "stays")):
        say(heading)
        for sentence in preview[key]:
            say(f"  {sentence}")
    say(f"Erased {preview['title']}." if yes else f"Nothing has changed; --yes erases {preview['title']}.")
