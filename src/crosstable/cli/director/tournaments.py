"""Creating and running tournaments."""

import json
from contextlib import suppress
from typing import Annotated, Any

import typer

from crosstable.cli.director.login import api
from crosstable.cli.output import JsonOption, say, say_json, say_table
from crosstable.errors import CrosstableError
from crosstable.games.truckin.settings import MEANINGS
from crosstable.protocol.names import slug
from crosstable.text import counted

Tournament = Annotated[str, typer.Argument(help="Its name or id.", metavar="TOURNAMENT")]
Settings = Annotated[
    list[str] | None,
    typer.Argument(
        help="Such as preset=club variations=classic,slide rounds=4.", metavar="[SETTING=VALUE]..."
    ),
]
RunOption = Annotated[int | None, typer.Option(min=1, help="The latest that has begun, unless given.")]


def path_of(tournament: str) -> str:
    if not slug(tournament):
        raise CrosstableError(f"Give the id of {tournament!r}; crosstable tournaments lists them.")
    return f"/tournaments/{slug(tournament)}"


def default_run(tournament: str) -> int:
    return int(api().call("GET", f"{path_of(tournament)}/results.json")["run"])


def _read_settings(typed: list[str] | None) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for each in typed or ():
        key, equals, value = each.partition("=")
        if not equals:
            raise CrosstableError(f"Write a setting as key=value, not {each!r}.")
        key = key.strip().lower().replace("-", "_")
        settings[key] = value.split(",") if key == "variations" else value.strip().lower() or None
        with suppress(ValueError):
            settings[key] = settings[key] if key == "variations" else json.loads(value)
    if road := {key: settings.pop(key) for key in MEANINGS if key in settings}:
        settings["game_settings"] = road
    return settings


def _order(method: str, path: str, **request: Any) -> None:
    now = api().call(method, path, **request)
    entered = counted(len(now["entries"]), "player")
    say(f"{now['name']} ({now['tournament']}): {now['text']} {entered} entered.")


def create(name: str, settings: Settings = None) -> None:
    """Create a tournament."""
    _order("POST", "/tournaments", json={"name": name, "settings": _read_settings(settings)})


def show(tournament: Tournament, as_json: JsonOption = False) -> None:
    """Show its settings, who is entered and online, and who is holding up the round."""
    now = api().call("GET", path_of(tournament))
    if as_json:
        say_json(now)
        return
    settings = now["settings"] | {"variations": ",".join(now["settings"]["variations"])}
    settings |= settings.pop("game_settings")
    say(f"{now['name']}: {now['text']}\n")
    say(" ".join(f"{key}={'' if value is None else value}" for key, value in settings.items()) + "\n")
    waiting = {each["name"]: f"owes a move at table {each['table']}" for each in now["waiting_for"]}
    rows = (
        (
            each["name"],
            each["kind"],
            "yes" if each["online"] else "no",
            waiting.get(each["name"], each["state"]),
        )
        for each in now["entries"]
    )
    say_table(("Name", "Kind", "Online", "State"), rows)


def change(
    tournament: Tournament, settings: Settings = None, name: Annotated[str | None, typer.Option()] = None
) -> None:
    """Change its settings or its name."""
    _order("PATCH", path_of(tournament), json={"name": name, "settings": _read_settings(settings)})


def add_bots(
    tournament: Tournament,
    players: Annotated[list[str] | None, typer.Argument(help="House bots.", metavar="[PLAYER]...")] = None,
    count: Annotated[
        int | None, typer.Option(help="Unless given: enough to fill the tables, and one of each named.")
    ] = None,
) -> None:
    """Fill seats with house bots."""
    _order(
        "POST",
        f"{path_of(tournament)}/house-bots",
        json={"count": count} | ({"players": players} if players else {}),
    )


def remove_bots(tournament: Tournament) -> None:
    """Take the house bots out of the next draw."""
    _order("DELETE", f"{path_of(tournament)}/house-bots")


def draw(tournament: Tournament) -> None:
    """Draw the tables of round 1, for the first run or another."""
    _order("POST", f"{path_of(tournament)}/draw")


def start(tournament: Tournament) -> None:
    """Start round 1. Later rounds start by themselves."""
    _order("POST", f"{path_of(tournament)}/start")


def pause(tournament: Tournament) -> None:
    """Stop play and the clocks."""
    _order("POST", f"{path_of(tournament)}/pause")


def resume(tournament: Tournament) -> None:
    """Go on after a pause."""
    _order("POST", f"{path_of(tournament)}/resume")


def cancel(tournament: Tournament) -> None:
    """End the run now, keeping its results so far."""
    _order("POST", f"{path_of(tournament)}/cancel")


def correct(
    tournament: Tournament,
    round: int,
    table: int,
    result: Annotated[str, typer.Argument(help="first_wins, second_wins, draw, first_wins_by_forfeit, ...")],
    run: RunOption = None,
) -> None:
    """Correct a result. "First" is who moved first in that table's first game."""
    run = run or default_run(tournament)
    correction = {"run": run, "round": round, "table": table, "result": result}
    api().call("POST", f"{path_of(tournament)}/corrections", json=correction)
    say(f"Run {run}, round {round}, table {table} is now {result}.")
