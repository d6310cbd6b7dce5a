"""Files in and files out: class lists, slips, results, backups and variations."""

import base64
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import typer

from crosstable.cli.director.login import api, existing
from crosstable.cli.director.people import Exact
from crosstable.cli.director.tournaments import RunOption, Tournament, default_run
from crosstable.cli.options import (
    DEFAULT_DATA,
    DataOption,
    IdColumnOption,
    JsonOption,
    NameColumnOption,
    SheetOption,
    VariationsOption,
    variations_folder,
)
from crosstable.cli.output import say, say_json, say_table
from crosstable.client.address import tournament_path
from crosstable.errors import CrosstableError
from crosstable.text import counted, listed, read_text

Source = Annotated[Path, typer.Argument(help="The file to send.", metavar="FILE", dir_okay=False)]
Target = Annotated[Path, typer.Argument(help="The file to write.", metavar="FILE", dir_okay=False)]
ClassOption = Annotated[
    str | None, typer.Option(help="The tournament that the class plays in.", metavar="NAME")
]
AssignmentOption = Annotated[
    str | None, typer.Option(help="The assignment that the class takes.", metavar="NAME")
]
ColumnOption = Annotated[
    str | None, typer.Option(help="The column to fill or add.  [default: Crosstable]", metavar="TITLE")
]
CopyOption = Annotated[
    Path | None,
    typer.Option(help="The copy.  [default: grades-for-SYSTEM.csv]", metavar="FILE", dir_okay=False),
]
BotsOption = Annotated[bool, typer.Option("--bots", help="The students' bots play their entries.")]
_RESULT_SUFFIXES = (".xlsx", ".csv", ".json", ".trf")


def save(file: Path, content: bytes, what: str = "") -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    say(f"Saved {what}{file}.")


def class_list(
    file: Source,
    tournament: ClassOption = None,
    assignment: AssignmentOption = None,
    bots: BotsOption = False,
    id_column: IdColumnOption = None,
    name_column: NameColumnOption = None,
    sheet: SheetOption = None,
    rename: Annotated[
        bool, typer.Option("--rename", help="A known ID under another name is the same student, renamed.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Import it. Without this, only preview.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Preview or import a class list, CSV or xlsx."""
    from crosstable.sheets.reading import read_sheet

    data = read_sheet(file)
    params = {"filename": file.name, "tournament": tournament, "kind": "bot" if bots else "person"}
    params["assignment"] = assignment
    columns = {"id_column": id_column, "name_column": name_column, "sheet": sheet, "rename": rename}
    report = api().call(
        "POST", "/class-list" if yes else "/class-list/preview", params=params | columns, content=data
    )
    if as_json:
        say_json(report)
        return
    rows = (
        (
            each["line"],
            each["student_id"] or "",
            each["real_name"],
            each["name"],
            "new" if each["new"] else "already here",
        )
        for each in report["students"]
    )
    say_table(("Line", "Student ID", "Student", "Plays as", "Account"), rows)
    for problem in report["problems"]:
        say(f"Line {problem['line']} is left out. {problem['message']}")
    for warning in report["warnings"]:
        say(f"Check line {warning['line']}. {warning['message']}")
    done = (
        "Imported. crosstable director slips prints their logins."
        if yes
        else "Nothing has changed; --yes imports this."
    )
    say(f"{report['note']}\n{done}")


def enter_class(tournament: Tournament, bots: BotsOption = False) -> None:
    """Enter the hall's students in a tournament."""
    done = api().call(
        "POST", f"{tournament_path(tournament)}/class", json={"kind": "bot" if bots else "person"}
    )
    say(f"Entered {done['entered']} of the hall's {counted(done['students'], 'student')}.")
    if done["entered"] < done["students"]:
        say("The others were entered before, or are kicked. Whoever has exited enters again themselves.")


def slips(
    file: Target,
    tournament: ClassOption = None,
    assignment: AssignmentOption = None,
    name: Annotated[str | None, typer.Option("--name", help="Only for this account.", metavar="NAME")] = None,
    exact: Exact = False,
) -> None:
    """Save a printable HTML sheet of login slips. Slips printed earlier keep working."""
    params = {"tournament": tournament, "assignment": assignment, "name": name, "exact": exact or None}
    save(file, api().fetch("POST", "/slips", params=params))


def export(
    tournament: Tournament,
    file: Target,
    run: RunOption = None,
) -> None:
    """Save a run's results. The file's suffix chooses .xlsx, .csv, .json or .trf."""
    if (suffix := file.suffix.lower()) not in _RESULT_SUFFIXES:
        raise CrosstableError(f"The name of the file must end in {listed(_RESULT_SUFFIXES, 'or')}.")
    run = run or default_run(tournament)
    save(
        file,
        api().fetch("GET", f"{tournament_path(tournament)}/results{suffix}", params={"run": run}),
        f"run {run} as ",
    )


def gradebook(
    tournament: Tournament,
    file: Source,
    column: ColumnOption = None,
    out_of: Annotated[
        float | None, typer.Option(help="The points that earn full marks.", metavar="POINTS")
    ] = None,
    out: CopyOption = None,
    run: RunOption = None,
) -> None:
    """Put a run's points into a course system's gradebook."""
    from crosstable.sheets.reading import read_sheet

    run = run or default_run(tournament)
    params = {"filename": file.name, "column": column, "out_of": out_of, "run": run}
    copy = api().call(
        "POST", f"{tournament_path(tournament)}/gradebook", params=params, content=read_sheet(file)
    )
    save_copy(copy, file, out, f"run {run} as ")


def save_copy(copy: dict[str, Any], file: Path, out: Path | None, what: str = "") -> None:
    """The server's copy of a course system's gradebook, which was sent as the `file`."""
    target = out or Path(Path(copy["filename"]).name)
    if target.exists() and target.samefile(file):
        raise CrosstableError(f"The copy would replace {file}; give it another name with --out.")
    save(target, base64.b64decode(copy["content"]), what)
    for note in copy["notes"]:
        say(note)


def backup(
    file: Target,
    data: Annotated[
        Path | None,
        typer.Option(help="On the server's machine: its SQLite file. Needs no login.", metavar="FILE"),
    ] = None,
    variations: VariationsOption = None,
) -> None:
    """Save a copy of a hall as a zip file. The hall may be running."""
    if file.suffix.lower() != ".zip":
        raise CrosstableError("A backup is a zip file; give it a name that ends in .zip.")
    if data is None:
        save(file, api().fetch("POST", "/backup"))
        return
    from crosstable.server.operations.backup import back_up

    back_up(existing(data), variations_folder(variations, data), file)
    say(f"Saved {file}.")


def transfer(
    database: Annotated[
        str, typer.Option(envvar="CROSSTABLE_DATABASE", help="An empty PostgreSQL database.", metavar="URL")
    ],
    data: DataOption = DEFAULT_DATA,
    variations: VariationsOption = None,
) -> None:
    """Copy a hall from its SQLite file to PostgreSQL. Stop its server first."""
    from crosstable.games.folder import VariationFolder
    from crosstable.server.operations import transfer

    folder = VariationFolder(variations_folder(variations, data))
    counts = transfer.transfer(existing(data), folder, database)
    nouns = {"accounts": "account", "tournaments": "tournament", "matches": "game", "variations": "variation"}
    say(f"Transferred {listed(counted(counts[table], noun) for table, noun in nouns.items())}.")
    for file, problem in folder.problems.items():
        say(f"The variation {file} is left out. {problem}")
    if coded := sorted(path.name for path in folder.path.glob("*.py")):
        say(f"Put {listed(coded)} in the folder of variations of every server.")


def publish(file: Source) -> None:
    """Publish a .toml variation. It takes the name of its file, and replaces any of that name."""
    from crosstable.games.grid.definition import MAX_FILE_BYTES

    game = api().call("PUT", f"/games/{quote(file.stem)}", json={"toml": read_text(file, MAX_FILE_BYTES)})
    say(f"Published {game['name']}. {game['rules']}")


def unpublish(name: Annotated[str, typer.Argument(help="The variation's name.", metavar="NAME")]) -> None:
    """Remove a published variation. Its games stay, and so does a run in progress."""
    api().call("DELETE", f"/games/{quote(name, safe='')}")
    say(f"Removed {name}.")
    for each in api().call("GET", "/tournaments", params={"game": name}):
        say(f"{each['name']} lists it, and cannot be drawn again until you change its variations.")
