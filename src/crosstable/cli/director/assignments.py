"""`crosstable director assignment`: setting one, and following what is handed in."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from crosstable.cli.director.files import Source, Target, save
from crosstable.cli.director.login import api
from crosstable.cli.director.people import Exact, Person
from crosstable.cli.director.tournaments import setting_value
from crosstable.cli.groups import new_group
from crosstable.cli.hand_in import Paths, send_and_tell, tell_check
from crosstable.cli.options import JsonOption, split_settings
from crosstable.cli.output import say, say_json, say_table
from crosstable.client.address import assignment_path
from crosstable.errors import CrosstableError
from crosstable.text import EVENT_KINDS, counted, read_text

app = new_group("Set, follow and mark an assignment.", EVENT_KINDS["assignment"])
SETTING, FOLLOWING, HELPING, MARKING = "Set it", "Follow it", "Act for students", "Mark it"

Assignment = Annotated[str, typer.Argument(help="Its name or id.", metavar="ASSIGNMENT")]
Settings = Annotated[
    list[str] | None,
    typer.Argument(
        help='Its own or its game\'s settings, such as game=gravity deadline="2026-10-05 17:00".',
        metavar="NAME=VALUE",
    ),
]
References = Annotated[
    list[str] | None,
    typer.Option(
        "--reference", help="Upload a reference bot's file or zip; repeat it for more.", metavar="PATH"
    ),
]
Rubric = Annotated[
    Path | None, typer.Option(help="A TOML file. The bots beside it that it names go along.", metavar="FILE")
]
Instructions = Annotated[Path | None, typer.Option(help="A text file for the students.", metavar="FILE")]
Number = Annotated[int, typer.Argument(help="The version's number.", metavar="NUMBER")]
_MAX_TEXT_BYTES = 80_000


def call(method: str, assignment: str, below: str = "", **request: Any) -> Any:
    return api().call(method, assignment_path(assignment) + below, **request)


def when(seconds: float | None) -> str:
    """In this machine's time zone."""
    return "none" if seconds is None else f"{datetime.fromtimestamp(seconds).astimezone():%Y-%m-%d %H:%M %Z}"


def tell_state(now: dict[str, Any]) -> None:
    from crosstable.assignments.settings import Settings as AssignmentSettings

    deadline = now["closes_at"] and AssignmentSettings(**now["settings"]).in_words(now["closes_at"])
    state = now["status"] + ", with its ladder paused" * now["paused"] + ", and released" * now["released"]
    say(f"{now['name']} ({now['id']}) is {state}. Deadline: {deadline or 'none'}.")


def _reference_name(path: Path) -> str:
    return path.resolve().name + ".zip" * path.is_dir()


def _form(
    typed: list[str] | None, references: list[str] | None, rubric: Path | None, instructions: Path | None
) -> dict[str, Any]:
    """What is not an assignment's own setting is its game's."""
    from crosstable.assignments.settings import Settings as AssignmentSettings
    from crosstable.client.hand_in import pack
    from crosstable.grading.rubric import MAX_BYTES, read_rubric

    settings, paths = dict[str, Any](), {_reference_name(Path(each)): each for each in references or ()}
    for name, value in split_settings(typed).items():
        if name in ("denied", "references"):
            settings[name] = [each.strip() for each in value.split(",") if each.strip()]
        elif name in ("game", "instructions", "rubric", "time_zone"):
            settings[name] = value
        elif name in AssignmentSettings.model_fields:
            settings[name] = setting_value(value)
        else:
            settings.setdefault("game_settings", {})[name] = setting_value(value)
    if instructions:
        settings["instructions"] = read_text(instructions, _MAX_TEXT_BYTES)
    if rubric:
        settings["rubric"] = read_text(rubric, MAX_BYTES)
        for each in read_rubric(settings["rubric"], str(rubric)).against:
            if Path(each.bot).suffix and (beside := rubric.parent / each.bot).exists():
                paths.setdefault(each.bot, str(beside))
    return {"settings": settings, "files": {name: pack([path])[0] for name, path in paths.items()}}


@app.command(rich_help_panel=SETTING)
def create(
    name: Annotated[str, typer.Argument(help="What to call it.", metavar="ASSIGNMENT")],
    settings: Settings = None,
    references: References = None,
    rubric: Rubric = None,
    instructions: Instructions = None,
) -> None:
    """Create an assignment. It needs only game=NAME."""
    form = _form(settings, references, rubric, instructions)
    tell_state(api().call("POST", "/assignments", json={"name": name, **form}))


@app.command("list", rich_help_panel=SETTING)
def list_all(as_json: JsonOption = False) -> None:
    """List the assignments, the newest first."""
    found = api().call("GET", "/assignments")
    if as_json:
        say_json(found)
        return
    rows = (
        [each["id"], each["name"], each["game"], each["status"], when(each["closes_at"])] for each in found
    )
    say_table(("Id", "Name", "Game", "Status", "Deadline"), rows)


@app.command(rich_help_panel=SETTING)
def show(assignment: Assignment, as_json: JsonOption = False) -> None:
    """Show its settings, rubric and reference bots."""
    now = call("GET", assignment)
    if as_json:
        say_json(now)
        return
    tell_state(now)
    settings = {key: value for key, value in now["settings"].items() if key not in ("instructions", "rubric")}
    settings |= settings.pop("game_settings")
    shown = {key: ",".join(value) if isinstance(value, list) else value for key, value in settings.items()}
    say("\n" + " ".join(f"{key}={'' if value is None else value}" for key, value in shown.items()) + "\n")
    say("\n".join([f"Marks are out of {now['out_of']:g}.", *now["rubric"]]))
    for each in now["references"]:
        if each["status"] != "accepted":
            say(f"\nThe reference bot {each['name']}:")
            tell_check(call("GET", assignment, f"/versions/{each['version']}"))


@app.command(rich_help_panel=SETTING)
def change(
    assignment: Assignment,
    settings: Settings = None,
    name: Annotated[str | None, typer.Option("--name", help="A new name.", metavar="NAME")] = None,
    references: References = None,
    rubric: Rubric = None,
    instructions: Instructions = None,
) -> None:
    """Change its settings, name or reference bots."""
    form = _form(settings, references, rubric, instructions)
    if of_game := form["settings"].get("game_settings"):
        form["settings"]["game_settings"] = call("GET", assignment)["settings"]["game_settings"] | of_game
    tell_state(call("PATCH", assignment, json={"name": name, **form}))


@app.command(rich_help_panel=FOLLOWING)
def pause(assignment: Assignment) -> None:
    """Stop the ladder's games. Hand-ins and their checks go on."""
    tell_state(call("POST", assignment, "/pause"))


@app.command(rich_help_panel=FOLLOWING)
def resume(assignment: Assignment) -> None:
    """Let the ladder go on."""
    tell_state(call("POST", assignment, "/resume"))


@app.command(rich_help_panel=SETTING)
def delete(
    assignment: Assignment,
    yes: Annotated[bool, typer.Option("--yes", help="Delete it. Without this, only preview.")] = False,
) -> None:
    """Delete it for good, with every version, game and mark."""
    name, authors = (
        call("GET", assignment)["name"],
        [a for a in call("GET", assignment, "/students") if a["latest"]],
    )
    what = f"{name}, with the versions and marks of {counted(len(authors), 'student')}"
    if yes:
        call("DELETE", assignment)
    say(f"Deleted {what}." if yes else f"Nothing has changed; --yes deletes {what}.")


@app.command(rich_help_panel=SETTING)
def enrol(
    assignment: Assignment,
    name: Annotated[str | None, typer.Argument(help="Only this account.", metavar="NAME")] = None,
    exact: Exact = False,
) -> None:
    """Put the hall's students in its class. A new class list takes class-list --assignment."""
    if name:
        call("PATCH", assignment, "/class", json={"name": name, "exact": exact, "in_class": True})
        say(f"{name} is in the class.")
    else:
        done = call("POST", assignment, "/class")
        say(f"Added {done['entered']} of the hall's {counted(done['students'], 'student')}.")


@app.command(rich_help_panel=SETTING)
def unenrol(assignment: Assignment, name: Person, exact: Exact = False) -> None:
    """Take a student out of its class. What they have handed in stays."""
    call("PATCH", assignment, "/class", json={"name": name, "exact": exact, "in_class": False})
    say(f"{name} is out of the class.")


@app.command(rich_help_panel=FOLLOWING)
def students(assignment: Assignment, as_json: JsonOption = False) -> None:
    """Show who has handed in nothing, and whose bot fails and why."""
    found = call("GET", assignment, "/students")
    if as_json:
        say_json(found)
        return
    rows = []
    for each in found:
        latest, extension = each["latest"] or {}, each["extension"]
        remarks = [latest.get("explanation"), latest.get("held_up"), latest.get("late") and "Late."]
        remarks.append(extension and f"Extended to {when(extension)}.")
        who = (each["student_id"], each["real_name"], each["name"])
        facts = (*who, latest.get("number"), each["state"], each["active"], " ".join(filter(None, remarks)))
        rows.append([fact or "" for fact in facts])
    say_table(("ID", "Student", "Plays as", "Latest", "State", "Active", ""), rows)


@app.command(rich_help_panel=HELPING)
def extend(
    assignment: Assignment,
    name: Person,
    deadline: Annotated[
        str, typer.Argument(help='As in "2026-10-07 17:00", in its time zone; or none.', metavar="DEADLINE")
    ],
    exact: Exact = False,
) -> None:
    """Extend one student's deadline."""
    form = {
        "name": name,
        "exact": exact,
        "deadline": None if deadline.strip().lower() == "none" else deadline,
    }
    done = call("POST", assignment, "/extensions", json=form)
    say(f"The deadline of {done['name']} is {when(done['closes_at'])}.")


@app.command(rich_help_panel=HELPING)
def versions(assignment: Assignment, name: Person, exact: Exact = False, as_json: JsonOption = False) -> None:
    """List a student's versions, and their faults."""
    found = call("GET", assignment, "/versions", params={"name": name, "exact": exact})
    if as_json:
        say_json(found)
        return
    rows = (
        [
            each["number"],
            when(each["handed_in_at"]),
            "active" if each["active"] else each["status"],
            each["explanation"] or "",
        ]
        for each in found["versions"]
    )
    say_table(("Number", "Handed in", "State", ""), rows)


def _version(assignment: str, name: str, exact: bool, number: int) -> str:
    """Its path below the assignment's."""
    found = call("GET", assignment, "/versions", params={"name": name, "exact": exact})
    for each in found["versions"]:
        if each["number"] == number:
            return f"/versions/{each['id']}"
    raise CrosstableError(
        f"{found['name']} has {counted(len(found['versions']), 'version')}, and no {number}."
    )


@app.command(rich_help_panel=HELPING)
def fetch(assignment: Assignment, name: Person, number: Number, file: Target, exact: Exact = False) -> None:
    """Save a version's files as a zip, and print its check."""
    version = _version(assignment, name, exact, number)
    tell_check(call("GET", assignment, version))
    save(file, api().fetch("GET", f"{assignment_path(assignment)}{version}/files.zip"))


@app.command(rich_help_panel=HELPING)
def activate(assignment: Assignment, name: Person, number: Number, exact: Exact = False) -> None:
    """Choose a student's active version."""
    call("POST", assignment, f"{_version(assignment, name, exact, number)}/activate")
    say(f"Version {number} is active.")


@app.command(rich_help_panel=HELPING)
def reject(assignment: Assignment, name: Person, number: Number, exact: Exact = False) -> None:
    """Fail a version that this hall cannot run. The marks then do not wait for it."""
    call("POST", assignment, f"{_version(assignment, name, exact, number)}/reject")
    say(f"Version {number} has failed.")


@app.command(rich_help_panel=HELPING)
def hand_in(
    assignment: Assignment,
    name: Person,
    paths: Paths,
    late: Annotated[
        bool | None, typer.Option("--late/--on-time", help="For the rubric.  [default: by their deadline]")
    ] = None,
    exact: Exact = False,
    as_json: JsonOption = False,
) -> None:
    """Hand in a bot for one student, whatever the deadline."""
    send_and_tell(api(), assignment, paths, as_json, name=name, exact=exact, late=late)


@app.command("import", rich_help_panel=HELPING)
def import_download(
    assignment: Assignment,
    file: Source,
    entry: Annotated[
        str | None, typer.Option(help="The bot within each student's files, as in bot.py.", metavar="FILE")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Hand in a course system's zip for the whole class."""
    params = {"filename": file.name, "entry": entry}
    report = call("POST", assignment, "/submissions", params=params, content=file.read_bytes())
    if as_json:
        say_json(report)
        return
    rows = (
        [
            each["student_id"] or "",
            each["real_name"] or each["name"],
            each["outcome"] + ", late" * each["late"],
            each["problem"] or each["note"] or "",
        ]
        for each in report["students"]
    )
    say_table(("ID", "Student", "Outcome", ""), rows)
    for each in report["unmatched"]:
        say(f"Counts for nobody: {each['source']}: {each['reason']}")
    say("crosstable director assignment students shows what the checks find.")
