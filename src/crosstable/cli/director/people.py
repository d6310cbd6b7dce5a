"""Who may come in."""

import json
from datetime import datetime
from typing import Annotated, Literal

import typer

from crosstable.cli.director.login import api
from crosstable.cli.options import JsonOption, PageOption
from crosstable.cli.output import say, say_json, say_table

Person = Annotated[
    str, typer.Argument(help="Their name in the hall, real name or student ID.", metavar="NAME")
]
Exact = Annotated[
    bool,
    typer.Option(
        "--exact", help="NAME is their name in the hall, even if it is also someone's real name or ID."
    ),
]


def people(as_json: JsonOption = False) -> None:
    """List who is registered, online and kicked."""
    listed = api().call("GET", "/people")
    if as_json:
        say_json(listed)
        return
    rows = (
        (
            each["name"],
            each["role"],
            " ".join(each["online"]),
            "yes" * each["kicked"],
            each["real_name"] or "",
            each["student_id"] or "",
        )
        for each in listed
    )
    say_table(("Name", "Role", "Online", "Kicked", "Real name", "Student ID"), rows)


def kick(
    name: Person,
    minutes: Annotated[float | None, typer.Option(help="How long.  [default: for good]", metavar="N")] = None,
    reason: Annotated[str, typer.Option(help="They are told this.", metavar="TEXT")] = "",
    exact: Exact = False,
) -> None:
    """Remove someone at once. They forfeit their game and leave every tournament."""
    api().call(
        "POST", "/people/kick", json={"name": name, "exact": exact, "minutes": minutes, "reason": reason}
    )
    say(f"{name} is kicked.")


def readmit(name: Person, exact: Exact = False) -> None:
    """End a kick."""
    api().call("POST", "/people/readmit", json={"name": name, "exact": exact})
    say(f"{name} is readmitted.")


def reset_password(name: Person, exact: Exact = False) -> None:
    """Print a new password for someone. Their logins, slips and bot tokens stop working."""
    say(api().call("POST", "/people/reset-password", json={"name": name, "exact": exact})["password"])


def appoint(
    name: Person,
    role: Annotated[
        Literal["director", "player"], typer.Option(case_sensitive=False, help="What they become.")
    ] = "director",
    exact: Exact = False,
) -> None:
    """Make someone a director, or a player again."""
    api().call("POST", "/people/appoint", json={"name": name, "exact": exact, "role": role})
    say(f"{name} is now a {role}.")


def rename(
    name: Person,
    new_name: Annotated[str, typer.Argument(help="Their new name in the hall.", metavar="NEW_NAME")],
    exact: Exact = False,
) -> None:
    """Rename an account, in past games too. Its logins and bot tokens keep working."""
    done = api().call("POST", "/people/rename", json={"name": name, "exact": exact, "new_name": new_name})
    say(f"{done['former_name']} is now {done['name']}.")


def policy(
    registration: Annotated[bool | None, typer.Option(help="Whether anyone may register.")] = None,
    guests: Annotated[bool | None, typer.Option(help="Whether guests may play.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show or change who may register and play as a guest."""
    wishes = {"registration_open": registration, "guests_allowed": guests}
    changes = {key: value for key, value in wishes.items() if value is not None}
    now = api().call("PATCH", "/policy", json=changes) if changes else api().call("GET", "/policy")
    if as_json:
        say_json(now)
    else:
        say(f"Registration is {'open' if now['registration_open'] else 'closed'}.")
        say(f"Guests {'may play' if now['guests_allowed'] else 'are shut out'}.")


def audit(page: PageOption = 1, as_json: JsonOption = False) -> None:
    """Show what directors have done, the latest first."""
    actions = api().call("GET", "/audit", params={"page": page})
    if as_json:
        say_json(actions)
        return
    # Not a table, which would pad every row to the length of the longest list of settings.
    for each in actions:
        when = f"{datetime.fromtimestamp(each['at']).astimezone():%Y-%m-%d %H:%M:%S %z}"
        details = json.dumps(each["details"], ensure_ascii=False) if each["details"] else ""
        say("  ".join(filter(None, (when, each["director"], each["action"], each["subject"], details))))
