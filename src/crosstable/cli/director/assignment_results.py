"""`crosstable director assignment`: its ladder, its marks and its final."""

import time
from pathlib import Path
from typing import Annotated

import typer

from crosstable.cli.director.assignments import FOLLOWING, MARKING, Assignment, app, call, tell_state
from crosstable.cli.director.files import (
    ColumnOption,
    CopyOption,
    Source,
    Target,
    save,
    save_copy,
)
from crosstable.cli.director.login import api
from crosstable.cli.director.people import Exact
from crosstable.cli.director.tournaments import tell_tournament
from crosstable.cli.options import JsonOption
from crosstable.cli.output import say, say_json, say_table
from crosstable.client.address import assignment_path
from crosstable.errors import CrosstableError
from crosstable.text import counted, listed

__all__ = ["app"]

Wait = Annotated[bool, typer.Option("--wait", help="Wait until it is graded.")]
_POLL_SECONDS = 0.5


@app.command(rich_help_panel=FOLLOWING)
def standings(assignment: Assignment, as_json: JsonOption = False) -> None:
    """Show the ladder, best first."""
    found = call("GET", assignment)["standings"]
    if as_json:
        say_json(found)
        return
    rows = (
        [n, each["name"], f"{each['rating']:.0f}", f"{each['low']:.0f} to {each['high']:.0f}", each["games"]]
        for n, each in enumerate(found, start=1)
    )
    say_table(("", "Name", "Rating", "Interval", "Games"), rows)


@app.command(rich_help_panel=FOLLOWING)
def jobs(assignment: Assignment, as_json: JsonOption = False) -> None:
    """Show what the machine is busy with, and why it cannot run."""
    now = call("GET", assignment, "/jobs")
    if as_json:
        say_json(now)
        return
    for each in now["running"]:
        say(f"Running for {each['seconds']} s: {each['purpose']}, {listed(each['players'])}.")
    waiting = [counted(count, f"{purpose} job") for purpose, count in now["waiting"].items() if count]
    say(f"Waiting: {listed(waiting) or 'nothing'}.")
    if grading := now["grading"]:
        say(f"Grading: {grading['stage']}, {grading['done']} of {grading['total']}.")
    for trouble in filter(None, [now["problem"], *now["errors"], grading and grading["stopped"]]):
        say(trouble)


def _grade(assignment: str, order: str, wait: bool) -> None:
    now, told = call("POST", assignment, order), None
    while wait and (progress := call("GET", assignment, "/jobs")["grading"]):
        if progress["stopped"]:
            raise CrosstableError(progress["stopped"])
        if progress["trouble"] not in (None, told):
            say(told := progress["trouble"])
        time.sleep(_POLL_SECONDS)
    tell_state(call("GET", assignment) if wait else now)


@app.command(rich_help_panel=MARKING)
def close(assignment: Assignment, wait: Wait = False) -> None:
    """Make the deadline now, and grade it. Extensions still hold."""
    _grade(assignment, "/close", wait)


@app.command(rich_help_panel=MARKING)
def regrade(assignment: Assignment, wait: Wait = False) -> None:
    """Grade it again, after a correction."""
    _grade(assignment, "/regrade", wait)


@app.command(rich_help_panel=MARKING)
def grades(
    assignment: Assignment,
    file: Annotated[
        Path | None,
        typer.Argument(help="Save them as this .csv or .xlsx file.", metavar="FILE", dir_okay=False),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show or save the latest marks."""
    if file and file.suffix.lower() not in (".csv", ".xlsx"):
        raise CrosstableError("The name of the file must end in .csv or .xlsx.")
    book = call("GET", assignment, "/grades")
    if as_json:
        say_json(book)
        return
    if file:
        save(file, api().fetch("GET", f"{assignment_path(assignment)}/grades{file.suffix.lower()}"))
    else:
        rows = (
            [
                *(
                    each["student_id"] or "",
                    each["name"],
                    "" if each["mark"] is None else f"{each['mark']:g}",
                ),
                each["status"] + ", late" * each["late"],
                " ".join([each["reason"]] * (each["mark"] is None) + each["flags"]).strip(),
            ]
            for each in book["students"]
        )
        say_table(("ID", "Student", f"Out of {book['out_of']:g}", "Status", ""), rows)
    for note in book["notes"]:
        say(note)


@app.command(rich_help_panel=MARKING)
def gradebook(
    assignment: Assignment, file: Source, column: ColumnOption = None, out: CopyOption = None
) -> None:
    """Put the marks into a course system's gradebook."""
    from crosstable.sheets.reading import read_sheet

    params = {"filename": file.name, "column": column}
    save_copy(call("POST", assignment, "/gradebook", params=params, content=read_sheet(file)), file, out)


@app.command(rich_help_panel=MARKING)
def feedback(
    assignment: Assignment,
    file: Target,
    name: Annotated[
        str | None, typer.Option("--name", help="Only this student's, as an HTML page.", metavar="NAME")
    ] = None,
    exact: Exact = False,
) -> None:
    """Save everyone's feedback as a zip."""
    path, params = ("/feedback", {"name": name, "exact": exact}) if name else ("/feedback.zip", {})
    save(file, api().fetch("GET", assignment_path(assignment) + path, params=params))


@app.command(rich_help_panel=MARKING)
def release(assignment: Assignment) -> None:
    """Show students their marks and feedback."""
    tell_state(call("POST", assignment, "/release"))


@app.command(rich_help_panel=MARKING)
def withdraw(assignment: Assignment) -> None:
    """Hide the marks again."""
    tell_state(call("POST", assignment, "/withdraw"))


@app.command(rich_help_panel=MARKING)
def final(
    assignment: Assignment,
    start: Annotated[bool, typer.Option(help="Start it now, or leave it open for people to enter.")] = True,
) -> None:
    """Make a live tournament of the active versions."""
    now = call("POST", assignment, "/final", params={"start": start})
    tell_tournament(now)
